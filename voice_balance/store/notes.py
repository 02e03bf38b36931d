"""Small things remembered for a class, or with None for whoever plays outside one. Never names."""

from voice_balance.store.database import Database


def note(db: Database, class_id: str | None, key: str) -> str | None:
    row = db.execute(
        "SELECT value FROM notes WHERE class_id = ? AND key = ?", (class_id or "", key)
    ).fetchone()
    return row[0] if row else None


def set_note(db: Database, class_id: str | None, key: str, value: str) -> None:
    db.execute("INSERT OR REPLACE INTO notes VALUES (?, ?, ?)", (class_id or "", key, value))
