"""A move that went unheard and is told late: the game becomes what it would have been.

The moves after it were credited one seat too early. They are played again, and pass to their own players.
Whatever could be either way is asked, never guessed.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice, takewhile

from voice_balance.rules.actions import Action, Fall, LeaveGap, Place, Roll, Skip
from voice_balance.rules.board import Cell, Colour, level
from voice_balance.rules.falls import retell
from voice_balance.rules.game import ANY_LEVEL, Game
from voice_balance.rules.history import Change, History
from voice_balance.rules.refusal import Refusal
from voice_balance.rules.setup import Player
from voice_balance.rules.turn_starts import TurnStart, turn_starts


@dataclass(frozen=True)
class MissedMove:
    """The move, and all that has been learned of it.

    It came right `before` or `after` a move to one of those cells, or `just_now`. Of the turns that fit,
    newest first, so many have been `ruled_out`, and the next is the one if it `is_dated`.
    `real_skips` and `colours` are the answers about what came after it, in order.
    """

    player: Player
    place: Place
    before: tuple[Cell, ...] = ()
    after: tuple[Cell, ...] = ()
    just_now: bool = False
    fills_a_gap: bool = False
    ruled_out: int = 0
    is_dated: bool = False
    real_skips: tuple[bool, ...] = ()
    colours: tuple[Colour, ...] = ()


@dataclass(frozen=True)
class WasItThen:
    """`number` later turns are ruled out already."""

    start: TurnStart
    number: int


@dataclass(frozen=True)
class WasItASkip:
    """A skip may have been said only to bring the turns back into step."""

    player: Player


@dataclass(frozen=True)
class WhichColour:
    """The piece that was placed so many `moves_later` than the missed one."""

    player: Player
    cell: Cell
    options: tuple[Colour, ...]
    moves_later: int


Unknown = WasItThen | WasItASkip | WhichColour


def possible_turns(history: History, missed: MissedMove) -> Iterator[WasItThen]:
    """Newest first."""
    fitting = (start for start in turn_starts(history, missed.player) if _fits(start, missed))
    for number, start in islice(enumerate(fitting), missed.ruled_out, None):
        if any(_tellings(start, missed)):
            yield WasItThen(start, number)


def insert(history: History, missed: MissedMove) -> Change | Unknown:
    """The change that puts the move in, or the next thing that must be asked."""
    turns = possible_turns(history, missed)
    turn = next(turns, None)
    if turn is None:
        raise Refusal("nothing_missed", player=missed.player)
    start = turn.start
    if not missed.is_dated and (missed.ruled_out or _is_long_ago(history, start) or any(turns)):
        return turn
    answers = iter(missed.real_skips)
    telling, *others = _tellings(start, missed)
    for other in others:
        is_real = next(answers, None)
        if is_real is None:
            return WasItASkip(telling.skipper)
        if not is_real:
            break
        telling = other
    if missed.colours:
        telling = _tell(start, missed, telling.false_skip)
    return telling.unknown or history.change_to(telling.draft, telling.about)


@dataclass(frozen=True)
class _Telling:
    """The game with the move in it, as step `about`. It only supposes the colours from the `unknown` on.

    It may leave out a `false_skip`, which would have been the `skipper`'s.
    """

    draft: History
    about: int
    unknown: WhichColour | None
    false_skip: int | None
    skipper: Player


def _is_long_ago(history: History, start: TurnStart) -> bool:
    """A slip in naming the next move must not rewrite a round that is over and done with."""
    game = history.game
    return start.draft.game.round < (game.round if game.board.pieces else game.round - 1)


def _fits(start: TurnStart, missed: MissedMove) -> bool:
    return (
        (not missed.before or start.next_cell in missed.before)
        and (not missed.after or start.previous_cell in missed.after)
        and (not missed.fills_a_gap or isinstance(start.next_deed, LeaveGap))
        and (not missed.just_now or start.next_deed is None)
    )


def _tellings(start: TurnStart, missed: MissedMove) -> Iterator[_Telling]:
    """Those that the rules allow: each without one of the round's later skips, and last with them all."""
    since = () if isinstance(start.next_deed, Skip | LeaveGap) else _own_roll(start, missed.place.cell)[1]
    in_round = takewhile(lambda action: not isinstance(action, Fall), since)
    skips = [place for place, action in enumerate(in_round) if isinstance(action, Skip)]
    for false_skip in (*skips, None):
        with suppress(Refusal):
            yield _tell(start, replace(missed, colours=()), false_skip)


def _own_roll(start: TurnStart, cell: Cell) -> tuple[tuple[Roll, ...], tuple[Action, ...]]:
    """The roll of the missed move, and what follows it. It replaces the player's own skip or gap."""
    since, deed = list(start.since), start.next_deed
    turn = since if deed is None else since[: since.index(deed)]
    told = next((action for action in turn if isinstance(action, Roll)), None)
    is_own = told is not None and not isinstance(deed, Place) and told.value in (ANY_LEVEL, level(cell))
    if isinstance(deed, Skip | LeaveGap):
        since.remove(deed)
    if told and (is_own or isinstance(deed, Skip | LeaveGap)):
        since.remove(told)
    if told and is_own:
        return (told,), tuple(since)
    return (Roll(level(cell)),) if start.draft.game.terms.strict else (), tuple(since)


def _tell(start: TurnStart, missed: MissedMove, false_skip: int | None) -> _Telling:
    roll, since = _own_roll(start, missed.place.cell)
    draft, answers = retell(start.draft, roll), iter(missed.colours)
    about, unknown, skipper = 0, None, missed.player
    for place, told in enumerate((missed.place, *since), -1):
        game, action = draft.game, told
        if place == false_skip:
            skipper = game.turn
            continue
        if isinstance(told, LeaveGap) and told.player != game.turn:
            continue  # It only showed that the turns were out of step.
        if isinstance(told, Place) and not game.over and _colour_is_unknown(game, told):
            hand = game.hand(game.turn)
            colour = next(answers, None) if len(hand) > 1 else None
            if len(hand) > 1 and colour is None:
                later = sum(isinstance(action, Place) for action in since[: place + 1])
                colour, unknown = hand[0], unknown or WhichColour(game.turn, told.cell, tuple(hand), later)
            action = Place(told.cell, colour)
        draft = retell(draft, (action,))
        about = about or draft.length
    return _Telling(draft, about, unknown, false_skip, skipper)


def _colour_is_unknown(game: Game, place: Place) -> bool:
    """A player's only colour, if it was named, proves whose move it was. One of two was just asked for."""
    owner = game.setup.owner(place.colour) if place.colour else None
    return owner is None or (owner != game.turn and len(game.setup.colours[owner]) > 1)
