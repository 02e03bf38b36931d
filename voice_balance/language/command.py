"""What somebody asked for, whether spoken, typed or pressed."""

from dataclasses import dataclass
from typing import Literal, cast

from voice_balance.language.intents import Intent
from voice_balance.rules.board import COLUMNS, Cell, Colour

UNHEARD_NAME = "?"
"""In place of a name that was spoken, but is not one that can be heard."""
CORRECTION = "correction"
"""The topic of words that are plainly about what was recorded, as a mere "sorry" is not."""

Relation = Literal["on", "beside", "opposite", "between", "aside"]
Look = Literal["empty", "taken", "tallest", "lowest", "inner", "outer", "edge", "top", "atop"]
Count = tuple[str, int]
"""A way, and a number of cells."""


@dataclass(frozen=True)
class Pointer:
    """A place told by the pieces of `colours` or `names`, the speaker's own, or all `others`.

    With `last` it is the piece that they, or anyone, placed last. An "aside" lies that `way` from it.
    """

    relation: Relation = "on"
    colours: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    mine: bool = False
    others: bool = False
    last: bool = False
    way: str | None = None


@dataclass(frozen=True)
class Spot:
    """A place as it was described. It may fit several cells, or none.

    `ways` are compass sides, landmarks, or left, right, near and far. `beside` is the lesser way of a
    level-four cell. `letter` is a column that was named by its letter. `lines` are counted in from an edge
    ("the top row", "second from the left"), `steps` out from the centre, and `along` a row or column.
    """

    level: int | None = None
    ways: tuple[str, ...] = ()
    beside: str | None = None
    hour: int | None = None
    row: int | None = None
    column: int | None = None
    letter: str | None = None
    lines: tuple[Count, ...] = ()
    steps: tuple[Count, ...] = ()
    along: int | None = None
    look: Look | None = None
    pointer: Pointer | None = None

    @classmethod
    def at(cls, cell: Cell) -> "Spot":
        return cls(row=int(cell[1]), column=COLUMNS.index(cell[0]) + 1)

    @property
    def has_line(self) -> bool:
        return bool(self.row or self.column or self.letter or self.lines)

    @property
    def is_bare_ordinal(self) -> bool:
        """Such as "the second one", which is a level unless it picks an answer."""
        return self.along is not None and self == Spot(level=self.along, along=self.along)

    def __bool__(self) -> bool:
        return self != Spot()


@dataclass(frozen=True)
class Command:
    """An intent and its slots.

    `colours` are as said, so one may be a shade such as "blue/light". `to` is where a piece is moved,
    or the move that a missed one came before. `addressed` means that it began with the wake word.
    `me` means that the player was called "I" or "my". `speaker` is the seat whose voice it seemed to be.
    `mends` means words such as "sorry" or "I said": it is a correction if there is something to correct.
    `denied` is the place that it was said not to be. `then` was said next, in the same breath.
    `allowed` and `withdrawn` name what a player gets and loses, by the fields of an `Allowance`.
    """

    intent: Intent
    spot: Spot = Spot()
    to: Spot = Spot()
    colours: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    roll: int | None = None
    number: int | None = None
    topic: str | None = None
    addressed: bool = False
    me: bool = False
    speaker: int | None = None
    mends: bool = False
    denied: Spot = Spot()
    then: "Command | None" = None
    allowed: frozenset[str] = frozenset()
    withdrawn: frozenset[str] = frozenset()

    @property
    def colour(self) -> Colour | None:
        return base_colour(self.colours[0]) if self.colours else None


def base_colour(shade: str) -> Colour:
    return cast(Colour, shade.partition("/")[0])
