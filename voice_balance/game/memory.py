"""What a table remembers between commands, beyond the game itself. Of this, only an open fall is saved."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from voice_balance.dialogue.scene import Choice
from voice_balance.language.command import Command
from voice_balance.rules.actions import Cause, Place
from voice_balance.rules.board import Cell, Colour
from voice_balance.rules.game import Gap
from voice_balance.rules.missed import MissedMove
from voice_balance.rules.setup import Player


@dataclass(frozen=True)
class Placing:
    """A piece on its way to one of `cells`, perhaps from `origin`. `roll` came in the same breath.

    `told` is the command that began it, if more of it is needed once the cell is known.
    A "reroll" is a move that puts its roll right. A "fill" is the move of a `gap`.
    `known` are the moves that were refused as out of turn just before it, and are taken with it.
    """

    purpose: Literal["move", "reroll", "fill", "correct", "missed", "relocate", "where"]
    cells: tuple[Cell, ...]
    colour: Colour | None = None
    roll: int | None = None
    player: Player = 0
    origin: Cell = ""
    told: Command | None = None
    gap: Gap | None = None
    known: Mapping[Player, Place] = field(default_factory=dict)


@dataclass(frozen=True)
class WhichPlacing:
    """A bare one of `numbers` or `landmarks` answers it."""

    placing: Placing
    numbers: Mapping[int, tuple[Cell, ...]] = field(default_factory=dict)
    landmarks: Mapping[str, Cell] = field(default_factory=dict)


@dataclass(frozen=True)
class WhoFell:
    cause: Cause
    confirmed: bool
    spared: bool = False


@dataclass(frozen=True)
class WhoInstead:
    """The culprit of the last fall has been denied."""


@dataclass(frozen=True)
class Lacking:
    """`command` waits for one more thing."""

    command: Command
    what: Literal["player", "colour", "roll"]


@dataclass(frozen=True)
class AboutMissed:
    missed: MissedMove
    asks: Literal["when", "skip", "colour"]


Subject = WhichPlacing | WhoFell | WhoInstead | Lacking | AboutMissed


@dataclass(frozen=True)
class Rest:
    """The `portions` of a long answer that are still to be said."""

    topic: str
    portions: tuple[str, ...]


@dataclass(frozen=True)
class Prompt:
    """What the game has asked for, to complete a command.

    With no `text` it is a refused move, kept so that "no, level two south" can mend it.
    """

    text: str
    subject: Subject
    choices: tuple[Choice, ...] = ()


@dataclass(frozen=True)
class Memory:
    """`pointed` is the cell of the last answer."""

    prompt: Prompt | None = None
    last_move: Command | None = None
    pointed: Cell | None = None
    board_cleared: bool = False
    rest: Rest | None = None
    offers_another: bool = False
    """The game has ended with "Again?"."""
    may_have_moved: bool = False
    """A doubtful move came before the roll, so that roll may be the next player's."""
    may_have_answered: Gap | None = None
    """The roll was a bare number after the question about this gap, so it may be that piece's level."""

    @property
    def subject(self) -> Subject | None:
        return self.prompt.subject if self.prompt else None
