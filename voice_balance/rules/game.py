"""A game at one moment, and how each event changes it. Nothing here decides a rule."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import reduce

from voice_balance.rules import events
from voice_balance.rules.board import CELLS, Board, Cell, Colour, level
from voice_balance.rules.setup import Player, Setup, Terms

ANY_LEVEL = 6


@dataclass(frozen=True)
class Gap:
    """A piece that was placed after this `roll`, if one was heard, and is not on our board.

    `number` is its place among the gaps, and `turns_since` are its player's.
    """

    number: int
    player: Player
    round: int
    roll: int | None = None
    turns_since: int = 0


@dataclass(frozen=True)
class Game:
    """`setup` includes those who have joined. Players who are `out` have lost; those `away` have left.

    `deadline` is the second of play at which time is up, and the `last_lap` begins.
    """

    setup: Setup
    scores: tuple[int, ...]
    turn: Player
    starter: Player
    seating: tuple[Player, ...]
    round: int = 1
    roll: int | None = None
    board: Board = field(default_factory=Board)
    colour_points: Mapping[Colour, int] = field(default_factory=dict)
    last_placer: Player | None = None
    out: tuple[Player, ...] = ()
    away: tuple[Player, ...] = ()
    record: int = 0
    just_fell: bool = False
    last_round: bool = False
    deadline: int | None = None
    last_lap: bool = False
    over: bool = False
    winner: Player | None = None
    gaps: tuple[Gap, ...] = ()
    have_had_a_turn: frozenset[Player] = frozenset()

    @classmethod
    def start(cls, setup: Setup) -> "Game":
        minutes, seating = setup.terms.minutes, tuple(setup.players)
        deadline = minutes * 60 if minutes else None
        scores, starter = _head_starts(setup), setup.starter
        return cls(setup, scores, starter, starter, seating, record=setup.record, deadline=deadline)

    @property
    def terms(self) -> Terms:
        return self.setup.terms

    @property
    def is_scored(self) -> bool:
        return self.terms.mode == "scored"

    @property
    def still_in(self) -> list[Player]:
        return [player for player in self.seating if player not in (*self.out, *self.away)]

    @property
    def owes_a_turn(self) -> bool:
        return not self.have_had_a_turn.issuperset(self.still_in)

    @property
    def is_extra_round(self) -> bool:
        """Whether the agreed rounds ended in a tie, or before everyone had had a turn."""
        return self.terms.rounds is not None and self.round > self.terms.rounds

    @property
    def is_unplayed(self) -> bool:
        """Whether no piece has been placed or has fallen, and no score has changed."""
        has_scored = self.scores != _head_starts(self.setup)
        return self.round == 1 and not (self.colour_points or self.gaps or self.just_fell or has_scored)

    @property
    def legal_cells(self) -> tuple[Cell, ...]:
        if self.over:
            return ()
        return tuple(cell for cell in CELLS if self.roll in (None, ANY_LEVEL, level(cell)))

    @property
    def standings(self) -> list[Player]:
        """The best first, and those who have left last."""
        return sorted(self.seating, key=lambda player: (player in self.away, -self.scores[player]))

    def seats_after(self, player: Player) -> tuple[Player, ...]:
        """Everyone clockwise from the next seat, `player` last."""
        following = self.seating.index(player) + 1
        return self.seating[following:] + self.seating[:following]

    def next_after(self, player: Player) -> Player | None:
        """The next who is in and has a piece."""
        still_in = self.still_in
        return next(
            (other for other in self.seats_after(player) if other in still_in and self.hand(other)), None
        )

    def pieces_left(self, colour: Colour) -> int:
        """A gap counts against a colour only if the player has no other piece that it could be."""
        pieces, owner = self.setup.pieces_of_a_colour, self.setup.owner(colour)
        left = pieces - self.board.count(colour)
        unheard = sum(gap.player == owner and gap.round == self.round for gap in self.gaps)
        if owner is None or not unheard:
            return left
        in_all = sum(pieces - self.board.count(each) for each in self.setup.colours[owner])
        return min(left, in_all - unheard)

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
            return _place(_end_turn(game), event)
        case events.Skipped():
            return _end_turn(game)
        case events.GapLeft():
            gap, game = Gap(len(game.gaps), event.player, game.round, game.roll), _end_turn(game)
            return replace(game, gaps=(*game.gaps, gap), last_placer=event.player, just_fell=False)
        case events.Fell():
            game = _score(_score(game, event.player, -event.penalty), event.beneficiary, event.bonus)
            return replace(_after_a_turn(game) if event.cause == "topple" else game, just_fell=True)
        case events.Adjusted():
            return _score(game, event.player, event.points)
        case events.Allowed():
            setup = game.setup.with_allowance(event.player, event.allowance)
            more = _head_starts(setup)[event.player] - _head_starts(game.setup)[event.player]
            return _score(replace(game, setup=setup), event.player, more)
        case events.Eliminated():
            return replace(game, out=(*game.out, event.player))
        case events.TurnPassed():
            return replace(game, turn=event.player)
        case events.LastRoundCalled():
            return replace(game, last_round=True)
        case events.LastLapCalled():
            return replace(game, last_lap=True)
        case events.DeadlineSet():
            return replace(game, deadline=event.second, last_lap=False)
        case events.Joined():
            return _seat(game, event)
        case events.Left():
            roll = None if event.player == game.turn else game.roll
            return replace(game, away=(*game.away, event.player), roll=roll)
        case events.CameBack():
            return replace(game, away=tuple(player for player in game.away if player != event.player))
        case events.Renamed():
            return game
        case events.RoundEnded():
            record = max(game.record, event.pieces)
            return replace(game, board=Board(), roll=None, last_placer=None, record=record)
        case events.RoundStarted():
            return replace(game, round=game.round + 1, turn=event.starter, starter=event.starter)
        case events.GameEnded():
            return replace(game, over=True, winner=event.winner, roll=None)


def _end_turn(game: Game) -> Game:
    gaps = (replace(gap, turns_since=gap.turns_since + (gap.player == game.turn)) for gap in game.gaps)
    return replace(_after_a_turn(game), roll=None, gaps=tuple(gaps))


def _after_a_turn(game: Game) -> Game:
    return replace(game, have_had_a_turn=game.have_had_a_turn | {game.turn})


def _head_starts(setup: Setup) -> tuple[int, ...]:
    return tuple(setup.allowance(each).head_start * (setup.terms.mode == "scored") for each in setup.players)


def _place(game: Game, placed: events.Placed) -> Game:
    own_points = game.colour_points.get(placed.colour, 0) + placed.points
    return replace(
        _score(game, placed.player, placed.points),
        board=game.board.with_piece(placed.colour, placed.cell),
        colour_points={**game.colour_points, placed.colour: own_points},
        last_placer=placed.player,
        just_fell=False,
    )


def _seat(game: Game, joined: events.Joined) -> Game:
    place = game.seating.index(joined.after) + 1
    return replace(
        game,
        setup=game.setup.with_newcomer(joined.colour),
        scores=(*game.scores, 0),
        seating=(*game.seating[:place], joined.player, *game.seating[place:]),
    )


def _score(game: Game, scorer: Player | None, points: int) -> Game:
    scores = tuple(score + points * (player == scorer) for player, score in enumerate(game.scores))
    return replace(game, scores=scores)
