"""Words that reach several microphones belong to the table where they were nearest."""

from collections import deque
from typing import TYPE_CHECKING

import numpy as np

from voice_balance.audio.resampling import RATE, Samples
from voice_balance.classroom.levels import Levels, in_steps, levels_of, step_at
from voice_balance.classroom.soundscape import Neighbours, TableSound
from voice_balance.session.channels import Crosstalk

if TYPE_CHECKING:
    from voice_balance.hearing.listener import Heard

# Sound that is this much louder at another table is theirs, unless one of our players has just spoken.
THEIRS_DB, OURS_DB = 5, 3
_ECHO_STEPS, _HOLD_STEPS = step_at(0.16), step_at(0.3)
# Devices stamp the same moment up to this far apart.
_SKEW_STEPS = step_at(0.06)
_LOUD_DB = 8
_ABOVE_ROOM_DB = 8
_ROOM_STEPS = step_at(10)
_TONE_PIECES = 25
_BLOCKS_KEPT = 4000


class Nearest(Crosstalk):
    """Another table's speech is replaced by the room's own tone, which spares the work of decoding it.

    What is left is checked once more when a whole utterance, and all the microphones' levels, are known.
    """

    def __init__(self, own: TableSound, others: list[TableSound]) -> None:
        self._own, self._around = own, Neighbours(own, others)
        self._recent: deque[float] = deque(maxlen=_ROOM_STEPS)
        self._tone: deque[Samples] = deque(maxlen=_TONE_PIECES)
        self._spoke_at = -_HOLD_STEPS
        self._fed = 0.0
        self._clock: deque[tuple[float, float]] = deque(maxlen=_BLOCKS_KEPT)

    def note_heard(self, samples: Samples, rate: int, time: float) -> None:
        self._own.heard.measure(samples, rate, time)

    def note_played(self, samples: Samples, rate: int) -> None:
        self._own.note_played(samples, rate)

    def keep_own(self, samples: Samples, time: float) -> Samples:
        pieces = in_steps(samples, RATE, time)
        if not pieces:
            return samples
        self._fed += len(samples) / RATE
        self._clock.append((self._fed, time))
        levels, end = levels_of(pieces), step_at(time)
        self._own.voices.add(levels, end)
        self._recent.extend(levels)
        self._around.learn(end)
        room = float(np.percentile(self._recent, 10))
        self._tone.extend(piece for piece, level in zip(pieces, levels, strict=True) if level <= room + 2)
        foreign = self._foreign(end - len(pieces), end, room)
        kept = [
            self._room_tone(piece) if skip else piece for piece, skip in zip(pieces, foreign, strict=True)
        ]
        return np.concatenate(kept)

    def is_ours(self, heard: "Heard") -> bool:
        start, end = self._step(heard.start), self._step(heard.end) + 1
        levels = self._own.voices.during(start, end)
        if not len(levels):
            return False
        loud = levels >= levels.max() - _LOUD_DB
        ours = self._own.voices.peaks(start, end, _SKEW_STEPS, _SKEW_STEPS)
        lead = (ours - self._around.players(start, end, _SKEW_STEPS, _SKEW_STEPS))[loud]
        above_voices = (ours - self._around.announcements(start, end))[loud]
        # When two tables speak at once, each leads for a part of the time. A voice midway leads nowhere.
        is_nearest = np.median(lead) >= 1 - THEIRS_DB and np.percentile(lead, 90) >= OURS_DB
        return bool(is_nearest and np.median(above_voices) >= 0)

    def _foreign(self, start: int, end: int, room: float) -> list[bool]:
        ours = self._own.voices.peaks(start, end, _ECHO_STEPS, 0)
        lead: Levels = ours - self._around.players(start, end, _ECHO_STEPS, 0)
        is_announcement = ours < self._around.announcements(start, end)
        foreign = []
        for step, level, ahead, announced in zip(range(start, end), ours, lead, is_announcement, strict=True):
            if ahead >= OURS_DB and level > room + _ABOVE_ROOM_DB and not announced:
                self._spoke_at = step
            foreign.append(bool(ahead <= -THEIRS_DB or announced) and step > self._spoke_at + _HOLD_STEPS)
        return foreign

    def _room_tone(self, like: Samples) -> Samples:
        # True silence would make the listener take the room's usual noise for a voice.
        if not self._tone:
            return like
        self._tone.rotate()
        return np.resize(self._tone[0], len(like))

    def _step(self, fed: float) -> int:
        """From the listener's own count of seconds to the shared clock."""
        fed_by_then, time = next((mark for mark in self._clock if mark[0] >= fed), self._clock[-1])
        return step_at(time - (fed_by_then - fed))
