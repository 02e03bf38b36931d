"""A preview is the change itself, made on a copy."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from voice_balance.store import database
from voice_balance.store.database import Database

_TABLES = ("clock", "facts", "classes", "pupils", "aliases", "marks", "erased", "drills", "notes")


@contextmanager
def rehearsal(db: Database) -> Iterator[Database]:
    """The classes without their games, in memory."""
    with closing(database.in_memory()) as copy:
        copy.execute("DELETE FROM clock")
        for table in _TABLES:
            for row in db.execute(f"SELECT * FROM {table}"):
                copy.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", tuple(row))
        yield copy
