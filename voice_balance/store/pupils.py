"""Classes and their pupils."""

from collections.abc import Iterator, Mapping
from itertools import chain, count
from typing import Annotated, Literal

from pydantic import Field, field_validator

from voice_balance.alphabets import unmixed
from voice_balance.rules.party import MAX_NAME_LENGTH
from voice_balance.settings import Verbosity
from voice_balance.store import facts, identities, names, parties
from voice_balance.store.database import Database
from voice_balance.store.facts import Fact
from voice_balance.store.model import Stored

MAX_FULL_NAME_LENGTH = 120
MIN_RATE, MAX_RATE = 0.5, 3.0
MIN_PATIENCE, MAX_PATIENCE = 0.5, 4.0
MIN_SIZE, MAX_SIZE = 100, 400

OWN_SETTINGS = ("rate", "patience", "verbosity", "scheme", "size")
EDITABLE = ("name", "spoken", *OWN_SETTINGS)

Scheme = Literal["white", "black", "blue", "beige", "brown"]
Id = Annotated[str, Field(pattern=r"^[0-9a-f]{24}$")]


class SchoolClass(Stored):
    id: Id
    name: str = Field(min_length=1, max_length=MAX_NAME_LENGTH)


class Pupil(Stored):
    """`name` is as in the class list. `rate` and `patience` are factors, and `size` is in per cent.

    A setting of None means as for everyone.
    """

    id: Id
    class_id: Id
    name: str = Field(min_length=1, max_length=MAX_FULL_NAME_LENGTH)
    spoken: str = Field(min_length=1, max_length=MAX_NAME_LENGTH)
    rate: float | None = Field(default=None, ge=MIN_RATE, le=MAX_RATE)
    verbosity: Verbosity | None = None
    patience: float | None = Field(default=None, ge=MIN_PATIENCE, le=MAX_PATIENCE)
    scheme: Scheme | None = None
    size: int | None = Field(default=None, ge=MIN_SIZE, le=MAX_SIZE)

    @field_validator("name", "spoken")
    @classmethod
    def _in_one_alphabet(cls, name: str) -> str:
        """Also on loading: earlier releases stored look-alike letters as they were typed."""
        return unmixed(name)


def classes(db: Database) -> list[SchoolClass]:
    return [SchoolClass(**row) for row in db.execute("SELECT * FROM classes ORDER BY name")]


def save_class(db: Database, school_class: SchoolClass) -> None:
    if school_class in classes(db):
        return
    if facts.about(db, school_class.id):
        facts.edit(db, school_class.id, "name", school_class.name)
    else:
        db.execute("INSERT INTO classes VALUES (:id, :name)", school_class.model_dump())
        facts.begin(db, school_class.id, name=school_class.name)
    identities.add_marks(db, school_class.id, [names.mark(names.class_key(school_class.name))])
    show_classes(db)


def pupils(db: Database, class_id: str) -> list[Pupil]:
    """In the order of the class list."""
    rows = db.execute("SELECT * FROM pupils WHERE class_id = ? ORDER BY position", (class_id,))
    return [Pupil(**row) for row in rows]


def pupil(db: Database, pupil_id: str) -> Pupil | None:
    row = db.execute("SELECT * FROM pupils WHERE id = ?", (pupil_id,)).fetchone()
    return Pupil(**row) if row else None


def save_pupil(db: Database, changed: Pupil) -> None:
    """A new pupil goes to the end of the list. A new spoken name shows in their saved games too."""
    identities.add_marks(db, changed.id, [names.mark(names.pupil_key(changed.name))])
    if before := pupil(db, changed.id):
        for field in EDITABLE:
            if getattr(changed, field) != getattr(before, field):
                facts.edit(db, changed.id, field, getattr(changed, field))
        show_pupils(db, before.class_id)
        return
    last = db.execute("SELECT max(value + 0) FROM facts WHERE field = 'position'").fetchone()[0]
    position = (last or 0) + 1
    facts.begin(
        db, changed.id, position=position, **changed.model_dump(include=set(EDITABLE), exclude_none=True)
    )
    end = db.execute("SELECT max(position) + 1 FROM pupils WHERE class_id = ?", (changed.class_id,))
    show(db, changed, end.fetchone()[0] or 0)


def reorder(db: Database, class_id: str, ids: list[str]) -> None:
    if ids != [each.id for each in pupils(db, class_id)]:
        for position, pupil_id in enumerate(ids):
            facts.edit(db, pupil_id, "position", position)
        show_pupils(db, class_id)


def from_facts(pupil_id: str, class_id: str, known: Mapping[str, Fact]) -> Pupil:
    values = {field: known[field].value for field in EDITABLE if field in known}
    return Pupil.model_validate({"id": pupil_id, "class_id": class_id, **values})


def show_all(db: Database) -> None:
    show_classes(db)
    for each in classes(db):
        show_pupils(db, each.id)


def show_classes(db: Database) -> None:
    """Fills the rows from the facts. Of two classes with one name, the later to take it gets a number."""
    taken = set()
    for class_id, known in _by_seniority(db, [each.id for each in classes(db)], "name"):
        name = str(known["name"].value)
        shown = next(each for each in _numbered(name, "({})") if names.pupil_key(each) not in taken)
        taken.add(names.pupil_key(shown))
        db.execute("UPDATE classes SET name = ? WHERE id = ?", (shown, class_id))


def show_pupils(db: Database, class_id: str) -> None:
    """Fills the rows from the facts. Of two with one spoken name, the later to take it is called in full."""
    before = {each.id: each for each in pupils(db, class_id)}
    ordered = _by_seniority(db, list(before), "spoken")
    wanted = [from_facts(pupil_id, class_id, known) for pupil_id, known in ordered]
    first_to_take = {names.pupil_key(each.spoken): each.id for each in reversed(wanted)}
    places = sorted(ordered, key=lambda each: int(each[1]["position"].value or 0))
    positions = {pupil_id: position for position, (pupil_id, _) in enumerate(places)}
    for each in wanted:
        choices = chain([each.spoken], _numbered(" ".join(each.name.split()[:2]), "{}"))
        spoken = next(
            name for name in choices if first_to_take.setdefault(names.pupil_key(name), each.id) == each.id
        )
        show(db, each.model_copy(update={"spoken": spoken}), positions[each.id])
        if spoken != before[each.id].spoken:
            parties.follow(db, each.id)


def _by_seniority(db: Database, ids: list[str], field: str) -> list[tuple[str, dict[str, Fact]]]:
    """In an order that is the same on every computer."""
    known = [(each, facts.about(db, each)) for each in ids]
    return sorted(known, key=lambda each: (abs(each[1][field].clock), min(identities.all_ids(db, each[0]))))


def _numbered(name: str, pattern: str) -> Iterator[str]:
    yield name[:MAX_NAME_LENGTH]
    for number in count(2):
        suffix = f" {pattern.format(number)}"
        yield name[: MAX_NAME_LENGTH - len(suffix)] + suffix


def show(db: Database, shown: Pupil, position: int) -> None:
    db.execute(
        "INSERT OR REPLACE INTO pupils VALUES"
        " (:id, :class_id, :position, :name, :spoken, :rate, :verbosity, :patience, :scheme, :size)",
        {**shown.model_dump(), "position": position},
    )
