import pytest

from voice_balance.rules.advice import lean
from voice_balance.rules.board import Board
from voice_balance.rules.compass import seen_from
from voice_balance.rules.opening import OpeningRoll


@pytest.mark.parametrize(
    ("seat", "right_and_near"), [("south", (1, -2)), ("north", (-1, 2)), ("east", (2, 1)), ("west", (-2, -1))]
)
def test_one_o_clock_from_each_seat(seat, right_and_near):
    assert seen_from(seat, "D1") == right_and_near


def test_opposite_pieces_balance_and_each_piece_of_a_stack_weighs():
    assert lean(Board({"A1": ("red",), "E5": ("blue",)})).strength == "none"
    tilt = lean(Board({"A1": ("red",) * 4, "E5": ("blue",)}))
    assert (tilt.direction, tilt.strength) == ("north-west", "strong")


def test_only_those_tied_for_the_highest_opening_roll_roll_again():
    opening = OpeningRoll((0, 1, 2)).after(5).after(2).after(5)
    assert (opening.contenders, opening.starter) == ((0, 2), None)
    assert opening.after(1).after(3).starter == 2
