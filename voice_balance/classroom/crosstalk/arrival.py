"""When a sound from elsewhere in the room reaches our microphone."""

from collections.abc import Callable

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from voice_balance.classroom.crosstalk.spectra import Powers, in_bands

Source = Callable[[int, int], Powers]
"""A sound from one step up to another."""

# Two sounds that rise and fall together by less than this say nothing of the delay.
_ALIKE = 0.25
# A delay that fits this share as well as the best is allowed for too.
_PLAUSIBLE = 0.8
_MEMORY = 0.95


class Arrival:
    """The delay, in steps, lies between `soonest` and `latest`. Until it is found, all of them count.

    It is measured again and again, so it follows two devices' clocks as they drift apart.
    """

    def __init__(self, source: Source, soonest: int, latest: int) -> None:
        self._source, self._soonest, self._latest = source, soonest, latest
        self._fits = np.zeros(latest - soonest + 1)
        self.delay, self._plausible = 0, (soonest, latest)

    def during(self, start: int, end: int) -> Powers:
        """The most that may arrive here, if the sound lost nothing on the way."""
        soonest, latest = self._plausible
        sound = self._source(start - latest, end - soonest + 1)
        most, count = sound[:-1], end - start
        # Each pass doubles the number of delays that a row covers.
        while len(most) > count:
            shift = min(len(sound) - len(most), len(most) - count)
            most = np.maximum(most[:-shift], most[shift:])
        # The true delay lies between two steps.
        return np.maximum(most, sound[-count:] / 2)

    def learn(self, ours: Powers, end: int) -> None:
        """`ours` is what our microphone heard before the step `end`."""
        here = _changes(ours)
        there = _changes(self._source(end - len(ours) - self._latest, end - self._soonest))
        shifted = sliding_window_view(there, len(here), 0)[::-1]
        sizes = np.sqrt(np.einsum("dbt,dbt->d", shifted, shifted).max() * np.square(here).sum())
        fits = np.einsum("dbt,tb->d", shifted, here) / (sizes + 1e-12)
        if fits.max() < _ALIKE:
            return
        self._fits = _MEMORY * self._fits + fits
        self.delay = self._soonest + int(self._fits.argmax())
        plausible = self._soonest + np.flatnonzero(self._fits >= _PLAUSIBLE * self._fits.max())
        self._plausible = int(plausible[0]), int(plausible[-1])


def _changes(powers: Powers) -> Powers:
    return np.diff(in_bands(powers) ** 0.3, axis=0)
