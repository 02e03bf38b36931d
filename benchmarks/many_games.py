"""Start-up, a class report and a backup, with many saved games. Run: python -m benchmarks.many_games

The first prompt is timed by the clock, and the rest in processor time.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from pathlib import Path

from tests.support.command_line import COMMAND, QUIET
from tests.support.saved_games import random_entries
from tests.support.school import Computer
from voice_balance.rules.party import Party, Person
from voice_balance.store import backups, database, saved
from voice_balance.store.codec import encode

SIZES = (0, 500, 5000)
RUNS = 5
REPORT_SECONDS = 2.0
PUPILS = ["Аня", "Боря", "Вера", "Гена", "Даша", "Егор", "Женя", "Зоя", "Илья", "Катя", "Лев", "Маша"]


def fill(folder: Path, games: int) -> None:
    """Whole games of two rounds, by three tables of four, over four school years."""
    computer = Computer(folder, PUPILS)
    if not games:
        return
    setup, pupils = computer.setup(rounds=2), computer.pupils
    models = [
        computer.add_game([entry for entry, _ in random_entries(setup, seed, 0.02)], rounds=2)
        for seed in range(20)
    ]
    with database.writing(folder) as db:
        for number in range(len(models), games):
            model, table = models[number % len(models)], pupils[number % 3 * 4 :][:4]
            party = Party(tuple(Person(pupil.spoken, pupil=pupil.id) for pupil in table))
            started = model.started + timedelta(days=number * 1400 // games)
            copy = {"id": database.new_id(), "party": encode(party), "started": started.isoformat()}
            _copy_game(db, model.id, copy)
            saved.mark_played(db, copy["id"])


def _copy_game(db: database.Database, model_id: str, copy: dict[str, str]) -> None:
    """Row by row, since saving thousands of games afresh takes minutes."""
    values = {"model": model_id, **copy}
    db.execute(
        "INSERT INTO games SELECT :id, lang, setup, :party, class_id, :started, length, aside, NULL, summary,"
        " (SELECT max(clock) + 1 FROM games)"
        " FROM games WHERE id = :model",
        values,
    )
    db.execute(
        "INSERT INTO entries SELECT :id, number, entry, source FROM entries WHERE game_id = :model", values
    )


def first_prompt(folder: Path) -> float:
    started = time.perf_counter()
    with _started(folder, "play", *QUIET, "--json") as process:
        assert process.stdout and b'"ready"' in process.stdout.readline()
        elapsed = time.perf_counter() - started
        process.communicate()
    return elapsed


def report(folder: Path, suffix: str) -> float:
    """The whole command, with Python's own start."""
    started = processor_time()
    with _started(folder, "class", "report", "3Б", "--out", str(folder / f"report.{suffix}")) as process:
        process.communicate()
    assert process.returncode == 0
    return processor_time() - started


def backup(folder: Path) -> float:
    started = processor_time()
    backups.make(folder)
    return processor_time() - started


def processor_time() -> float:
    """Ours and our finished children's, which other load on the machine hardly changes. Not for Windows."""
    return sum(os.times()[:4])


def _started(folder: Path, *arguments: str) -> "subprocess.Popen[bytes]":
    environment = os.environ | {"VOICE_BALANCE_HOME": str(folder)}
    command = [*COMMAND, *arguments, "--lang", "ru"]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment)


def medians(measure: Callable[[Path], float], folders: list[Path]) -> list[float]:
    """The sizes take turns, so that other load on the machine falls on all alike."""
    runs = [[measure(folder) for folder in folders] for _ in range(RUNS)]
    return [statistics.median(times) for times in zip(*runs, strict=True)]


def main() -> int:
    measures = {
        "first prompt": first_prompt,
        "report, page": partial(report, suffix="html"),
        "report, xlsx": partial(report, suffix="xlsx"),
        "backup": backup,
    }
    with tempfile.TemporaryDirectory() as scratch:
        folders = [Path(scratch) / str(size) for size in SIZES]
        for folder, size in zip(folders, SIZES, strict=True):
            fill(folder, size)
        results = {name: medians(measure, folders) for name, measure in measures.items()}
        megabytes = [(folder / database.FILE_NAME).stat().st_size / 1e6 for folder in folders]
    print(f"{'games':16}", *(f"{size:8}" for size in SIZES))
    print(f"{'database, MB':16}", *(f"{size:8.1f}" for size in megabytes))
    for name, seconds in results.items():
        print(f"{name + ', s':16}", *(f"{each:8.2f}" for each in seconds))
    reports = (results["report, page"], results["report, xlsx"])
    is_quick = all(some <= REPORT_SECONDS and many <= 10 * some for _, some, many in reports)
    starts_alike = results["first prompt"][2] <= 1.2 * results["first prompt"][0]
    return not (is_quick and starts_alike)


if __name__ == "__main__":
    sys.exit(main())
