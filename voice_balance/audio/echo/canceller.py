"""Finds how late the echo comes, subtracts it, and notices when that has stopped working."""

from collections import deque
from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

import numpy as np

from voice_balance.audio.echo.alignment import DelayLine
from voice_balance.audio.echo.filter import FRAME, MEMORY, PARTITIONS, EchoFilter
from voice_balance.audio.echo.leaks import LONGEST_DELAY, Likeness, likeness
from voice_balance.audio.resampling import RATE, Samples


def frames(seconds: float) -> int:
    return round(seconds * RATE / FRAME)


REMEMBERED, LATEST_ECHO = frames(20), LONGEST_DELAY // FRAME
CHECKED, REVERBERATION = frames(0.74), frames(0.12)
# The likeness that shows an echo: where the filter should have taken it out, and where none is expected.
# Unrelated speech is steadily alike up to about 0.13.
LEAK, STRAY = 0.33, 0.15
# This much is a copy, however short.
CERTAIN = 0.5
# A fainter echo is believed when two separate looks find it at the same delay, to within so many samples.
FAINT, SAME_DELAY, REMEMBERED_LOOKS = 0.05, 4, 12
# A filter that leaves less than this share of the power works, whatever the remainder is like.
WELL_CANCELLED = 0.01
# With headphones there is no echo, and a filter in doubt would add a ghost of one.
WORSE = 2
# In samples. Until it is found, an echo is taken to come within the first; the other spans reflections.
FIRST_LEAD, REFLECTIONS = RATE // 2, RATE // 10


class Frame(NamedTuple):
    heard: Samples
    rest: Samples
    played: Samples
    power: float
    echo_power: float
    has_echo: bool


def _power(frame: Samples) -> float:
    return float(np.square(frame).sum()) / FRAME


def _is_plain(echo: Likeness) -> bool:
    return min(echo.strength, echo.steadiness) > STRAY or echo.strength > CERTAIN


class Canceller:
    """`refine` takes other known sounds out of each frame's rest, lest they pass for a player or an echo."""

    def __init__(self, refine: Callable[[Samples], Samples] | None = None) -> None:
        self.refine = refine
        self._filter, self._line = EchoFilter(), DelayLine()
        silence = np.zeros(FRAME, np.float32)
        self._history = deque([Frame(silence, silence, silence, 0.0, 0.0, False)] * REMEMBERED, REMEMBERED)
        self._lead = FIRST_LEAD
        self._looks: deque[tuple[int, float]] = deque(maxlen=REMEMBERED_LOOKS)
        # Counted in frames.
        self._now = 0
        self._played_at = self._due_at = self._echoed_at = -REMEMBERED

    @property
    def since_played(self) -> int:
        return self._now - self._played_at

    @property
    def since_echo(self) -> int:
        """Frames since the echo of all that was played has died away; negative until then."""
        return self.since_played - int(self._delay) // FRAME - REVERBERATION - 1

    @property
    def is_subtracting(self) -> bool:
        return self.since_played <= self._line.delay // FRAME + PARTITIONS + 2

    def take(self, heard: Samples, played: Samples) -> Frame:
        self._now += 1
        self._line.add(played)
        if played.any():
            self._played_at = self._now
        rest, echo_power = heard, 0.0
        if self.is_subtracting:
            due = self._line.last(FRAME)
            rest = self._filter.subtract(heard, due)
            if np.square(rest).sum() > WORSE * np.square(heard).sum():
                rest = heard
            echo_power = _power(heard - rest)
            if due.any():
                self._due_at = self._now
        if self.refine:
            rest = self.refine(rest)
        has_echo = self._now - self._due_at <= self._lead // FRAME + REVERBERATION
        self._history.append(Frame(heard, rest, played, _power(rest), echo_power, has_echo))
        return self._history[-1]

    def last(self, count: int) -> list[Frame]:
        return list(islice(reversed(self._history), count))[::-1]

    def leaks(self, count: int) -> bool:
        """Whether what is left of the last `count` frames holds a copy of what was played."""
        found = self._left_over(count)
        return found.strength > LEAK or (self._is_stray(found) and _is_plain(found))

    def check(self) -> bool:
        """Look at the last CHECKED frames. False if the echo has changed, and is now being learned anew."""
        span = self.last(CHECKED)
        heard = np.concatenate([frame.heard for frame in span])
        if np.mean([frame.power for frame in span]) < WELL_CANCELLED * heard.var():
            self._echoed_at = self._now
            if self._line.wants_sighting:
                self._look(heard)
            return True
        echo = self._look(heard)
        if echo and self._is_stray(echo) and self._is_second_copy(echo):
            return True
        if echo and (self._is_stray(echo) or self._is_cancelled_badly()):
            self._lead = self._line.lead(echo.delay)
            self._filter.relearn(self._lead, self._line.last(MEMORY))
            return False
        return True

    @property
    def _delay(self) -> float:
        return self._line.delay + self._lead

    def _look(self, heard: Samples) -> Likeness | None:
        found = self._likeness(heard)
        if found.strength < FAINT:
            return None
        is_repeated = any(
            self._now - then >= CHECKED and abs(delay - found.delay) < SAME_DELAY
            for then, delay in self._looks
        )
        self._looks.append((self._now, found.delay))
        if not (_is_plain(found) or is_repeated):
            return None
        middle = np.average(np.arange(len(heard)), weights=np.square(heard))
        self._line.sight(found.delay, ago=len(heard) - round(middle))
        if not self._is_stray(found):
            self._echoed_at = self._now
        return found

    def _is_stray(self, echo: Likeness) -> bool:
        return abs(echo.delay - self._delay) > REFLECTIONS

    def _is_second_copy(self, echo: Likeness) -> bool:
        """That sound has already come back at the known delay, so this is the next table saying the same."""
        later = int(echo.delay - self._delay) // FRAME
        return later > CHECKED // 2 and self._now - self._echoed_at < later + CHECKED

    def _is_cancelled_badly(self) -> bool:
        found = self._left_over(CHECKED)
        return found.strength > LEAK and not self._is_stray(found)

    def _left_over(self, count: int) -> Likeness:
        return self._likeness(np.concatenate([frame.rest for frame in self.last(count)]))

    def _likeness(self, sound: Samples) -> Likeness:
        played = np.concatenate([frame.played for frame in self.last(len(sound) // FRAME + LATEST_ECHO)])
        return likeness(sound, played, self._delay)
