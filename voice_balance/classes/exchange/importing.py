"""Adds the names of a class list to a class, or shows what that would do."""

from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path

from voice_balance.classes.exchange.rehearsal import rehearsal
from voice_balance.classes.names import Name
from voice_balance.classes.register import Enrolment, enrol
from voice_balance.errors import UserError
from voice_balance.store import backups, database, undo
from voice_balance.store.errors import explained
from voice_balance.store.merge.questions import Questionnaire


def preview(
    folder: Path, class_name: str, names: Sequence[Name], answers: Mapping[str, bool]
) -> tuple[Enrolment, Questionnaire]:
    questions = Questionnaire(answers)
    with database.reading(folder) as db, rehearsal(db) as copy:
        return enrol(copy, class_name, names, questions), questions


def apply(
    folder: Path, class_name: str, names: Sequence[Name], answers: Mapping[str, bool] | None
) -> Enrolment:
    """Refuses while a question is open. With None for `answers`, the names are taken as they are."""
    questions = None if answers is None else Questionnaire(answers)
    with (
        explained(folder),
        closing(database.connect(folder)) as db,
        undo.noting(db, "import"),
        database.transaction(db),
    ):
        enrolment = enrol(db, class_name, names, questions)
        if questions and questions.open:
            raise UserError("exchange", "answer_first")
    backups.refresh(folder)
    return enrolment
