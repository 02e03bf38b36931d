"""Who sits at the table and what they call things. Kept apart from the events, so a pupil can be erased."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from voice_balance.rules.board import Colour
from voice_balance.rules.compass import Side
from voice_balance.rules.setup import Setup

MAX_NAME_LENGTH = 60


@dataclass(frozen=True)
class Person:
    """With no `name`, a player is called by their colour. `pupil` is an id in a class list."""

    name: str | None = None
    seat: Side | None = None
    pupil: str | None = None


@dataclass(frozen=True)
class Party:
    """`people` are in seating order. `landmarks` and `shades` hold keys of the language files."""

    people: tuple[Person, ...]
    landmarks: Mapping[Side, str] = field(default_factory=dict)
    shades: Mapping[Colour, str] = field(default_factory=dict)


LastCompany = Callable[[], tuple[Setup, Party] | None]
"""Gives who played the game before, and how, with no I/O. None if that game is damaged."""
