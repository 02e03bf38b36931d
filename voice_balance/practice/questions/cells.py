"""Levels and cells: following a way to one, and finding one by its name."""

from voice_balance.language.wording.narration import sentences
from voice_balance.practice.mistakes import Kind, slip, told_apart
from voice_balance.practice.questions.examiner import (
    BENT,
    EASIEST,
    HARDEST,
    STRAIGHT,
    WAYS,
    Examiner,
    Question,
    Solution,
    Way,
    distance,
    marking,
)
from voice_balance.rules.board import CELLS, CENTRE, Cell, level, offset
from voice_balance.rules.compass import seen_from
from voice_balance.store.drills import Answer

_STEPS_TO_EDGE = 2
_OPPOSITES = (("west", "east"), ("north", "south"))


def name_the_level(examiner: Examiner, difficulty: int) -> Question:
    """Straight down from the top, then round a corner, then by row and column alone."""
    words, cell = examiner.words, examiner.dice.choice((STRAIGHT, BENT, CELLS)[difficulty - 1])
    if difficulty < HARDEST:
        where = _from_top(examiner, cell, difficulty)
    else:
        row, column = (_cells_beyond(examiner, cell, way) + 1 for way in ("near", "left"))
        where = words("by_grid", row=row, column=column)
    return Question(
        sentences(where, words("which_level")),
        "level",
        level(cell),
        range(1, 6),
        _why_level(examiner, cell),
        marking(cell),
        marking(cell),
        lambda given: [told_apart(Kind.LEVEL, level(cell), given)],
    )


def find_the_cell(examiner: Examiner, difficulty: int) -> Question:
    """Straight down from the top, then round a corner, then from another cell."""
    words, dice, naming = examiner.words, examiner.dice, examiner.naming
    if difficulty < HARDEST:
        start, cell = CENTRE, dice.choice((STRAIGHT, BENT)[difficulty - 1])
        where = _from_top(examiner, cell, difficulty)
    else:
        start = dice.choice(STRAIGHT + BENT)
        cell = dice.choice([other for other in CELLS if distance(start, other) in (1, 2)])
        where = words("from_cell", cell=naming.cell(start), walk=examiner.walk(start, cell, "by_side"))
    return Question(
        sentences(where, words("which_cell")),
        "cell",
        cell,
        (),
        sentences(_why_level(examiner, cell), words("its_name", cell=naming.cell(cell))),
        marking(start),
        marking(cell),
        lambda given: _compared(cell, str(given)),
    )


def find_by_touch(examiner: Examiner, difficulty: int) -> Question:
    """Nobody sees the finger, so the pupil shows where it is by counting the cells from there to an edge.

    Levels two and three in a straight line, then the corners of levels three and five, then level four.
    """
    words = examiner.words
    bent = [cell for cell in BENT if (level(cell) == 4) == (difficulty == HARDEST)]
    cell = examiner.dice.choice(STRAIGHT if difficulty == EASIEST else bent)
    # Along the middle of the board the count would be the same for the opposite cell.
    way = examiner.dice.choice([way for way in WAYS if _cells_beyond(examiner, cell, way) != _STEPS_TO_EDGE])
    count, hand = _cells_beyond(examiner, cell, way), words(f"go_{way}")

    def shows(given: Solution) -> list[Answer]:
        return [slip(Kind.TOUCH, given == 2 * _STEPS_TO_EDGE - count)]

    walk = examiner.walk(CENTRE, cell, "by_hand")
    return Question(
        words("touch", cell=examiner.naming.cell(cell), hand=hand),
        "count",
        count,
        range(5),
        sentences(
            words("how_to_find", walk=walk), words("to_edge" if count else "at_edge", steps=count, hand=hand)
        ),
        marking(),
        marking(cell),
        shows,
    )


def _from_top(examiner: Examiner, cell: Cell, difficulty: int) -> str:
    walk = examiner.walk(CENTRE, cell, "by_both" if difficulty == EASIEST else "by_side")
    return examiner.words("from_top", walk=walk)


def _why_level(examiner: Examiner, cell: Cell) -> str:
    if cell == CENTRE:
        return examiner.words("why_top")
    walk = examiner.walk(CENTRE, cell, "by_side")
    return examiner.words("why_level", walk=walk, steps=level(cell) - 1, level=level(cell))


def _cells_beyond(examiner: Examiner, cell: Cell, way: Way) -> int:
    right, near = seen_from(examiner.seat, cell)
    return _STEPS_TO_EDGE - {"right": right, "left": -right, "near": near, "far": -near}[way]


def _compared(cell: Cell, given: Cell) -> list[Answer]:
    """A side counts only where the answer took it or its opposite."""
    sides = [
        told_apart(Kind.SIDE, pair[expected > 0], pair[taken > 0])
        for pair, expected, taken in zip(_OPPOSITES, offset(cell), offset(given), strict=True)
        if expected and taken
    ]
    return [told_apart(Kind.LEVEL, level(cell), level(given)), *sides]
