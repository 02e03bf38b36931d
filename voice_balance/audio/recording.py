"""Sound from a file, in blocks, as a microphone would give it."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soundfile

from voice_balance.audio.conditioning import Conditioner
from voice_balance.audio.resampling import Resampler, Samples
from voice_balance.errors import UserError

MAX_HOURS = 8
MIN_RATE, MAX_RATE = 8000, 384000
MAX_CHANNELS = 32
BLOCK_FRAMES = 16384


def read_recording(path: Path | str) -> Iterator[Samples]:
    """Blocks from a WAV, FLAC, Ogg or MP3 file.

    The whole file is checked before the first block, so a damaged one changes nothing.
    """
    path = Path(path)
    for _ in _native_blocks(path):
        pass
    return map(Conditioner().mend, _resampled(path))


def _resampled(path: Path) -> Iterator[Samples]:
    resampler = None
    for rate, block in _native_blocks(path):
        resampler = resampler or Resampler(rate)
        yield resampler.convert(block)
    if resampler:
        yield resampler.convert(np.zeros(0, np.float32), last=True)


def _native_blocks(path: Path) -> Iterator[tuple[int, Samples]]:
    try:
        # A pipe or a device would be waited on for ever.
        if not path.is_file():
            raise UserError("hearing", "no_recording", path=str(path))
        with soundfile.SoundFile(path) as file:
            _check_format(file, path)
            while len(block := file.read(BLOCK_FRAMES, dtype="float32")):
                yield file.samplerate, block
    except (soundfile.SoundFileError, OSError, TypeError, ValueError) as error:
        raise UserError("hearing", "unreadable_recording", path=str(path)) from error


def _check_format(file: soundfile.SoundFile, path: Path) -> None:
    if not MIN_RATE <= file.samplerate <= MAX_RATE or file.channels > MAX_CHANNELS:
        limits = {"low": MIN_RATE, "high": MAX_RATE, "channels": MAX_CHANNELS}
        raise UserError("hearing", "unusual_recording", path=str(path), **limits)
    if file.frames > MAX_HOURS * 3600 * file.samplerate:
        raise UserError("hearing", "long_recording", path=str(path), hours=MAX_HOURS)
