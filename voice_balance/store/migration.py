"""From the earlier formats. It reads the old tables itself, so that no later accessor can change it."""

import json
from contextlib import suppress
from datetime import datetime
from sqlite3 import Connection

from voice_balance.rules.history import History
from voice_balance.rules.refusal import Refusal
from voice_balance.rules.setup import Setup
from voice_balance.store import clock, names
from voice_balance.store.codec import decode, decode_entries, encode
from voice_balance.store.summary import summarise

_REBUILT = ("games", "classes", "pupils", "erased", "aliases", "drills")
_SETTINGS = ("rate", "verbosity", "patience")
# Format 1 counted a pupil's edits, whatever the field. A name that is known to be edited beats any count.
_RENAMED = 2**31


def from_format_1(db: Connection, schema: str) -> None:
    """Leaves its transaction open."""
    renames = "".join(f"ALTER TABLE {table} RENAME TO old_{table};" for table in _REBUILT)
    db.executescript(f"BEGIN IMMEDIATE; DROP INDEX games_by_play; {renames} {schema}")
    db.execute("INSERT INTO erased SELECT id, NULL FROM old_erased")
    db.execute("INSERT INTO aliases SELECT * FROM old_aliases WHERE alias NOT GLOB 'name:*' AND alias != id")
    db.execute(
        "INSERT OR IGNORE INTO marks SELECT id, substr(alias, 6, ?) FROM old_aliases"
        " WHERE alias GLOB 'name:*'",
        (names.MARK_LENGTH,),
    )
    for step in (_classes, _pupils, _seatings, _games, _drills):
        step(db)
    for table in _REBUILT:
        db.execute(f"DROP TABLE old_{table}")


def complete_summaries(db: Connection) -> None:
    """Before format 3 they did not tell who had joined or left."""
    games = db.execute(
        "SELECT id, setup FROM games WHERE summary IS NOT NULL AND id IN"
        """ (SELECT game_id FROM entries WHERE instr(entry, '"joined"') OR instr(entry, '"left"'))"""
    )
    for game_id, setup in games.fetchall():
        rows = db.execute("SELECT entry FROM entries WHERE game_id = ? ORDER BY number", (game_id,))
        with suppress(ValueError, TypeError, IndexError, Refusal):  # A damaged game holds no other back.
            history = History.replay(decode(Setup, setup), decode_entries(entry for (entry,) in rows))
            db.execute("UPDATE games SET summary = ? WHERE id = ?", (encode(summarise(history)), game_id))


def _classes(db: Connection) -> None:
    db.execute("INSERT INTO classes SELECT * FROM old_classes")
    for class_id, name in db.execute("SELECT id, name FROM old_classes").fetchall():
        _add_fact(db, class_id, "name", name, 0)
        db.execute("INSERT OR IGNORE INTO marks VALUES (?, ?)", (class_id, names.mark(names.class_key(name))))


def _pupils(db: Connection) -> None:
    for position, row in enumerate(
        db.execute("SELECT * FROM old_pupils ORDER BY position, rowid").fetchall()
    ):
        db.execute(
            "INSERT INTO pupils VALUES"
            " (:id, :class_id, :position, :name, :spoken, :rate, :verbosity, :patience, NULL, NULL)",
            {**row, "position": position},
        )
        former = db.execute("SELECT count(*) FROM marks WHERE id = ?", (row["id"],)).fetchone()[0]
        renamed = former and _RENAMED + former
        _add_fact(db, row["id"], "name", row["name"], renamed)
        _add_fact(db, row["id"], "spoken", row["spoken"], renamed or row["revision"])
        _add_fact(db, row["id"], "position", position, 0)
        for field in _SETTINGS:
            if row[field] is not None:
                _add_fact(db, row["id"], field, row[field], row["revision"])
        mark = names.mark(names.pupil_key(row["name"]))
        db.execute("INSERT OR IGNORE INTO marks VALUES (?, ?)", (row["id"], mark))


def _seatings(db: Connection) -> None:
    for class_id, value in db.execute("SELECT class_id, value FROM notes WHERE key = 'seating'").fetchall():
        with suppress(ValueError, KeyError):
            _add_fact(db, class_id, "seating", value, _reading(json.loads(value)["made"]))
    db.execute("DELETE FROM notes WHERE key = 'seating'")


def _games(db: Connection) -> None:
    """Games that were played here keep the order of their rows, whatever their dates."""
    latest_here = 0
    for game_id, started, played in db.execute(
        "SELECT id, started, played FROM old_games ORDER BY rowid"
    ).fetchall():
        reading = _reading(started)
        if played is not None:
            reading = latest_here = max(reading, latest_here + 1)
        db.execute("INSERT INTO games SELECT *, ? FROM old_games WHERE id = ?", (reading, game_id))
        clock.witness(db, reading)


def _drills(db: Connection) -> None:
    for number, row in enumerate(db.execute("SELECT id, made FROM old_drills ORDER BY rowid").fetchall()):
        reading = _reading(row["made"]) + number
        db.execute("INSERT INTO drills SELECT *, '[]', ? FROM old_drills WHERE id = ?", (reading, row["id"]))
        clock.witness(db, reading)


def _add_fact(db: Connection, subject: str, field: str, value: object, reading: int) -> None:
    db.execute(
        "INSERT INTO facts VALUES (?, ?, ?, ?, '[]')",
        (subject, field, json.dumps(value, ensure_ascii=False), reading),
    )
    clock.witness(db, reading)


def _reading(moment: str) -> int:
    """One spoilt date must not keep all the rest from opening."""
    try:
        return clock.reading_at(datetime.fromisoformat(moment))
    except (ValueError, TypeError):
        return 0
