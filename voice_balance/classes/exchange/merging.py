"""Adds class files to what is here, or shows what that would do."""

import time
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path

from voice_balance.classes.errors import MAX_PUPILS, ClassError
from voice_balance.classes.exchange.changes import Changes, Roll, changes
from voice_balance.classes.exchange.class_file import ClassFile
from voice_balance.classes.exchange.rehearsal import rehearsal
from voice_balance.errors import UserError
from voice_balance.rules.party import Person
from voice_balance.store import backups, database, erasure, identities, pupils, undo
from voice_balance.store.database import Database
from voice_balance.store.errors import explained
from voice_balance.store.merge import games, roster
from voice_balance.store.merge.games import Fate, Packed
from voice_balance.store.merge.questions import Questionnaire
from voice_balance.store.pupils import SchoolClass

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
            fate, changed = games.plan(lambda key: planned.get(key) or games.find(db, key), folder, game)
            planned.update((each.heading.id, each) for each in changed)
            return fate

        merged = []
        for file in files:
            each = _merge_class(copy, file, questions)
            merged.append(replace(each, games=Counter(map(fate_of, file.games if each.changes else ()))))
    return Outcome(merged, questions)


def apply(folder: Path, files: Sequence[ClassFile], answers: Mapping[str, bool]) -> Outcome:
    """Refuses, with nothing changed, while a question is open."""
    questions = Questionnaire(answers)
    with explained(folder), closing(database.connect(folder)) as db, undo.noting(db, "merge"):
        with database.transaction(db):
            merged = [_merge_class(db, file, questions) for file in files]
            if questions.open:
                raise UserError("exchange", "answer_first")
        merged = [
            replace(each, games=_merge_games(db, folder, file, each.changes))
            for each, file in zip(merged, files, strict=True)
        ]
    doomed = [own_id for each in merged for own_id in each.doomed]
    uncleaned = erasure.erase(folder, doomed) if doomed else []
    backups.refresh(folder)
    return Outcome(merged, questions, uncleaned)


def questions_of(folder: Path, files: Sequence[ClassFile], answers: Mapping[str, bool]) -> Questionnaire:
    """Quicker than a preview: games raise no questions."""
    return preview(folder, [replace(file, games=()) for file in files], answers).questions


def check_not_erased(folder: Path, file: ClassFile) -> None:
    with database.reading(folder) as db:
        _check_not_erased(db, file)


def _check_not_erased(db: Database, file: ClassFile) -> None:
    theirs = file.record.school_class
    if any(identities.is_erased(db, each) for each in identities.known(db, theirs.ids)):
        raise ClassError("class_erased", name=theirs.name)


def _merge_class(db: Database, file: ClassFile, questions: Questionnaire) -> Merged:
    _check_not_erased(db, file)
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
    if changed is None:
        return fates
    listed = {each for pupil in file.record.pupils for each in pupil.ids}
    for start in range(0, len(file.games), _GAMES_AT_ONCE):
        time.sleep(_PAUSE_SECONDS if start else 0)
        with database.transaction(db):
            for game in file.games[start : start + _GAMES_AT_ONCE]:
                fates[games.merge(db, folder, _in_class(game, changed.school_class.id, listed))] += 1
    return fates


def _in_class(game: Packed, class_id: str, listed: set[str]) -> Packed:
    """A pupil who is not in the file could never be erased here, so their name is not taken."""

    def known(people: Iterable[Person]) -> tuple[Person, ...]:
        return tuple(Person(seat=p.seat) if p.pupil and p.pupil not in listed else p for p in people)

    party = game.heading.party
    party = replace(party, people=known(party.people), unseated=known(party.unseated))
    return replace(game, heading=replace(game.heading, party=party, class_id=class_id))
