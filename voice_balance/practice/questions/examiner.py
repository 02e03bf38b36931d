"""What all questions share: their shape, and directions as one pupil has them from their seat."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Literal

from voice_balance.dialogue.scene import Picture
from voice_balance.language.reading.places import side_at
from voice_balance.language.texts import Texts, capitalised, texts
from voice_balance.language.wording.naming import Naming
from voice_balance.rules.board import CELLS, CENTRE, Board, Cell, offset
from voice_balance.rules.compass import Side, seen_from
from voice_balance.rules.scoring import Edition
from voice_balance.store.drills import Answer

EASIEST, HARDEST = 1, 3
MOST_POINTS = 12

Way = Literal["left", "right", "near", "far"]
HANDS: tuple[Way, ...] = ("left", "right")
DEPTHS: tuple[Way, ...] = ("near", "far")
WAYS = HANDS + DEPTHS

STRAIGHT = tuple(cell for cell in CELLS if cell != CENTRE and 0 in offset(cell))
BENT = tuple(cell for cell in CELLS if 0 not in offset(cell))

Form = Literal["level", "points", "count", "hour", "cell", "way"]
Solution = int | Cell | Way


@dataclass(frozen=True)
class Question:
    """`solved` is shown with the `explanation`. `shows` tells what any answer, right or wrong, gives away.

    `options` are offered as buttons.
    """

    text: str
    form: Form
    answer: Solution
    options: Sequence[Solution]
    explanation: str
    picture: Picture | None
    solved: Picture
    shows: Callable[[Solution], list[Answer]]


def marking(*cells: Cell) -> Picture:
    return Picture(Board(), cells)


@dataclass(frozen=True)
class Examiner:
    """The first of `naming`'s people is being asked."""

    naming: Naming
    edition: Edition
    dice: Random

    @property
    def words(self) -> Texts:
        return texts(self.naming.language.code, "practice")

    @property
    def seat(self) -> Side:
        people = self.naming.party.people
        return (people[0].seat if people else None) or "south"

    def side(self, way: Way) -> Side:
        return side_at(way, self.seat, {})

    def way(self, side: Side) -> Way:
        return next(way for way in WAYS if self.side(way) == side)

    def towards(self, side: Side) -> str:
        """By the table's landmarks, if it has them."""
        if not self.naming.by_landmarks:
            return self.words(f"to_{side}")
        return self.words("to_landmark", landmark=self.naming.nearer(side))

    def where_is(self, side: Side) -> str:
        """ "The window is on your left." """
        name = side_name(self.naming, side)
        return capitalised(self.words("where_is", name=name, place=self.words(f"lies_{self.way(side)}")))

    def legs(self, start: Cell, end: Cell) -> list[tuple[int, Way]]:
        """Away or nearer, and then across."""
        (right, near), (end_right, end_near) = seen_from(self.seat, start), seen_from(self.seat, end)
        both = ((end_near - near, DEPTHS[end_near < near]), (end_right - right, HANDS[end_right > right]))
        return [(abs(steps), way) for steps, way in both if steps]

    def walk(self, start: Cell, end: Cell, key: Literal["by_side", "by_hand", "by_both"]) -> list[str]:
        return [
            self.words(key, steps=steps, side=self.towards(self.side(way)), hand=self.words(f"go_{way}"))
            for steps, way in self.legs(start, end)
        ]


def side_name(naming: Naming, side: Side) -> str:
    return naming.landmark(side) if naming.by_landmarks else naming.language.say(side)


def distance(start: Cell, end: Cell) -> int:
    return sum(abs(here - there) for here, there in zip(offset(start), offset(end), strict=True))
