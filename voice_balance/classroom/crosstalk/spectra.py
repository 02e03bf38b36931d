"""A stream of sound as one spectrum for each step, on a clock that all the tables share."""

import threading
from collections import deque

import numpy as np
import numpy.typing as npt

from voice_balance.audio.resampling import RATE, Samples

STEP = RATE // 50
BINS, BAND_BINS = STEP + 1, 10
# Applied once on the way in and once on the way out, the halves of two windows add up to one.
WINDOW = np.sin(np.pi * (np.arange(2 * STEP) + 0.5) / (2 * STEP)).astype(np.float32)

Powers = npt.NDArray[np.float32]
"""A row for each step, and a column for each bin or band. White noise has its variance in each bin."""
Waves = npt.NDArray[np.complex64]


def steps(seconds: float) -> int:
    return round(seconds * RATE / STEP)


# More than the longest utterance.
KEPT = steps(20)
# A stream that is this late is taken to sound as it last did.
HELD = steps(0.2)
# Drift moves the count by one step at a time.
_JOLT = 2
# What a classroom's echoes leave of a sound's power after a step.
_FADING = 0.65
# In steps: what rounding explains, and for how long a busy computer may hold a device's blocks up.
_ROUNDING, _BUSY = 0.8, steps(2)


def powers_of(waves: Waves) -> Powers:
    return np.asarray((waves.real**2 + waves.imag**2) / STEP, np.float32)


def in_bands(powers: Powers, bins: int = BAND_BINS) -> Powers:
    return np.asarray(powers[..., 1:].reshape(*powers.shape[:-1], -1, bins).sum(axis=-1))


class Framer:
    """Cuts an unbroken stream into overlapping windows, and numbers them by its own count of samples.

    A block's stamp may be late by any amount, so the earliest of the recent ones sets the count right.
    """

    def __init__(self) -> None:
        self._waiting = np.zeros(STEP, np.float32)
        self._lateness: deque[float] = deque(maxlen=_BUSY)
        self.end = -KEPT
        """The step after the latest window."""

    def cut(self, samples: Samples, time: float) -> Waves:
        """`samples` ended at `time`."""
        sound = np.concatenate([self._waiting, samples], dtype=np.float32)
        count = len(sound) // STEP - 1
        self._waiting = sound[count * STEP :]
        self.end += count
        late = (time * RATE - len(sound) % STEP) / STEP - self.end
        self._lateness.extend([late] * count)
        if abs(error := min(self._lateness, default=0)) > _ROUNDING:
            self.end += round(error)
            self._lateness = deque((each - round(error) for each in self._lateness), _BUSY)
        halves = sound[: (count + 1) * STEP].reshape(-1, STEP)
        return np.asarray(
            np.fft.rfft(np.concatenate([halves[:-1], halves[1:]], axis=1) * WINDOW), np.complex64
        )


class Spectra:
    """The last KEPT steps of a sound, drawn out as the room's echoes draw it out. Safe from any thread.

    What it doesn't have reads as silence.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._ring = np.zeros((KEPT, BINS), np.float32)
        self.end = self.jolted_at = -KEPT
        """At a jolt the steps didn't follow on: sound was lost, or its stamps had gone astray."""

    def add(self, powers: Powers, end: int) -> None:
        ring, start = self._ring, end - len(powers)
        with self._lock:
            if abs(start - self.end) > _JOLT and self.end > -KEPT:
                self.jolted_at = max(start, self.end)
            for missed in range(max(self.end, start - KEPT), start):
                ring[missed % KEPT] = 0
            for step, power in enumerate(powers, start):
                # Less a trifle, or it would fade into numbers so small that they slow the processor.
                np.maximum(power, _FADING * ring[(step - 1) % KEPT] - 1e-12, out=ring[step % KEPT])
            self.end = end

    def during(self, start: int, end: int) -> Powers:
        with self._lock:
            if start >= self.end - KEPT and end <= self.end:
                return self._ring.take(range(start % KEPT, start % KEPT + end - start), axis=0, mode="wrap")
            numbers = np.arange(start, end)
            powers: Powers = self._ring[np.minimum(numbers, self.end - 1) % KEPT]
            powers[(numbers < self.end - KEPT) | (numbers >= self.end + HELD)] = 0
            return powers
