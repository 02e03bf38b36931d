"""The other tables' players and loudspeakers, as one table's microphone hears them."""

import math
from collections import deque
from collections.abc import Sequence

import numpy as np

from voice_balance.classroom.crosstalk.arrival import Arrival
from voice_balance.classroom.crosstalk.masks import Elsewhere
from voice_balance.classroom.crosstalk.sounds import LINGERS_SECONDS, TableSound
from voice_balance.classroom.crosstalk.spectra import BAND_BINS, BINS, HELD, KEPT, Powers, in_bands, steps

# Devices stamp the same moment up to this far apart.
SKEW = steps(0.16)
# Around a jolt, they may be this far.
_ASTRAY = steps(2)

# A microphone with more noise has more gain, or else more hiss. This share of the difference counts as hiss.
_HISS = 0.3
_USUAL_LEAK_DB, _MOST_LEAK_DB = -12, -6
# Talk is learned from where it is this many times the noise, and this share of its loudest.
_CLEAR, _LOUD = 30, 0.1
_ENOUGH_TALK, _TALK_KEPT = steps(0.4), steps(10)

# The power of a step of an announcement, and what a loudspeaker close by makes of it in units of noise.
_SOUNDING, _CLOSE_BY = 0.05, 1e5
# Other sounds only ever add to a leak, so a low share of the measurements shows the leak itself.
_LEAK_PERCENTILE, _LESSONS_KEPT = 25, 20
# No microphone need hear a loudspeaker better than ours does, so a player must stand further above it.
_LOUDSPEAKER_MARGIN = 4


class Players:
    """Sound loses as much from one table to another as back, so a difference between the two ways is gain."""

    def __init__(self, own: TableSound, other: TableSound) -> None:
        self._own, self._other = own, other
        self.arrival = Arrival(other.players, -SKEW, SKEW)
        # By how many dB our microphone led theirs, in steps of our talk and of theirs.
        self._ours: deque[float] = deque(maxlen=_TALK_KEPT)
        self._theirs: deque[float] = deque(maxlen=_TALK_KEPT)
        self._gain_db, self._leak_db = 0.0, float(_USUAL_LEAK_DB)

    @property
    def leak(self) -> float:
        """The share of their sound's power that comes here."""
        return _ratio(self._leak_db)

    def has_sounded(self, start: int) -> bool:
        """False for a table with no microphone."""
        self._other.heard.reach(start)
        return self._other.heard.voices.end > start - HELD - SKEW

    def may_have_said(self, start: int, end: int) -> bool:
        """Where the two sounds can't be laid side by side, their loudest moments must do."""
        ours, theirs = self._own.echoless, (self._other.heard.voices, self._other.echoless)
        if max(each.end for each in theirs) > start + KEPT:
            return True
        if max(each.jolted_at for each in (ours, *theirs)) < start - _ASTRAY:
            return False
        loudest = self.during(start - _ASTRAY, end + _ASTRAY).sum(axis=1).max()
        return bool(ours.during(start, end).sum(axis=1).max() < 2 * loudest)

    def wait_for(self, end: int, patience: float) -> None:
        self._other.heard.reach(end - self.arrival.delay, patience)

    def during(self, start: int, end: int) -> Powers:
        """What their microphone hears, had it the gain of ours."""
        return self.arrival.during(start, end) * _ratio(self._gain_db)

    def note_leads(self, ours: Powers, theirs: Powers) -> None:
        """Our power over that of `during`, in some steps of our talk and of theirs."""
        for kept, leads in ((self._ours, ours), (self._theirs, theirs)):
            kept.extend((10 * np.log10(leads) + self._gain_db).tolist())
        if min(len(self._ours), len(self._theirs)) < _ENOUGH_TALK:
            self._gain_db = self._likely_gain_db()
            return
        ahead, behind = float(np.median(self._ours)), float(np.median(self._theirs))
        self._gain_db, self._leak_db = (ahead + behind) / 2, min((behind - ahead) / 2, _MOST_LEAK_DB)

    def _likely_gain_db(self) -> float:
        own, other = self._own, self._other
        noisier = 10 * math.log10(own.echoless.background.level / other.heard.voices.background.level)
        if own.gain is None or other.gain is None:
            return -_HISS * noisier
        return own.gain - other.gain - noisier


class Loudspeaker:
    """Until it has been measured, it counts as close by."""

    def __init__(self, other: TableSound) -> None:
        self._played = other.played
        self._arrival = Arrival(other.announcements, 0, steps(LINGERS_SECONDS) - SKEW)
        self._lessons: deque[Powers] = deque(maxlen=_LESSONS_KEPT)
        self._leak: Powers = np.full(BINS, _CLOSE_BY, np.float32)

    def has_sounded(self, start: int, end: int) -> bool:
        self._played.reach(end)
        return self._played.spectra.end > start - SKEW

    def during(self, start: int, end: int) -> Powers:
        return self._arrival.during(start, end) * self._leak

    def learn(self, ours: Powers, end: int) -> None:
        self._arrival.learn(ours, end)
        played = in_bands(self._arrival.during(end - len(ours), end))
        if played.sum() > _SOUNDING * len(ours):
            self._lessons.append(
                (in_bands(ours) * played).sum(axis=0) / (np.square(played).sum(axis=0) + 1e-20)
            )
            leaks = np.percentile(self._lessons, _LEAK_PERCENTILE, axis=0)
            self._leak = np.append(0, np.repeat(leaks, BAND_BINS)).astype(np.float32)


class Neighbours:
    def __init__(self, own: TableSound, others: Sequence[TableSound]) -> None:
        self._voices = own.echoless
        self._players = [Players(own, other) for other in others]
        self._loudspeakers = [Loudspeaker(other) for other in others]

    def wait_for(self, end: int, patience: float) -> None:
        for players in self._players:
            players.wait_for(end, patience)

    def may_have_said(self, start: int, end: int) -> bool:
        return any(players.may_have_said(start, end) for players in self._players)

    def during(self, start: int, end: int) -> Elsewhere:
        ours, leak = self._voices.during(start, end), self._announcements(start, end)
        rival = _LOUDSPEAKER_MARGIN * leak
        for players in filter(lambda each: each.has_sounded(start), self._players):
            theirs = players.during(start, end)
            # Their microphone hears us too, and that part must not be held against us.
            leak += players.leak * np.maximum(theirs - 2 * players.leak * ours, 0)
            rival = np.maximum(rival, theirs)
        return Elsewhere(leak, rival, self._voices.background.noise)

    def learn(self, start: int, end: int) -> None:
        heard = self._voices.during(start, end)
        for loudspeaker in self._loudspeakers:
            if loudspeaker.has_sounded(start, end):
                loudspeaker.learn(heard, end)
        for players in self._players:
            players.arrival.learn(heard, end)
        self._compare_talk(start, end)

    def _compare_talk(self, start: int, end: int) -> None:
        sounds = [self._voices.during(start, end), *(each.during(start, end) for each in self._players)]
        levels = np.sum(sounds, axis=2)
        ours, loudest, noise = levels[0], levels.max(axis=0), self._voices.background.noise.sum()
        is_talk = ours > _LOUDSPEAKER_MARGIN * self._announcements(start, end).sum(axis=1) + noise
        is_talk &= loudest > max(_CLEAR * noise, _LOUD * loudest.max())
        for table, players in enumerate(self._players, 1):
            is_heard = is_talk & (levels[table] > 0)
            leads, nearest = ours[is_heard] / levels[table, is_heard], levels.argmax(axis=0)[is_heard]
            players.note_leads(leads[nearest == 0], leads[nearest == table])

    def _announcements(self, start: int, end: int) -> Powers:
        sounding = (each.during(start, end) for each in self._loudspeakers if each.has_sounded(start, end))
        return sum(sounding, np.zeros((end - start, BINS), np.float32))


def _ratio(decibels: float) -> float:
    return float(10 ** (decibels / 10))
