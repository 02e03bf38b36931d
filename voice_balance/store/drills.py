"""Results of practice."""

import json
from typing import Annotated

from pydantic import AwareDatetime, Field

from voice_balance.store import clock, database, identities
from voice_balance.store.database import Database
from voice_balance.store.model import Stored
from voice_balance.store.pupils import Id

STEADINESS = "steadiness"
ASSESSED_ANSWERS, ASSESSED_HAND = "assessment", "assessment_hand"
MAX_ASKED = 10_000

_Word = Annotated[str, Field(pattern=r"^[A-Za-z0-9_ -]{0,30}$")]


class Answer(Stored):
    """`kind` is what had to be told apart. All three are the drill's own keys, never the pupil's words."""

    kind: _Word
    expected: _Word = ""
    given: _Word = ""


class DrillResult(Stored):
    """One sitting: `correct` of the `asked` questions, at a `level` of difficulty.

    For steadiness `asked` is 1, the attempt, and `correct` is how many pieces stood. In an assessment
    `level` is the form, from 1. In a drill, "I don't know" is among the `answers` and is not `asked`.
    """

    id: Id = Field(default_factory=database.new_id)
    pupil_id: Id
    kind: str = Field(pattern=r"^[a-z_]{1,30}$")
    asked: int = Field(ge=0, le=MAX_ASKED)
    correct: int = Field(ge=0, le=MAX_ASKED)
    level: int = Field(default=0, ge=0, le=100)
    made: AwareDatetime = Field(default_factory=database.now)
    answers: tuple[Answer, ...] = Field(default=(), max_length=MAX_ASKED)


class Sitting(Stored):
    """A result with its place in time."""

    result: DrillResult
    clock: int = Field(ge=0, lt=clock.LIMIT)


def record(db: Database, result: DrillResult) -> bool:
    """Whether it was new, or a known sitting that has grown. Nothing is kept for a pupil of no class."""
    return absorb(db, Sitting(result=result, clock=clock.tick(db)))


def absorb(db: Database, sitting: Sitting) -> bool:
    """As `record`, for a result from elsewhere."""
    values = sitting.result.model_dump(mode="json")
    clock.witness(db, sitting.clock)
    added = db.execute(
        "INSERT INTO drills SELECT :id, id, :kind, :asked, :correct, :level, :made, :answers, :clock"
        " FROM pupils WHERE id = :pupil_id"
        " ON CONFLICT (id) DO UPDATE SET asked = :asked, correct = :correct, level = :level,"
        " answers = :answers"
        " WHERE (:asked, :correct, length(:answers)) > (asked, correct, length(answers))",
        {
            **values,
            "pupil_id": identities.resolve(db, values["pupil_id"]),
            "answers": json.dumps(values["answers"]),
            "clock": sitting.clock,
        },
    )
    return added.rowcount > 0


def results(db: Database, pupil_id: str) -> list[DrillResult]:
    """Oldest first, whatever their dates say."""
    return [sitting.result for sitting in sittings(db, [pupil_id])]


def sittings(db: Database, pupil_ids: list[str]) -> list[Sitting]:
    """Those of all these pupils, oldest first."""
    rows = db.execute(
        f"SELECT * FROM drills WHERE pupil_id IN ({','.join('?' * len(pupil_ids))}) ORDER BY clock, id",
        pupil_ids,
    )
    return [
        Sitting(result=DrillResult(**{**row, "answers": json.loads(row["answers"])}), clock=row["clock"])
        for row in rows
    ]
