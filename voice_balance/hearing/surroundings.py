"""What the voices, the neighbouring words and the other cuts of a passage say about one stretch."""

import math
from collections.abc import Iterable, Mapping, Sequence

from voice_balance.hearing.decoding import Decoded, Decodings
from voice_balance.hearing.detection.phrases import SHORTEST_PAUSE
from voice_balance.hearing.detection.stretches import Side, Speakers, Stretch
from voice_balance.hearing.judgement.model import Clues
from voice_balance.hearing.judgement.patience import MAY_GO_ON, NEW_SENTENCE, TALK_LINGERS
from voice_balance.hearing.judgement.rivals import Surroundings

# In frames.
RUN_ON, ONE_SYLLABLE = 6, 10
# The next table is faint and smeared by echoes. A shy child in a loud class is 4 dB more distinct than this.
INDISTINCT, DB_OF_DIRECTNESS = 28, 30

Cuts = Mapping[Stretch, Decoded]


class Witness:
    """`cuts` are the stretches of the passage that have been decoded."""

    def __init__(self, speakers: Speakers, decodings: Decodings) -> None:
        self._speakers, self._decodings = speakers, decodings

    def surroundings(self, stretch: Stretch, cuts: Cuts) -> Surroundings:
        borders: Clues = {}
        for side in self.close_sides(stretch):
            name = "after" if side is stretch.after else "earlier" if _is_over(side) else "before"
            borders |= {f"{name}_{clue}": value for clue, value in self._border(stretch, side, cuts).items()}
        return Surroundings(borders, self._nearness(stretch, cuts[stretch]), self._caller(stretch, cuts))

    def close_sides(self, stretch: Stretch) -> list[Side]:
        """Those with talk near enough to be of the same sentence."""
        sides = filter(None, (stretch.before, stretch.after))
        return [
            side
            for side in sides
            if side.seconds_away < (MAY_GO_ON if self._is_wordless(side) else TALK_LINGERS)
        ]

    def least_apart(self, stretch: Stretch) -> float:
        """The lowest log odds, on either side, that the talk there is somebody else's."""
        sides = (side for side in self.close_sides(stretch) if side is stretch.after or not _is_over(side))
        return min((self._speakers.another(stretch, side) for side in sides), default=math.inf)

    def _is_wordless(self, side: Side) -> bool:
        hearings = self._decodings.words_in(side.phrases)
        return bool(hearings) and not any(hearings)

    def _border(self, stretch: Stretch, side: Side, cuts: Cuts) -> Clues:
        hearings, is_before = self._decodings.words_in(side.phrases), side is stretch.before
        across = [
            decoded
            for other, decoded in cuts.items()
            if other.holds(stretch)
            and (other.start < stretch.start if is_before else other.end > stretch.end)
        ]
        agreed, disputed = _agreement(cuts[stretch], across)
        clues = self._sound(stretch, side) | self._words(hearings, is_before)
        return clues | {"any": 1, "wordless": self._is_wordless(side), "agreed": agreed, "disputed": disputed}

    def _sound(self, stretch: Stretch, side: Side) -> Clues:
        speakers, is_joined = self._speakers, side.gap < SHORTEST_PAUSE
        another = _between(-5, speakers.another(stretch, side), 6) / 2
        fainter = speakers.voice(stretch.phrases).level - speakers.voice(side.phrases).level
        return {
            "another": another,
            "joined": is_joined,
            "joined_another": is_joined * another,
            "run_on": SHORTEST_PAUSE <= side.gap <= RUN_ON,
            "gap": min(side.seconds_away, 0.6) / 0.6,
            "one_syllable": sum(map(len, side.phrases)) <= ONE_SYLLABLE,
            "fainter": _between(0, fainter - 3, 9) / 3,
            "louder": _between(0, -fainter - 3, 6) / 3,
        }

    def _words(self, hearings: Sequence[Sequence[str]], is_before: bool) -> Clues:
        habits = self._decodings.habits
        nearest = {words[-1 if is_before else 0] for words in hearings if words}
        return {
            "tied": not nearest.isdisjoint(habits.leading if is_before else habits.trailing),
            "counting": not nearest.isdisjoint(habits.counting),
        }

    def _caller(self, stretch: Stretch, cuts: Cuts) -> Clues:
        # Only an ending: the start of a move is often another move.
        endings = (each for other, each in cuts.items() if stretch.holds(other) and other.end == stretch.end)
        on_turn, is_known = self._speakers.on_turn(stretch), self._speakers.knows_the_player
        return {
            "playing": self._speakers.voices.share_known,
            "on_turn": max(on_turn, 0),
            "out_of_turn" if is_known else "out_of_first_turn": max(-on_turn, 0),
            "ending_disputed": _agreement(cuts[stretch], endings)[1],
        }

    def _nearness(self, stretch: Stretch, decoded: Decoded) -> Clues:
        speakers = self._speakers
        voice, stranger = speakers.voice(stretch.phrases), speakers.guess(stretch.phrases).stranger
        distinctness = decoded.utterance.clearness + DB_OF_DIRECTNESS * voice.nearness
        indistinct = _between(0, INDISTINCT + 4 - distinctness, 8) / 4
        if not speakers.voices.knows_anybody:
            return {"first_indistinct": indistinct}
        odds = _between(-5, math.log((stranger + 1e-3) / (1 - stranger + 1e-3)), 5) / 2
        below, smeared = speakers.voices.remoteness(voice)
        return {
            "near": 1,
            "near_indistinct": indistinct,
            "near_stranger": odds,
            "near_stranger_to_all": max(odds, 0) * (speakers.voices.share_known == 1),
            "near_below_the_loudest": _between(0, below - 6, 12) / 3,
            "near_smeared": _between(-0.3, smeared, 0.3) * 10 * _between(0, (below - 6) / 3, 1),
        }


def _is_over(side: Side) -> bool:
    return side.seconds_away >= NEW_SENTENCE


def _between(low: float, value: float, high: float) -> float:
    return min(max(value, low), high)


def _agreement(decoded: Decoded, others: Iterable[Decoded]) -> tuple[float, float]:
    """The best chance among the others of a command that does the same, and of one that doesn't."""
    chances = {True: 0.0, False: 0.0}
    for other in others:
        agrees = other.effect == decoded.effect
        chances[agrees] = max(chances[agrees], other.verdict.chance)
    return chances[True], chances[False]
