"""A game's outcome in a few numbers, kept beside it so that lists and reports need not replay it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from voice_balance.rules.actions import Place
from voice_balance.rules.board import Colour, level
from voice_balance.rules.events import Event, Fell, Placed
from voice_balance.rules.history import History, Moment
from voice_balance.rules.setup import Player

LEVELS = (1, 2, 3, 4, 5)


@dataclass(frozen=True)
class Share:
    """One player's part. `points` are those of placements alone; `topples` has each one's level, if known.

    `helped` are those of the pieces that were placed with help.
    """

    score: int
    points: int
    pieces_by_level: tuple[int, ...]
    topples: tuple[int | None, ...]
    bumps: int
    helped: int = 0

    @property
    def has_played(self) -> bool:
        return any(self.pieces_by_level) or bool(self.topples or self.bumps)


@dataclass(frozen=True)
class Summary:
    """`joined` has the colour of each player who came after the start. Those `away` have left.

    `record` is the most pieces that stood for one who played alone, in this game or those before it.
    """

    over: bool
    winner: Player | None
    rounds: int
    shares: tuple[Share, ...]
    joined: tuple[Colour, ...] = ()
    away: tuple[Player, ...] = ()
    record: int = 0

    def place(self, player: Player) -> int | None:
        """By score, from 1, in a game that is over. Those who have left have none."""
        if not self.over or player in self.away:
            return None
        others = (share.score for each, share in enumerate(self.shares) if each not in self.away)
        return 1 + sum(score > self.shares[player].score for score in others)


def summarise(history: History) -> Summary:
    """Counts only the steps that stand: what was undone or corrected may have been misheard."""
    game, events = history.game, history.events()
    helped = Counter(moment.before.turn for moment in history.moments() if _was_helped(moment))
    shares = tuple(_share(each, game.scores[each], events, helped[each]) for each in game.setup.players)
    joined = tuple(hand[0] for hand in game.setup.colours[len(history.setup.players) :])
    record = max(game.record, game.board.pieces) if game.setup.is_alone else 0
    return Summary(game.over, game.winner, game.round, shares, joined, game.away, record)


def _was_helped(moment: Moment) -> bool:
    action, game = moment.step.action, moment.before
    return isinstance(action, Place) and (action.helped or game.setup.allowance(game.turn).helped)


def _share(player: Player, score: int, events: Sequence[Event], helped: int) -> Share:
    placed = [event for event in events if isinstance(event, Placed) and event.player == player]
    falls = [event for event in events if isinstance(event, Fell) and event.player == player]
    levels = [level(piece.cell) for piece in placed]
    return Share(
        score=score,
        points=sum(piece.points for piece in placed),
        pieces_by_level=tuple(map(levels.count, LEVELS)),
        topples=tuple(fall.level for fall in falls if fall.cause == "topple"),
        bumps=sum(fall.cause == "bump" for fall in falls),
        helped=helped,
    )
