"""Other ways in which a class or pupil may be known: another computer's id, or a former name."""

import hashlib
from collections.abc import Sequence

from voice_balance.store.database import Database


def resolve(db: Database, foreign_id: str) -> str:
    row = db.execute("SELECT id FROM aliases WHERE alias = ?", (foreign_id,)).fetchone()
    return str(row[0]) if row else foreign_id


def add(db: Database, foreign_id: str, own_id: str) -> None:
    db.execute("INSERT OR REPLACE INTO aliases VALUES (?, ?)", (foreign_id, own_id))


def foreign_ids(db: Database, own_id: str) -> list[str]:
    rows = db.execute("SELECT alias FROM aliases WHERE id = ? AND alias NOT GLOB 'name:*'", (own_id,))
    return [row[0] for row in rows]


def is_erased(db: Database, own_id: str) -> bool:
    return db.execute("SELECT 1 FROM erased WHERE id = ?", (own_id,)).fetchone() is not None


def add_former_name(db: Database, pupil_id: str, words: Sequence[str]) -> None:
    """So that importing the old list again adds no twin. Only a digest is kept."""
    add(db, f"{_digest(words)}:{pupil_id}", pupil_id)


def bearers(db: Database, words: Sequence[str]) -> set[str]:
    """The pupils who once had this name."""
    return {
        row[0] for row in db.execute("SELECT id FROM aliases WHERE alias GLOB ?", (f"{_digest(words)}:*",))
    }


def _digest(words: Sequence[str]) -> str:
    return f"name:{hashlib.sha256(' '.join(words).encode()).hexdigest()[:16]}"
