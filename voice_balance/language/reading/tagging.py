"""Which words of a line ask for what, and which are said by the way. It is learned, not written."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from voice_balance.language.reading.covering import FIRST_PHRASES, Cue
from voice_balance.language.reading.lexicon import GUESS, Sense
from voice_balance.language.reading.reader import FAIR_CHANCE
from voice_balance.language.reading.spotting import Span

if TYPE_CHECKING:
    from voice_balance.language.reading.network import Network

ASIDE = "aside"
"""The first label. The others are intents, some with a topic: "rule:six"."""
FAINT, MOST_RIVALS = 0.01, 10

Thing = TypeVar("Thing")

_NAMES = ("{name}", "{name_oblique}")
_OF_A_PLAYER = frozenset({"name", "colour", "mark_name", "mark_colour"})
_NO_FACTS = frozenset({"me", "mine", "mends", "doubt", "alone", "bare", "topic", "last", "denial"})


class Request(NamedTuple):
    """Which words may carry it, by their places, and what it may be. Each has its chance, the best first."""

    wordings: list[tuple[frozenset[int], float]]
    labels: list[tuple[str, float]]


@dataclass(frozen=True, eq=False)
class Tagger:
    weights: Path

    def requests(
        self, line: Sequence[Sequence[Sense]], spans: Sequence[Span], cues: Sequence[Cue], typed: bool
    ) -> Iterator[Request]:
        """In the order of the line."""
        chances, begins = self._network.chances(features(line, spans, cues, typed))
        asks = [1 - word[0] for word in chances]
        if max(asks) < FAIR_CHANCE:
            return
        kept = [at for at, chance in enumerate(asks) if chance >= max(asks) / 2]
        move, roll = map(self._network.labels.index, ("move", "roll"))
        for before, at in pairwise(kept):  # A move's own roll is labelled as part of the move.
            begins[at] = max(begins[at], chances[before][move] / asks[before] * chances[at][roll] / asks[at])
        starts, well_cut = _cuts(
            kept, begins, fact_words(spans) - fact_words(spans, _NO_FACTS | _OF_A_PLAYER)
        )
        for part in (range(start, end) for start, end in pairwise([*starts, len(line)])):
            words, surest = [at for at in kept if at in part], max(asks[at] for at in part)
            sums = [*map(sum, zip(*(chances[at][1:] for at in words), strict=True))]
            labels = zip(
                self._network.labels[1:], (each * surest * well_cut / sum(sums) for each in sums), strict=True
            )
            facts = {at: asks[at] / surest for at in fact_words(spans) if at in part}
            yield Request(_likely(_wordings(frozenset(words), facts)), _likely(labels))

    def chances_of_intents(self, requests: Iterable[Request]) -> dict[str, float]:
        """Of each that it has been taught."""
        found = dict.fromkeys((label.partition(":")[0] for label in self._network.labels[1:]), 0.0)
        for label, chance in chain.from_iterable(request.labels for request in requests):
            found[label.partition(":")[0]] += chance
        return found

    @cached_property
    def _network(self) -> "Network":
        from voice_balance.language.reading.network import Network  # Late: NumPy is slow to load.

        return Network(self.weights)


def _cuts(kept: Sequence[int], begins: Sequence[float], players: set[int]) -> tuple[list[int], float]:
    """Where requests begin, and how surely. The name of one of the `players` is none by itself."""
    starts, sureness, has_told = [0], 1.0, False
    for at in kept:
        if has_told:
            sureness = min(sureness, max(begins[at], 1 - begins[at]))
        if has_told and begins[at] > 0.5:
            starts, has_told = [*starts, at], False
        has_told = has_told or at not in players
    return starts, sureness


def _wordings(words: frozenset[int], facts: Mapping[int, float]) -> list[tuple[frozenset[int], float]]:
    """With and without each number, place or name, by the chance that it belongs to the request."""
    found = [(words, 1.0)]
    for at, chance in facts.items():
        ways = [((it | {at}, had * chance), (it - {at}, had * (1 - chance))) for it, had in found]
        found = _likely(chain.from_iterable(ways))
    return found


def _likely(weighed: Iterable[tuple[Thing, float]]) -> list[tuple[Thing, float]]:
    return sorted((each for each in weighed if each[1] >= FAINT), key=lambda each: -each[1])[:MOST_RIVALS]


def features(
    line: Sequence[Sequence[Sense]], spans: Sequence[Span], cues: Sequence[Cue], typed: bool
) -> list[list[str]]:
    """Of each word: its spelling, and in capitals what the phrases make of it."""
    present = {span.phrase for span in spans}
    roles = {phrase: {f"IS {name}"} for phrase, name in enumerate(FIRST_PHRASES)}
    for cue in cues:
        if present.issuperset(cue.needs):
            for need in cue.needs:
                roles.setdefault(need, set()).add(f"CUE {cue.intent}")
    found = [{*_spelling(senses), "TYPED" if typed else "HEARD"} for senses in line]
    for span in spans:
        if span.strain < GUESS:
            told = roles.get(span.phrase, set()).union(f"SLOT {slot}" for slot, _ in span.slots)
            for word in found[span.start : span.end]:
                word |= told
    for at in fact_words(spans):
        found[at].add("FACT")
    return [sorted(word) for word in found]


def _spelling(senses: Sequence[Sense]) -> list[str]:
    word = senses[0].symbol
    if names := [sense.symbol for sense in senses if sense.symbol in _NAMES]:
        return names
    stems = [sense.symbol for sense in senses if sense.symbol.endswith("*")]
    return [f"={word}", *stems[:2], f"{word[:4]}-", f"-{word[-3:]}", f"-{word[-2:]}"]


def fact_words(spans: Sequence[Span], but_for: frozenset[str] = _NO_FACTS) -> set[int]:
    """The words that tell a number, a place or a player all by themselves."""
    return {
        span.start
        for span in spans
        if span.end == span.start + 1 and span.strain < GUESS and dict(span.slots).keys() - but_for
    }
