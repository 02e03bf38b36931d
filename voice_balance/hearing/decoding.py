"""One utterance on its way through the recogniser."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from voice_balance.hearing import patience
from voice_balance.hearing.habits import Habits
from voice_balance.hearing.judging import Verdict, Weighed, judge, weigh
from voice_balance.hearing.recogniser import Decoder
from voice_balance.hearing.resampling import Samples
from voice_balance.hearing.utterance import Utterance
from voice_balance.hearing.voice import Frame
from voice_balance.language.reading import Expectation

# Frames of silence after which the words so far are judged, and judged again if there is doubt.
PAUSE = 3
SECOND_LOOK = 11
NO_HOPE, BEYOND_DOUBT = 0.01, 0.97
# How far a voice may stand above the room and still be only a murmur, or be in noise.
MURMUR_DB, NOISY_DB = 11, 35
MAX_SECONDS = 15

# The models hear a soft voice worse, so it is turned up. Its first frames show by how much.
GAUGING_FRAMES = 8
TARGET_PEAK = 0.6
MAX_GAIN = 60.0


class Decoding:
    """Sound is decoded as it comes, and there is a `verdict` whenever the speaker pauses.

    Vosk gives up its last words only if told that the sound has ended. So when the speaker goes on
    after a pause, the utterance is decoded again from its start, while they are still speaking.
    """

    def __init__(
        self,
        utterance: Utterance,
        pause_before: float,
        decoder: Decoder,
        expectation: Expectation,
        habits: Habits,
    ) -> None:
        self.utterance = utterance
        self.pause_before = pause_before
        """Seconds between the latest table talk and these words."""
        self.verdict: Verdict | None = None
        self.pause_needed = patience.TALK
        self._expectation = replace(expectation, fit=cache(expectation.fit), effect=cache(expectation.effect))
        self._decoder, self._habits = decoder, habits
        self._looks: list[Weighed] = []
        self._fed = 0
        self._gain = MAX_GAIN

    @property
    def is_murmur(self) -> bool:
        return self.utterance.peak < self.utterance.room_level + MURMUR_DB

    @property
    def is_too_long(self) -> bool:
        return self.utterance.seconds > MAX_SECONDS

    def add(self, frame: Frame) -> None:
        self.utterance.add(frame, paused=self.utterance.silence >= PAUSE)
        if self.utterance.silence == 0 and self.verdict and not self.verdict.hopeless:
            self.verdict = None
        if self.verdict is None and self.utterance.age >= GAUGING_FRAMES:
            self._catch_up()

    def judge(self) -> None:
        if self.verdict:
            return
        self._catch_up()
        self._looks = []
        verdict = self._look()
        is_talk = not verdict.readings and verdict.unfinished < patience.LIKELY_UNFINISHED
        if is_talk and self.utterance.last_phrase:
            # What came before the long pause was not the start of a command after all.
            self.utterance.drop_before(self.utterance.last_phrase)
            self.pause_before = patience.TALK
            self.verdict = None
            self.judge()

    def look_again(self) -> None:
        """Suppressing noise mends some words and mars others, so in doubt the plain sound has its say too."""
        is_noisy = self.utterance.peak - self.utterance.room_level < NOISY_DB
        in_doubt = self.verdict is not None and NO_HOPE < self.verdict.chance < BEYOND_DOUBT
        if is_noisy and in_doubt and len(self._looks) == 1:
            self._feed([frame.samples for frame in self.utterance.frames])
            self._look()

    def abandon(self) -> None:
        if self._fed:
            self._decoder.finish()
            self._fed = 0

    def _look(self) -> Verdict:
        self._fed = 0
        self._looks.append(weigh(self._decoder.finish(), self.utterance, self._expectation, self._habits))
        self.verdict = judge(self._looks, self._expectation)
        is_nothing = self.is_murmur and not self.verdict.text and self.verdict.chance < NO_HOPE
        self.pause_needed = 0 if is_nothing else patience.pause_needed(self.verdict, self._expectation)
        return self.verdict

    def _catch_up(self) -> None:
        if self._fed < len(self.utterance.frames):
            self._feed([frame.denoised for frame in self.utterance.frames[self._fed :]])

    def _feed(self, frames: Sequence[Samples]) -> None:
        samples = np.concatenate(frames)
        peak = float(np.abs(samples).max()) + 1e-9
        self._gain = min(self._gain, 1 / peak) if self._fed else min(MAX_GAIN, TARGET_PEAK / peak)
        self._decoder.feed(samples * self._gain)
        self._fed += len(frames)
