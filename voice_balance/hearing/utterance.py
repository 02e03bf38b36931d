"""The sound of one utterance, and where in it somebody speaks."""

from collections.abc import Iterable, Sequence

import numpy as np

from voice_balance.hearing.resampling import Samples
from voice_balance.hearing.voice import FRAME_SECONDS, Frame

# The voice detector may wake as much as this many frames late.
LEAD_IN = 14
# Frames of a long pause that are kept from its start; the lead-in of the next phrase is kept too.
PAUSE_KEPT = 6

ABOVE_ROOM_DB = 5
BELOW_PEAK_DB = 12
LIKELY, CERTAIN = 0.5, 0.8
# Consonants and the ends of words are too soft to stand out from a room. They count for this many frames.
SOFT_FRAMES = {LIKELY: 3, CERTAIN: 9}


def voice_in(frame: Frame, room_level: float) -> float:
    """The detector doubts a muffled voice in noise, so a loud frame gets some benefit of that doubt."""
    return frame.voice + min(max(frame.level - room_level - ABOVE_ROOM_DB, 0) * 0.06, 0.3)


def stands_out(frame: Frame, room_level: float) -> bool:
    return voice_in(frame, room_level) >= LIKELY and frame.level >= room_level + ABOVE_ROOM_DB


class Utterance:
    """It outlasts pauses. `silence` is the length of the present one, in frames."""

    def __init__(self, frames: Iterable[Frame], room_level: float) -> None:
        self.frames = list(frames)
        self.room_level = room_level
        self.peak = max(frame.level for frame in self.frames[-3:])
        self.silence = 0
        self.age = 0
        self.last_phrase = 0
        """Where the phrase after the latest long pause begins."""
        self._soft = 0

    @property
    def seconds(self) -> float:
        return len(self.frames) * FRAME_SECONDS

    def samples(self) -> Samples:
        return np.concatenate([frame.samples for frame in self.frames])

    def add(self, frame: Frame, *, paused: bool) -> None:
        """Once it is `paused`, only clear speech goes on with it, so that a murmur can't hold up the answer."""
        self.frames.append(frame)
        self.age += 1
        loud = self._is_loud(frame)
        self._soft = 0 if loud else self._soft + 1
        voice = voice_in(frame, self.room_level)
        if paused:
            speaking = loud and voice >= CERTAIN
        else:
            speaking = any(voice >= least and self._soft <= most for least, most in SOFT_FRAMES.items())
        if speaking:
            self._shorten_pause()
            self.peak = max(self.peak, frame.level)
        self.silence = 0 if speaking else self.silence + 1

    def may_be_resuming(self) -> bool:
        return self._is_loud(self.frames[-1])

    def drop_before(self, start: int) -> None:
        del self.frames[:start]
        self.last_phrase = 0

    def _is_loud(self, frame: Frame) -> bool:
        # In a quiet room a soft syllable is still this speaker's. In a loud one it is more likely a neighbour's.
        return stands_out(frame, self.room_level) and (
            frame.level >= self.peak - BELOW_PEAK_DB or frame.level >= self.room_level + 2 * BELOW_PEAK_DB
        )

    def _shorten_pause(self) -> None:
        if self.silence >= PAUSE_KEPT + LEAD_IN:
            self.last_phrase = len(self.frames) - 1 - self.silence + PAUSE_KEPT
            del self.frames[self.last_phrase : -1 - LEAD_IN]

    def unexplained(self, spans: Sequence[tuple[float, float]]) -> tuple[float, float, float]:
        """Seconds of this speaker's voice before, between and after these words."""
        levels, voices = np.array([(frame.level, frame.voice) for frame in self.frames]).T
        floor = max(self.peak - 2 * BELOW_PEAK_DB, (self.peak + self.room_level) / 2 - 1)
        floor = min(floor, self.peak - 3)
        weights = np.clip((levels - floor) / 4, 0, 1) * np.clip(voices + 0.3, 0, 1) * FRAME_SECONDS
        times = (np.arange(len(levels)) + 0.5) * FRAME_SECONDS
        for start, end in spans:
            weights[(times > start - 0.05) & (times < end + 0.08)] = 0
        before, after = weights[times < spans[0][0]].sum(), weights[times > spans[-1][1]].sum()
        return float(before), float(weights.sum() - before - after), float(after)
