"""A move's processor time, saving included, in a usual game and in one ten times as long.

python -m benchmarks.long_game
"""

import io
import random
import statistics
import tempfile
import time
from contextlib import closing, redirect_stdout
from pathlib import Path

from voice_balance.cli.terminal.console import Console
from voice_balance.rules.board import CELLS
from voice_balance.rules.events import Placed
from voice_balance.rules.party import Party, Person
from voice_balance.rules.setup import Setup, Terms
from voice_balance.session.channels import Channels
from voice_balance.session.runner import Runner

USUAL_MOVES = 150
MEASURED = 100


def endless_game(folder: Path, lang: str) -> Runner:
    """The real session, store and console, with no device."""
    runner = Runner(folder, lang, Console(as_json=True), Channels())
    setup = Setup((("red",), ("blue",), ("green",)), Terms(target=1_000_000))
    runner.open(lambda runner: runner.lobby.start(setup, Party((Person(),) * 3)), url=None)
    return runner


def main() -> None:
    chance, seconds = random.Random(0), []
    with (
        tempfile.TemporaryDirectory() as folder,
        redirect_stdout(io.StringIO()),
        closing(endless_game(Path(folder), "en")) as runner,
    ):
        for _ in range(10 * USUAL_MOVES):
            cell, started = chance.choice(CELLS), time.process_time()
            runner.session.type(cell)
            seconds.append(time.process_time() - started)
            assert runner.session.conversation.reply.has(Placed)
    for moves in (USUAL_MOVES, 10 * USUAL_MOVES):
        print(
            f"near move {moves}: {1000 * statistics.median(seconds[moves - MEASURED : moves]):.1f} ms a move"
        )


if __name__ == "__main__":
    main()
