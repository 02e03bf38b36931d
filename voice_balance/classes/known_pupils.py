"""Which pupil of a class each name in a list means."""

from collections.abc import Sequence

from voice_balance.classes.names import Name, is_patronymic, name_key, parse
from voice_balance.store import identities
from voice_balance.store import names as keys
from voice_balance.store.database import Database
from voice_balance.store.merge import record
from voice_balance.store.merge.questions import Question, Questionnaire
from voice_balance.store.pupils import Pupil, SchoolClass

_MAX_ALIKE = 2


def match(db: Database, pupils: Sequence[Pupil], names: Sequence[str]) -> list[Pupil | None]:
    """The pupil whom each name means: by the same name, a former one, or the same but for a patronymic."""
    free = {pupil.id: (pupil, name_key(pupil.name)) for pupil in pupils}
    wanted = [name_key(name) for name in names]
    marks = {pupil.id: identities.marks(db, pupil.id) for pupil in pupils}
    found: list[Pupil | None] = [None] * len(names)
    for index, key in enumerate(wanted):
        if same := next((pupil for pupil, own in free.values() if own == key), None):
            found[index] = free.pop(same.id)[0]
    for index, key in enumerate(wanted):
        if found[index] is None:
            mark = _mark(names[index])
            alike = [each for each, own in free.values() if mark in marks[each.id] or _is_short_for(key, own)]
            found[index] = free.pop(alike[0].id)[0] if len(alike) == 1 else None
    return found


def erased(
    db: Database,
    school_class: SchoolClass,
    listed: Sequence[tuple[Name, Pupil | None]],
    questions: Questionnaire,
) -> list[int]:
    """The places in the list of those who were erased from this class, and are to stay so."""
    gone = {mark for each in record.members(db, school_class.id) if each.is_erased for mark in each.marks}
    return [
        at
        for at, (name, known) in enumerate(listed)
        if known is None
        and not gone.isdisjoint(keys.marks_with_shortened(keys.pupil_key(name.full)))
        and questions.ask(Question("erased_pupil", f"erased-{_mark(name.full)}", name.full, usual=True))
    ]


def respelt(
    present: Sequence[Pupil], listed: Sequence[tuple[Name, Pupil | None]], questions: Questionnaire
) -> dict[int, Pupil]:
    """The pupils whom the list now spells otherwise, by their places in it."""
    met = {known.id for _, known in listed if known}
    missing = {pupil: keys.pupil_key(pupil.name) for pupil in present if pupil.id not in met}
    is_whole_class = 2 * len(met) >= len(present)
    found = {}
    for at, name in ((at, name) for at, (name, known) in enumerate(listed) if known is None):
        key = keys.pupil_key(name.full)
        alike = [pupil for pupil, own in missing.items() if keys.is_misspelt(key, own)]
        if is_whole_class and not alike:  # One goes and one comes with the same given name: a new surname?
            alike = [pupil for pupil in missing if name_key(parse(pupil.name).given) == name_key(name.given)]
        for pupil in alike[:_MAX_ALIKE]:
            if questions.ask(
                Question("same_pupil", f"{pupil.id}-{_mark(name.full)}", name.full, here=pupil.name)
            ):
                found[at] = pupil
                del missing[pupil]
                break
    return found


def _mark(name: str) -> str:
    return keys.mark(keys.pupil_key(name))


def _is_short_for(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
    short, long = (one, other) if len(one) < len(other) else (other, one)
    return len(short) > 1 and set(short) < set(long) and all(map(is_patronymic, set(long) - set(short)))
