"""What a merge changes in the class lists, found by comparing them before and after."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from voice_balance.store import facts, notes, pupils
from voice_balance.store.database import Database
from voice_balance.store.facts import Value
from voice_balance.store.journal import ClassPage, PupilPage
from voice_balance.store.pupils import EDITABLE, Pupil, SchoolClass


@dataclass(frozen=True)
class Roll:
    """Every class, pupil, seating and page of the journal, by id."""

    classes: Mapping[str, SchoolClass]
    pupils: Mapping[str, Pupil]
    seatings: Mapping[str, Value]
    journal: Mapping[str, ClassPage | PupilPage]

    @classmethod
    def of(cls, db: Database) -> "Roll":
        classes = {each.id: each for each in pupils.classes(db)}
        everyone = {pupil.id: pupil for each in classes for pupil in pupils.pupils(db, each)}
        seatings = {
            each: fact.value for each in classes if (fact := facts.about(db, each).get(notes.SEATING))
        }
        pages: dict[str, ClassPage | PupilPage] = {each: ClassPage.load(db, each) for each in classes}
        return cls(classes, everyone, seatings, pages | {each: PupilPage.load(db, each) for each in everyone})


@dataclass(frozen=True)
class Edit:
    """Of the pupil who was called `name`."""

    name: str
    field: str
    was: Value
    now: Value


@dataclass(frozen=True)
class Changes:
    """`renamed` has the old and new names of classes. `united` were in the lists twice."""

    school_class: SchoolClass
    is_new: bool
    renamed: Sequence[tuple[str, str]]
    added: Sequence[str]
    united: Sequence[str]
    edits: Sequence[Edit]
    is_reseated: bool
    has_journal_entries: bool


def changes(before: Roll, after: Roll, class_id: str) -> Changes:
    kept = [(old, after.pupils[key]) for key, old in before.pupils.items() if key in after.pupils]
    return Changes(
        after.classes[class_id],
        is_new=class_id not in before.classes,
        renamed=[
            (old.name, new.name)
            for key, old in before.classes.items()
            if (new := after.classes.get(key, old)) != old
        ],
        added=[pupil.name for key, pupil in after.pupils.items() if key not in before.pupils],
        united=[pupil.name for key, pupil in before.pupils.items() if key not in after.pupils],
        edits=[
            Edit(old.name, field, getattr(old, field), getattr(new, field))
            for old, new in kept
            for field in EDITABLE
            if getattr(old, field) != getattr(new, field)
        ],
        is_reseated=before.seatings.get(class_id) != after.seatings.get(class_id),
        has_journal_entries=any(after.journal.get(key, old) != old for key, old in before.journal.items()),
    )
