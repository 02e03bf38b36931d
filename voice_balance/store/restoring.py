"""Getting data back from backups. A restore is a merge, so what was done since is kept."""

from contextlib import closing, suppress
from pathlib import Path

from voice_balance.files import rename
from voice_balance.store import backup_files, backups, database, erasure, identities, pupils, returns, saved
from voice_balance.store.backup_files import Backup
from voice_balance.store.database import Database
from voice_balance.store.errors import Damaged, StoreError, explained
from voice_balance.store.locks import exclusively
from voice_balance.store.merge import games, record, roster
from voice_balance.store.merge.questions import ERASURES, Questionnaire
from voice_balance.store.merge.record import ClassRecord


def restore(folder: Path) -> Backup:
    with explained(folder), exclusively(folder, backups.LOCK, database.WAIT_SECONDS):
        database.connect(folder).close()  # Making a new one moves the backups.
        candidates = backup_files.reserved(folder) or backup_files.daily(folder)
        # Each is tried, since the database may have been lost twice before anyone restored it.
        restored = [backup for backup in candidates if _add(folder, backup)]
        if not restored:
            raise StoreError("no_backup")
        for backup in backup_files.reserved(folder):
            rename(backup.path, backup.path.parent.parent / backup.path.name)
        erasure.clean_backups(folder)
    backups.refresh(folder)
    return restored[0]


def _add(folder: Path, backup: Backup) -> bool:
    try:
        with explained(folder), closing(database.open_file(backup.path, "mode=ro")) as file:
            database.check(file)
            if not database.format_of(file):
                return False
    except Damaged:
        return False
    with (
        closing(database.readable(database.open_file(backup.path, "mode=ro"))) as copy,
        closing(database.connect(folder)) as db,
        database.transaction(db),
    ):
        doomed = [each for own in pupils.classes(copy) for each in _add_class(db, record.read(copy, own.id))]
        _add_games(db, copy, folder)
        _add_what_never_travels(db, copy)
        _purge(db, doomed)
        _add_erasures(db, copy)
        pupils.show_all(db)
    return True


def _add_class(db: Database, theirs: ClassRecord) -> list[str]:
    """Returns those to erase. The backup's erasures were made on this computer, so they need no yes."""
    merged = roster.merge(db, theirs, Questionnaire(taken_as_yes=ERASURES))
    if merged is None:
        erasure.purge(db, [each.id for each in (theirs.school_class, *theirs.pupils)])
    return merged.doomed if merged else []


def _purge(db: Database, ids: list[str]) -> None:
    erasure.purge(db, [each for each in ids if not returns.has_returned(db, each)])


def _add_games(db: Database, copy: Database, folder: Path) -> None:
    """What was played since the loss stays the latest."""
    earliest = db.execute("SELECT coalesce(min(played), 0) FROM games").fetchone()[0]
    shift = earliest - 1 - copy.execute("SELECT coalesce(max(played), 0) FROM games").fetchone()[0]
    for game_id, played in copy.execute("SELECT id, played FROM games").fetchall():
        with suppress(StoreError):  # One unreadable game must not hold the others back.
            games.merge(db, folder, games.pack(copy, game_id))
        db.execute(
            "UPDATE games SET played = ? + ? WHERE id = ? AND played IS NULL", (played, shift, game_id)
        )


def _add_what_never_travels(db: Database, copy: Database) -> None:
    for table in ("notes", "habits"):
        for subject, *rest in copy.execute(f"SELECT * FROM {table}"):
            if not identities.is_erased(db, own_id := identities.resolve(db, subject)):
                db.execute(f"INSERT OR IGNORE INTO {table} VALUES (?{', ?' * len(rest)})", (own_id, *rest))


def _add_erasures(db: Database, copy: Database) -> None:
    """Those that no class of the backup tells of: whole classes, games, and the bare ids of format 1."""
    for own_id, class_id in copy.execute("SELECT id, class_id FROM erased").fetchall():
        gone = record.identity(copy, own_id)
        if known := identities.known(db, gone.ids):
            _purge(db, known)
        elif saved.length(db, own_id) is not None:
            _purge(db, [own_id])
        else:
            db.execute("INSERT INTO erased VALUES (?, ?)", (own_id, class_id))
            identities.link(db, own_id, gone.ids)
            identities.add_marks(db, own_id, gone.marks)
