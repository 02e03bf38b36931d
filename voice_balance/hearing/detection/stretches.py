"""The stretches of a passage that may each be all that one person said."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from voice_balance.hearing.detection.frames import FRAME_SECONDS, Frame
from voice_balance.hearing.detection.passage import MURMUR_DB, Passage
from voice_balance.hearing.detection.phrases import SHORTEST_PAUSE, Phrase, find_phrases
from voice_balance.hearing.detection.voiceprint import Voiceprint
from voice_balance.hearing.detection.voices import Clues, Guess, Voices

# What a unit of each clue adds to the log odds of another speaker, by benchmarks/table/fit_voices.py.
WEIGHTS = {
    "any": -2.48,
    "apart": 0.04,
    "distance": 0.72,
    "fainter": 0.0,
    "joined": -4.15,
    "joined_before": 1.01,
    "joined_fainter": 0.16,
    "joined_length": 1.55,
    "joined_seats": 1.31,
    "length": -2.97,
    "long_gap": 9.81,
    "longer": 0.12,
    "louder": 0.04,
    "murmur": 0.25,
    "pitch_apart": 0.4,
    "seats": 0.92,
    "short_gap": -7.82,
    "voiceless": 0.06,
}

# The fit sees all talk. Beside a stretch that reads as a command, another speaker is likelier.
HEAD_START = 2.5
# A neighbouring phrase shorter than this many frames is heard together with the next, if that is close.
ENOUGH_TO_TELL, CLOSE, BREATH = 16, 7, 14
# Talk that is this much fainter is in the background, whatever it sounds like.
BACKGROUND_DB, BACKGROUND_ODDS = 14, 3.0
SURELY_AFAR, SHORTEST_WORD = 0.95, 6


@dataclass(frozen=True)
class Side:
    """The talk that borders on a stretch, `gap` frames away. If it is very short, `wider` has more of it."""

    phrases: tuple[Phrase, ...]
    gap: int
    wider: tuple[Phrase, ...] = ()

    @property
    def seconds_away(self) -> float:
        return self.gap * FRAME_SECONDS


@dataclass(frozen=True)
class Stretch:
    phrases: tuple[Phrase, ...]
    before: Side | None
    after: Side | None

    @property
    def start(self) -> int:
        return self.phrases[0].start

    @property
    def end(self) -> int:
        return self.phrases[-1].end

    def __len__(self) -> int:
        return self.end - self.start

    def rest(self, frame: int) -> "Stretch | None":
        """Its phrases that lie mostly after this frame."""
        done = sum(phrase.start + phrase.end < 2 * frame for phrase in self.phrases)
        if done == len(self.phrases):
            return None
        return Stretch(self.phrases[done:], _side(self.phrases[done::-1]), self.after)

    def holds(self, other: "Stretch") -> bool:
        return self != other and self.start <= other.start and other.end <= self.end

    def overlaps(self, other: "Stretch") -> bool:
        return self.start < other.end and other.start < self.end


class Speakers:
    """Who says what in a passage."""

    def __init__(self, passage: Passage, voices: Voices, on_turn: int | None) -> None:
        self._passage, self.voices, self._on_turn = passage, voices, on_turn
        self.voice, self.guess, self.another = cache(self._voice), cache(self._guess), cache(self._another)

    def phrases(self) -> tuple[Phrase, ...]:
        return tuple(find_phrases(self._passage.frames, self._passage.room_level))

    def stretches(self) -> Iterator[Stretch]:
        """Each run of phrases, the shorter first among those that begin together."""
        phrases = self.phrases()
        for first in range(int(self._passage.is_sequel), len(phrases)):
            before = _side(phrases[first::-1])
            for last in range(first, len(phrases)):
                yield Stretch(phrases[first : last + 1], before, _side(phrases[last:]))

    @property
    def knows_the_player(self) -> bool:
        return self.voices.knows(self._on_turn)

    def on_turn(self, stretch: Stretch) -> float:
        return self.voices.favour(self.guess(stretch.phrases), self._on_turn)

    def is_murmur(self, phrase: Phrase) -> bool:
        return self._clearness([phrase]) < MURMUR_DB

    def is_babble(self, stretch: Stretch) -> bool:
        """Whether it begins or ends with a lone murmur or click from across the room."""
        return any(
            (len(inwards) == 1 or _gap(*inwards[:2]) > CLOSE)
            and (self.is_murmur(inwards[0]) or len(inwards[0]) < SHORTEST_WORD)
            and self.guess(inwards[:1]).stranger > SURELY_AFAR
            for inwards in (stretch.phrases, stretch.phrases[::-1])
        )

    def _another(self, stretch: Stretch, side: Side) -> float:
        """Log odds that the talk on this side is not by the speaker of the stretch."""
        head_start = HEAD_START * self.voices.acquaintance * (side.gap != SHORTEST_PAUSE)
        odds = head_start + sum(WEIGHTS[name] * value for name, value in self.clues(stretch, side).items())
        fainter = self.voice(stretch.phrases).level - self.voice(side.phrases).level
        if fainter > BACKGROUND_DB and sum(map(len, side.phrases)) >= ENOUGH_TO_TELL:
            return max(odds, BACKGROUND_ODDS)
        # One short word is easily taken for another's, as in counting.
        return min(odds, self.another(stretch, Side(side.wider, side.gap)) + 1) if side.wider else odds

    def clues(self, stretch: Stretch, side: Side) -> Clues:
        own, other = self.voice(stretch.phrases), self.voice(side.phrases)
        frames = self._frames(side.phrases)
        shorter, longer = sorted([own, other], key=lambda voice: voice.seconds)
        # Little can be told from a scrap of a word.
        length = math.sqrt(min(shorter.seconds / 0.5, 1))
        seats = self.voices.two_speakers(self.guess(stretch.phrases), self.guess(side.phrases), self._on_turn)
        is_joined, fainter = side.gap < SHORTEST_PAUSE, own.level - other.level
        return {
            "any": 1,
            "length": length,
            "joined": is_joined,
            "joined_before": is_joined and side.phrases[0].start < stretch.start,
            "joined_length": is_joined * min(len(frames) * FRAME_SECONDS, 0.6),
            "short_gap": max(0.22 - side.seconds_away, 0) * (not is_joined),
            # Real people draw breath for longer than synthetic ones, so a long gap counts only so far.
            "long_gap": min(max(side.seconds_away - 0.35, 0), 0.2),
            "seats": seats * length * (not is_joined),
            "joined_seats": seats * length * is_joined,
            "joined_fainter": min(max(fainter - 5, 0), 6) * is_joined,
            "apart": (min(self.voices.apart(own, other), 6) - 3) * length,
            "distance": (shorter.distance_to(longer) - 2) * length,
            "longer": math.log(longer.seconds) * length,
            "pitch_apart": min(abs(own.pitch - other.pitch), 8) * length,
            "fainter": min(max(fainter - 2, 0), 12) * length,
            "louder": min(max(-fainter - 2, 0), 8) * length,
            "murmur": min(max(14 - self._clearness(side.phrases), 0), max(fainter, 0)),
            "voiceless": 1 - sum(frame.voice for frame in frames) / len(frames),
        }

    def _frames(self, phrases: Sequence[Phrase]) -> list[Frame]:
        return [frame for phrase in phrases for frame in self._passage.frames[phrase.start : phrase.end]]

    def _clearness(self, phrases: Sequence[Phrase]) -> float:
        return max(frame.level for frame in self._frames(phrases)) - self._passage.room_level

    def _voice(self, phrases: tuple[Phrase, ...]) -> Voiceprint:
        if len(phrases) > 1:
            return Voiceprint.joined([self.voice((phrase,)) for phrase in phrases])
        return Voiceprint.of(self._frames(phrases))

    def _guess(self, phrases: tuple[Phrase, ...]) -> Guess:
        return self.voices.guess(self.voice(phrases))


def _side(outwards: Sequence[Phrase]) -> Side | None:
    """`outwards` begins with the stretch's own outermost phrase."""
    if len(outwards) < 2:
        return None
    own, *others = outwards
    close, wider = _enough(others, CLOSE), _enough(others, BREATH)
    return Side(close, _gap(own, others[0]), wider if wider != close else ())


def _enough(outwards: Sequence[Phrase], longest_gap: int) -> tuple[Phrase, ...]:
    taken = [outwards[0]]
    for phrase in outwards[1:]:
        if sum(map(len, taken)) >= ENOUGH_TO_TELL or _gap(taken[-1], phrase) > longest_gap:
            break
        taken.append(phrase)
    return tuple(sorted(taken, key=lambda phrase: phrase.start))


def _gap(one: Phrase, other: Phrase) -> int:
    return max(one.start - other.end, other.start - one.end)
