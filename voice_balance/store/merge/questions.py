"""What only the teacher can decide in an import or a merge."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Literal

from voice_balance.store.facts import Value

Kind = Literal[
    "same_class",
    "same_pupil",
    "erased_class",
    "erased_pupil",
    "erase_class",
    "erase_pupil",
    "bring_back",
    "edit",
]
ERASURES: tuple[Kind, ...] = ("erase_class", "erase_pupil")


@dataclass(frozen=True)
class Question:
    """Of yes or no. With no `usual` answer it must be asked.

    `erased_…` asks whether a newcomer is one who was erased here; `erase_…` whether to follow an erasure;
    `bring_back` whether to take an erased class again;
    `edit` whether to take their value of a `detail` that was changed on both computers.
    """

    kind: Kind
    key: str
    name: str
    usual: bool | None = None
    detail: str = ""
    here: Value = None
    there: Value = None


@dataclass
class Questionnaire:
    """Gives the `answers` so far, and notes what was asked. An open question is no, unless `taken_as_yes`."""

    answers: Mapping[str, bool] = field(default_factory=dict)
    taken_as_yes: Collection[Kind] = ()
    asked: dict[str, Question] = field(default_factory=dict)

    def ask(self, question: Question) -> bool:
        self.asked[question.key] = question
        return bool(self.answer_to(question))

    def answer_to(self, question: Question) -> bool | None:
        return question.kind in self.taken_as_yes or self.answers.get(question.key, question.usual)

    @property
    def open(self) -> list[Question]:
        return [question for question in self.asked.values() if self.answer_to(question) is None]
