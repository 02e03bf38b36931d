"""What pupils are called in games. Apart from `pupils`, which is slow to load."""

from voice_balance.store.database import Database

# More would slow the recogniser down, and make one name pass for another.
MOST_NAMES = 200


def spoken_names(db: Database, class_id: str | None = None) -> tuple[str, ...]:
    """Of one class or of all, the newest first."""
    rows = db.execute(
        "SELECT spoken FROM pupils WHERE class_id = coalesce(?, class_id)"
        " GROUP BY spoken ORDER BY max(rowid) DESC LIMIT ?",
        (class_id, MOST_NAMES),
    )
    return tuple(row["spoken"] for row in rows)
