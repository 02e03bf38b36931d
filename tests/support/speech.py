"""Synthesised speech for tests, from voices that Debian packages: flite in English, RHVoice in Russian."""

import subprocess
import tempfile
from functools import cache
from pathlib import Path

import numpy as np
import soundfile
import soxr

RATE = 16000
FLITE_VOICES = ("rms", "awb", "slt", "kal16")
DEFAULT_VOICES = {"en": "rms", "ru": "aleksandr"}


@cache
def speech(text, lang, voice=None):
    """`text` as mono float32 samples at 16 kHz, with no silence at either end.

    `voice` is one of flite's, one of RHVoice's, or "espeak" with a variant such as "espeak+f3".
    """
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "speech.wav"
        command = _command(voice or DEFAULT_VOICES[lang], lang, path)
        subprocess.run(command, input=text.encode(), check=True, capture_output=True, timeout=120)
        samples, rate = soundfile.read(path, dtype="float32")
    samples = soxr.resample(samples, rate, RATE)
    audible = np.flatnonzero(np.abs(samples) > 0.005 * np.abs(samples).max())
    samples = samples[audible[0] : audible[-1] + 1] * (0.5 / np.abs(samples).max())
    samples.flags.writeable = False
    return samples


def _command(voice, lang, path):
    if voice in FLITE_VOICES:
        return ["flite", "-voice", voice, "-f", "-", "-o", path]
    if voice.startswith("espeak"):
        return ["espeak-ng", "-v", voice.replace("espeak", lang), "-s", "150", "-w", path]
    return ["RHVoice-test", "-p", voice, "-o", path]


def recording(*parts, lang, voice=None):
    """Sentences, pauses (in seconds) and samples in a row, over a microphone's hiss.

    It opens with half a second of quiet and closes with one second of it.
    """
    pieces = [_piece(part, lang, voice) for part in (0.5, *parts, 1.0)]
    samples = np.concatenate(pieces)
    return (samples + np.random.default_rng(0).normal(0, 0.001, len(samples))).astype(np.float32)


def _piece(part, lang, voice):
    if isinstance(part, str):
        return speech(part, lang, voice)
    return part if isinstance(part, np.ndarray) else np.zeros(round(part * RATE))


def save_recording(path, *parts, lang, voice=None):
    """Write `recording(...)` in the format that the path's ending names, and return the path."""
    soundfile.write(path, recording(*parts, lang=lang, voice=voice), RATE)
    return path
