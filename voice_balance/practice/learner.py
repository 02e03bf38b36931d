"""The pupils who are practising, and what is kept of it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial

from voice_balance.dialogue.activity import Activity
from voice_balance.dialogue.effects import Call
from voice_balance.rules.compass import Side
from voice_balance.rules.party import Party, Person
from voice_balance.store.drills import STEADINESS, Answer

# A seed is also the id of its sitting, which must be unique across computers.
SEED_BITS = 96


@dataclass(frozen=True)
class Result:
    """How a sitting stands. `sitting` is its random seed, and so tells it from every other."""

    sitting: int
    kind: str
    asked: int = 0
    correct: int = 0
    difficulty: int = 0
    answers: tuple[Answer, ...] = ()


@dataclass(frozen=True)
class Learner:
    """`difficulties` are where each drill was left. `record` is the most pieces that ever stood."""

    person: Person = field(default_factory=Person)
    keep: Callable[[Result], object] | None = None
    difficulties: Mapping[str, int] = field(default_factory=dict)
    record: int = 0
    by_yes_and_no: bool = False

    @property
    def seat(self) -> Side:
        return self.person.seat or "south"

    def after(self, kind: str, correct: int, difficulty: int) -> "Learner":
        if kind == STEADINESS:
            return replace(self, record=max(self.record, correct))
        return replace(self, difficulties={**self.difficulties, kind: difficulty})

    def keeping(self, result: Result) -> tuple[Call, ...]:
        return (Call(partial(self.keep, result)),) if self.keep and (result.asked or result.answers) else ()


@dataclass(frozen=True)
class Group:
    """One pupil, or a table of them in the order of play."""

    learners: tuple[Learner, ...] = (Learner(),)
    landmarks: Mapping[Side, str] = field(default_factory=dict)
    class_id: str | None = None

    @property
    def is_a_table(self) -> bool:
        return len(self.learners) > 1

    def party(self, turn: int = 0) -> Party:
        """The pupil on turn comes first, so the voice and the screen take on their settings."""
        in_turn = (*self.learners[turn:], *self.learners[:turn])
        return Party(tuple(learner.person for learner in in_turn), self.landmarks)

    def with_learner(self, turn: int, learner: Learner) -> "Group":
        return replace(self, learners=(*self.learners[:turn], learner, *self.learners[turn + 1 :]))


Onward = Callable[[Group], Activity]
"""Gives what follows an exercise."""
