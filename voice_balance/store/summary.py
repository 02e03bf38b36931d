"""A game's outcome in a few numbers, kept beside it so that lists and reports need not replay it."""

from collections.abc import Sequence
from dataclasses import dataclass

from voice_balance.rules.board import Colour, level
from voice_balance.rules.events import Event, Fell, Placed
from voice_balance.rules.history import History
from voice_balance.rules.setup import Player

LEVELS = (1, 2, 3, 4, 5)


@dataclass(frozen=True)
class Share:
    """One player's part. `points` are those of placements alone; `topples` has each one's level, if known."""

    score: int
    points: int
    pieces_by_level: tuple[int, ...]
    topples: tuple[int | None, ...]
    bumps: int

    @property
    def has_played(self) -> bool:
        return any(self.pieces_by_level) or bool(self.topples or self.bumps)


@dataclass(frozen=True)
class Summary:
    """`joined` has the colour of each player who came after the start. Those `away` have left."""

    over: bool
    winner: Player | None
    rounds: int
    shares: tuple[Share, ...]
    joined: tuple[Colour, ...] = ()
    away: tuple[Player, ...] = ()


def summarise(history: History) -> Summary:
    """Counts only the steps that stand: what was undone or corrected may have been misheard."""
    game, events = history.game, history.events()
    shares = tuple(_share(player, game.scores[player], events) for player in game.setup.players)
    joined = tuple(hand[0] for hand in game.setup.colours[len(history.setup.players) :])
    return Summary(game.over, game.winner, game.round, shares, joined, game.away)


def _share(player: Player, score: int, events: Sequence[Event]) -> Share:
    placed = [event for event in events if isinstance(event, Placed) and event.player == player]
    falls = [event for event in events if isinstance(event, Fell) and event.player == player]
    levels = [level(piece.cell) for piece in placed]
    return Share(
        score=score,
        points=sum(piece.points for piece in placed),
        pieces_by_level=tuple(map(levels.count, LEVELS)),
        topples=tuple(fall.level for fall in falls if fall.cause == "topple"),
        bumps=sum(fall.cause == "bump" for fall in falls),
    )
