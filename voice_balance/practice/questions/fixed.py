"""The assessment's questions. Its forms are mirror images of each other, and so are equally hard."""

from collections.abc import Sequence
from typing import Literal, get_args

from voice_balance.language.wording.narration import sentences
from voice_balance.practice.questions.directions import RIM
from voice_balance.practice.questions.examiner import WAYS, Examiner, Form, Question, Solution, marking
from voice_balance.practice.questions.points import points_for
from voice_balance.rules.board import CELLS, CENTRE, Board, Cell, Colour, level, offset

Part = Literal["board", "directions", "counting"]
PARTS: tuple[Part, ...] = get_args(Part)
QUESTIONS_IN_A_PART = 4
LENGTH = len(PARTS) * QUESTIONS_IN_A_PART

FORMS = START, MIDDLE, END = 1, 2, 3
# By what east and south are multiplied. The start and the end, which are compared most, share no cell.
_MIRRORS = {START: (1, 1), MIDDLE: (-1, 1), END: (-1, -1)}

_R: Colour = "red"
_B: Colour = "blue"
# The stacks of a line, or one alone, and the place of the one that gets the piece.
_POSITIONS: Sequence[tuple[Sequence[tuple[Colour, ...]], int]] = (
    ([(_R, _B, _B)], 0),
    ([(_R,), (_B,), (_B,), (_R,), (_B,)], 1),
    ([(_B,), (_R,), (_B,), (), (_B,)], 3),
    ([(_R,), (_B, _R, _R), (_B,), (_R,), (_B,)], 1),
)


def paper(examiner: Examiner, form: int) -> list[tuple[Part, Question]]:
    """For a pupil who sits at the south. Each part goes from easy to hard."""
    east, south = _MIRRORS[form]
    cells = {offset(cell): cell for cell in CELLS}
    mirrored = {cell: cells[east * across, south * down] for (across, down), cell in cells.items()}
    board = [
        *(_level(examiner, mirrored[cell]) for cell in ("D3", "C1", "E2")),
        _cell(examiner, mirrored["B4"]),
    ]
    directions = [
        *(_way(examiner, mirrored[cell]) for cell in ("B3", "C5")),
        _hour(examiner, mirrored["D1"]),
        _their_way(examiner, mirrored["E3"]),
    ]
    row = [mirrored[f"{column}2"] for column in "ABCDE"]
    counting = [_points(examiner, row, [stack[::south] for stack in stacks], at) for stacks, at in _POSITIONS]
    return [
        (part, each) for part, own in zip(PARTS, (board, directions, counting), strict=True) for each in own
    ]


def _level(examiner: Examiner, cell: Cell) -> Question:
    text = sentences(_from_top(examiner, cell), examiner.words("which_level"))
    return _question(text, "level", level(cell), range(1, 6))


def _cell(examiner: Examiner, cell: Cell) -> Question:
    return _question(sentences(_from_top(examiner, cell), examiner.words("which_cell")), "cell", cell, ())


def _way(examiner: Examiner, cell: Cell) -> Question:
    words, [(_, way)] = examiner.words, examiner.legs(CENTRE, cell)
    text = sentences(words("find", cell=examiner.naming.cell(cell)), words("which_way"))
    return _question(text, "way", way, WAYS)


def _hour(examiner: Examiner, cell: Cell) -> Question:
    words = examiner.words
    text = sentences(
        words("twelve_is", place=words("lies_far")), _from_top(examiner, cell), words("which_hour")
    )
    return _question(text, "hour", RIM[cell], range(1, 13))


def _their_way(examiner: Examiner, cell: Cell) -> Question:
    words, [(_, way)] = examiner.words, examiner.legs(cell, CENTRE)  # From opposite, all is the other way.
    sits = words("sits", name=words("a_friend"), place=words("lies_far"))
    return _question(sentences(sits, _from_top(examiner, cell), words("which_for_them")), "way", way, WAYS)


def _points(
    examiner: Examiner, row: Sequence[Cell], stacks: Sequence[tuple[Colour, ...]], at: int
) -> Question:
    board = Board({cell: stack for cell, stack in zip(row, stacks, strict=False) if stack})
    return points_for(examiner, board, sorted(row) if stacks[1:] else (), row[at])


def _from_top(examiner: Examiner, cell: Cell) -> str:
    return examiner.words("from_top", walk=examiner.walk(CENTRE, cell, "by_hand"))


def _question(text: str, form: Form, answer: Solution, options: Sequence[Solution]) -> Question:
    """It is never explained, and the screen shows only where to start."""
    return Question(text, form, answer, options, "", marking(CENTRE), marking(), lambda _: [])
