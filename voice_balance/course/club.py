"""A class on its way through the course: its place, its pupils, and today's lesson made ready for them."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from voice_balance.classes import attendance
from voice_balance.classes.seating import arrangement
from voice_balance.classes.seating.arrangement import Arrangement
from voice_balance.course.outline import PLANS
from voice_balance.course.script import CATCH_UP, ENDING, script
from voice_balance.course.today import Tables, Today
from voice_balance.dialogue.activity import Activity
from voice_balance.errors import UserError
from voice_balance.language.language import Language
from voice_balance.practice import groups
from voice_balance.practice.exercises import ASSESSMENTS, exercise
from voice_balance.practice.learner import SEED_BITS, Group
from voice_balance.reports.assessments import Marks
from voice_balance.reports.figures import Period
from voice_balance.rules.setup import Terms
from voice_balance.store import database, drills
from voice_balance.store.journal import ClassPage

# The whole class takes turns at one computer.
QUESTIONS_FOR_EACH = 3


@dataclass(frozen=True)
class Club:
    """At lesson `number`."""

    folder: Path
    class_id: str
    number: int

    def meet(self) -> str:
        """Takes the register, and returns the step at which this lesson was left, if it was."""
        with database.writing(self.folder) as db:
            if not (present := arrangement.load(db, self.class_id).present):
                raise UserError("seats", "not_seated")
            attendance.take(db, self.class_id, present, self.number)
            page = ClassPage.load(db, self.class_id)
        return page.step if page.lesson == self.number else ""

    def lesson(self, language: Language, terms: Terms, tables: Tables, step: str, news: str = "") -> Today:
        before = PLANS.get(self.number - 1)
        late = self._unassessed(before.drill).learners if before and before.is_an_assessment else ()
        names = [each.person.name or "" for each in late]
        lesson = script(language, self.number, terms, self.seats(language), names, news)
        practice = partial(self._exercise, language)
        return Today(
            language, lesson, self.keep_place, lesson.position_of(step), exercise=practice, tables=tables
        )

    def seats(self, language: Language) -> list[str]:
        with database.reading(self.folder) as db:
            return arrangement.announcement(arrangement.seats(db, self.class_id), language.code)

    def games(self) -> Arrangement:
        """The lesson's length and kind of game. A class that the teacher keeps from scores stays so."""
        with database.reading(self.folder) as db:
            chosen, plan = arrangement.load(db, self.class_id).arrangement, PLANS[self.number]
        mode = plan.game if chosen.mode == "scored" or plan.game == "together" else chosen.mode
        return chosen.model_copy(update={"minutes": plan.minutes, "mode": mode})

    def keep_place(self, step: str) -> None:
        """A lesson is done once its ending has been heard."""
        place = (
            {"lesson": self.number + 1, "step": ""}
            if step in (ENDING, "")
            else {"lesson": self.number, "step": step}
        )
        with database.writing(self.folder) as db:
            ClassPage.change(db, self.class_id, **place)

    def _exercise(self, language: Language, step: str, following: Activity) -> Activity:
        """Table by table, since questions are asked from each pupil's seat."""
        kind = PLANS[self.number - (step == CATCH_UP)].drill
        chain = following
        for group in reversed([self._unassessed(kind)] if kind in ASSESSMENTS else self._tables()):
            afterwards, way_out = (partial(_just, each) for each in (chain, following))
            seed = secrets.randbits(SEED_BITS)
            chain = exercise(language, kind, group, seed, afterwards, way_out, QUESTIONS_FOR_EACH)
        return chain

    def _tables(self) -> Sequence[Group]:
        with database.reading(self.folder) as db:
            numbers = [at for at, seats in enumerate(arrangement.seats(db, self.class_id), 1) if seats]
        return [groups.at_table(self.folder, self.class_id, number) for number in numbers]

    def _unassessed(self, kind: str) -> Group:
        """Those who are here, and have not done that assessment this term."""
        tables = self._tables()
        with database.reading(self.folder) as db:
            term = Period(ClassPage.load(db, self.class_id).first_day)
            lacking = tuple(
                learner
                for table in tables
                for learner in table.learners
                if not Marks.of(
                    [
                        each
                        for each in drills.results(db, learner.person.pupil or "")
                        if each.made.date() in term
                    ]
                ).has(ASSESSMENTS[kind])
            )
        return replace(tables[0] if tables else Group(), learners=lacking)


def _just(activity: Activity, _: Group) -> Activity:
    return activity
