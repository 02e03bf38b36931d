"""Results of practice."""

from pydantic import AwareDatetime, Field

from voice_balance.store import database
from voice_balance.store.database import Database
from voice_balance.store.pupils import Id, Record

STEADINESS = "steadiness"


class DrillResult(Record):
    """One sitting: `correct` of the `asked` questions, at a `level` of difficulty.

    For steadiness `asked` is 1, the attempt, and `correct` is how many pieces stood.
    """

    id: Id = Field(default_factory=database.new_id)
    pupil_id: Id
    kind: str = Field(pattern=r"^[a-z_]{1,30}$")
    asked: int = Field(ge=1, le=10_000)
    correct: int = Field(ge=0, le=10_000)
    level: int = Field(default=0, ge=0, le=100)
    made: AwareDatetime = Field(default_factory=database.now)


def record(db: Database, result: DrillResult) -> bool:
    """Whether it was new, or a known sitting that has grown. Nothing is kept for a pupil of no class."""
    added = db.execute(
        "INSERT INTO drills SELECT :id, id, :kind, :asked, :correct, :level, :made"
        " FROM pupils WHERE id = :pupil_id"
        " ON CONFLICT (id) DO UPDATE SET asked = :asked, correct = :correct, level = :level"
        " WHERE (:asked, :correct) > (asked, correct)",
        {**result.model_dump(), "made": result.made.isoformat()},
    )
    return added.rowcount > 0


def results(db: Database, pupil_id: str) -> list[DrillResult]:
    """Oldest first."""
    rows = db.execute("SELECT * FROM drills WHERE pupil_id = ? ORDER BY made, rowid", (pupil_id,))
    return [DrillResult(**row) for row in rows]
