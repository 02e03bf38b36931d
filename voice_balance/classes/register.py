"""Keeping a class: finding it and its pupils by name, enrolling, and editing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pydantic import ValidationError

from voice_balance.alphabets import unmixed
from voice_balance.classes.errors import MAX_PUPILS, ClassError
from voice_balance.classes.names import Name, parse, spoken_names, tidy
from voice_balance.classes.vocabulary import class_key
from voice_balance.errors import UserError
from voice_balance.rules.party import MAX_NAME_LENGTH
from voice_balance.store import pupils as stored
from voice_balance.store.database import Database, new_id
from voice_balance.store.merge import record, same_child
from voice_balance.store.merge.questions import Questionnaire
from voice_balance.store.names import pupil_key
from voice_balance.store.pupils import Pupil, SchoolClass


@dataclass(frozen=True)
class Enrolment:
    """`renamed` has the old and new spellings. Those `left_out` were erased here.

    `kept` are the rest of the list, named as the class names them.
    """

    school_class: SchoolClass
    is_new: bool
    newcomers: Sequence[str]
    known: int
    renamed: Sequence[tuple[str, str]]
    left_out: Sequence[str]
    kept: Sequence[Name]

    @property
    def added(self) -> int:
        return len(self.newcomers)


def class_named(db: Database, name: str) -> SchoolClass | None:
    return next((each for each in stored.classes(db) if class_key(each.name) == class_key(name)), None)


def class_by_id(db: Database, class_id: str) -> SchoolClass:
    if found := next((each for each in stored.classes(db) if each.id == class_id), None):
        return found
    raise ClassError("gone")


def pupil_by_id(db: Database, pupil_id: str) -> Pupil:
    if found := stored.pupil(db, pupil_id):
        return found
    raise ClassError("gone")


def find_class(db: Database, name: str) -> SchoolClass:
    if found := class_named(db, name):
        return found
    names = [each.name for each in stored.classes(db)]
    raise ClassError("no_such_class" if names else "no_classes", name=tidy(name), classes=names)


def find_pupil(db: Database, school_class: SchoolClass, name: str) -> Pupil:
    """By number in the list, spoken name, or any words of the full name."""
    everyone, key = stored.pupils(db, school_class.id), pupil_key(unmixed(name))
    found = (
        [pupil for number, pupil in enumerate(everyone, 1) if str(number) == name.strip()]
        or [pupil for pupil in everyone if key in (pupil_key(pupil.spoken), pupil_key(pupil.name))]
        or [pupil for pupil in everyone if set(key) <= set(pupil_key(pupil.name))]
    )
    if len(found) > 1:
        choices = [f"{everyone.index(pupil) + 1}. {pupil.name}" for pupil in found]
        raise ClassError("which_pupil", name=tidy(name), choices=choices)
    if not found:
        raise ClassError("no_such_pupil", name=tidy(name), school_class=school_class.name)
    return found[0]


def enrol(
    db: Database, class_name: str, names: Sequence[Name], questions: Questionnaire | None = None
) -> Enrolment:
    """Adds those who are not in the class yet, making the class if need be. Nobody is removed.

    With no `questions` the names were typed on purpose, and are taken as they are.
    """
    existing = class_named(db, class_name)
    school_class = existing or rename_class(db, new_id(), class_name)
    present = stored.pupils(db, school_class.id)
    ours = [same_child.Child.of(each) for each in record.members(db, school_class.id)]
    theirs = [same_child.Child.listed(at, name.full, name.given, name.typed) for at, name in enumerate(names)]
    matches = same_child.match(ours, theirs, questions)
    listed: list[tuple[Name, Pupil | None]] = []
    renamed, left_out = [], []
    for name, child in zip(names, theirs, strict=True):
        found = matches.get(child.id)
        if found and found.own.is_erased:
            left_out.append(name.full)
        elif found and found.is_respelt:
            renamed.append((found.own.name, name.full))
            listed.append((name, edit(db, pupil_by_id(db, found.own.id), {"name": name.full})))
        else:
            listed.append((name, pupil_by_id(db, found.own.id) if found else None))
    newcomers = [name for name, known in listed if known is None]
    if len(present) + len(newcomers) > MAX_PUPILS:
        raise ClassError("too_many_pupils", limit=MAX_PUPILS)
    added = iter(_add(db, school_class, stored.pupils(db, school_class.id), newcomers))
    order = [(known or next(added)).id for _, known in listed]
    if len(order) == len(present) + len(newcomers):  # The list is of the whole class.
        stored.reorder(db, school_class.id, order)
    return Enrolment(
        school_class,
        is_new=existing is None,
        newcomers=[name.full for name in newcomers],
        known=len(listed) - len(newcomers),
        renamed=renamed,
        left_out=left_out,
        kept=[parse(known.name) if known else name for name, known in listed],
    )


def rename_class(db: Database, class_id: str, name: str) -> SchoolClass:
    name = tidy(name)
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise ClassError("bad_class_name", limit=MAX_NAME_LENGTH)
    if (other := class_named(db, name)) and other.id != class_id:
        raise ClassError("class_exists", name=other.name)
    renamed = SchoolClass(id=class_id, name=name)
    stored.save_class(db, renamed)
    return renamed


def edit(db: Database, pupil: Pupil, changes: Mapping[str, str]) -> Pupil:
    """Takes values as typed. A spoken name that was part of the full name follows a change of it."""
    tidied = {field: _typed(field, tidy(value)) for field, value in changes.items()}
    try:
        changed = Pupil.model_validate({**pupil.model_dump(), **tidied})
    except ValidationError as error:
        field = error.errors()[0]["loc"][0]
        if field in ("scheme", "size"):
            raise UserError("classes", f"bad_own_{field}") from error
        raise ClassError(f"bad_{field}") from error
    taken = [other.spoken for other in stored.pupils(db, pupil.class_id) if other.id != pupil.id]
    follows = changed.spoken == pupil.spoken and set(pupil_key(pupil.spoken)) <= set(pupil_key(pupil.name))
    if follows and not set(pupil_key(pupil.spoken)) <= set(pupil_key(changed.name)):
        changed = changed.model_copy(update={"spoken": spoken_names([parse(changed.name)], taken)[0]})
    if changed.spoken != pupil.spoken and pupil_key(changed.spoken) in map(pupil_key, taken):
        raise ClassError("spoken_taken", name=changed.spoken)
    if changed != pupil:
        stored.save_pupil(db, changed)
    return changed


def _typed(field: str, text: str) -> str | None:
    if field not in stored.OWN_SETTINGS:
        return text
    return None if text in ("", "-") else text.replace(",", ".").removesuffix("%")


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
