"""Changes that reach into the past. Each takes steps back and plays them again, so the scores follow."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from voice_balance.rules.actions import Action, Fall, Place, Roll, Skip
from voice_balance.rules.board import Cell, Colour, level
from voice_balance.rules.events import Placed, Skipped
from voice_balance.rules.game import ANY_LEVEL, Game
from voice_balance.rules.history import Change, History
from voice_balance.rules.refusal import Refusal
from voice_balance.rules.setup import Player


@dataclass(frozen=True)
class PastTurn:
    """A placement or skip, with the game just before it and all that was done since."""

    event: Placed | Skipped
    action: Place | Skip
    before: Game
    since: tuple[Action, ...]

    @property
    def depth(self) -> int:
        return len(self.since) + 1


def open_turns(history: History) -> Iterator[PastTurn]:
    """The turns that can still be amended, newest first.

    A fall closes its round at once. One that ended with its last piece is open until the next roll or move.
    """
    since: tuple[Action, ...] = ()
    for moment in history.moments():
        action, event = moment.step.action, moment.step.events[0]
        closed = moment.after.round != moment.before.round and any(isinstance(a, Roll | Place) for a in since)
        if closed or isinstance(action, Fall):
            return
        if isinstance(action, Place | Skip) and isinstance(event, Placed | Skipped):
            yield PastTurn(event, action, moment.before, since)
        since = (action, *since)


def open_placements(history: History) -> Iterator[tuple[PastTurn, Placed]]:
    return ((turn, turn.event) for turn in open_turns(history) if isinstance(turn.event, Placed))


def last_placement(
    history: History, player: Player | None = None, cell: Cell = ""
) -> tuple[PastTurn, Placed]:
    for turn, placed in open_placements(history):
        if player in (None, placed.player) and cell in ("", placed.cell):
            return turn, placed
    raise Refusal("nothing_to_correct")


def replace_roll(history: History, value: int) -> Change:
    since: tuple[Action, ...] = ()
    if history.game.roll is not None:
        for moment in history.moments():
            if isinstance(moment.step.action, Roll):
                return history.plan(*since, Roll(value), drop=len(since) + 1)
            since = (moment.step.action, *since)
    return history.plan(Roll(value))


def replace_placement(
    history: History, cell: Cell, colour: Colour | None, player: Player | None = None, origin: Cell = ""
) -> Change:
    """Put that last piece elsewhere, keeping its roll, and its colour unless another is named."""
    turn, placed = last_placement(history, player, origin)
    told = turn.action if isinstance(turn.action, Place) else Place(cell)
    place = replace(told, cell=cell, colour=colour or (placed.colour if told.colour else None))
    return history.plan(place, *turn.since, drop=turn.depth)


def mark_as_helped(history: History, player: Player | None, helped: bool) -> Change:
    turn, placed = last_placement(history, player)
    return history.plan(Place(placed.cell, placed.colour, helped), *turn.since, drop=turn.depth)


def relocate(
    history: History, source: Cell, target: Cell, colour: Colour | None, height: int | None = None
) -> Change:
    """Move a piece to where it really stands, whatever the roll was: the one at `height`, or the highest."""
    for turn, placed in open_placements(history):
        if height not in (None, turn.before.board.height(source) + 1):
            continue
        if placed.cell == source and colour in (None, placed.colour) and isinstance(turn.action, Place):
            return _retake(history, turn, replace(turn.action, cell=target), *turn.since)
    raise Refusal("no_such_piece", cell=source)


def _retake(history: History, turn: PastTurn, place: Place, *following: Action) -> Change:
    """Play `place` as this turn, mending a roll that does not fit it."""
    if turn.before.roll in (ANY_LEVEL, level(place.cell)) or not (
        turn.before.roll or turn.before.terms.strict
    ):
        return history.plan(place, *following, drop=turn.depth)
    drop = turn.depth
    between: list[Action] = []
    for moment in list(history.moments())[turn.depth :] if turn.before.roll else []:
        drop += 1
        if isinstance(moment.step.action, Roll):
            break
        between.insert(0, moment.step.action)
    return history.plan(*between, Roll(level(place.cell)), place, *following, drop=drop)
