"""Takes the other tables' players and loudspeakers out of one table's sound, before its listener hears it.

It compares powers, band by band. Subtracting the sound itself would need a path for each child, who moves.
"""

from collections.abc import Sequence

import numpy as np

from voice_balance.audio.resampling import Samples
from voice_balance.classroom.crosstalk.neighbours import SKEW, Neighbours
from voice_balance.classroom.crosstalk.sounds import TableSound
from voice_balance.classroom.crosstalk.spectra import (
    BINS,
    KEPT,
    STEP,
    WINDOW,
    Framer,
    Powers,
    Waves,
    powers_of,
    steps,
)
from voice_balance.session.channels import Crosstalk

_LESSON = steps(1)
# Sound that stands less above the noise than this holds nothing to take out, and waits for nobody.
_STIRS = 0.5
# A tablet sends its sound every 60 ms. The listener can't wait for a late one, but a verdict can.
_OVERDUE_SECONDS, _LOST_SECONDS = 0.1, 1.0
# A word's soft end still counts as our talk.
_HOLD = steps(0.24)


class Separation(Crosstalk):
    def __init__(self, own: TableSound, others: Sequence[TableSound]) -> None:
        self._own, self._neighbours = own, Neighbours(own, others)
        self._framer, self._overlap = Framer(), np.zeros((1, STEP), np.float32)
        self._chance = np.random.default_rng(0)
        self._spoke_at = self._learned_at = -KEPT

    def note_heard(self, samples: Samples, rate: int, time: float) -> None:
        self._own.heard.put(samples, rate, time)

    def note_played(self, samples: Samples, rate: int) -> None:
        self._own.played.play(samples, rate)

    def note_break(self) -> None:
        self._framer = Framer()

    def keep_own(self, samples: Samples, time: float) -> Samples:
        waves = self._framer.cut(samples, time)
        if not len(waves):
            return samples[:0]
        voices, powers, end = self._own.echoless, powers_of(waves), self._framer.end
        units, start = voices.note(powers, end), end - len(waves)
        if end >= self._learned_at + _LESSON:
            self._learned_at = end
            self._neighbours.learn(end - SKEW - _LESSON, end - SKEW)
        noise = voices.background.noise
        if (voices.during(start, end) / noise).mean(axis=1).max() > _STIRS:
            kept = self._kept(powers / units, start, end)
            # True silence would make the listener take the room's usual noise for a voice.
            waves = kept * waves + self._hiss((1 - kept**2) * noise * units)
        return self._joined(waves)

    def is_ours(self, start: float, end: float) -> bool:
        first, last = steps(start), steps(end) + 1
        self._neighbours.wait_for(last, _LOST_SECONDS)
        if self._neighbours.may_have_said(first, last):
            return False
        return self._neighbours.during(first, last).is_outdone_by(self._own.echoless.during(first, last))

    def _kept(self, heard: Powers, start: int, end: int) -> Powers:
        self._neighbours.wait_for(end, _OVERDUE_SECONDS)
        elsewhere, numbers = self._neighbours.during(start, end), np.arange(start, end)
        spoke_at = np.maximum.accumulate(np.where(elsewhere.is_spoken_over(heard), numbers, self._spoke_at))
        self._spoke_at = int(spoke_at[-1])
        return elsewhere.kept(heard, numbers - spoke_at <= _HOLD)

    def _hiss(self, powers: Powers) -> Waves:
        # Twice the power, since unrelated windows don't add up as those of one sound do.
        chance = self._chance.standard_normal((len(powers), 2 * BINS), np.float32).view(np.complex64)
        return np.asarray(chance * np.sqrt(powers * STEP))

    def _joined(self, waves: Waves) -> Samples:
        windows = np.asarray(np.fft.irfft(waves) * WINDOW, np.float32)
        sound = windows[:, :STEP] + np.concatenate([self._overlap, windows[:-1, STEP:]])
        self._overlap = windows[-1:, STEP:]
        return np.ravel(sound)
