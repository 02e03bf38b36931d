"""The register. It follows the ticks only on a day when a lesson is begun: seats may be made ahead."""

from collections.abc import Collection

from voice_balance.store import database, pupils
from voice_balance.store.database import Database
from voice_balance.store.journal import ClassPage, PupilPage


def take(db: Database, class_id: str, present: Collection[str], lesson: int | None = None) -> None:
    """`lesson` is that of the course."""
    today = database.now().date()
    lessons = sorted({*ClassPage.load(db, class_id).lessons_on(today), *filter(None, [lesson])})
    ClassPage.change(db, class_id, days={today: " ".join(map(str, lessons))})
    follow(db, class_id, present)


def follow(db: Database, class_id: str, present: Collection[str]) -> None:
    today = database.now().date()
    if today in ClassPage.load(db, class_id).days:
        for pupil in pupils.pupils(db, class_id):
            PupilPage.change(db, pupil.id, days={today: pupil.id in present})
