"""Carrying 2,800 games to another computer, in processor time. Run: python -m benchmarks.class_file"""

import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from benchmarks.many_games import fill
from tests.support.school import Computer
from voice_balance.classes.exchange import class_file, merging
from voice_balance.store import undo

GAMES = 2800

T = TypeVar("T")


def timed(name: str, work: Callable[[], T]) -> T:
    started = time.process_time()
    result = work()
    print(f"{name}: {time.process_time() - started:.1f} s", flush=True)
    return result


def main() -> int:
    with tempfile.TemporaryDirectory() as scratch:
        here, there = Path(scratch) / "here", Path(scratch) / "there"
        fill(here, GAMES)
        data = timed("export", Computer(here, names=()).export)
        print(f"file: {len(data) / 1e6:.1f} MB")
        files = [timed("check", lambda: class_file.read(data))]
        timed("preview", lambda: merging.preview(there, files, {}))
        merged = timed("merge", lambda: merging.apply(there, files, {})).files[0]
        timed("undo", lambda: undo.take_back(there))
    return merged.games != {"added": GAMES}


if __name__ == "__main__":
    sys.exit(main())
