"""The second step of reading: finding every phrase of the language in a line, wherever it stands."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from voice_balance.language.reading.lexicon import GUESS, Sense
from voice_balance.language.reading.patterns import Pattern, Slots

Phrase = int
"""A pattern, by its place in the spotter's list."""


class Span(NamedTuple):
    """A phrase found from word `start` up to word `end`. `strain` adds up that of its senses."""

    phrase: Phrase
    start: int
    end: int
    slots: Slots = ()
    strain: float = 0.0


class Found(NamedTuple):
    """`cut_short` has, for each phrase that could go on after the line, its start and its next symbols."""

    spans: list[Span]
    cut_short: list[tuple[int, frozenset[str]]]


class _Begun(NamedTuple):
    rest: Pattern
    phrase: Phrase
    start: int
    slots: Slots = ()
    strain: float = 0.0


class Spotter:
    def __init__(self, phrases: Sequence[Pattern]) -> None:
        self._phrases = phrases
        self._beginning_with: dict[str, list[Phrase]] = defaultdict(list)
        for phrase, pattern in enumerate(phrases):
            for symbol in pattern.firsts:
                self._beginning_with[symbol].append(phrase)

    def find(self, line: Sequence[Sequence[Sense]], skippable: Sequence[bool]) -> Found:
        """`line` has each word's senses. A phrase goes on over a word that is `skippable`."""
        begun: list[set[_Begun]] = [set() for _ in range(len(line) + 1)]
        spans: set[Span] = set()
        for at, senses in enumerate(line):
            if skippable[at]:
                begun[at + 1] |= begun[at]
            for sense in senses:
                fresh = (_Begun(self._phrases[p], p, at) for p in self._beginning_with.get(sense.symbol, ()))
                for each in _after(sense, (*begun[at], *fresh)):
                    rest, phrase, start, slots, strain = each
                    if rest.firsts:
                        begun[sense.end].add(each)
                    for more in rest.ends:
                        spans.add(Span(phrase, start, sense.end, slots + more, strain))
        cut_short = {(each.start, each.rest.firsts) for each in begun[-1] if each.strain < GUESS}
        return Found(sorted(spans), list(cut_short))


def _after(sense: Sense, begun: Iterable[_Begun]) -> Iterator[_Begun]:
    for pattern, phrase, start, slots, strain in begun:
        if sense.symbol in pattern.firsts:
            for filled, takes, rest in pattern.steps(sense.symbol):
                taken = ((takes, sense.value),) if takes else ()
                yield _Begun(rest, phrase, start, slots + filled + taken, strain + sense.strain)
