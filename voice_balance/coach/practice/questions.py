"""The questions of each drill, at each difficulty. The rules work out every answer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from voice_balance.coach.lesson.script import Picture
from voice_balance.language.naming import Naming
from voice_balance.language.narration import sentences
from voice_balance.language.texts import Texts, capitalised, texts
from voice_balance.rules.board import CELLS, CENTRE, COLUMNS, LINES, Board, Cell, Colour, level, offset
from voice_balance.rules.events import Placed
from voice_balance.rules.scoring import TALL_STACK, Edition, awards

EASIEST, HARDEST = 1, 3
MOST_POINTS = 12

_OWN: Colour = "red"
_COLOURS: tuple[Colour, ...] = (_OWN, "blue")
_STRAIGHT = tuple(cell for cell in CELLS if cell != CENTRE and 0 in offset(cell))
_BENT = tuple(cell for cell in CELLS if 0 not in offset(cell))


@dataclass(frozen=True)
class Question:
    """`solved` is shown with the `explanation`."""

    text: str
    answer: int | Cell
    explanation: str
    picture: Picture
    solved: Picture


@dataclass(frozen=True)
class Examiner:
    naming: Naming
    edition: Edition
    dice: Random

    def name_the_level(self, difficulty: int) -> Question:
        """Straight down from the top, then round a corner, then by row and column alone."""
        cell = self.dice.choice((_STRAIGHT, _BENT, CELLS)[difficulty - 1])
        if difficulty < HARDEST:
            where = self._words("from_top", walk=self._walk(CENTRE, cell, difficulty))
        else:
            where = self._words("by_grid", row=int(cell[1]), column=COLUMNS.index(cell[0]) + 1)
        picture = Picture(Board(), (cell,))
        text = sentences(where, self._words("which_level"))
        return Question(text, level(cell), self._why_level(cell), picture, picture)

    def find_the_cell(self, difficulty: int) -> Question:
        """Straight down from the top, then round a corner, then from another cell."""
        if difficulty < HARDEST:
            start, cell = CENTRE, self.dice.choice((_STRAIGHT, _BENT)[difficulty - 1])
            where = self._words("from_top", walk=self._walk(start, cell, difficulty))
        else:
            start = self.dice.choice(_STRAIGHT + _BENT)
            cell = self.dice.choice([other for other in CELLS if _distance(start, other) in (1, 2)])
            where = self._words(
                "from_cell", cell=self.naming.cell(start), walk=self._walk(start, cell, difficulty)
            )
        explanation = sentences(self._why_level(cell), self._words("its_name", cell=self.naming.cell(cell)))
        text = sentences(where, self._words("which_cell"))
        return Question(text, cell, explanation, Picture(Board(), (start,)), Picture(Board(), (cell,)))

    def count_the_points(self, difficulty: int) -> Question:
        """A tall stack or a full line, then a line to fill or any stack, then a stack within a line."""
        choices: dict[int, list[tuple[bool, int]]] = {
            1: [(False, TALL_STACK), (True, 1)],
            2: [(True, 0), (True, 0), (False, TALL_STACK - 1), (False, TALL_STACK + 1)],
            3: [(True, TALL_STACK), (True, TALL_STACK), (True, TALL_STACK - 1), (True, 0)],
        }
        in_line, height = self.dice.choice(choices[difficulty])
        row = self.dice.choice(LINES[:5])
        cell = self.dice.choice(row)
        heights = {**dict.fromkeys(row if in_line else (), 1), cell: height}
        board = Board({at: tuple(self.dice.choices(_COLOURS, k=n)) for at, n in heights.items() if n})
        placed = Placed(0, _OWN, cell, tuple(awards(board, _OWN, cell, self.edition)))
        return Question(
            sentences(self._position(board, row if in_line else (), cell), self._words("how_many_points")),
            placed.points,
            self._why_points(placed),
            Picture(board, (cell,)),
            Picture(board.with_piece(_OWN, cell), (cell,), placed),
        )

    def _walk(self, start: Cell, end: Cell, difficulty: int) -> list[str]:
        """The easiest also says each way without the compass."""
        east, south = _steps(start, end)
        legs = ((south, "south" if south > 0 else "north"), (east, "east" if east > 0 else "west"))
        key = "leg_with_help" if difficulty == EASIEST else "leg"
        words = self._words
        return [
            words(key, steps=abs(steps), way=words(f"to_{side}"), hand=words(f"hand_{side}"))
            for steps, side in legs
            if steps
        ]

    def _why_level(self, cell: Cell) -> str:
        if cell == CENTRE:
            return self._words("why_top")
        walk = self._walk(CENTRE, cell, HARDEST)
        return self._words("why_level", walk=walk, steps=level(cell) - 1, level=level(cell))

    def _position(self, board: Board, row: Sequence[Cell], cell: Cell) -> str:
        words, stack = self._words, [self.naming.colour(colour) for colour in board.stack(cell)]
        if not row:
            return words("a_stack", colours=stack)
        tops = [self.naming.colour(board.stack(at)[-1]) if board.height(at) else words("gap") for at in row]
        key = "into_gap" if not stack else "onto_piece" if len(stack) == 1 else "onto_stack"
        return sentences(words("a_line", colours=tops), words(key, place=row.index(cell) + 1, colours=stack))

    def _why_points(self, placed: Placed) -> str:
        parts = [
            self._words(f"why_{award.kind}", bonus=award.bonus, pieces=award.pieces)
            for award in placed.awards
        ]
        reasons = parts or [self._words("why_nothing", tall=TALL_STACK)]
        return sentences(*map(capitalised, reasons), self._words("in_all", points=placed.points))

    @property
    def _words(self) -> Texts:
        return texts(self.naming.language.code, "practice")


DRILLS: dict[str, Callable[[Examiner, int], Question]] = {
    "level": Examiner.name_the_level,
    "cell": Examiner.find_the_cell,
    "points": Examiner.count_the_points,
}


def _steps(start: Cell, end: Cell) -> tuple[int, int]:
    return offset(end)[0] - offset(start)[0], offset(end)[1] - offset(start)[1]


def _distance(start: Cell, end: Cell) -> int:
    return sum(map(abs, _steps(start, end)))
