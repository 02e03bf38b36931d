"""A process that puts each native library to work. Loading one proves little: its kernels are chosen later.

    python -m voice_balance.cli.checkup.exercises LANG LIBRARY…

For each it prints a line: empty if all went well, else the error. A crash ends the lines early.
"""

import importlib
import io
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from voice_balance.errors import UserError

if TYPE_CHECKING:
    from voice_balance.audio.resampling import Samples


def _noise() -> "Samples":
    import numpy as np

    return np.random.default_rng(0).normal(0, 0.1, 16000).astype(np.float32)


def _compute(_: str) -> None:
    import numpy as np

    np.fft.rfft(_noise().reshape(100, -1) @ _noise().reshape(-1, 100))


def _resample(_: str) -> None:
    from voice_balance.audio.resampling import Resampler, resample

    Resampler(44100).convert(resample(_noise(), 16000, 44100))


def _encode(_: str) -> None:
    import soundfile

    soundfile.write(file := io.BytesIO(), _noise(), 16000, format="MP3")
    soundfile.read(io.BytesIO(file.getvalue()))


def _list_devices(_: str) -> None:
    from voice_balance.audio.portaudio import portaudio

    with suppress(UserError):  # Its absence is harmless, and the loudspeaker's check tells of it.
        portaudio().devices("input")


def _denoise(_: str) -> None:
    from pywebrtc_audio import NoiseSuppressor

    NoiseSuppressor(16000).process(_noise())


def _detect(_: str) -> None:
    from voice_balance.hearing.detection.frames import VoiceDetector

    list(VoiceDetector().frames(_noise(), lambda: -100))


def _recognise(lang: str) -> None:
    import vosk

    from voice_balance.audio.resampling import RATE, to_pcm
    from voice_balance.hearing.transcription.loading import load_model
    from voice_balance.language.language import load_language
    from voice_balance.models.contents import damaged_files
    from voice_balance.models.library import find_model

    with suppress(UserError):  # The model has a check of its own.
        folder = find_model(lang)
        if not damaged_files(folder, load_language(lang).model):
            recogniser = vosk.KaldiRecognizer(load_model(folder), RATE)
            recogniser.AcceptWaveform(to_pcm(_noise()))
            recogniser.FinalResult()


def _sign(_: str) -> None:
    from cryptography.hazmat.primitives.asymmetric import ec
    from cryptography.hazmat.primitives.hashes import SHA256

    ec.generate_private_key(ec.SECP256R1()).sign(b"", ec.ECDSA(SHA256()))


def _read_workbook(_: str) -> None:
    from openpyxl import Workbook
    from python_calamine import CalamineWorkbook

    Workbook().save(file := io.BytesIO())
    CalamineWorkbook.from_filelike(io.BytesIO(file.getvalue())).get_sheet_by_index(0).to_python()


def _write_document(_: str) -> None:
    importlib.import_module("docx").Document().save(io.BytesIO())


def _validate(_: str) -> None:
    importlib.import_module("pydantic").TypeAdapter(list[int]).validate_json("[1]")


def _stem(_: str) -> None:
    importlib.import_module("Stemmer").Stemmer("russian").stemWord("фишками")


def _compare(_: str) -> None:
    importlib.import_module("rapidfuzz.distance").OSA.distance("фишка", "фикша")


EXERCISES: dict[str, Callable[[str], None]] = {
    "pydantic": _validate,
    "PyStemmer": _stem,
    "rapidfuzz": _compare,
    "numpy": _compute,
    "soxr": _resample,
    "soundfile": _encode,
    "PortAudio": _list_devices,
    "WebRTC": _denoise,
    "onnxruntime": _detect,
    "Vosk": _recognise,
    "cryptography": _sign,
    "calamine": _read_workbook,
    "lxml": _write_document,
}


def main(lang: str, *libraries: str) -> None:
    # Libraries print to standard output, so answers go through a private copy of it.
    with os.fdopen(os.dup(1), "w", encoding="ascii") as answers:
        os.dup2(2, 1)
        for library in libraries:
            try:
                EXERCISES[library](lang)
            except Exception as error:
                print(ascii(f"{type(error).__name__}: {error}"), file=answers, flush=True)
            else:
                print(file=answers, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
