"""Keeping a class: finding it and its pupils by name, enrolling, and editing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pydantic import ValidationError

from voice_balance.coach.roster.errors import MAX_PUPILS, RosterError
from voice_balance.coach.roster.names import Name, is_patronymic, name_key, parse, spoken_names, tidy
from voice_balance.coach.roster.vocabulary import class_key
from voice_balance.rules.party import MAX_NAME_LENGTH
from voice_balance.store import aliases
from voice_balance.store import pupils as stored
from voice_balance.store.database import Database, new_id
from voice_balance.store.pupils import Pupil, SchoolClass

OWN_SETTINGS = ("rate", "patience", "verbosity")
EDITABLE = ("name", "spoken", *OWN_SETTINGS)


@dataclass(frozen=True)
class Enrolment:
    school_class: SchoolClass
    added: int
    known: int


def class_named(db: Database, name: str) -> SchoolClass | None:
    return next((each for each in stored.classes(db) if class_key(each.name) == class_key(name)), None)


def class_by_id(db: Database, class_id: str) -> SchoolClass:
    if found := next((each for each in stored.classes(db) if each.id == class_id), None):
        return found
    raise RosterError("gone")


def pupil_by_id(db: Database, pupil_id: str) -> Pupil:
    if found := stored.pupil(db, pupil_id):
        return found
    raise RosterError("gone")


def find_class(db: Database, name: str) -> SchoolClass:
    if found := class_named(db, name):
        return found
    names = [each.name for each in stored.classes(db)]
    raise RosterError("no_such_class" if names else "no_classes", name=tidy(name), classes=names)


def find_pupil(db: Database, school_class: SchoolClass, name: str) -> Pupil:
    """By number in the list, spoken name, or any words of the full name."""
    everyone, key = stored.pupils(db, school_class.id), name_key(name)
    found = (
        [pupil for number, pupil in enumerate(everyone, 1) if str(number) == name.strip()]
        or [pupil for pupil in everyone if key in (name_key(pupil.spoken), name_key(pupil.name))]
        or [pupil for pupil in everyone if set(key) <= set(name_key(pupil.name))]
    )
    if len(found) > 1:
        choices = [f"{everyone.index(pupil) + 1}. {pupil.name}" for pupil in found]
        raise RosterError("which_pupil", name=tidy(name), choices=choices)
    if not found:
        raise RosterError("no_such_pupil", name=tidy(name), school_class=school_class.name)
    return found[0]


def enrol(db: Database, class_name: str, names: Sequence[Name]) -> Enrolment:
    """Adds those who are not in the class yet, making the class if need be. Nobody is removed."""
    school_class = class_named(db, class_name) or rename_class(db, new_id(), class_name)
    present = stored.pupils(db, school_class.id)
    matches = match(db, present, [name.full for name in names])
    newcomers = [name for name, known in zip(names, matches, strict=True) if known is None]
    if len(present) + len(newcomers) > MAX_PUPILS:
        raise RosterError("too_many_pupils", limit=MAX_PUPILS)
    added = iter(_add(db, school_class, present, newcomers))
    order = [(known or next(added)).id for known in matches]
    if len(order) == len(present) + len(newcomers):  # The list is of the whole class.
        stored.reorder(db, order)
    return Enrolment(school_class, len(newcomers), len(names) - len(newcomers))


def match(db: Database, pupils: Sequence[Pupil], names: Sequence[str]) -> list[Pupil | None]:
    """The pupil whom each name means: by the same name, a former one, or the same but for a patronymic."""
    free = {pupil.id: (pupil, name_key(pupil.name)) for pupil in pupils}
    keys = [name_key(name) for name in names]
    found: list[Pupil | None] = [None] * len(names)
    for index, key in enumerate(keys):
        if same := next((pupil for pupil, own in free.values() if own == key), None):
            found[index] = free.pop(same.id)[0]
    for index, key in enumerate(keys):
        if found[index] is None:
            former = aliases.bearers(db, key)
            alike = [pupil for pupil, own in free.values() if pupil.id in former or _is_short_for(key, own)]
            found[index] = free.pop(alike[0].id)[0] if len(alike) == 1 else None
    return found


def rename_class(db: Database, class_id: str, name: str) -> SchoolClass:
    name = tidy(name)
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise RosterError("bad_class_name", limit=MAX_NAME_LENGTH)
    if (other := class_named(db, name)) and other.id != class_id:
        raise RosterError("class_exists", name=other.name)
    renamed = SchoolClass(id=class_id, name=name)
    stored.save_class(db, renamed)
    return renamed


def edit(db: Database, pupil: Pupil, changes: Mapping[str, str]) -> Pupil:
    """Takes values as typed. A spoken name that was part of the full name follows a change of it."""
    tidied = {field: _typed(field, tidy(value)) for field, value in changes.items()}
    try:
        changed = Pupil.model_validate({**pupil.model_dump(), **tidied})
    except ValidationError as error:
        raise RosterError(f"bad_{error.errors()[0]['loc'][0]}") from error
    taken = [other.spoken for other in stored.pupils(db, pupil.class_id) if other.id != pupil.id]
    if changed.name != pupil.name:
        aliases.add_former_name(db, pupil.id, name_key(pupil.name))
        if changed.spoken == pupil.spoken and set(name_key(pupil.spoken)) <= set(name_key(pupil.name)):
            changed = changed.model_copy(update={"spoken": spoken_names([parse(changed.name)], taken)[0]})
    if changed.spoken != pupil.spoken and name_key(changed.spoken) in map(name_key, taken):
        raise RosterError("spoken_taken", name=changed.spoken)
    if changed != pupil:
        stored.save_pupil(db, changed.model_copy(update={"revision": pupil.revision + 1}))
    return changed


def _typed(field: str, text: str) -> str | None:
    if field not in OWN_SETTINGS:
        return text
    return None if text in ("", "-") else text.replace(",", ".")


def _add(
    db: Database, school_class: SchoolClass, present: Sequence[Pupil], names: Sequence[Name]
) -> list[Pupil]:
    spoken = spoken_names(names, (pupil.spoken for pupil in present))
    added = [
        Pupil(id=new_id(), class_id=school_class.id, name=name.full, spoken=called)
        for name, called in zip(names, spoken, strict=True)
    ]
    for pupil in added:
        stored.save_pupil(db, pupil)
    return added


def _is_short_for(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
    short, long = (one, other) if len(one) < len(other) else (other, one)
    return len(short) > 1 and set(short) < set(long) and all(map(is_patronymic, set(long) - set(short)))
