"""A game with its past: a journal of entries that is only ever appended to."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import islice, takewhile
from typing import Literal

from voice_balance.rules.actions import Action, CallLastLap, CallLastRound, Fall, Place, SetDeadline, Stop
from voice_balance.rules.events import Event
from voice_balance.rules.game import Game
from voice_balance.rules.referee import decide
from voice_balance.rules.refusal import Refusal
from voice_balance.rules.setup import Setup

_ABOUT_THE_END = (CallLastRound, CallLastLap, SetDeadline)


@dataclass(frozen=True)
class Step:
    """The events make the state. The action is kept only to be played again after a correction."""

    action: Action
    events: tuple[Event, ...]


@dataclass(frozen=True)
class Change:
    """One command: it takes back the last `drop` steps, if it is a correction, and adds `steps`.

    `second` is how long the game's clock had run, so that it goes on from there after a restart.
    `about` is the place in `steps` of the one that was asked for, where later ones were only played again.
    A change `by_teacher` was ordered from away from the table, and the players can't undo it.
    """

    steps: tuple[Step, ...]
    drop: int = 0
    second: int = 0
    about: int | None = None
    by_teacher: bool = False
    type: Literal["change"] = "change"

    @property
    def main(self) -> Step:
        """The step that the command was about."""
        if self.about is not None:
            return self.steps[min(self.about, len(self.steps) - 1)]
        return next((step for step in self.steps if isinstance(step.action, Place | Fall)), self.steps[-1])


@dataclass(frozen=True)
class Undo:
    """The players' takes back their own last change, and leaves the teacher's later ones standing."""

    by_teacher: bool = False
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
    number: int


@dataclass(frozen=True, eq=False)
class _Version:
    """A link of the undo stack: `change`, and the moment to return to."""

    change: Change
    moment: Moment | None
    below: "_Version | None" = field(repr=False)


@dataclass(frozen=True, eq=False)
class History:
    """`setup` is that of the start. `seconds` of play are told from outside, and no undo takes them back."""

    setup: Setup
    latest: Moment | None = None
    _done: _Version | None = None
    _before_undo: "History | None" = field(default=None, repr=False)
    seconds: float = 0

    @classmethod
    def replay(cls, setup: Setup, entries: Iterable[Entry]) -> "History":
        return reduce(cls.push, entries, cls(setup))

    @property
    def game(self) -> Game:
        return self.latest.after if self.latest else Game.start(self.setup)

    @property
    def seconds_left(self) -> float | None:
        """None if the game is not against the clock, or is over."""
        game = self.game
        if game.deadline is None or game.over:
            return None
        return 0 if game.last_lap else max(0, game.deadline - self.seconds)

    def after_seconds(self, seconds: float) -> "History":
        """The clock runs from the players' first command, and only while some time is left."""
        if self.to_undo is None and not self.seconds:
            return self
        return replace(self, seconds=self.seconds + min(max(seconds, 0), self.seconds_left or 0))

    @property
    def to_undo(self) -> Change | None:
        _, done = self._below_orders()
        return done.change if done else None

    @property
    def last_order(self) -> Change | None:
        """The teacher's last change, while the players have done nothing since."""
        return self._done.change if self._done and self._done.change.by_teacher else None

    @property
    def is_under_teachers_bell(self) -> bool:
        """Whether the teacher has called the last lap, and given no time since."""
        done = self._done
        while done:
            action = done.change.main.action
            if done.change.by_teacher and isinstance(action, CallLastLap | SetDeadline):
                return isinstance(action, CallLastLap)
            done = done.below
        return False

    @property
    def to_redo(self) -> Change | None:
        return self._before_undo.to_undo if self._before_undo else None

    @property
    def length(self) -> int:
        """How many steps stand."""
        return self.latest.number if self.latest else 0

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
        is_late = game.deadline is not None and self.seconds >= game.deadline and not game.last_lap
        if (
            is_late
            and (not drop or isinstance(actions[-1], Fall))
            and not isinstance(actions[0], SetDeadline)
        ):
            # With the next command, and not as one of its own: "undo" must still mean the last move.
            actions = (CallLastLap(), *actions)
        for action in actions:
            steps.append(Step(action, decide(game, action)))
            game = game.after(*steps[-1].events)
            if game.over:
                break
        return Change(tuple(steps), drop, int(self.seconds))

    def rewound(self, drop: int) -> "History":
        """A draft of the game before its last `drop` steps, in which to play them again. It has no clock."""
        return History(self.setup, self._back(drop))

    def change_to(self, draft: "History", about: int) -> Change:
        """The one change that turns this game into `draft`. `about` is the number of its main step there."""
        standing = set(self.moments())
        steps = [moment.step for moment in takewhile(lambda moment: moment not in standing, draft.moments())]
        shared = draft.length - len(steps)
        return Change(tuple(steps[::-1]), self.length - shared, int(self.seconds), max(about - shared - 1, 0))

    def push(self, entry: Entry) -> "History":
        done = self._done
        match entry:
            case Change():
                done, seconds = _Version(entry, self.latest, done), max(self.seconds, entry.second)
                return History(self.setup, self._extend(entry), done, None, seconds)
            case Undo(by_teacher=True) if done and done.change.by_teacher:
                return History(self.setup, done.moment, done.below, None, self.seconds)
            case Undo(by_teacher=False):
                return self._undo()
            case Redo() if self._before_undo:
                return replace(self._before_undo, seconds=self.seconds)
        raise Refusal(f"nothing_to_{entry.type}")

    def _undo(self) -> "History":
        orders, done = self._below_orders()
        if any(isinstance(order.main.action, Stop) for order in orders):
            raise Refusal("ended_by_teacher")
        if done is None:
            raise Refusal("nothing_to_undo")
        back = History(self.setup, done.moment, done.below, None, self.seconds)
        for order in () if back.game.over else orders:
            # These steps are the same in any position. A move that the order only played again goes.
            steps = tuple(step for step in order.steps if isinstance(step.action, _ABOUT_THE_END))
            back = back.push(Change(steps, second=order.second, by_teacher=True))
        return replace(back, _before_undo=self)

    def _below_orders(self) -> tuple[list[Change], _Version | None]:
        """The teacher's changes since the players' last one, oldest first, and that one."""
        orders, done = list[Change](), self._done
        while done and done.change.by_teacher:
            orders.insert(0, done.change)
            done = done.below
        return orders, done

    def _back(self, steps: int) -> Moment | None:
        return next(islice(self.moments(), steps, None), None)

    def _extend(self, change: Change) -> Moment | None:
        moment, game = self._back(change.drop), self.game_without(change.drop)
        for step in change.steps:
            moment = Moment(step, game, game.after(*step.events), moment, moment.number + 1 if moment else 1)
            game = moment.after
        return moment
