"""Adds class files to what is here, or shows what that would do."""

import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path

from voice_balance.classes.errors import MAX_PUPILS, ClassError
from voice_balance.classes.exchange.changes import Changes, Roll, changes
from voice_balance.classes.exchange.class_file import ClassFile
from voice_balance.classes.exchange.rehearsal import rehearsal
from voice_balance.errors import UserError
from voice_balance.rules.party import Person
from voice_balance.store import (
    backups,
    database,
    erasure,
    identities,
    linking,
    parties,
    pupils,
    table_names,
    undo,
    unfinished_erasure,
)
from voice_balance.store.database import Database
from voice_balance.store.errors import explained
from voice_balance.store.merge import games, roster
from voice_balance.store.merge.games import Fate, Packed
from voice_balance.store.merge.questions import Questionnaire
from voice_balance.store.merge.record import Identity
from voice_balance.store.pupils import SchoolClass
from voice_balance.store.table_names import PupilNames

# A table that is playing must find the database free within a moment.
_GAMES_AT_ONCE, _PAUSE_SECONDS = 50, 0.05


@dataclass(frozen=True)
class Merged:
    """What one file does. With no `changes`, its class is taken for one that was erased here."""

    school_class: SchoolClass
    changes: Changes | None = None
    drills: int = 0
    left_out: int = 0
    doomed: Sequence[str] = ()
    games: Mapping[Fate, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Outcome:
    files: Sequence[Merged]
    questions: Questionnaire
    uncleaned: Sequence[Path] = ()


def preview(folder: Path, files: Sequence[ClassFile], answers: Mapping[str, bool]) -> Outcome:
    """The very merge, on a copy in memory."""
    questions, planned = Questionnaire(answers), dict[str, Packed]()
    with database.reading(folder) as db, rehearsal(db) as copy:

        def fate_of(game: Packed) -> Fate:
            fate, changed = games.plan(db, folder, game, planned)
            planned.update((each.heading.id, each) for each in changed)
            return fate

        merged = []
        for file in files:
            each = _merge_class(copy, file, questions)
            arriving = _as_known_here(copy, file, file.games, each.changes)
            merged.append(replace(each, games=Counter(map(fate_of, arriving))))
    return Outcome(merged, questions)


def apply(folder: Path, files: Sequence[ClassFile], answers: Mapping[str, bool]) -> Outcome:
    """Refuses, with nothing changed, while a question is open."""
    questions = Questionnaire(answers)
    with explained(folder), closing(database.connect(folder)) as db, undo.noting(db, "merge") as deed:
        with database.transaction(db):
            merged = [_merge_class(db, file, questions) for file in files]
            if questions.open:
                raise UserError("exchange", "answer_first")
            undo.leave_open(db, deed)
        doomed = [own_id for each in merged for own_id in each.doomed]
        if doomed:
            unfinished_erasure.add(folder, *doomed)
        merged = [
            replace(each, games=_merge_games(db, folder, file, each.changes))
            for each, file in zip(merged, files, strict=True)
        ]
    uncleaned = erasure.erase(folder) if doomed else []
    backups.refresh(folder)
    return Outcome(merged, questions, uncleaned)


def questions_of(folder: Path, files: Sequence[ClassFile], answers: Mapping[str, bool]) -> Questionnaire:
    """Quicker than a preview: games raise no questions."""
    return preview(folder, [replace(file, games=()) for file in files], answers).questions


def _merge_class(db: Database, file: ClassFile, questions: Questionnaire) -> Merged:
    before = Roll.of(db)
    merged = roster.merge(db, file.record, questions)
    if merged is None:
        theirs = file.record.school_class
        return Merged(SchoolClass(id=theirs.id, name=theirs.name))
    if len(pupils.pupils(db, merged.class_id)) > MAX_PUPILS:
        raise ClassError("too_many_pupils", limit=MAX_PUPILS)
    changed = changes(before, Roll.of(db), merged.class_id)
    return Merged(changed.school_class, changed, merged.drills, merged.left_out, merged.doomed)


def _merge_games(db: Database, folder: Path, file: ClassFile, changed: Changes | None) -> Counter[Fate]:
    fates: Counter[Fate] = Counter()
    for start in range(0, len(file.games) if changed else 0, _GAMES_AT_ONCE):
        time.sleep(_PAUSE_SECONDS if start else 0)
        with database.transaction(db):
            for game in _as_known_here(db, file, file.games[start : start + _GAMES_AT_ONCE], changed):
                fates[games.merge(db, folder, game)] += 1
    return fates


def _as_known_here(
    db: Database, file: ClassFile, arriving: Sequence[Packed], changed: Changes | None
) -> Iterator[Packed]:
    """In their class here, with its pupils linked, and without the names of those who were erased here."""
    if changed is None:
        return
    class_id, everyone = changed.school_class.id, table_names.living(db)
    listed = {each: pupil for pupil in file.record.pupils for each in pupil.ids}
    gone = [
        _as_the_file_names(each, listed, identities.all_ids(db, each.id))
        for each in table_names.erased(db)
        if each.class_id == class_id
    ]
    for game in arriving:
        # A pupil who is not in the file could never be erased here, so their name is not taken.
        party = game.heading.party.with_each(
            lambda person: Person(seat=person.seat) if person.pupil and person.pupil not in listed else person
        )
        party = linking.without_names(parties.as_enrolled(db, party), class_id, gone, everyone)
        party = linking.linked(db, party, class_id)
        yield replace(game, heading=replace(game.heading, party=party, class_id=class_id))


def _as_the_file_names(erased: PupilNames, listed: Mapping[str, Identity], ids: Sequence[str]) -> PupilNames:
    theirs = next((listed[each] for each in ids if each in listed and not listed[each].is_erased), None)
    return replace(erased, name=theirs.name, spoken=str(theirs.facts["spoken"].value)) if theirs else erased
