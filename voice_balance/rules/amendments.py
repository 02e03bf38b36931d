"""Changes that reach into the past. Each takes steps back and plays them again, so the scores follow."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from voice_balance.rules.actions import Action, Cause, Fall, Place, Roll, Skip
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


def last_placement(history: History) -> tuple[PastTurn, Placed]:
    for found in open_placements(history):
        return found
    raise Refusal("nothing_to_correct")


def fall(history: History, player: Player, cause: Cause) -> Change:
    """A topple by the last placer takes that placement back: the piece never stood."""
    turn, placed = next(open_placements(history), (None, None))
    if cause == "topple" and turn and placed and placed.player == player:
        moved_on = any(isinstance(action, Roll | Skip) for action in turn.since)
        if not (moved_on and history.game.turn == player and not history.game.over):
            kept = [action for action in turn.since if not isinstance(action, Roll | Skip)]
            return history.plan(*kept, Fall(player, cause, placed.cell), drop=turn.depth)
    return history.plan(Fall(player, cause))


def replace_roll(history: History, value: int) -> Change:
    since: tuple[Action, ...] = ()
    if history.game.roll is not None:
        for moment in history.moments():
            if isinstance(moment.step.action, Roll):
                return history.plan(*since, Roll(value), drop=len(since) + 1)
            since = (moment.step.action, *since)
    return history.plan(Roll(value))


def replace_placement(history: History, cell: Cell, colour: Colour | None) -> Change:
    """Put the last piece elsewhere, keeping its roll, and its colour unless another is named."""
    turn, placed = last_placement(history)
    was_named = isinstance(turn.action, Place) and turn.action.colour
    place = Place(cell, colour or (placed.colour if was_named else None))
    return history.plan(place, *turn.since, drop=turn.depth)


def relocate(history: History, source: Cell, target: Cell, colour: Colour | None) -> Change:
    """Move the highest such piece to where it really stands, whatever the roll was."""
    for turn, placed in open_placements(history):
        if placed.cell == source and colour in (None, placed.colour) and isinstance(turn.action, Place):
            return _retake(history, turn, replace(turn.action, cell=target), *turn.since)
    raise Refusal("no_such_piece", cell=source)


def insert_missed(history: History, player: Player, place: Place) -> Change:
    """Put in a move that went unheard: in place of the player's skip, or before moves that it shifted."""
    turn = next((turn for turn in open_turns(history) if turn.event.player == player), None)
    if turn and isinstance(turn.action, Skip):
        return _retake(history, turn, place, *turn.since)
    if player == history.game.turn and not history.game.over:
        return history.plan(place)
    # Only moves told without a colour can have been credited to the wrong player.
    if turn and not any(isinstance(a, Place) and a.colour for a in (turn.action, *turn.since)):
        roll = [Roll(turn.before.roll)] if turn.before.roll else []
        return _retake(history, turn, place, *roll, turn.action, *turn.since)
    raise Refusal("nothing_missed", player=player)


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
