"""How loud a sound has been, step by step, on a clock that all microphones share."""

import threading

import numpy as np
import numpy.typing as npt

from voice_balance.audio.resampling import Samples

STEP_SECONDS = 0.02
SILENCE_DB = -120.0
RECENT_SECONDS = 40

Levels = npt.NDArray[np.float64]
"""One for each step, in dB from full scale."""


def step_at(seconds: float) -> int:
    return round(seconds / STEP_SECONDS)


class Track:
    """Keeps the last RECENT_SECONDS. Safe from any thread. What it doesn't have reads as silence."""

    def __init__(self) -> None:
        steps = step_at(RECENT_SECONDS) + 1
        self._lock = threading.Lock()
        self._levels, self._steps = np.full(steps, SILENCE_DB), np.full(steps, -1)

    def measure(self, samples: Samples, rate: int, end: float) -> None:
        """`samples` ended at the time `end`."""
        if not len(samples):
            return
        count = max(step_at(end) - step_at(end - len(samples) / rate), 1)
        # The variance, since cheap microphones add a constant, which is no sound.
        powers = np.array([piece.var() for piece in np.array_split(samples, count)], np.float64)
        steps = np.arange(step_at(end) - count, step_at(end))
        slots = steps % len(self._steps)
        with self._lock:
            self._levels[slots] = np.maximum(10 * np.log10(powers + 1e-20), SILENCE_DB)
            self._steps[slots] = steps

    def during(self, start: int, end: int) -> Levels:
        steps = np.arange(start, end)
        slots = steps % len(self._steps)
        with self._lock:
            return np.where(self._steps[slots] == steps, self._levels[slots], SILENCE_DB)
