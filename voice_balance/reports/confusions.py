"""What a pupil mixes up in drills, and on how much evidence. A teaching aid, and no diagnosis."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from voice_balance.practice.mistakes import Kind
from voice_balance.store.drills import Answer, DrillResult

# Only the latest questions count, so that what a pupil has outgrown drops out of the report.
LATEST = 20
# Fewer are the slips that anyone makes.
LEAST_TIMES = 3
LEAST_SHARE = 0.25

DRILL_FOR = {
    Kind.HAND: "hands",
    Kind.DEPTH: "depth",
    Kind.SIDE: "cell",
    Kind.LEVEL: "level",
    Kind.HOUR: "clock",
    Kind.VIEW: "view",
    Kind.TOUCH: "touch",
    Kind.BONUS: "points",
    Kind.NEW_PIECE: "points",
}


@dataclass(frozen=True)
class Confusion:
    """Of the `chances`, the questions whose answer was one of the `pair`, so many `times` got the other."""

    kind: Kind
    pair: tuple[str, str]
    times: int
    chances: int
    days: int

    @property
    def drill(self) -> str:
        return DRILL_FOR[self.kind]


def confusions(results: Sequence[DrillResult]) -> list[Confusion]:
    """Of one pupil, whose results come oldest first. The most frequent come first."""
    answers = [(each.made.date(), answer) for each in results for answer in each.answers]
    mixed = {(Kind(a.kind), _pair(a)) for _, a in answers if a.kind in DRILL_FOR and a.expected != a.given}
    weighed = (_weighed(kind, pair, answers) for kind, pair in sorted(mixed))
    clear = (each for each in weighed if each.times >= max(LEAST_TIMES, LEAST_SHARE * each.chances))
    return sorted(clear, key=lambda each: -each.times)


def _weighed(kind: Kind, pair: tuple[str, str], answers: Sequence[tuple[date, Answer]]) -> Confusion:
    chances = [(day, each) for day, each in answers if each.kind == kind and each.expected in pair][-LATEST:]
    days = [day for day, each in chances if _pair(each) == pair]
    return Confusion(kind, pair, len(days), len(chances), len(set(days)))


def _pair(answer: Answer) -> tuple[str, str]:
    """Shorter first, so that numbers come in their order."""
    first, second = sorted((answer.expected, answer.given), key=lambda each: (len(each), each))
    return first, second
