"""Taking back the latest import, merge or joining. Triggers note each row that it changes."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from voice_balance.store import database, erasure, identities, parties, pupils
from voice_balance.store.database import Database
from voice_balance.store.errors import StoreError
from voice_balance.store.locks import is_claimed

Deed = Literal["import", "merge", "join"]
_Row = list[object] | None

# How many of each table's first columns are its key. Entries that were added go with their game.
_KEYS = {"facts": 2, "marks": 2, "notes": 2} | dict.fromkeys(
    ("classes", "pupils", "aliases", "erased", "drills", "habits", "games"), 1
)
_LENGTH, _PLAYED = 6, 8
# In place of a table: the deed has begun and not ended.
_OPEN = "open"


@contextmanager
def noting(db: Database, kind: Deed) -> Iterator[str]:
    """If the block changes anything, it takes the place of the deed before. Only this connection is noted.

    A merge after one that was broken off is the rest of that deed, so that both halves are undone together.
    """
    deed = (kind == "merge" and is_broken_off(db) and latest(db)) or f"{kind} {database.new_id()}"
    db.create_function("row_text", -1, lambda *values: json.dumps(values, ensure_ascii=False))
    db.execute("PRAGMA recursive_triggers = ON")  # So that REPLACE counts as a deletion.
    for table in _KEYS:
        old, new = (_row_text(db, table, side) for side in ("old", "new"))
        for event, was, became in (("INSERT", "NULL", new), ("UPDATE", old, new), ("DELETE", old, "NULL")):
            _add_trigger(db, deed, table, event, was, became)
    _add_trigger(db, deed, "entries", "DELETE", _row_text(db, "entries", "old"), "NULL")
    try:
        yield deed
        db.execute("DELETE FROM undo WHERE deed = ? AND place = ?", (deed, _OPEN))
    finally:
        with database.transaction(db):
            has_changed = any(was != became for was, became in _changes(db, deed).values())
            db.execute(f"DELETE FROM undo WHERE deed {'!=' if has_changed else '='} ?", (deed,))


def leave_open(db: Database, deed: str) -> None:
    """For the first of a deed's several transactions."""
    db.execute("INSERT INTO undo VALUES (NULL, ?, ?, NULL, NULL)", (deed, _OPEN))


def is_broken_off(db: Database) -> bool:
    return bool(db.execute("SELECT 1 FROM undo WHERE deed = ? AND place = ?", (latest(db), _OPEN)).fetchone())


def changed_rows(db: Database, deed: str) -> list[tuple[str, str, bool]]:
    """The table and the id of each, and whether the deed added it."""
    changes = _changes(db, deed).items()
    return [(table, own_id, was is None) for (table, own_id, *_), (was, became) in changes if was != became]


def latest(db: Database) -> str | None:
    """Its kind and, after a space, its id."""
    row = db.execute("SELECT deed FROM undo ORDER BY number DESC LIMIT 1").fetchone()
    return str(row[0]) if row else None


def take_back(folder: Path, deed: str | None = None) -> None:
    """Later edits stay. It refuses if a later game or drill would lose by it."""
    with database.writing(folder) as db:
        if (last := latest(db)) is None or deed not in (None, last):
            raise StoreError("nothing_to_undo")
        changes = _changes(db, last)
        for (table, *key), (was, became) in changes.items():
            if was != became:
                _revert(db, folder, table, key, was, became)
        _restore_entries(db, last)
        db.execute("DELETE FROM undo")
        for (table, own_id, *_), (was, _) in changes.items():
            if table in ("classes", "pupils") and was is None:
                _forget(db, own_id)
        pupils.show_all(db)
        for table, own_id, *_ in changes:
            if table == "pupils":
                parties.follow(db, own_id)
    if any(table == "erased" and became is None for (table, *_), (_, became) in changes.items()):
        erasure.erase(folder)  # A class that was brought back may be in the backups by now.


def _add_trigger(db: Database, deed: str, table: str, event: str, was: str, became: str) -> None:
    db.execute(
        f"CREATE TEMP TRIGGER undo_{event}_{table} AFTER {event} ON main.{table} WHEN {was} IS NOT {became}"
        f" BEGIN INSERT INTO undo VALUES (NULL, '{deed}', '{table}', {was}, {became}); END"
    )


def _columns(db: Database, table: str) -> list[str]:
    return [row["name"] for row in db.execute(f"PRAGMA table_info({table})")]


def _row_text(db: Database, table: str, side: str) -> str:
    return f"row_text({', '.join(f'{side}.{column}' for column in _columns(db, table))})"


def _changes(db: Database, deed: str) -> dict[tuple[str, ...], tuple[_Row, _Row]]:
    """For each table and key, the row before the deed and after it."""
    changes: dict[tuple[str, ...], tuple[_Row, _Row]] = {}
    query = "SELECT place, was, became FROM undo WHERE deed = ? AND place != 'entries' ORDER BY number"
    for table, *texts in db.execute(query, (deed,)):
        was, became = (text and json.loads(text) for text in texts)
        if was:
            key = (table, *was[: _KEYS[table]])
            changes[key] = changes.get(key, (was,))[0], None
        if became:
            key = (table, *became[: _KEYS[table]])
            changes[key] = changes.get(key, (None,))[0], became
    return changes


def _revert(db: Database, folder: Path, table: str, key: Sequence[str], was: _Row, became: _Row) -> None:
    where = " AND ".join(f"{column} = ?" for column in _columns(db, table)[: len(key)])
    now = list(db.execute(f"SELECT * FROM {table} WHERE {where}", key).fetchone() or ()) or None
    if table == "games" and now and became:
        is_played = now[_LENGTH] != became[_LENGTH] or now[_PLAYED] != became[_PLAYED]
        if is_played and (now[_LENGTH] != became[_LENGTH] or is_claimed(folder, key[0])):
            raise StoreError("used_since")
        if was is None:
            db.execute("DELETE FROM entries WHERE game_id = ?", key)
    elif now != became and table not in ("classes", "pupils"):
        if table == "drills":
            raise StoreError("used_since")
        return
    db.execute(f"DELETE FROM {table} WHERE {where}", key)
    if was:
        db.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(was))})", was)


def _restore_entries(db: Database, deed: str) -> None:
    """A merge deletes all of a game's entries before it writes any, so the first ones noted are the old."""
    query = "SELECT was FROM undo WHERE deed = ? AND place = 'entries' ORDER BY number DESC"
    rows = [json.loads(row[0]) for row in db.execute(query, (deed,))]
    db.executemany("INSERT OR REPLACE INTO entries VALUES (?, ?, ?, ?)", rows)
    db.executemany(
        "DELETE FROM entries WHERE game_id = :id"
        " AND number >= coalesce((SELECT length FROM games WHERE id = :id), 0)",
        [{"id": game_id} for game_id in {row[0] for row in rows}],
    )


def _forget(db: Database, own_id: str) -> None:
    """What was noted since about a class or pupil that the deed had added."""
    uses = (
        "SELECT 1 FROM games WHERE class_id = :id OR instr(party, :id)"
        " UNION ALL SELECT 1 FROM drills WHERE pupil_id = :id"
        " UNION ALL SELECT 1 FROM pupils WHERE class_id = :id"
    )
    if db.execute(uses, {"id": own_id}).fetchone():
        raise StoreError("used_since")
    for table, column in (("facts", "id"), ("habits", "pupil_id"), ("notes", "class_id")):
        db.execute(f"DELETE FROM {table} WHERE {column} = ?", (own_id,))
    if not identities.is_erased(db, own_id):
        db.execute("DELETE FROM marks WHERE id = ?", (own_id,))
