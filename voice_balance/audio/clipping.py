"""Gives an overloaded microphone's waves their tops back."""

from itertools import pairwise

import numpy as np

from voice_balance.audio.resampling import RATE, Samples

# Under full scale, since resampling leaves ripples on a flat top.
FLAT = 0.95
# In samples. A shorter top is a loud peak, and a longer one is no part of a voice.
SHORTEST, LONGEST = 3, RATE // 100
TALLEST = 10
# The gain is soon back, or the words that follow a falling pyramid would seem far away.
HOLD, DOUBLES_IN = RATE // 4, RATE // 8
EASING = RATE // 500


class Declipper:
    """For one continuous stream. A top that has not ended waits for the next block."""

    def __init__(self) -> None:
        self._before: Samples = np.zeros(2, np.float32)
        self._waiting: Samples = np.zeros(0, np.float32)
        self._unwanted = self._waiting
        self._gain, self._held = 1.0, 0

    def mend(self, samples: Samples, unwanted: Samples) -> Samples:
        """`unwanted` is subtracted here: after the tops are found, and before the gain is changed."""
        sound = np.concatenate([self._before, self._waiting, samples])
        unwanted = np.concatenate([self._unwanted, unwanted])
        sides = np.sign(sound) * (np.abs(sound) > FLAT)
        edges = np.flatnonzero(np.diff(sides, prepend=0, append=0)).tolist()
        rounded, ready = sound.copy(), len(sound)
        for start, end in pairwise(edges):
            if start < 2 or not sides[start] or end - start > LONGEST:
                continue
            if end + 2 > len(sound):
                ready = start
                break
            if end - start >= SHORTEST:
                rounded[start:end] = sides[start] * _arch(sound, start, end)
        self._before, self._waiting = sound[ready - 2 : ready], sound[ready:]
        self._unwanted = unwanted[ready - 2 :]
        return self._fitted(rounded[2:ready] - unwanted[: ready - 2])

    def _fitted(self, sound: Samples) -> Samples:
        """Turned down so that the new tops fit."""
        if not len(sound):
            return sound
        before, room = self._gain, 1 / max(float(np.abs(sound).max()), 1)
        self._held = HOLD if room < 1 else self._held - len(sound)
        self._gain = min(room, before * 2 ** (len(sound) / DOUBLES_IN) if self._held < 0 else before)
        if before == self._gain == 1:
            return sound
        gains = np.interp(np.arange(len(sound)), [0, EASING], [before, self._gain])
        return np.asarray((sound * gains).clip(-1, 1), np.float32)


def _arch(sound: Samples, start: int, end: int) -> Samples:
    """A parabola that is as steep as the wave was on its way into the top and out of it."""
    slope = (abs(sound[start] - sound[start - 2]) + abs(sound[end + 1] - sound[end - 1])) / 4
    span = end - start + 1
    along = np.arange(1, span, dtype=np.float32) / span
    return np.asarray(1 + min(slope * span, 4 * TALLEST) * along * (1 - along))
