"""What a piece scores."""

from collections.abc import Sequence

from voice_balance.dialogue.scene import Picture
from voice_balance.language.texts import capitalised
from voice_balance.language.wording.narration import sentences
from voice_balance.practice.mistakes import Kind, slip
from voice_balance.practice.questions.examiner import MOST_POINTS, Examiner, Question, Solution
from voice_balance.rules.board import CELLS, Board, Cell, Colour
from voice_balance.rules.compass import seen_from
from voice_balance.rules.events import Placed
from voice_balance.rules.scoring import TALL_STACK, awards
from voice_balance.store.drills import Answer

_OWN: Colour = "red"
_COLOURS: tuple[Colour, ...] = (_OWN, "blue")
# Whether the cell is in a line, and how many pieces it holds.
_POSITIONS: dict[int, list[tuple[bool, int]]] = {
    1: [(False, TALL_STACK), (True, 1)],
    2: [(True, 0), (True, 0), (False, TALL_STACK - 1), (False, TALL_STACK + 1)],
    3: [(True, TALL_STACK), (True, TALL_STACK), (True, TALL_STACK - 1), (True, 0)],
}


def count_the_points(examiner: Examiner, difficulty: int) -> Question:
    """A tall stack or a full line, then a line to fill or any stack, then a stack within a line."""
    dice = examiner.dice
    in_line, height = dice.choice(_POSITIONS[difficulty])
    row = _across(examiner, near=dice.randint(-2, 2))
    cell = dice.choice(row)
    heights = {**dict.fromkeys(row if in_line else (), 1), cell: height}
    board = Board({at: tuple(dice.choices(_COLOURS, k=count)) for at, count in heights.items() if count})
    return points_for(examiner, board, row if in_line else (), cell)


def points_for(examiner: Examiner, board: Board, row: Sequence[Cell], cell: Cell) -> Question:
    """Of a red piece. With no `row`, the cell's stack is all that there is."""
    placed = Placed(0, _OWN, cell, tuple(awards(board, _OWN, cell, examiner.edition)))
    return Question(
        sentences(_position(examiner, board, row, cell), examiner.words("how_many_points")),
        "points",
        placed.points,
        range(MOST_POINTS + 1),
        _why(examiner, placed),
        Picture(board, (cell,)),
        Picture(board.with_piece(_OWN, cell), (cell,), placed),
        lambda given: _forgotten(placed, given),
    )


def _across(examiner: Examiner, near: int) -> list[Cell]:
    """A line from the pupil's left to their right."""
    seen = sorted((seen_from(examiner.seat, cell), cell) for cell in CELLS)
    return [cell for (_, depth), cell in seen if depth == near]


def _position(examiner: Examiner, board: Board, row: Sequence[Cell], cell: Cell) -> str:
    words, colour = examiner.words, examiner.naming.colour
    stack = list(map(colour, board.stack(cell)))
    if not row:
        return words("a_stack", colours=stack)
    tops = [colour(board.stack(at)[-1]) if board.height(at) else words("gap") for at in row]
    key = "into_gap" if not stack else "onto_piece" if len(stack) == 1 else "onto_stack"
    return sentences(words("a_line", colours=tops), words(key, place=row.index(cell) + 1, colours=stack))


def _why(examiner: Examiner, placed: Placed) -> str:
    words = examiner.words
    parts = [words(f"why_{award.kind}", bonus=award.bonus, pieces=award.pieces) for award in placed.awards]
    reasons = parts or [words("why_nothing", tall=TALL_STACK)]
    return sentences(*map(capitalised, reasons), words("in_all", points=placed.points))


def _forgotten(placed: Placed, given: Solution) -> list[Answer]:
    worth = {Kind.BONUS: sum(award.bonus for award in placed.awards), Kind.NEW_PIECE: len(placed.awards)}
    return [slip(kind, given == placed.points - points) for kind, points in worth.items() if points]
