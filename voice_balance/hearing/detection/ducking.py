"""Notices a microphone that turns itself down for each word, so that words are no louder than pauses.

A voice only adds to the room's noise. Where that noise has sunk, the gain has. This can't be mended where
sound enters: there is no room to turn the words up, and the pause before them has already gone by.
"""

from collections import deque

import numpy as np
import numpy.typing as npt

from voice_balance.audio.resampling import Samples

BANDS = 16
# In frames of the room alone.
REMEMBERED, FEWEST = 96, 8
# In dB. Noise wavers by less than the first, and no microphone's gain by more than the second.
WAVERING, DEEPEST = 6, 30
# A gain control holds the noise level. Babble that wavers by this many dB may sink of its own accord.
UNSTEADY = 4


class Ducking:
    def __init__(self, frame_length: int) -> None:
        self._window = np.hanning(frame_length)
        self._latest: npt.NDArray[np.float64] = np.zeros(BANDS)
        self._pauses: deque[npt.NDArray[np.float64]] = deque(maxlen=REMEMBERED)
        self._noted = 0
        self._room = np.full(BANDS, -np.inf)

    def depth(self, frame: Samples) -> float:
        """In dB; 0 for a microphone whose gain stands still."""
        powers = np.abs(np.fft.rfft(frame * self._window)[1:]) ** 2
        self._latest = 10 * np.log10(powers.reshape(BANDS, -1).sum(axis=1) + 1e-12)
        # A voice fills most bands, so only the emptiest few show the noise.
        sunk = float(np.sort(self._room - self._latest)[-BANDS // 4])
        return min(sunk, DEEPEST) if sunk > WAVERING else 0.0

    def note_room(self) -> None:
        """Nobody spoke in the frame that was last measured."""
        self._pauses.append(self._latest)
        self._noted += 1
        if self._noted % FEWEST == 0:
            ranked, count = np.sort(self._pauses, axis=0), len(self._pauses)
            is_steady = np.median(ranked[count * 7 // 8] - ranked[count // 3]) < UNSTEADY
            self._room = ranked[count // 3] if is_steady else np.full(BANDS, -np.inf)
