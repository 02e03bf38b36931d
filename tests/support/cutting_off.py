"""Kills a copy of this process in the middle of a change. No database may be open here meanwhile."""

import os
import signal
from itertools import count

from voice_balance.store import database


def cut_off(change, after, statement=""):
    """At the SQL statement of this number, among those that start so. Returns whether it got that far."""
    if child := os.fork():
        status = os.waitpid(child, 0)[1]
        assert os.WIFSIGNALED(status) or not os.WEXITSTATUS(status), "The change failed by itself"
        return os.WIFSIGNALED(status)
    open_file, numbers = database.open_file, count()

    def watch(text):
        if text.startswith(statement) and next(numbers) == after:
            os.kill(os.getpid(), signal.SIGKILL)

    def watched(*arguments):
        db = open_file(*arguments)
        db.set_trace_callback(watch)
        return db

    try:
        database.open_file = watched
        change()
        os._exit(0)
    finally:
        os._exit(1)
