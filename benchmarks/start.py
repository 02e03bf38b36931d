"""How soon the product can be used, and in how much memory: python -m benchmarks.start"""

import os
import statistics
import subprocess
import tempfile
import time

import psutil

from tests.support.command_line import COMMAND
from tests.support.room import Room

RUNS = 7
SECONDS_TO_SETTLE = 4


def first_line(arguments: list[str], env: dict[str, str], settle: float) -> tuple[float, float]:
    """Seconds until the first line, and the megabytes, helpers included, `settle` seconds later."""
    with tempfile.TemporaryDirectory() as home:
        started = time.perf_counter()
        with subprocess.Popen(
            [*COMMAND, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | env | {"VOICE_BALANCE_HOME": home, "BROWSER": "true"},
        ) as product:
            product.stdout.readline()
            seconds = time.perf_counter() - started
            time.sleep(settle)
            family = [psutil.Process(product.pid), *psutil.Process(product.pid).children(recursive=True)]
            megabytes = sum(process.memory_info().rss for process in family) / 1e6
            product.terminate()
    return seconds, megabytes


def main() -> None:
    with Room() as room:
        for lang in ("en", "ru"):
            cases = {
                "first keyboard prompt": ["--keyboard"],
                "listening": ["--players", "red,blue", "--json"],
            }
            for name, flags in cases.items():
                runs = [
                    first_line(["--lang", lang, *flags], room.env, SECONDS_TO_SETTLE * (run == 0))
                    for run in range(RUNS)
                ]
                seconds = statistics.median(seconds for seconds, _ in runs)
                print(f"{lang} {name}: {seconds:.2f} s, {runs[0][1]:.0f} MB")


if __name__ == "__main__":
    main()
