"""How loud it is at every table, and so how much of one microphone's sound may come from elsewhere."""

from collections import defaultdict, deque
from dataclasses import dataclass, field
from time import perf_counter

import numpy as np

from voice_balance.audio.resampling import Samples
from voice_balance.classroom.levels import SILENCE_DB, Levels, Track, step_at

# An announcement is in the air for this long after it was handed to the loudspeaker.
_LINGERS = step_at(0.6)
_SOUNDING_DB = -60
# A player must be this much louder than another table's loudspeaker is expected to be.
_ABOVE_LEAK_DB = 6
_LESSON_STEPS = step_at(0.5)
_LESSONS_KEPT = 60
# Players only ever add to a leak, so a low share of the measurements shows the leak itself.
_LEAK_PERCENTILE = 5


@dataclass
class TableSound:
    """`heard` is all that the microphone gives. `voices` is the same with the table's own voice taken out.

    `gain` is how much louder this microphone is than the others, in dB.
    """

    gain: float = 0.0
    heard: Track = field(default_factory=Track)
    voices: Track = field(default_factory=Track)
    played: Track = field(default_factory=Track)

    def note_played(self, samples: Samples, rate: int) -> None:
        self.played.measure(samples, rate, perf_counter() + len(samples) / rate)

    def players(self, start: int, end: int, before: int, after: int) -> Levels:
        # `heard` comes straight from the device, so it is there even while this table's hearing is busy.
        is_sounding = self.played.peaks(start, end, _LINGERS + before, after) > _SOUNDING_DB
        heard = np.where(is_sounding, SILENCE_DB, self.heard.peaks(start, end, before, after))
        return np.maximum(heard, self.voices.peaks(start, end, before, after)) - self.gain


class Neighbours:
    """The other tables, as one table's microphone hears them. For that table's hearing thread."""

    def __init__(self, own: TableSound, others: list[TableSound]) -> None:
        self._own, self._others = own, others
        self._leaks: dict[int, deque[float]] = defaultdict(lambda: deque(maxlen=_LESSONS_KEPT))
        self._learned_until = 0

    def players(self, start: int, end: int, before: int, after: int) -> Levels:
        """The loudest of the other tables' players, each in their own microphone."""
        levels = [other.players(start, end, before, after) + self._own.gain for other in self._others]
        return np.asarray(np.max([np.full(end - start, SILENCE_DB), *levels], axis=0))

    def announcements(self, start: int, end: int) -> Levels:
        """The level that our sound must pass to be more than another table's loudspeaker."""
        loudest = np.full(end - start, SILENCE_DB)
        for index, other in enumerate(self._others):
            played = other.played.peaks(start, end, _LINGERS, 0)
            if played.max(initial=SILENCE_DB) > _SOUNDING_DB:
                # Until it has been measured, a loudspeaker counts as close by.
                leak = np.percentile(self._leaks[index] or [0], _LEAK_PERCENTILE)
                loudest = np.maximum(loudest, played + leak + _ABOVE_LEAK_DB)
        return loudest

    def learn(self, now: int) -> None:
        """Measures how much of each loudspeaker reaches our microphone."""
        if now < self._learned_until + _LESSON_STEPS:
            return
        self._learned_until, start = now, now - _LESSON_STEPS
        # Also while we speak ourselves, as at the opening, when the room is at its quietest.
        ours = np.maximum(
            *(track.during(start - _LINGERS, now) for track in (self._own.heard, self._own.voices))
        )
        for index, other in enumerate(self._others):
            played = other.played.during(start - _LINGERS, start)
            if np.median(played) > _SOUNDING_DB and np.median(ours) > SILENCE_DB:
                self._leaks[index].append(float(ours.max() - played.max()))
