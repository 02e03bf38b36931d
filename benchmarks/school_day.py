"""Hours of play and talk, faster than real time, through the real recogniser, session and store.

python -m benchmarks.school_day [--lang ru] [--hours 6]
"""

import argparse
import os
import random
import statistics
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import closing, redirect_stdout
from pathlib import Path

import numpy as np
import psutil

from benchmarks.long_game import endless_game
from tests.support.speech import RATE, speech
from voice_balance.hearing.listener import Heard, Listener
from voice_balance.language.wording.naming import Naming
from voice_balance.rules.board import CELLS, level
from voice_balance.rules.events import Placed
from voice_balance.rules.party import Party, Person
from voice_balance.session.recognisers import installed_recogniser
from voice_balance.session.runner import Runner

WARM_UP_SECONDS = 600
LESSON_SECONDS = 2400
BLOCK = RATE // 10
TALK = {
    "en": [
        "can I open the window",
        "my brother has a red bicycle",
        "careful with that one",
        "is it lunch time yet",
    ],
    "ru": [
        "можно открыть окно",
        "у моего брата красный велосипед",
        "только не торопись",
        "скоро будет перемена",
    ],
}
ROLLED = {"en": "I rolled {}", "ru": "выпало {}"}
TOPPLED = {"en": "{} toppled it", "ru": "{} уронил"}


def a_turn(runner: Runner, lang: str, chance: random.Random) -> Iterator[str]:
    """What is said in one turn: some talk, the roll, and a move or now and then a fall."""
    game, naming = runner.snapshot.conversation.scene().game, Naming(runner.snapshot.conversation.language)
    colour = naming.colour(game.setup.colours[game.turn][0])
    cell = chance.choice(game.legal_cells if game.roll else CELLS)
    yield chance.choice(TALK[lang])
    yield ROLLED[lang].format(level(cell))
    yield TOPPLED[lang].format(colour) if chance.random() < 0.04 else f"{colour}, {naming.cell(cell)}"


def hear(runner: Runner, listener: Listener, samples: np.ndarray) -> Iterator[float]:
    """The processor time of each move, from its first sound to its saved answer."""
    started = time.process_time()
    for at in range(0, len(samples), BLOCK):
        for result in listener.feed(samples[at : at + BLOCK]):
            snapshot = runner.deliver(result).result()
            if isinstance(result, Heard) and result.readings and snapshot.reply.has(Placed):
                yield time.process_time() - started


def play(runner: Runner, lang: str, hours: float) -> dict[str, float]:
    chance, noise = random.Random(0), np.random.default_rng(0)
    listener = Listener(installed_recogniser(lang), lambda: runner.snapshot.conversation.expectation())
    synthesise_everything(runner, lang)
    elapsed, lessons, turns, answers, memory = 0.0, 1, 0, [], []
    started = time.process_time()
    while elapsed < hours * 3600:
        for words in a_turn(runner, lang, chance):
            samples = np.concatenate([speech(words, lang), np.zeros(round(chance.uniform(2, 8) * RATE))])
            answers += hear(
                runner, listener, (samples + noise.normal(0, 0.002, len(samples))).astype(np.float32)
            )
            elapsed += len(samples) / RATE
        turns += 1
        if elapsed > WARM_UP_SECONDS:
            memory.append(psutil.Process().memory_info().rss / 1e6)
        if elapsed > lessons * LESSON_SECONDS:
            lessons += 1
            setup = runner.snapshot.conversation.scene().game.setup
            runner.post(lambda setup=setup: runner.lobby.start(setup, Party((Person(),) * 3))).result()
    third = len(answers) // 3
    return {
        "turns, a few of them falls": turns,
        "moves": len(answers),
        "MB after ten minutes": memory[0],
        "MB at the end": memory[-1],
        "MB at most": max(memory),
        "ms of processor for a move in the first third": 1000 * statistics.median(answers[:third]),
        "ms of processor for a move in the last third": 1000 * statistics.median(answers[-third:]),
        "% of a core": 100 * (time.process_time() - started) / elapsed,
    }


def synthesise_everything(runner: Runner, lang: str) -> None:
    """First, so that the benchmark's own cache doesn't count as growth."""
    naming = Naming(runner.snapshot.conversation.language)
    colours = [naming.colour(hand[0]) for hand in runner.snapshot.conversation.scene().game.setup.colours]
    for words in (
        *TALK[lang],
        *(ROLLED[lang].format(n) for n in range(1, 6)),
        *(TOPPLED[lang].format(colour) for colour in colours),
        *(f"{colour}, {naming.cell(cell)}" for colour in colours for cell in CELLS),
    ):
        speech(words, lang)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lang", default="ru", choices=TALK)
    parser.add_argument("--hours", type=float, default=6)
    options = parser.parse_args()
    if options.hours * 3600 <= WARM_UP_SECONDS:
        parser.error("--hours must be more than the ten minutes of warming up")
    with (
        tempfile.TemporaryDirectory() as folder,
        Path(os.devnull).open("w", encoding="utf-8") as nowhere,
        redirect_stdout(nowhere),
        closing(endless_game(Path(folder), options.lang)) as runner,
    ):
        figures: dict[str, float] = {}

        def players() -> None:
            try:
                figures.update(play(runner, options.lang, options.hours))
            finally:
                runner.end_of_input()

        threading.Thread(target=players).start()
        runner.run()
    for name, figure in figures.items():
        print(f"{name}: {figure:.0f}")


if __name__ == "__main__":
    main()
