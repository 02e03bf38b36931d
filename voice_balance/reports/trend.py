"""Whether a figure has changed by more than it varies from game to game."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Literal

from voice_balance.language.texts import Texts
from voice_balance.language.wording.figures import shown

MIN_DAYS = 6
# In standard errors. About the 95% point of Student's t for the fewest samples allowed.
_CLEAR_CHANGE = 2.8


@dataclass(frozen=True)
class Sample:
    """One game or drill: such as `amount` points in `base` moves."""

    day: date
    amount: int
    base: int


@dataclass(frozen=True)
class Trend:
    """`before` and `after` are the ratios in the earlier and the later half of the days."""

    direction: Literal["up", "down", "level"]
    before: float
    after: float


def trend(samples: Sequence[Sample]) -> Trend | None:
    """None if there is too little play to tell. `samples` come oldest first, since a clock may go back."""
    counted = [sample for sample in samples if sample.base]
    days = list(dict.fromkeys(sample.day for sample in counted))
    if len(days) < MIN_DAYS:
        return None
    earlier = set(days[: len(days) // 2])
    before, before_error = _estimate([sample for sample in counted if sample.day in earlier])
    after, after_error = _estimate([sample for sample in counted if sample.day not in earlier])
    if abs(after - before) <= _CLEAR_CHANGE * math.hypot(before_error, after_error):
        return Trend("level", before, after)
    return Trend("up" if after > before else "down", before, after)


def _estimate(samples: Sequence[Sample]) -> tuple[float, float]:
    """The ratio of the sums and its standard error."""
    amount, base, count = (
        sum(each.amount for each in samples),
        sum(each.base for each in samples),
        len(samples),
    )
    scatter = sum((each.amount - each.base * amount / base) ** 2 for each in samples) * count / (count - 1)
    # A few games may agree by luck, above all in having no falls, so one event's worth of doubt is added.
    return amount / base, math.sqrt(scatter + 1) / base


def in_words(words: Texts, key: str, change: Trend | None, scale: float = 1) -> str:
    if change is None:
        return words("too_little", days=MIN_DAYS)
    if change.direction == "level":
        return words("no_change")
    before, after = (shown(scale * value, words.lang) for value in (change.before, change.after))
    return words(f"{key}_{change.direction}", before=before, after=after)
