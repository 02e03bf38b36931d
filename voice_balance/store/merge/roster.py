"""Merges a class, its pupils and their drills. Any order of merges, and any repeat, ends the same."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from voice_balance.store import drills, facts, identities, notes, parties, pupils, returns
from voice_balance.store.database import Database
from voice_balance.store.merge import matching
from voice_balance.store.merge.questions import Kind, Question, Questionnaire
from voice_balance.store.merge.record import ClassRecord, Identity

_REFERENCES = (
    *((table, "class_id") for table in ("pupils", "games", "erased", "notes")),
    *((table, "pupil_id") for table in ("drills", "habits")),
    *((table, "id") for table in ("aliases", "marks")),
)
# Of two entries in the register, or two places in a list or in the course, the later simply stands.
_WORTH_ASKING = frozenset({*pupils.EDITABLE, notes.SEATING, "note", "goal"})


@dataclass
class Merged:
    """`doomed` are the classes and pupils whose erasure was agreed to. The caller erases them."""

    class_id: str
    drills: int = 0
    doomed: list[str] = field(default_factory=list)
    left_out: int = 0


def merge(db: Database, theirs: ClassRecord, questions: Questionnaire) -> Merged | None:
    """None if the class was erased here, and stays so."""
    _offer_to_bring_back(db, theirs, questions)
    here = matching.own_classes(db, theirs, questions)
    if any(identities.is_erased(db, each) for each in here):
        return None
    merged = Merged(here[0] if here else theirs.school_class.id)
    db.execute("INSERT OR IGNORE INTO classes VALUES (?, ?)", (merged.class_id, theirs.school_class.name))
    _join(db, merged.class_id, here, theirs.school_class, questions)
    pupils.show_pupils(db, merged.class_id)
    for other in theirs.other_classes:
        if known := identities.known(db, other.ids):
            _merge_known(db, merged, known, other, "erase_class", questions)
    named = matching.by_name(db, merged.class_id, theirs.pupils, questions)
    for pupil in theirs.pupils:
        if known := identities.known(db, [*pupil.ids, named.get(pupil.id, pupil.id)]):
            _merge_known(db, merged, known, pupil, "erase_pupil", questions)
        else:
            _add(db, merged.class_id, pupil, questions)
    pupils.show_classes(db)
    pupils.show_pupils(db, merged.class_id)
    merged.drills = sum(drills.absorb(db, sitting) for sitting in theirs.drills)
    return merged


def _offer_to_bring_back(db: Database, theirs: ClassRecord, questions: Questionnaire) -> None:
    about = theirs.school_class
    erased = [each for each in identities.known(db, about.ids) if identities.is_erased(db, each)]
    if not (erased and questions.ask(Question("bring_back", f"back-{erased[0]}", about.name))):
        return
    for pupil in theirs.pupils:
        for own_id in [] if pupil.is_erased else identities.known(db, pupil.ids):
            if identities.is_erased(db, own_id) and returns.can_return(db, own_id, erased[0]):
                returns.bring_back(db, own_id)
                _add(db, erased[0], pupil.model_copy(update={"ids": (own_id,)}), questions)
    for class_id in erased:
        returns.bring_back(db, class_id)
        db.execute("INSERT INTO classes VALUES (?, ?)", (class_id, about.name))


def _add(db: Database, class_id: str, pupil: Identity, questions: Questionnaire) -> None:
    if pupil.is_erased:
        db.execute("INSERT INTO erased VALUES (?, ?)", (pupil.id, class_id))
    else:
        pupils.show(db, pupils.from_facts(pupil.id, class_id, pupil.facts), 0)
    _join(db, pupil.id, [], pupil, questions)
    # A game may have been saved again, with its names, while the database was lost.
    parties.follow(db, pupil.id)


def _merge_known(
    db: Database, merged: Merged, here: Sequence[str], theirs: Identity, erase: Kind, questions: Questionnaire
) -> None:
    living = [each for each in here if identities.is_living(db, each)]
    if not living:
        _join(db, here[0], here, theirs.model_copy(update={"facts": {}}), questions)
        if erase == "erase_pupil":
            db.execute(
                "UPDATE erased SET class_id = ? WHERE id = ? AND class_id IS NULL", (merged.class_id, here[0])
            )
            merged.left_out += not theirs.is_erased
    elif not theirs.is_erased and len(living) == len(here):
        _join(db, living[0], here, theirs, questions)
    elif questions.ask(Question(erase, f"erase-{living[0]}", _name(db, living[0]))):
        _join(db, living[0], here, theirs, questions)
        merged.doomed.append(living[0])


def _join(db: Database, own_id: str, here: Sequence[str], theirs: Identity, questions: Questionnaire) -> None:
    for twin in here:
        if twin != own_id:
            unite(db, own_id, twin)
    identities.link(db, own_id, theirs.ids)
    identities.add_marks(db, own_id, theirs.marks)
    ours = facts.about(db, own_id)
    for name, fact in theirs.facts.items():
        facts.absorb(db, own_id, name, fact)
        if name in _WORTH_ASKING and (own := ours.get(name)) and own.conflicts_with(fact):
            key, usual = f"{own_id}-{name}-{fact.clock}", fact.beats(own)
            question = Question("edit", key, str(ours["name"].value), usual, name, own.value, fact.value)
            if questions.ask(question) != usual:
                facts.edit(db, own_id, name, (own if usual else fact).value)


def unite(db: Database, kept: str, twin: str) -> None:
    """Two classes or pupils here have turned out to be one."""
    for name, fact in facts.about(db, twin).items():
        facts.absorb(db, kept, name, fact)
    for table in ("classes", "pupils", "facts", "erased"):
        db.execute(f"DELETE FROM {table} WHERE id = ?", (twin,))
    for table, column in _REFERENCES:
        db.execute(f"UPDATE OR IGNORE {table} SET {column} = ? WHERE {column} = ?", (kept, twin))
        db.execute(f"DELETE FROM {table} WHERE {column} = ?", (twin,))
    identities.link(db, kept, [twin])
    parties.follow(db, twin)


def _name(db: Database, own_id: str) -> str:
    return str(facts.about(db, own_id)["name"].value)
