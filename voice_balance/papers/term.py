"""All that the papers say of one class's term."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date

from voice_balance.language.texts import Texts, texts
from voice_balance.reports.figures import Period, Progress, gather
from voice_balance.store import database
from voice_balance.store.database import Database
from voice_balance.store.journal import ClassPage, PupilPage
from voice_balance.store.pupils import Pupil, SchoolClass


@dataclass(frozen=True)
class Term:
    lang: str
    today: date
    progress: Progress
    page: ClassPage
    pages: Mapping[Pupil, PupilPage]
    rest_minutes: int

    @classmethod
    def of(cls, db: Database, school_class: SchoolClass, lang: str, rest_minutes: int) -> "Term":
        page = ClassPage.load(db, school_class.id)
        progress = gather(db, school_class, Period(page.first_day))
        progress = replace(progress, pupils=[*map(_with_capitals, progress.pupils)])
        pages = {pupil: PupilPage.load(db, pupil.id) for pupil in progress.pupils}
        return cls(lang, database.now().date(), progress, page, pages, rest_minutes)

    @property
    def words(self) -> Texts:
        return texts(self.lang, "papers")

    @property
    def days(self) -> list[date]:
        return [day for day in self.page.days if day in self.progress.period]

    def attendance(self, pupil: Pupil) -> dict[date, bool]:
        """Without the days before they joined the class. Whoever played was there, whatever the ticks say."""
        own, ticks = self.progress.of(pupil), self.pages[pupil].days
        seen = {
            *(play.day for play in own.plays),
            *(it.made.date() for it in (*own.drills, *own.assessments)),
        }
        return {day: day in seen or ticks[day] for day in self.days if day in seen or day in ticks}

    def lesson_title(self, number: int) -> str:
        """A class file from a newer version may know more lessons."""
        words = texts(self.lang, "course")
        return words(f"title_{number}") if f"title_{number}" in words else str(number)


def _with_capitals(pupil: Pupil) -> Pupil:
    """A name that was typed in haste."""
    return pupil.model_copy(update={"name": pupil.name.title()}) if pupil.name.islower() else pupil
