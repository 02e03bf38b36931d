"""Mends what a cheap microphone does to its sound, before anything measures or hears it."""

import numpy as np

from voice_balance.audio.clipping import Declipper
from voice_balance.audio.hum import Hum, find_hum
from voice_balance.audio.resampling import RATE, Samples

REMEMBERED, JUDGED = RATE * 6 // 5, RATE * 2 // 5
# The mains wanders, so hum is measured often. A microphone that has none is seldom looked at.
WHILE_HUMMING, WHILE_CLEAN = RATE // 5, RATE
HARMLESS_OFFSET = 0.005
PIECE = RATE // 50


class Conditioner:
    """For one continuous stream. Clean sound passes untouched.

    No sample is moved, filtered or dropped, so an echo stays where and as the canceller expects it.
    """

    def __init__(self) -> None:
        self._declipper = Declipper()
        self._recent: Samples = np.zeros(0, np.float32)
        self._count = self._next_look = 0
        self._offset = 0.0
        self._hum: Hum | None = None

    def mend(self, samples: Samples) -> Samples:
        if len(samples) > JUDGED:
            return np.concatenate([self.mend(half) for half in np.array_split(samples, 2)])
        if not len(samples):
            return samples
        self._recent = np.concatenate([self._recent, samples])[-REMEMBERED:]
        self._count += len(samples)
        if self._count > self._next_look:
            self._look()
        return self._declipper.mend(samples, self._latest(self._hum, len(samples)) + self._offset)

    def _look(self) -> None:
        # In a long sentence hum can't be measured, and the last measure is better than none.
        found = find_hum(self._recent, self._count)
        if found or self._hum:
            self._hum = min((None, self._hum, found), key=self._left_by)
        # Not the mean, which lopsided speech would pull about. A rumble that strays from zero is no offset.
        rest = self._recent - self._latest(self._hum, len(self._recent))
        low, offset, high = map(float, np.percentile(rest[::3], [25, 50, 75]))
        least = HARMLESS_OFFSET if self._offset else max(HARMLESS_OFFSET, (high - low) / 2)
        self._offset = offset if abs(offset) > least else 0.0
        is_settled = self._hum is None and self._count > REMEMBERED
        self._next_look = self._count + (WHILE_CLEAN if is_settled else min(WHILE_HUMMING, self._count) - 1)

    def _latest(self, hum: Hum | None, length: int) -> Samples:
        return hum.during(self._count - length, self._count) if hum else np.zeros(length, np.float32)

    def _left_by(self, hum: Hum | None) -> float:
        """How loud the latest sound is without it, on a scale on which the quiet moments count."""
        length = min(len(self._recent), JUDGED) // PIECE * PIECE
        rest = self._recent[-length:] - self._latest(hum, length)
        return float(np.log(rest.reshape(-1, PIECE).var(axis=1) + 1e-12).mean())
