"""Where in a game a move can have gone unheard."""

from collections.abc import Iterator
from dataclasses import dataclass

from voice_balance.rules.actions import Action, Deed, Fall, LeaveGap, Place, Skip
from voice_balance.rules.board import Cell
from voice_balance.rules.falls import as_told, retell
from voice_balance.rules.history import History
from voice_balance.rules.setup import Player


@dataclass(frozen=True)
class TurnStart:
    """The start of a turn: the game until then, and all that was told `since`."""

    draft: History
    since: tuple[Action, ...]

    @property
    def next_deed(self) -> Deed | None:
        """What was recorded for that turn."""
        return next((action for action in self.since if isinstance(action, Deed)), None)

    @property
    def moves_ago(self) -> int:
        return sum(isinstance(action, Place | Skip | LeaveGap) for action in self.since)

    @property
    def next_cell(self) -> Cell | None:
        action = next((action for action in self.since if isinstance(action, Place | Fall)), None)
        return action.cell if action else None

    @property
    def previous_cell(self) -> Cell | None:
        actions = (moment.step.action for moment in self.draft.moments())
        return next((action.cell for action in actions if isinstance(action, Place)), None)


def turn_starts(history: History, player: Player) -> Iterator[TurnStart]:
    """One for each turn of `player`, newest first."""
    turn_has_one = False
    for start in _moments_between(history):
        if start.since and isinstance(start.since[0], Deed):
            turn_has_one = False
        game = start.draft.game
        if game.turn == player and game.roll is None and not game.over and not turn_has_one:
            turn_has_one = True
            yield start


def _moments_between(history: History) -> Iterator[TurnStart]:
    """Before each thing that was told, and after the last."""
    since: tuple[Action, ...] = ()
    yield TurnStart(history, since)
    for moment in history.moments():
        draft, told = History(history.setup, moment.previous), as_told(moment)
        for place in reversed(range(len(told))):
            since = (told[place], *since)
            yield TurnStart(retell(draft, told[:place]), since)
