"""A game with its past: a journal of entries that is only ever appended to."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import reduce
from itertools import islice
from typing import Literal

from voice_balance.rules.actions import Action
from voice_balance.rules.events import Event
from voice_balance.rules.game import Game
from voice_balance.rules.referee import decide
from voice_balance.rules.refusal import Refusal
from voice_balance.rules.setup import Setup


@dataclass(frozen=True)
class Step:
    """The events make the state. The action is kept only to be played again after a correction."""

    action: Action
    events: tuple[Event, ...]


@dataclass(frozen=True)
class Change:
    """One command: it takes back the last `drop` steps, if it is a correction, and adds `steps`."""

    steps: tuple[Step, ...]
    drop: int = 0
    type: Literal["change"] = "change"


@dataclass(frozen=True)
class Undo:
    type: Literal["undo"] = "undo"


@dataclass(frozen=True)
class Redo:
    type: Literal["redo"] = "redo"


Entry = Change | Undo | Redo


@dataclass(frozen=True, eq=False)
class Moment:
    """A step with the game on either side of it. Linked, so that a move costs the same in any game."""

    step: Step
    before: Game
    after: Game
    previous: "Moment | None" = field(repr=False)


@dataclass(frozen=True, eq=False)
class _Version:
    """A link of the undo or redo stack: `change`, and the moment to return to."""

    change: Change
    moment: Moment | None
    below: "_Version | None" = field(repr=False)


@dataclass(frozen=True, eq=False)
class History:
    setup: Setup
    latest: Moment | None = None
    _done: _Version | None = None
    _undone: _Version | None = None

    @classmethod
    def replay(cls, setup: Setup, entries: Iterable[Entry]) -> "History":
        return reduce(cls.push, entries, cls(setup))

    @property
    def game(self) -> Game:
        return self.latest.after if self.latest else Game.start(self.setup)

    @property
    def to_undo(self) -> Change | None:
        return self._done.change if self._done else None

    @property
    def to_redo(self) -> Change | None:
        return self._undone.change if self._undone else None

    def moments(self) -> Iterator[Moment]:
        """The steps that stand, newest first."""
        moment = self.latest
        while moment:
            yield moment
            moment = moment.previous

    def events(self) -> list[Event]:
        """The events that stand, oldest first: nothing that was undone or corrected."""
        return [event for moment in reversed(list(self.moments())) for event in moment.step.events]

    def game_without(self, drop: int) -> Game:
        """The game as it was before its last `drop` steps."""
        moment = self._back(drop)
        return moment.after if moment else Game.start(self.setup)

    def plan(self, *actions: Action, drop: int = 0) -> Change:
        """The change that plays `actions` in place of the last `drop` steps, up to the end of the game."""
        game, steps = self.game_without(drop), []
        for action in actions:
            steps.append(Step(action, decide(game, action)))
            game = game.after(*steps[-1].events)
            if game.over:
                break
        return Change(tuple(steps), drop)

    def push(self, entry: Entry) -> "History":
        done, undone = self._done, self._undone
        match entry:
            case Change():
                return History(self.setup, self._extend(entry), _Version(entry, self.latest, done))
            case Undo() if done:
                return History(
                    self.setup, done.moment, done.below, _Version(done.change, self.latest, undone)
                )
            case Redo() if undone:
                return History(
                    self.setup, undone.moment, _Version(undone.change, self.latest, done), undone.below
                )
        raise Refusal(f"nothing_to_{entry.type}")

    def _back(self, steps: int) -> Moment | None:
        return next(islice(self.moments(), steps, None), None)

    def _extend(self, change: Change) -> Moment | None:
        moment, game = self._back(change.drop), self.game_without(change.drop)
        for step in change.steps:
            moment = Moment(step, game, game.after(*step.events), moment)
            game = moment.after
        return moment
