"""A microphone's steady noise, which is the yardstick of its gain.

A voice only adds to the noise. So where the emptiest bands have sunk, the microphone has turned itself down.
"""

import numpy as np

from voice_balance.classroom.crosstalk.spectra import BINS, KEPT, Powers, in_bands, steps

# Some microphones cut their own hiss to nothing, which says nothing of their gain.
_LEAST_POWER, _QUIETEST_ROOM = 1e-10, 1e-7
_EMPTIEST = 1
# The share of the time that is taken for pauses. In this percentile of them a gain control is fully up.
_PAUSES, _FULLY_UP = 0.1, 80
# Noise wavers by this ratio of powers. A gain control turns up by this many dB in a step at most.
_WAVERING, _RISE_DB = 1.2, 0.25
_BETWEEN_LOOKS = steps(3)


class Background:
    def __init__(self) -> None:
        self.level = _QUIETEST_ROOM
        """The noise's power in a usual bin, in a pause."""
        self.noise: Powers = np.ones(BINS, np.float32)
        """In each bin, in units of `level`."""
        self._recent = np.zeros((KEPT, BINS), np.float32)
        self._count = self._next_look = 0
        self._pause = in_bands(self.noise)
        self._sunk_db = 0.0

    def levels(self, powers: Powers) -> Powers:
        """The noise's level at each step. With no gain control it stays at `level`."""
        powers = powers + _LEAST_POWER
        self._recent[np.arange(self._count, self._count + len(powers)) % KEPT] = powers
        self._count += len(powers)
        if self._count > self._next_look:
            self._next_look = self._count + min(self._count // 2, _BETWEEN_LOOKS)
            self._look(self._recent[: self._count])
        # Speech may fill every band, so each step gives only the most that the gain can be.
        most = 10 * np.log10(np.minimum(_WAVERING * _emptiest(in_bands(powers) / self._pause), 1))
        rises = _RISE_DB * np.arange(1, len(powers) + 1)
        sunk = np.minimum(np.minimum.accumulate(most - rises), self._sunk_db) + rises
        self._sunk_db = float(sunk[-1])
        return np.asarray(self.level * 10 ** (sunk[:, np.newaxis] / 10), np.float32)

    def _look(self, recent: Powers) -> None:
        # A gain control makes pauses loud, so they are told by how little stands above the emptiest bands.
        bands = in_bands(recent)
        fullness = np.log(bands).mean(axis=1) - np.log(np.sort(bands)[:, :8]).mean(axis=1)
        pauses = recent[fullness.argsort()[: int(len(recent) * _PAUSES) + 1]]
        levels = np.exp(np.log(in_bands(pauses)).mean(axis=1))
        # The median of noise's power in a bin is log 2 of its mean.
        shape = np.median(pauses / levels[:, np.newaxis], axis=0) / np.log(2)
        noise = (shape * np.percentile(levels, _FULLY_UP)).astype(np.float32)
        self.level = max(float(np.median(noise)), _QUIETEST_ROOM)
        self.noise = noise / self.level
        self._pause = in_bands(noise) * np.percentile(
            _emptiest(in_bands(pauses) / in_bands(noise)), _FULLY_UP
        )


def _emptiest(ratios: Powers) -> Powers:
    return np.partition(ratios, _EMPTIEST, axis=1)[:, _EMPTIEST]
