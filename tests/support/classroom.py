"""Several tables in one room: what each microphone hears, and a lesson that runs in this process."""

import sqlite3
import threading
import time
from collections import defaultdict
from contextlib import closing, contextmanager

from tests.support.running import PATIENCE_SECONDS, Running, Transcript, running
from tests.support.school import Computer
from voice_balance.classroom.classroom import Classroom
from voice_balance.classroom.equipment import Equipment
from voice_balance.classroom.plan import FILE_NAME
from voice_balance.session.channels import Channels
from voice_balance.store import database

NAMES = {
    "en": ["Ann", "Bob", "Cara", "Dan", "Eve", "Fred", "Gina", "Harry", "Ivy", "Jack", "Kate", "Leo"],
    "ru": ["Аня", "Боря", "Вера", "Гена", "Даша", "Егор", "Женя", "Зоя", "Илья", "Катя", "Лев", "Маша"],
}


def seated_class(folder, tables, lang="en", **choices):
    """Three pupils at each table, in the order of NAMES."""
    computer = Computer(folder, NAMES[lang][: 3 * tables], "3B")
    computer.seat(size=3, **choices)
    return computer


def eventually(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


@contextmanager
def classroom(folder, lang="en", channels=None, consoles=None):
    """The real classroom, with each table's transcript in `said` and the computer's own session in `host`."""
    with running(folder, lambda _: None, lang) as host:
        said = defaultdict(Transcript) if consoles is None else consoles
        equipment = Equipment(folder, host.runner, channels or Channels(), said.__getitem__)
        with closing(Classroom(equipment)) as room:
            room.said, room.host = said, host
            yield room


def start(room, computer, resume=False):
    room.start(computer.school_class.id, resume)
    return remotes(room)


def remotes(room):
    """Each table's remote control, by number, once it is open."""
    tables = room.lesson.tables
    assert all(table.opened.wait(PATIENCE_SECONDS) for table in tables.values())
    return {number: Running(table.runner, room.said[number]) for number, table in tables.items()}


@contextmanager
def as_a_kill_leaves(folder):
    """Close the program inside. The plan and the database are then as they were before it could tidy up."""
    plan = (folder / FILE_NAME).read_bytes()
    with closing(sqlite3.connect(":memory:")) as copy:
        with closing(sqlite3.connect(folder / database.FILE_NAME)) as db:
            db.backup(copy)
        yield
        with closing(sqlite3.connect(folder / database.FILE_NAME)) as db:
            copy.backup(db)
    (folder / FILE_NAME).write_bytes(plan)


@contextmanager
def stalled(table):
    """The table's thread is held up, as by a slow disk. Inside, `set()` on the result lets it go early."""
    held, free = threading.Event(), threading.Event()
    table.runner.post(lambda: (held.set(), free.wait(PATIENCE_SECONDS)))
    held.wait(PATIENCE_SECONDS)
    try:
        yield free
    finally:
        free.set()


def give_tablet(room, table):
    room.pairing.join(room.pairing.invite(table=table).code, "tablet")
    room.rewire()
