"""Making backups, and setting a damaged database aside."""

from contextlib import closing, suppress
from datetime import date, datetime
from itertools import count
from pathlib import Path

from voice_balance.files import rename
from voice_balance.store import database
from voice_balance.store.backup_files import Backup, daily, reserved
from voice_balance.store.errors import StoreError, explained
from voice_balance.store.locks import exclusively
from voice_balance.store.loose_files import DAMAGED

KEPT = 7
LOCK = "backups"
_UNFINISHED = "unfinished"


def is_due(folder: Path) -> bool:
    return all(backup.made.date() != date.today() for backup in daily(folder)[:1])


def make(folder: Path) -> None:
    """Replaces today's backup. Raises `Damaged` rather than copy a damaged database."""
    with explained(folder), exclusively(folder, LOCK, database.WAIT_SECONDS):
        earlier = daily(folder)
        number = max((backup.number for backup in earlier + reserved(folder)), default=0) + 1
        if copy := _checked_copy(folder):
            rename(copy, copy.with_name(f"{number:06} {datetime.now():%Y-%m-%d %H%M}.sqlite3"))
            for backup in _superseded(earlier):
                backup.path.unlink()


def refresh(folder: Path) -> None:
    """A backup after a change that has been saved already, so its failure is no reason to refuse."""
    with suppress(StoreError):
        make(folder)


def drop_unfinished(folder: Path) -> None:
    for leftover in (folder / "backups").glob(f"{_UNFINISHED}*"):
        leftover.unlink()


def set_aside(folder: Path) -> Path:
    """Moves the database, with its side files, to a new folder. On Windows this fails while it is open."""
    names = (folder / DAMAGED / f"{date.today()} {number}" for number in count(1))
    place = next(name for name in names if not name.exists() or not any(name.iterdir()))
    place.mkdir(parents=True, exist_ok=True)
    # The main file goes last: a log left behind would be applied to the next database.
    for suffix in ("-wal", "-shm", "-journal", ""):
        with suppress(FileNotFoundError):
            rename(folder / f"{database.FILE_NAME}{suffix}", place / f"{database.FILE_NAME}{suffix}")
    return place


def _superseded(earlier: list[Backup]) -> list[Backup]:
    todays = [backup for backup in earlier[:1] if backup.made.date() == date.today()]
    return todays + earlier[len(todays) + KEPT - 1 :]


def _checked_copy(folder: Path) -> Path | None:
    path = folder / "backups" / _UNFINISHED
    with database.reading(folder) as db:
        database.check(db)
        if not db.execute("SELECT 1 FROM entries UNION ALL SELECT 1 FROM classes LIMIT 1").fetchone():
            return None
        path.parent.mkdir(exist_ok=True)
        drop_unfinished(folder)
        try:
            with closing(database.open_file(path, "mode=rwc")) as copy:
                db.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")  # One file, which needs no others to be read.
        except BaseException:
            drop_unfinished(folder)  # On a full disk, the space is needed for the game.
            raise
    return path
