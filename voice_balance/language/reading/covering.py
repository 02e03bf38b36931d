"""The third step of reading: how well the phrases of one intent account for a whole line."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from voice_balance.language.intents import Intent
from voice_balance.language.reading.spotting import Phrase, Span

FIRST_PHRASES = ("idle", "talk", "repair")
"""The rules with which every list of phrases begins."""
IDLE, TALK, REPAIR = range(len(FIRST_PHRASES))
UNEXPLAINED = -1
DOUBT = ("doubt", "yes")
"""The slot of a phrase that is as often something else, and so is asked about."""
ALONE = ("alone", "yes")
"""The slot of a phrase that is talk if any word of the line is left over: "the spoon fell"."""
BARE = ("bare", "yes")
"""The slot of a phrase that counts only as a whole line: "a three" is a cell, "what a three" is not."""

# The costs only rank the covers: fewest signs of talk, then fewest unexplained words, and so on down.
_TALK_COST, _UNEXPLAINED_COST, _DOUBT_COST, _IDLE_COST, _FILLING_COST, _PHRASE_COST = (
    3,
    1,
    0.4,
    0.05,
    0.04,
    0.02,
)


class Cue(NamedTuple):
    """A line has this `intent` if it has all of `needs`, in any order. It may have `details` too."""

    intent: Intent
    needs: tuple[Phrase, ...]
    details: frozenset[Phrase]


class Cover(NamedTuple):
    """`spans` lie end to end over the line. `talk` counts the signs of talk that none of them contains."""

    cue: Cue
    cost: float
    spans: tuple[Span, ...]
    talk: int

    @property
    def unexplained(self) -> int:
        return sum(span.phrase == UNEXPLAINED for span in self.spans)

    @property
    def meaningful(self) -> list[Span]:
        return [span for span in self.spans if span.slots or span.phrase in self.cue.needs]


@dataclass(frozen=True)
class Stretch:
    """The words from `start` up to `end`, and the phrases that were found in the line.

    The words `aside` need no explaining, and a phrase takes in as few of them as it can.
    """

    found: Sequence[Span]
    start: int
    end: int
    aside: frozenset[int] = frozenset()

    def covers(self, cues: Sequence[Cue]) -> list[Cover]:
        """The best cover for each cue that is there, cheapest first."""
        present = {span.phrase for span in self._spans}
        covers = (self._cover(cue) for cue in cues if present.issuperset(cue.needs))
        return sorted(filter(None, covers), key=lambda cover: round(cover.cost, 6))

    def turns(self, phrase: Phrase) -> list[int]:
        """Where, after the first word, `phrase` begins."""
        return sorted({span.start for span in self._spans if span.phrase == phrase} - {self.start})

    @cached_property
    def is_talk(self) -> bool:
        idle = [span for span in self._spans if span.phrase == IDLE]
        return any(not any(_contains(span, sign) for span in idle) for sign in self._signs)

    def _cover(self, cue: Cue) -> Cover | None:
        # For each place in the line and each set of needs that are met, the cheapest way to get there.
        best: list[dict[int, tuple[float, tuple[Span, ...]]]] = [{} for _ in range(self.end + 1)]
        best[self.start][0] = _TALK_COST * len(self._signs), ()
        for at in range(self.start, self.end):
            for span, need, price in self._steps(cue, at):
                for met, (cost, spans) in best[at].items():
                    rival = best[span.end].get(met | need)
                    if not met & need and (rival is None or cost + price < rival[0]):
                        best[span.end][met | need] = cost + price, (*spans, span)
        if (whole := best[self.end].get(2 ** len(cue.needs) - 1)) is None:
            return None
        cost, spans = whole
        return Cover(cue, cost, spans, len(self._signs) - sum(map(self._signs_within, spans)))

    def _steps(self, cue: Cue, at: int) -> list[tuple[Span, int, float]]:
        """Each span that can come next, the need that it meets as a bit, and its price."""
        phrase, cost = (IDLE, 0.0) if at in self.aside else (UNEXPLAINED, _UNEXPLAINED_COST)
        steps = [(Span(phrase, at, at + 1), 0, cost)]
        for span in self._starting.get(at, ()):
            if span.phrase in cue.needs:
                steps.append((span, 1 << cue.needs.index(span.phrase), self._price(span, _PHRASE_COST)))
            if span.phrase == IDLE or span.phrase in cue.details:
                each = _IDLE_COST if span.phrase == IDLE else _FILLING_COST
                price = _PHRASE_COST if span.slots else each * (span.end - span.start)
                steps.append((span, 0, self._price(span, price)))
        return steps

    def _price(self, span: Span, price: float) -> float:
        price += span.strain + _DOUBT_COST * (DOUBT in span.slots) - _TALK_COST * self._signs_within(span)
        return price + _IDLE_COST * sum(span.start <= at < span.end for at in self.aside)

    def _signs_within(self, span: Span) -> int:
        return 0 if span.phrase == UNEXPLAINED else sum(_contains(span, sign) for sign in self._signs)

    @cached_property
    def _spans(self) -> list[Span]:
        whole = Span(UNEXPLAINED, self.start, self.end)
        inside = (span for span in self.found if _contains(whole, span))
        return [span for span in inside if BARE not in span.slots or _contains(span, whole)]

    @cached_property
    def _starting(self) -> dict[int, list[Span]]:
        starting: dict[int, list[Span]] = {}
        for span in self._spans:
            starting.setdefault(span.start, []).append(span)
        return starting

    @cached_property
    def _signs(self) -> list[Span]:
        return list({(span.start, span.end): span for span in self._spans if span.phrase == TALK}.values())


def _contains(span: Span, other: Span) -> bool:
    return span.start <= other.start and other.end <= span.end
