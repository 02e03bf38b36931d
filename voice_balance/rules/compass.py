"""Directions on the board: the compass, the clock face, and the view from a seat."""

import math
from typing import Literal, get_args

from voice_balance.rules.board import CENTRE, Cell, offset

Side = Literal["north", "east", "south", "west"]
Direction = Literal["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"]

SIDES: tuple[Side, ...] = get_args(Side)
DIRECTIONS: tuple[Direction, ...] = get_args(Direction)
HOURS: dict[Cell, int] = {"D1": 1, "E2": 2, "E4": 4, "D5": 5, "B5": 7, "A4": 8, "A2": 10, "B1": 11}


def bearing(east: int, south: int) -> Direction:
    """The nearest of the eight directions."""
    return DIRECTIONS[round(math.atan2(east, -south) / (math.pi / 4)) % 8]


def direction_of(cell: Cell) -> Direction | None:
    """Both level-four cells beside a corner have that corner's direction. The centre has none."""
    east, south = offset(cell)
    return None if cell == CENTRE else bearing(_sign(east), _sign(south))


def nearer_side(cell: Cell, other: Cell) -> Side:
    """Of the sides that `cell` lies towards, the one to which it is nearer than `other` is."""
    (east, south), (other_east, other_south) = offset(cell), offset(other)
    if east * (east - other_east) > 0:
        return "east" if east > 0 else "west"
    return "south" if south > other_south else "north"


def turned(side: Side, quarters: int) -> Side:
    """The side so many quarter turns clockwise."""
    return SIDES[(SIDES.index(side) + quarters) % 4]


def seen_from(seat: Side, cell: Cell) -> tuple[int, int]:
    """Steps from the centre to the right of someone at `seat`, and steps towards them."""
    right, near = offset(cell)
    for _ in range((SIDES.index(seat) - SIDES.index("south")) % 4):
        right, near = near, -right
    return right, near


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)
