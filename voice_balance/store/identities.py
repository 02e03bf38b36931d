"""Who is who. A class or pupil keeps one id here for good, and collects those of other computers."""

from collections.abc import Iterable
from sqlite3 import Connection


def resolve(db: Connection, any_id: str) -> str:
    row = db.execute("SELECT id FROM aliases WHERE alias = ?", (any_id,)).fetchone()
    return str(row[0]) if row else any_id


def all_ids(db: Connection, own_id: str) -> tuple[str, ...]:
    """This computer's own comes first."""
    rows = db.execute("SELECT alias FROM aliases WHERE id = ? ORDER BY alias", (own_id,))
    return own_id, *(row[0] for row in rows)


def link(db: Connection, own_id: str, ids: Iterable[str]) -> None:
    foreign = ((each, own_id) for each in ids if each != own_id)
    db.executemany("INSERT OR IGNORE INTO aliases VALUES (?, ?)", foreign)


def marks(db: Connection, own_id: str) -> tuple[str, ...]:
    return tuple(row[0] for row in db.execute("SELECT mark FROM marks WHERE id = ? ORDER BY mark", (own_id,)))


def add_marks(db: Connection, own_id: str, added: Iterable[str]) -> None:
    db.executemany("INSERT OR IGNORE INTO marks VALUES (?, ?)", ((own_id, mark) for mark in added))


def is_erased(db: Connection, own_id: str) -> bool:
    return db.execute("SELECT 1 FROM erased WHERE id = ?", (own_id,)).fetchone() is not None


def is_living(db: Connection, own_id: str) -> bool:
    query = "SELECT 1 FROM pupils WHERE id = :id UNION ALL SELECT 1 FROM classes WHERE id = :id"
    return db.execute(query, {"id": own_id}).fetchone() is not None


def known(db: Connection, ids: Iterable[str]) -> list[str]:
    """This computer's own ids for those of them that are here, or were erased here."""
    own_ids = dict.fromkeys(resolve(db, each) for each in ids)
    return [each for each in own_ids if is_living(db, each) or is_erased(db, each)]
