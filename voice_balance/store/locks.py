"""Locks between running copies. SQLite's own are used: they work everywhere and die with their process."""

import hashlib
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from voice_balance.store.errors import StoreError


@contextmanager
def exclusively(folder: Path, name: str, wait: float) -> Iterator[None]:
    with closing(_lock(_path(folder, name), wait)):
        yield


class Claim:
    """This copy's sole right to play one game."""

    def __init__(self, folder: Path, game_id: str) -> None:
        self._path = _path(folder, hashlib.sha256(game_id.encode()).hexdigest()[:32])
        self._held: sqlite3.Connection | None = None
        try:
            self._held = _lock(self._path, wait=0.05)
        except (OSError, sqlite3.Error) as error:
            # Where no lock can be made, nothing can be saved either, and play must go on.
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise StoreError("in_play") from error

    def release(self) -> None:
        if self._held:
            self._held.close()
            self._held = None
            with suppress(OSError):
                self._path.unlink()


def is_claimed(folder: Path, game_id: str) -> bool:
    try:
        Claim(folder, game_id).release()
    except StoreError:
        return True
    return False


def _path(folder: Path, name: str) -> Path:
    return folder / "locks" / name


def _lock(path: Path, wait: float) -> sqlite3.Connection:
    path.parent.mkdir(parents=True, exist_ok=True)
    connection = sqlite3.connect(path, timeout=wait, isolation_level=None, check_same_thread=False)
    try:
        connection.execute("PRAGMA journal_mode = OFF")
        connection.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error:
        connection.close()
        raise
    return connection
