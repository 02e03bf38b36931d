"""Erasing pupils for good: from the class, the games, the drills and the backups."""

from collections.abc import Collection
from contextlib import closing
from pathlib import Path

from voice_balance.store import backup_files, backups, database, saved
from voice_balance.store.database import Database
from voice_balance.store.errors import StoreError, explained
from voice_balance.store.locks import exclusively


def erase(folder: Path, ids: Collection[str]) -> list[Path]:
    """Erases pupils and classes by id. Returns the files that could not be cleaned of their names."""
    with explained(folder), exclusively(folder, backups.LOCK, database.WAIT_SECONDS):
        with closing(database.connect(folder)) as db:
            _erase_in(db, ids)
        backups.drop_unfinished(folder)
        copies = [backup.path for backup in backup_files.daily(folder) + backup_files.reserved(folder)]
        return [path for path in copies if not _erase_in_backup(path, ids)] + backups.damaged_copies(folder)


def purge(db: Database) -> None:
    """Removes every trace of those who are listed as erased. Their games stay, for the other players."""
    gone = "(SELECT id FROM erased)"
    db.execute(f"INSERT OR IGNORE INTO erased SELECT id FROM pupils WHERE class_id IN {gone}")
    db.execute(f"DELETE FROM pupils WHERE id IN {gone}")
    db.execute(f"DELETE FROM drills WHERE pupil_id IN {gone}")
    db.execute(f"DELETE FROM aliases WHERE id IN {gone} AND alias GLOB 'name:*'")
    db.execute(f"DELETE FROM classes WHERE id IN {gone}")
    db.execute(f"DELETE FROM notes WHERE class_id IN {gone}")
    db.execute(f"UPDATE games SET class_id = NULL WHERE class_id IN {gone}")
    for (pupil_id,) in db.execute("SELECT id FROM erased").fetchall():
        saved.rename(db, pupil_id, None)


def _erase_in(db: Database, ids: Collection[str]) -> None:
    with database.transaction(db):
        db.executemany("INSERT OR IGNORE INTO erased VALUES (?)", ((each,) for each in ids))
        purge(db)
    # Old pages with the name lie in the write-ahead log until it is cut.
    db.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _erase_in_backup(path: Path, ids: Collection[str]) -> bool:
    try:
        with explained(path.parent), closing(database.open_file(path, "mode=rw")) as db:
            _erase_in(db, ids)
    except StoreError:
        return False
    return True
