"""What players do. These are saved with each game, so their fields are a stored format."""

from dataclasses import dataclass
from typing import Literal

from voice_balance.rules.board import Cell, Colour
from voice_balance.rules.setup import Player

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
    type: Literal["place"] = "place"


@dataclass(frozen=True)
class Skip:
    type: Literal["skip"] = "skip"


@dataclass(frozen=True)
class Fall:
    """`cell` is where the toppling piece was put, if that was told."""

    player: Player
    cause: Cause
    cell: Cell | None = None
    type: Literal["fall"] = "fall"


@dataclass(frozen=True)
class Adjust:
    player: Player
    points: int
    type: Literal["adjust"] = "adjust"


@dataclass(frozen=True)
class CallLastRound:
    type: Literal["call_last_round"] = "call_last_round"


@dataclass(frozen=True)
class Stop:
    """End the game as it stands."""

    type: Literal["stop"] = "stop"


Action = Roll | Place | Skip | Fall | Adjust | CallLastRound | Stop
