"""Undoing the latest import, merge or joining, with an account of it for the teacher."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from voice_balance.store import backups, database, pupils, undo
from voice_balance.store.database import Database
from voice_balance.store.errors import StoreError


@dataclass(frozen=True)
class LastDeed:
    """`classes` has the name of each class that it changed, by id. `new_…` is what an undo removes."""

    id: str
    classes: Mapping[str, str]
    new_classes: Sequence[str]
    new_pupils: int
    new_games: int
    is_broken_off: bool

    @property
    def kind(self) -> str:
        return self.id.split()[0]


def take_back(folder: Path, seen: str | None = None) -> LastDeed:
    """`seen` is the id of the deed that a page showed."""
    with database.reading(folder) as db:
        deed = last_deed(db)
    if deed is None:
        raise StoreError("nothing_to_undo")
    undo.take_back(folder, deed.id if seen is None else seen)
    backups.refresh(folder)
    return deed


def last_deed(db: Database) -> LastDeed | None:
    if (deed := undo.latest(db)) is None:
        return None
    changed = undo.changed_rows(db, deed)
    classes = {each.id: each.name for each in pupils.classes(db)}
    owners = {each: each for each in classes}
    for query in (
        "SELECT id, class_id FROM pupils",
        "SELECT id, class_id FROM games",
        "SELECT id, class_id FROM erased",
        "SELECT drills.id, class_id FROM drills JOIN pupils ON pupil_id = pupils.id",
    ):
        owners.update(db.execute(query).fetchall())
    owners |= {alias: owners.get(own_id, "") for alias, own_id in db.execute("SELECT * FROM aliases")}
    touched = {owners.get(own_id) for _, own_id, _ in changed}

    def added(table: str) -> list[str]:
        return [own_id for each, own_id, is_new in changed if each == table and is_new]

    return LastDeed(
        deed,
        {class_id: name for class_id, name in classes.items() if class_id in touched},
        [classes[each] for each in added("classes") if each in classes],
        len(added("pupils")),
        len(added("games")),
        undo.is_broken_off(db),
    )
