"""The pyramid: its cells, levels and lines, and the pieces on it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, get_args

Colour = Literal["red", "yellow", "green", "blue", "pink", "orange", "purple", "white", "black"]
Cell = str
Line = tuple[Cell, ...]

COLOURS: tuple[Colour, ...] = get_args(Colour)
COLUMNS = "ABCDE"
ROWS = (1, 2, 3, 4, 5)
CELLS: tuple[Cell, ...] = tuple(f"{column}{row}" for row in ROWS for column in COLUMNS)
CENTRE: Cell = "C3"
LINES: tuple[Line, ...] = (
    *(CELLS[start : start + 5] for start in range(0, 25, 5)),
    *(CELLS[start::5] for start in range(5)),
    CELLS[::6],
    CELLS[4:21:4],
)


def offset(cell: Cell) -> tuple[int, int]:
    """Steps east and steps south of the centre."""
    return COLUMNS.index(cell[0]) - 2, int(cell[1]) - 3


def level(cell: Cell) -> int:
    east, south = offset(cell)
    return abs(east) + abs(south) + 1


def lines_through(cell: Cell) -> tuple[Line, ...]:
    return tuple(line for line in LINES if cell in line)


@dataclass(frozen=True)
class Board:
    """The occupied cells, each with its colours from the bottom up."""

    stacks: Mapping[Cell, tuple[Colour, ...]] = field(default_factory=dict)

    def stack(self, cell: Cell) -> tuple[Colour, ...]:
        return self.stacks.get(cell, ())

    def height(self, cell: Cell) -> int:
        return len(self.stack(cell))

    def tops(self, line: Line) -> list[Colour]:
        return [self.stacks[cell][-1] for cell in line if cell in self.stacks]

    def is_complete(self, line: Line) -> bool:
        return all(cell in self.stacks for cell in line)

    def count(self, colour: Colour) -> int:
        return sum(stack.count(colour) for stack in self.stacks.values())

    @property
    def pieces(self) -> int:
        return sum(map(len, self.stacks.values()))

    def with_piece(self, colour: Colour, cell: Cell) -> "Board":
        return Board({**self.stacks, cell: (*self.stack(cell), colour)})
