"""What can go wrong with the data, in terms that a user can act on."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from voice_balance.errors import UserError


class StoreError(UserError):
    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__("store", key, **values)


class Damaged(StoreError):
    def __init__(self) -> None:
        super().__init__("damaged")


@contextmanager
def explained(folder: Path) -> Iterator[None]:
    """Turns failures of the disk and the database into errors for the user. Our own bugs pass through."""
    try:
        yield
    except OSError as error:
        key = "disk_full" if error.errno == errno.ENOSPC else "cannot_write"
        raise StoreError(key, folder=folder) from error
    except UnicodeDecodeError as error:  # SQLite's complaint quotes the damaged bytes of the schema.
        raise Damaged from error
    except sqlite3.ProgrammingError:
        raise
    except sqlite3.DatabaseError as error:
        raise _explain(error, folder) from error


def _explain(error: sqlite3.DatabaseError, folder: Path) -> StoreError:
    # The low byte is the primary code. Python's own error about text that is not UTF-8 has no code.
    match getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF:
        # Our statements are fixed, so a plain error means that a table or column has gone.
        case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB | sqlite3.SQLITE_ERROR:
            return Damaged()
        case sqlite3.SQLITE_FULL:
            return StoreError("disk_full", folder=folder)
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
            return StoreError("busy")
    return StoreError("cannot_write", folder=folder)
