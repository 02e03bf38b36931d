"""The one SQLite file: opening it, its format version, and transactions.

Never open that file with anything but SQLite: on POSIX, closing any handle drops all the process's locks.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import quote

from voice_balance.store import backup_files, linking, migration, unfinished_erasure
from voice_balance.store.errors import Damaged, StoreError, explained
from voice_balance.store.locks import exclusively

FORMAT = 3
FILE_NAME = "games.sqlite3"
WAIT_SECONDS = 10.0

Database = sqlite3.Connection


@contextmanager
def reading(folder: Path) -> Iterator[Database]:
    """One consistent view of the data, even in a folder that can't be written to."""
    with explained(folder), closing(_connect_to_read(folder / FILE_NAME)) as db:
        db.execute("BEGIN")
        yield db


@contextmanager
def writing(folder: Path) -> Iterator[Database]:
    """One transaction: all that the block does is on disk when it ends, or none of it."""
    with explained(folder), closing(connect(folder)) as db, transaction(db):
        yield db


@contextmanager
def transaction(db: Database) -> Iterator[None]:
    # A transaction that starts by reading can't wait for another writer later: it fails at once.
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield


def connect(folder: Path, wait: float = WAIT_SECONDS) -> Database:
    """A connection for writing. Makes the database if there is none, and migrates an older one."""
    folder.mkdir(parents=True, exist_ok=True)
    db = open_file(folder / FILE_NAME, "mode=rwc", wait)
    try:
        if format_of(db) < FORMAT:
            # Switching to WAL does not wait for another copy that is doing the same.
            with exclusively(folder, "create", wait):
                if not format_of(db):
                    backup_files.reserve(folder)
                    _create(db)
                if db.execute("SELECT 1 FROM erased").fetchone():
                    unfinished_erasure.add(folder)  # Those of older programs left names behind.
                migrate(db)
    except BaseException:
        db.close()
        raise
    return db


def open_file(path: Path, mode: str, wait: float = WAIT_SECONDS) -> Database:
    """Opens a database or a backup, having checked that it is not from a newer version."""
    db = sqlite3.connect(f"{uri(path)}?{mode}", uri=True, timeout=wait, isolation_level=None)
    try:
        if format_of(db) > FORMAT:
            raise StoreError("newer")
        db.execute("PRAGMA synchronous = FULL")
        db.execute("PRAGMA fullfsync = ON")  # On macOS a plain fsync leaves the data in the drive's cache.
        db.execute("PRAGMA secure_delete = ON")  # An erased name must not linger in free pages.
    except BaseException:
        db.close()
        raise
    db.row_factory = sqlite3.Row
    return db


def migrate(db: Database) -> None:
    """All or nothing."""
    if not 0 < format_of(db) < FORMAT:
        return
    with db:
        if format_of(db) == 1:
            migration.from_format_1(db, _schema())
        else:
            db.execute("BEGIN IMMEDIATE")  # Format 2 has the same tables.
        linking.link_all(db)
        migration.complete_summaries(db)
        db.execute(f"PRAGMA user_version = {FORMAT}")


def readable(db: Database) -> Database:
    """Itself or, if it is of an older format, a migrated copy in memory. Reading changes no file."""
    if not 0 < format_of(db) < FORMAT:
        return db
    with closing(db):
        copy = _blank()
        db.backup(copy)
    migrate(copy)
    return copy


def in_memory() -> Database:
    db = _blank()
    _create(db)
    return db


def uri(path: Path) -> str:
    """Not `Path.as_uri`: it puts the server of a Windows network path where SQLite refuses one."""
    name = quote(os.fsencode(path.absolute().as_posix()), safe="/:")
    return f"file://{name}" if name.startswith("/") else f"file:///{name}"


def format_of(db: Database) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def check(db: Database) -> None:
    """Reads the whole file, so it is kept off the path of a move."""
    if db.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
        raise Damaged


def now() -> datetime:
    moment = datetime.now(UTC).replace(microsecond=0)
    try:
        return moment.astimezone()
    except OSError:  # Windows knows no local time at the start of 1970, where a flat battery may put it.
        return moment


def new_id() -> str:
    """Unique across computers."""
    return os.urandom(12).hex()


def _create(db: Database) -> None:
    db.execute("PRAGMA journal_mode = WAL")
    db.executescript(f"BEGIN IMMEDIATE; {_schema()} PRAGMA user_version = {FORMAT}; COMMIT;")


def _schema() -> str:
    return Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")


def _blank() -> Database:
    db = sqlite3.connect(":memory:", isolation_level=None)
    db.row_factory = sqlite3.Row
    return db


def _connect_to_read(path: Path) -> Database:
    if path.is_file():
        try:
            db = open_file(path, "mode=rw")
        except sqlite3.OperationalError:
            # WAL needs side files even to read. Where they can't be made, nobody is writing either.
            db = open_file(path, "immutable=1")
        if format_of(db) or db.execute("SELECT 1 FROM sqlite_master").fetchone():
            return readable(db)
        db.close()
    return in_memory()
