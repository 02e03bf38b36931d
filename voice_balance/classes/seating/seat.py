"""A pupil's place at a table."""

from collections.abc import Mapping

from voice_balance.rules.board import Colour
from voice_balance.rules.compass import Side
from voice_balance.store.model import Stored
from voice_balance.store.pupils import Pupil

# Clockwise, as play goes.
SIDES_FOR: Mapping[int, tuple[Side, ...]] = {
    2: ("south", "north"),
    3: ("south", "west", "east"),
    4: ("south", "west", "north", "east"),
}


class Seat(Stored):
    pupil: Pupil
    side: Side
    colours: tuple[Colour, ...]
