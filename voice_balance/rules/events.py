"""What happened. A game is the sum of its events, so their fields are a stored format."""

from dataclasses import dataclass
from typing import Literal

from voice_balance.rules.actions import Cause
from voice_balance.rules.board import Cell, Colour
from voice_balance.rules.scoring import Award
from voice_balance.rules.setup import Allowance, Player


@dataclass(frozen=True)
class Rolled:
    player: Player
    value: int
    type: Literal["rolled"] = "rolled"


@dataclass(frozen=True)
class Placed:
    player: Player
    colour: Colour
    cell: Cell
    awards: tuple[Award, ...] = ()
    type: Literal["placed"] = "placed"

    @property
    def points(self) -> int:
        return sum(award.points for award in self.awards)


@dataclass(frozen=True)
class Skipped:
    player: Player
    type: Literal["skipped"] = "skipped"


@dataclass(frozen=True)
class GapLeft:
    player: Player
    type: Literal["gap_left"] = "gap_left"


@dataclass(frozen=True)
class Fell:
    """With no `player` it was nobody's fault. `level` is where the toppling piece was going, if known."""

    player: Player | None
    cause: Cause
    penalty: int = 0
    beneficiary: Player | None = None
    bonus: int = 0
    level: int | None = None
    type: Literal["fell"] = "fell"


@dataclass(frozen=True)
class Adjusted:
    player: Player
    points: int
    type: Literal["adjusted"] = "adjusted"


@dataclass(frozen=True)
class Allowed:
    """In place of the player's allowance so far. Their score changes with their head start."""

    player: Player
    allowance: Allowance
    type: Literal["allowed"] = "allowed"


@dataclass(frozen=True)
class Eliminated:
    player: Player
    type: Literal["eliminated"] = "eliminated"


@dataclass(frozen=True)
class TurnPassed:
    player: Player
    type: Literal["turn_passed"] = "turn_passed"


@dataclass(frozen=True)
class LastRoundCalled:
    type: Literal["last_round_called"] = "last_round_called"


@dataclass(frozen=True)
class LastLapCalled:
    type: Literal["last_lap_called"] = "last_lap_called"


@dataclass(frozen=True)
class DeadlineSet:
    second: int
    type: Literal["deadline_set"] = "deadline_set"


@dataclass(frozen=True)
class Joined:
    """`player` sits clockwise `after` that one."""

    player: Player
    colour: Colour
    after: Player
    type: Literal["joined"] = "joined"


@dataclass(frozen=True)
class Left:
    player: Player
    type: Literal["left"] = "left"


@dataclass(frozen=True)
class CameBack:
    player: Player
    type: Literal["came_back"] = "came_back"


@dataclass(frozen=True)
class Renamed:
    player: Player
    type: Literal["renamed"] = "renamed"


@dataclass(frozen=True)
class RoundEnded:
    """`pieces` were standing when it ended."""

    pieces: int
    type: Literal["round_ended"] = "round_ended"


@dataclass(frozen=True)
class RoundStarted:
    starter: Player
    type: Literal["round_started"] = "round_started"


@dataclass(frozen=True)
class GameEnded:
    """There is no `winner` when little players end together, or a tied game is stopped."""

    winner: Player | None
    type: Literal["game_ended"] = "game_ended"


Event = (
    Rolled
    | Placed
    | Skipped
    | GapLeft
    | Fell
    | Adjusted
    | Allowed
    | Eliminated
    | TurnPassed
    | LastRoundCalled
    | LastLapCalled
    | DeadlineSet
    | Joined
    | Left
    | CameBack
    | Renamed
    | RoundEnded
    | RoundStarted
    | GameEnded
)
