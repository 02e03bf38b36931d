"""Who sits at the table and what they call things. Kept apart from the events, so a pupil can be erased."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from voice_balance.rules.board import Colour
from voice_balance.rules.compass import Side
from voice_balance.rules.setup import Player, Setup

MAX_NAME_LENGTH = 60


@dataclass(frozen=True)
class Person:
    """With no `name`, a player is called by their colour. `pupil` is an id in a class list.

    `other_names` is a ring of the names that they had in this game, for undo and redo.
    One who `is_guest` is none of the class, whatever their name: the teacher has said so.
    """

    name: str | None = None
    seat: Side | None = None
    pupil: str | None = None
    other_names: tuple[str | None, ...] = ()
    is_guest: bool = False

    @property
    def is_identified(self) -> bool:
        return bool(self.pupil) or self.is_guest

    def as_pupil(self, pupil: str, listed_name: str) -> "Person":
        """They keep the name that they gave, as if they had been renamed at the table."""
        listed = () if listed_name == self.name else (listed_name,)
        return replace(self, pupil=pupil, other_names=self.other_names or listed)

    def renamed(self, name: str) -> "Person":
        return replace(self, name=name, other_names=(self.name, *self.other_names), is_guest=False)

    def with_name_undone(self) -> "Person":
        name, *others = (*self.other_names, self.name)
        return replace(self, name=name, other_names=tuple(others))

    def with_name_redone(self) -> "Person":
        *others, name = (self.name, *self.other_names)
        return replace(self, name=name, other_names=tuple(others))


@dataclass(frozen=True)
class Party:
    """`people` has one for each player. `landmarks` and `shades` hold keys of the language files.

    `unseated` are newcomers whose joining was undone, and may be redone.
    """

    people: tuple[Person, ...]
    landmarks: Mapping[Side, str] = field(default_factory=dict)
    shades: Mapping[Colour, str] = field(default_factory=dict)
    unseated: tuple[Person, ...] = ()

    @property
    def everyone(self) -> tuple[Person, ...]:
        return *self.people, *self.unseated

    @property
    def names(self) -> tuple[str | None, ...]:
        return tuple(person.name for person in self.everyone)

    def for_players(self, count: int) -> "Party":
        """With so many people. One whose name was never saved is called by their colour."""
        people = (*self.everyone, *[Person()] * count)[:count]
        return replace(self, people=people, unseated=self.everyone[count:])

    def with_each(self, changed: Callable[[Person], Person]) -> "Party":
        people, unseated = (tuple(map(changed, each)) for each in (self.people, self.unseated))
        return replace(self, people=people, unseated=unseated)

    def with_person(self, player: Player, person: Person) -> "Party":
        """In place of that player's, or as the next one."""
        return replace(self, people=(*self.people[:player], person, *self.people[player + 1 :]))


LastPlayers = Callable[[], tuple[Setup, Party] | None]
"""Gives who played the game before, and how. It may read the disk. None if that game is damaged."""

RecordOf = Callable[[Party], int]
"""Gives the most pieces that have stood for its one player, playing alone. It may read the disk."""


def no_record(_: Party) -> int:
    return 0
