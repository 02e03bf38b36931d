"""Who will practise, from the class's records: their seats, their room and how far each has come."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from pydantic import TypeAdapter

from voice_balance.classes.seating import arrangement
from voice_balance.errors import UserError
from voice_balance.practice.learner import Group, Learner, Result
from voice_balance.rules.compass import SIDES, Side
from voice_balance.rules.party import Person
from voice_balance.store import database, drills, notes, saved
from voice_balance.store.database import Database
from voice_balance.store.drills import DrillResult
from voice_balance.store.journal import PupilPage
from voice_balance.store.pupils import Pupil

_LANDMARKS = "landmarks"


def alone(folder: Path, class_id: str | None, pupil: Pupil | None = None) -> Group:
    """A pupil who is seated today keeps that seat. With no pupil, nothing is kept."""
    class_id = pupil.class_id if pupil else class_id
    if class_id is None:
        return Group()
    with database.reading(folder) as db:
        tables = arrangement.seats(db, class_id) if arrangement.load(db, class_id).is_todays else []
        sides = {seat.pupil.id: seat.side for table in tables for seat in table}
        learner = _learner(folder, db, pupil, sides.get(pupil.id)) if pupil else Learner()
        return Group((learner,), landmarks(db, class_id), class_id)


def at_table(folder: Path, class_id: str, number: int) -> Group:
    """The table of this number, from 1, as it was last seated."""
    with database.reading(folder) as db:
        tables = arrangement.seats(db, class_id)
        if not 1 <= number <= len(tables) or not tables[number - 1]:
            raise UserError("seats", "no_such_table" if tables else "not_seated", number=number)
        learners = tuple(_learner(folder, db, seat.pupil, seat.side) for seat in tables[number - 1])
        return Group(learners, landmarks(db, class_id), class_id)


def landmarks(db: Database, class_id: str) -> Mapping[Side, str]:
    """Those that the teacher chose for drills, or else those of the class's latest game that had all four."""
    if chosen := notes.note(db, class_id, _LANDMARKS):
        return TypeAdapter(dict[Side, str]).validate_json(chosen)
    in_games = (game.party.landmarks for game in saved.listed(db, class_id))
    return next((each for each in in_games if len(each) == len(SIDES)), {})


def choose_landmarks(db: Database, class_id: str, chosen: Mapping[Side, str]) -> None:
    notes.set_note(db, class_id, _LANDMARKS, TypeAdapter(dict[Side, str]).dump_json(dict(chosen)).decode())


def _learner(folder: Path, db: Database, pupil: Pupil, seat: Side | None) -> Learner:
    learner = Learner(Person(pupil.spoken, seat, pupil.id), partial(_keep, folder, pupil.id))
    learner = replace(learner, by_yes_and_no=PupilPage.load(db, pupil.id).by_yes_and_no)
    for past in drills.results(db, pupil.id):
        learner = learner.after(past.kind, past.correct, past.level)
    return learner


def _keep(folder: Path, pupil_id: str, result: Result) -> None:
    kept = DrillResult(
        id=f"{result.sitting:024x}",
        pupil_id=pupil_id,
        kind=result.kind,
        asked=result.asked,
        correct=result.correct,
        level=result.difficulty,
        answers=result.answers,
    )
    with database.writing(folder) as db:
        drills.record(db, kept)
