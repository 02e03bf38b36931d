"""What players do. These are saved with each game, so their fields are a stored format."""

from dataclasses import dataclass
from typing import Literal

from voice_balance.rules.board import Cell, Colour
from voice_balance.rules.setup import Allowance, Player

Cause = Literal["topple", "bump"]


@dataclass(frozen=True)
class Roll:
    value: int
    type: Literal["roll"] = "roll"


@dataclass(frozen=True)
class Place:
    """With no `colour`, the piece is the only kind that the player on turn has."""

    cell: Cell
    colour: Colour | None = None
    helped: bool = False
    type: Literal["place"] = "place"


@dataclass(frozen=True)
class Skip:
    type: Literal["skip"] = "skip"


@dataclass(frozen=True)
class LeaveGap:
    """The player on turn has placed a piece, and nobody has told where."""

    player: Player
    type: Literal["leave_gap"] = "leave_gap"


@dataclass(frozen=True)
class Fall:
    """With no `player` it was nobody's fault. `cell` is where the toppling piece was put, if that was told.

    `took_back` is that placement and the rolls and skips after it, kept in case the culprit is corrected.
    `starter` is set when such a correction comes after the next round has begun.
    A fall that is `spared` is the player's in the record, and costs them nothing.
    """

    player: Player | None
    cause: Cause
    cell: Cell | None = None
    took_back: tuple[Roll | Place | Skip, ...] = ()
    starter: Player | None = None
    spared: bool = False
    type: Literal["fall"] = "fall"


@dataclass(frozen=True)
class Adjust:
    player: Player
    points: int
    type: Literal["adjust"] = "adjust"


@dataclass(frozen=True)
class Allow:
    player: Player
    allowance: Allowance
    type: Literal["allow"] = "allow"


@dataclass(frozen=True)
class CallLastRound:
    type: Literal["call_last_round"] = "call_last_round"


@dataclass(frozen=True)
class CallLastLap:
    """The bell has rung, or the time is up."""

    type: Literal["call_last_lap"] = "call_last_lap"


@dataclass(frozen=True)
class SetDeadline:
    """Time is up at this `second` of play."""

    second: int
    type: Literal["set_deadline"] = "set_deadline"


@dataclass(frozen=True)
class Join:
    """The newcomer sits clockwise `after` this player, or else last."""

    colour: Colour
    after: Player | None = None
    type: Literal["join"] = "join"


@dataclass(frozen=True)
class Leave:
    player: Player
    type: Literal["leave"] = "leave"


@dataclass(frozen=True)
class ComeBack:
    player: Player
    type: Literal["come_back"] = "come_back"


@dataclass(frozen=True)
class Rename:
    """The name itself is in the party. This is only the step that "undo" takes back."""

    player: Player
    type: Literal["rename"] = "rename"


@dataclass(frozen=True)
class Stop:
    """End the game as it stands."""

    type: Literal["stop"] = "stop"


RosterAction = Join | Leave | ComeBack | Rename
Deed = Place | Skip | LeaveGap | Fall
"""What ends a turn."""
Action = Roll | Deed | Adjust | Allow | RosterAction | CallLastRound | CallLastLap | SetDeadline | Stop
