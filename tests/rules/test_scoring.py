import pytest

from voice_balance.rules.board import CELLS, LINES, Board, level
from voice_balance.rules.scoring import awards

ROW_THREE = {"A3": "red", "B3": "blue", "D3": "red", "E3": "green"}
BLUE_CROSS = dict.fromkeys(["A3", "B3", "D3", "E3", "C1", "C2", "C4", "C5"], "blue")


def points(stacks, colour, cell, edition="russian"):
    board = Board({cell: tuple(stack.split()) for cell, stack in stacks.items()})
    return sum(award.points for award in awards(board, colour, cell, edition))


def test_the_levels_hold_one_four_eight_eight_and_four_cells():
    assert [sum(level(cell) == n for cell in CELLS) for n in range(1, 6)] == [1, 4, 8, 8, 4]


def test_there_are_twelve_lines_with_both_diagonals():
    assert len(set(LINES)) == 12
    assert ("A1", "B2", "C3", "D4", "E5") in LINES
    assert ("E1", "D2", "C3", "B4", "A5") in LINES


@pytest.mark.parametrize(
    ("stacks", "colour", "cell", "expected"),
    [
        pytest.param(ROW_THREE, "red", "C3", 6, id="completing a line"),
        pytest.param(ROW_THREE | {"C3": "red"}, "blue", "A3", 2, id="adding to a complete line"),
        pytest.param({"C2": "red blue red"}, "red", "C2", 3, id="a tall stack"),
        pytest.param({"C2": "red blue"}, "red", "C2", 0, id="a low stack"),
        pytest.param(BLUE_CROSS, "red", "C3", 8, id="two lines at once"),
        pytest.param(ROW_THREE | {"C3": "red blue blue"}, "red", "C3", 5, id="a line and a stack add up"),
    ],
)
def test_points(stacks, colour, cell, expected):
    assert points(stacks, colour, cell) == expected


def test_the_english_edition_gives_one_less_for_completing_a_line_only():
    assert points(ROW_THREE, "red", "C3", "english") == 5
    assert points(ROW_THREE | {"C3": "red"}, "blue", "A3", "english") == 2
