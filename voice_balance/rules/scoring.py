"""What a placed piece scores."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from voice_balance.rules.board import Board, Cell, Colour, lines_through

Edition = Literal["russian", "english"]

TALL_STACK = 3
# The English edition counts only the other cells of a completed line, so one point less.
COMPLETION_BONUS: dict[Edition, int] = {"russian": 3, "english": 2}
FALL_PENALTY = 10
FALL_BONUS = 3


@dataclass(frozen=True)
class Award:
    """One reason to score: `pieces` of the placed colour count on `cells`, a line or a single stack."""

    kind: Literal["line_completed", "line_extended", "stack_extended"]
    cells: tuple[Cell, ...]
    pieces: int
    bonus: int = 0

    @property
    def points(self) -> int:
        return self.bonus + self.pieces


def awards(before: Board, colour: Colour, cell: Cell, edition: Edition = "russian") -> Iterator[Award]:
    """Each reason why placing `colour` on `cell` scores."""
    after = before.with_piece(colour, cell)
    for line in lines_through(cell):
        tops = after.tops(line).count(colour)
        if before.is_complete(line):
            yield Award("line_extended", line, tops)
        elif after.is_complete(line):
            yield Award("line_completed", line, tops, COMPLETION_BONUS[edition])
    if before.height(cell) >= TALL_STACK:
        yield Award("stack_extended", (cell,), after.stack(cell).count(colour))
