"""A class on its way through the course: its place, its pupils, and today's lesson made ready for them."""

import secrets
from collections import Counter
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
from voice_balance.practice.assessment import assessment
from voice_balance.practice.exercises import ASSESSMENTS, exercise
from voice_balance.practice.learner import SEED_BITS, Group
from voice_balance.reports.assessments import Marks
from voice_balance.reports.figures import Period
from voice_balance.rules.setup import Terms
from voice_balance.store import database, drills, pupils
from voice_balance.store.drills import ASSESSED_ANSWERS, ASSESSED_HAND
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
        names = self._left_from_last_time()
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
        """A drill goes table by table, since its questions are asked from each pupil's seat."""
        kind, way_out = PLANS[self.number - (step == CATCH_UP)].drill, partial(_just, following)
        if form := ASSESSMENTS.get(kind):
            return assessment(
                language, self._everyone(), form, secrets.randbits(SEED_BITS), way_out, self._done(form)
            )
        for group in reversed(self._tables()):
            seed, afterwards = secrets.randbits(SEED_BITS), partial(_just, following)
            following = exercise(language, kind, group, seed, afterwards, way_out, QUESTIONS_FOR_EACH)
        return following

    def _tables(self) -> Sequence[Group]:
        with database.reading(self.folder) as db:
            numbers = [at for at, seats in enumerate(arrangement.seats(db, self.class_id), 1) if seats]
        return [groups.at_table(self.folder, self.class_id, number) for number in numbers]

    def _everyone(self) -> Group:
        tables = self._tables()
        learners = tuple(learner for table in tables for learner in table.learners)
        return replace(tables[0] if tables else Group(), learners=learners)

    def _done(self, form: int) -> set[tuple[str | None, str]]:
        """Who has done which half of that assessment this term."""
        with database.reading(self.folder) as db:
            term, done = Period(ClassPage.load(db, self.class_id).first_day), set[tuple[str | None, str]]()
            for pupil in pupils.pupils(db, self.class_id):
                marks = Marks.of([each for each in drills.results(db, pupil.id) if each.made.date() in term])
                halves = {ASSESSED_ANSWERS: marks.papers, ASSESSED_HAND: marks.hand}
                done |= {(pupil.id, kind) for kind, forms in halves.items() if form in forms}
        return done

    def _left_from_last_time(self) -> list[str]:
        before = PLANS.get(self.number - 1)
        if not (before and before.is_an_assessment):
            return []
        halves = Counter(pupil for pupil, _ in self._done(ASSESSMENTS[before.drill]))
        return [each.person.name or "" for each in self._everyone().learners if halves[each.person.pupil] < 2]


def _just(activity: Activity, _: Group) -> Activity:
    return activity
