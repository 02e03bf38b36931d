"""A game at one moment, and how each event changes it. Nothing here decides a rule."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import reduce

from voice_balance.rules import events
from voice_balance.rules.board import CELLS, Board, Cell, Colour, level
from voice_balance.rules.setup import Player, Setup, Terms

ANY_LEVEL = 6


@dataclass(frozen=True)
class Game:
    setup: Setup
    scores: tuple[int, ...]
    turn: Player
    starter: Player
    round: int = 1
    roll: int | None = None
    board: Board = field(default_factory=Board)
    colour_points: Mapping[Colour, int] = field(default_factory=dict)
    last_placer: Player | None = None
    out: tuple[Player, ...] = ()
    record: int = 0
    just_fell: bool = False
    last_round: bool = False
    over: bool = False
    winner: Player | None = None

    @classmethod
    def start(cls, setup: Setup) -> "Game":
        return cls(setup, (0,) * len(setup.colours), turn=setup.starter, starter=setup.starter)

    @property
    def terms(self) -> Terms:
        return self.setup.terms

    @property
    def is_scored(self) -> bool:
        return self.terms.mode == "scored"

    @property
    def still_in(self) -> list[Player]:
        return [player for player in self.setup.players if player not in self.out]

    @property
    def legal_cells(self) -> tuple[Cell, ...]:
        if self.over:
            return ()
        return tuple(cell for cell in CELLS if self.roll in (None, ANY_LEVEL, level(cell)))

    @property
    def standings(self) -> list[Player]:
        return sorted(self.setup.players, key=lambda player: -self.scores[player])

    def pieces_left(self, colour: Colour) -> int:
        return self.terms.pieces - self.board.count(colour)

    def hand(self, player: Player) -> list[Colour]:
        """The colours of which this player still has pieces."""
        return [colour for colour in self.setup.colours[player] if self.pieces_left(colour) > 0]

    def after(self, *happened: events.Event) -> "Game":
        return reduce(_apply, happened, self)


def _apply(game: Game, event: events.Event) -> Game:  # noqa: C901 (one flat case for each event)
    match event:
        case events.Rolled():
            return replace(game, roll=event.value)
        case events.Placed():
            return _place(game, event)
        case events.Skipped():
            return replace(game, roll=None)
        case events.Fell():
            game = _score(_score(game, event.player, -event.penalty), event.beneficiary, event.bonus)
            return replace(game, just_fell=True)
        case events.Adjusted():
            return _score(game, event.player, event.points)
        case events.Eliminated():
            return replace(game, out=(*game.out, event.player))
        case events.TurnPassed():
            return replace(game, turn=event.player)
        case events.LastRoundCalled():
            return replace(game, last_round=True)
        case events.RoundEnded():
            record = max(game.record, event.pieces)
            return replace(game, board=Board(), roll=None, last_placer=None, record=record)
        case events.RoundStarted():
            return replace(game, round=game.round + 1, turn=event.starter, starter=event.starter)
        case events.GameEnded():
            return replace(game, over=True, winner=event.winner, roll=None)


def _place(game: Game, placed: events.Placed) -> Game:
    own_points = game.colour_points.get(placed.colour, 0) + placed.points
    return replace(
        _score(game, placed.player, placed.points),
        board=game.board.with_piece(placed.colour, placed.cell),
        colour_points={**game.colour_points, placed.colour: own_points},
        last_placer=placed.player,
        roll=None,
        just_fell=False,
    )


def _score(game: Game, scorer: Player | None, points: int) -> Game:
    scores = tuple(score + points * (player == scorer) for player, score in enumerate(game.scores))
    return replace(game, scores=scores)
