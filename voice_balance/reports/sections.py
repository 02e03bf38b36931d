"""The parts of a report. Every output shows the same ones."""

from collections.abc import Sequence
from dataclasses import dataclass

Value = str | int | float | None


@dataclass(frozen=True)
class Grid:
    """The first cell of a row names it."""

    headings: Sequence[str]
    rows: Sequence[Sequence[Value]]


@dataclass(frozen=True)
class Bar:
    """An open bar is a lower bound: that many pieces, and no fall yet."""

    label: str
    value: float
    is_open: bool = False


@dataclass(frozen=True)
class Offer:
    """A drill that a page can start."""

    label: str
    pupil_id: str
    drill: str


@dataclass(frozen=True)
class Section:
    title: str
    sentence: str
    grid: Grid
    bars: Sequence[Bar] = ()
    offers: Sequence[Offer] = ()
