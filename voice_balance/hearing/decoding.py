"""The stretches of one passage on their way through the recogniser."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from voice_balance.hearing.decoders import Decoders
from voice_balance.hearing.detection.frames import FRAME_SECONDS, Frame
from voice_balance.hearing.detection.passage import LEAD_IN, Passage
from voice_balance.hearing.detection.phrases import Phrase
from voice_balance.hearing.detection.stretches import Speakers, Stretch
from voice_balance.hearing.detection.utterance import Utterance
from voice_balance.hearing.judgement.rivals import Rivals
from voice_balance.hearing.judgement.verdict import Verdict, judge
from voice_balance.hearing.transcription.brightening import Brightener
from voice_balance.hearing.transcription.deepening import Deepener, deepening_for
from voice_balance.hearing.transcription.recogniser import Decoder
from voice_balance.language.heard import Expectation

# Frames that are kept after a phrase for its soft ending, and those of a neighbour's echo that are left out.
TAIL, NEIGHBOURS_ECHO = 10, 4
# Vosk mishears words with less quiet than this many frames around them.
LEAST_QUIET = 7

# The models hear a soft voice worse, so it is turned up. Its first frames show by how much.
GAUGING_FRAMES = 8
TARGET_PEAK = 0.6
MAX_GAIN = 60.0
# They show its pitch too. If the whole stretch needs a factor that differs by this much, it is decoded again.
MISJUDGED_DEEPENING = 0.15


@dataclass(frozen=True, eq=False)
class Decoded:
    """What was made of the passage's frames from `opens` up to `closes`."""

    opens: int
    closes: int
    utterance: Utterance
    rivals: Rivals
    expectation: Expectation

    @cached_property
    def verdict(self) -> Verdict:
        """By the words alone."""
        return judge(self.rivals)

    @property
    def effect(self) -> Hashable:
        """What its likeliest command would do."""
        return self.verdict.best and self.verdict.best.effect

    @cached_property
    def words(self) -> list[tuple[str, float]]:
        """Its likeliest words, each with the time of its middle."""
        if not self.verdict.likeliest:
            return []
        transcript, frames = self.verdict.likeliest[0].transcript, self.utterance.frames
        middles = (min(int(sum(span) / 2 / FRAME_SECONDS), len(frames) - 1) for span in transcript.spans)
        return [(word, frames[middle].time) for word, middle in zip(transcript.words, middles, strict=True)]

    def begins(self, stretch: Stretch) -> bool:
        return _begins(self.opens, stretch)

    def ends(self, stretch: Stretch) -> bool:
        after = stretch.after
        return stretch.end <= self.closes and not (after and self.closes > stretch.end + after.gap + 1)


class Decodings:
    """The likeliest stretch is decoded as it is spoken, and any other when it is asked for.

    Vosk gives up its last words only if told that the sound has ended. So when the speaker goes on
    after a pause, the stretch is decoded again from its start, while they are still speaking.
    """

    def __init__(
        self, passage: Passage, speakers: Speakers, hush: Sequence[Frame], decoders: Decoders
    ) -> None:
        self._passage, self._speakers, self._hush = passage, speakers, hush
        self._decoders, self.habits = decoders, decoders.habits
        self._done: list[Decoded] = []
        self._live: _Decoding | None = None

    def follow(self, stretch: Stretch) -> None:
        """Decode this stretch, and whatever is added to the passage from now on."""
        self.abandon()
        self._live = self._begin(stretch, len(self._passage.frames))

    def add(self, frame: Frame) -> None:
        if self._live:
            self._live.feed([frame])

    def pause(self, wanted: Sequence[Stretch]) -> None:
        """The voice that is followed has stopped. It is weighed if it is still one of those `wanted`."""
        if (live := self._live) and any(self._suits(live, stretch) for stretch in wanted):
            self._finish(live, len(self._passage.frames))
            self._live = None
        self.abandon()

    def abandon(self) -> None:
        if self._live:
            self._live.decoder.finish()
        self._live = None

    def known(self, stretch: Stretch) -> Decoded | None:
        return next(
            (each for each in reversed(self._done) if each.begins(stretch) and each.ends(stretch)), None
        )

    def of(self, stretch: Stretch) -> Decoded:
        if decoded := self.known(stretch):
            return decoded
        closes = min(stretch.end + TAIL, len(self._passage.frames))
        if stretch.after:
            closes = min(closes, stretch.end + _margin(stretch.after.gap))
        decoding = self._begin(stretch, closes)
        if stretch.after:
            decoding.feed(self._hush[: max(LEAST_QUIET - (closes - stretch.end), 0)])
        return self._finish(decoding, closes)

    def start_of(self, stretch: Stretch) -> Decoded | None:
        """The longest part that has been decoded from its beginning."""
        starts = (each for each in self._done if each.begins(stretch) and each.closes < stretch.end)
        return max(starts, key=lambda each: each.closes, default=None)

    def words_in(self, phrases: Sequence[Phrase]) -> list[list[str]]:
        """As they were heard in each decoding that holds them."""
        first, last = phrases[0].start, phrases[-1].end - 1
        start, end = self._passage.frames[first].time, self._passage.frames[last].time
        holders = (each for each in self._done if each.opens <= first and last < each.closes)
        return [[word for word, time in each.words if start <= time <= end] for each in holders]

    def _suits(self, decoding: "_Decoding", stretch: Stretch) -> bool:
        return (
            _begins(decoding.opens, stretch)
            and abs(decoding.deepening - self._deepening(stretch)) < MISJUDGED_DEEPENING
        )

    def _deepening(self, stretch: Stretch) -> float:
        return deepening_for(self._speakers.voice(stretch.phrases).pitch)

    def _begin(self, stretch: Stretch, closes: int) -> "_Decoding":
        all_frames = self._passage.frames
        margin = _margin(stretch.before.gap) if stretch.before else stretch.start
        at = opens = stretch.start - min(margin, LEAD_IN)
        frames = list(self._hush[: max(LEAST_QUIET - margin, 0)]) if stretch.before else []
        for phrase, following in pairwise(stretch.phrases):
            # A long pause is cut short.
            if following.start - phrase.end > TAIL + LEAD_IN:
                frames += all_frames[at : phrase.end + TAIL]
                at = following.start - LEAD_IN
        decoding = _Decoding(opens, self._deepening(stretch), *self._decoders.current())
        decoding.feed(frames + all_frames[at:closes])
        return decoding

    def _finish(self, decoding: "_Decoding", closes: int) -> Decoded:
        frames, expectation = decoding.frames, decoding.expectation
        voiced = [frame.level for frame in frames if frame.voice >= 0.2] or [frame.level for frame in frames]
        utterance = Utterance(frames, self._passage.room_level, max(voiced))
        rivals = Rivals.of(decoding.decoder.finish(), utterance, expectation, self.habits)
        self._done.append(Decoded(decoding.opens, closes, utterance, rivals, expectation))
        return self._done[-1]


class _Decoding:
    def __init__(self, opens: int, deepening: float, decoder: Decoder, expectation: Expectation) -> None:
        self.opens, self.decoder, self.expectation = opens, decoder, expectation
        self.frames: list[Frame] = []
        self.deepening, self._deepener = deepening, Deepener(deepening)
        self._brightener, self._gain = Brightener(), MAX_GAIN

    def feed(self, frames: Sequence[Frame]) -> None:
        if not frames:
            return
        samples = np.concatenate([frame.denoised for frame in frames])
        peak = float(np.abs(samples).max()) + 1e-9
        self._gain = min(self._gain, (1 if self.frames else TARGET_PEAK) / peak)
        self.decoder.feed(self._deepener.feed(self._brightener.feed(samples * self._gain)))
        self.frames += frames


def _margin(gap: int) -> int:
    return gap - min(NEIGHBOURS_ECHO, gap // 2)


def _begins(opens: int, stretch: Stretch) -> bool:
    before = stretch.before
    return opens <= stretch.start and not (before and opens < stretch.start - before.gap - 1)
