"""All that one computer knows of a class, but for its games. A stored format: the class file holds it."""

from typing import Annotated

from pydantic import Field

from voice_balance.store import drills, facts, identities, names, pupils
from voice_balance.store.database import Database
from voice_balance.store.drills import Sitting
from voice_balance.store.facts import Fact
from voice_balance.store.model import Stored
from voice_balance.store.pupils import Id

MAX_PUPILS = 500
_MAX_KNOWN = 1000

Mark = Annotated[str, Field(pattern=rf"^[0-9a-f]{{{names.MARK_LENGTH}}}$")]


class Identity(Stored):
    """A class or pupil, with the writer's own id first. One that was erased has no facts."""

    ids: tuple[Id, ...] = Field(min_length=1, max_length=_MAX_KNOWN)
    marks: tuple[Mark, ...] = Field(default=(), max_length=_MAX_KNOWN)
    facts: dict[str, Fact] = Field(default_factory=dict)

    @property
    def id(self) -> str:
        return self.ids[0]

    @property
    def is_erased(self) -> bool:
        return not self.facts

    @property
    def name(self) -> str:
        return str(self.facts["name"].value) if self.facts else ""


class ClassRecord(Stored):
    """`other_classes` have only their names. They tell this class from last year's of the same name."""

    school_class: Identity
    pupils: tuple[Identity, ...] = Field(max_length=4 * MAX_PUPILS)
    other_classes: tuple[Identity, ...] = Field(default=(), max_length=_MAX_KNOWN)
    drills: tuple[Sitting, ...] = ()


def read(db: Database, class_id: str) -> ClassRecord:
    others = (
        each.model_copy(update={"facts": {"name": each.facts["name"]} if each.facts else {}})
        for each in classes(db)
        if each.id != class_id
    )
    everyone = members(db, class_id)
    return ClassRecord(
        school_class=identity(db, class_id),
        pupils=tuple(everyone),
        other_classes=tuple(others),
        drills=tuple(drills.sittings(db, [each.id for each in everyone if not each.is_erased])),
    )


def identity(db: Database, own_id: str) -> Identity:
    return Identity(
        ids=identities.all_ids(db, own_id), marks=identities.marks(db, own_id), facts=facts.about(db, own_id)
    )


def classes(db: Database) -> list[Identity]:
    """The erased ones come last."""
    erased = [row[0] for row in db.execute("SELECT id FROM erased WHERE id = class_id ORDER BY id")]
    return [identity(db, each) for each in [*(each.id for each in pupils.classes(db)), *erased]]


def members(db: Database, class_id: str) -> list[Identity]:
    """In the order of the list, and then those who were erased."""
    rows = db.execute("SELECT id FROM erased WHERE class_id = ? AND id != class_id ORDER BY id", (class_id,))
    ids = [*(each.id for each in pupils.pupils(db, class_id)), *(row[0] for row in rows)]
    return [identity(db, each) for each in ids]
