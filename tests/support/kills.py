"""Kills the real program at random moments of one long game, and compares what it said with what it saved."""

import json
import os
import random
import subprocess
import time
from dataclasses import dataclass
from itertools import islice

from tests.support.command_line import COMMAND, QUIET
from tests.support.saved_games import random_entries
from voice_balance.rules.actions import Roll
from voice_balance.rules.setup import MAX_TARGET, Setup, Terms
from voice_balance.store import database, saved

SETUP = Setup((("red",), ("blue",), ("green",)), Terms(target=MAX_TARGET))
NEW_GAME = ["--players", "Ann:red,Bob:blue,Cara:green", "--target", str(MAX_TARGET)]
COMMANDS_IN_A_RUN = 60


@dataclass(frozen=True)
class Kill:
    """Changes in one run. One may be saved and not yet announced."""

    announced: int
    saved: int
    is_as_played: bool

    @property
    def is_harmless(self):
        return self.is_as_played and self.saved - self.announced in (0, 1)


def kills(folder, count, seed):
    chance = random.Random(seed)
    game = random_entries(SETUP, seed, fall_chance=0)
    script = [entry for entry, _ in islice(game, count * COMMANDS_IN_A_RUN)]
    done = 0
    for _ in range(count):
        commands = map(_typed, script[done : done + COMMANDS_IN_A_RUN])
        announced = _play_until_killed(folder, ["--resume"] if done else NEW_GAME, commands, chance)
        stored = _stored(folder)
        yield Kill(announced, len(stored) - done, stored == script[: len(stored)])
        done = len(stored)


def _typed(change):
    action = change.steps[0].action
    return f"I rolled {action.value}\n" if isinstance(action, Roll) else f"{action.colour} {action.cell}\n"


def _play_until_killed(folder, flags, commands, chance):
    arguments = [*COMMAND, "play", "--lang", "en", *QUIET, "--json", *flags]
    environment = os.environ | {"VOICE_BALANCE_HOME": str(folder)}
    with subprocess.Popen(
        arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment
    ) as process:
        try:
            process.stdin.write("".join(commands).encode())
            process.stdin.flush()
            # One kill in ten falls in the start-up. The others come while commands are pouring in.
            replies = 0 if chance.random() < 0.1 else chance.randint(1, 20)
            lines = [process.stdout.readline() for _ in range(replies)]
            time.sleep(chance.uniform(0, 0.01 if replies else 0.5))
            assert process.poll() is None, "The program ended by itself"
        finally:
            process.kill()
        lines += process.stdout.readlines()
    events = (event for line in lines if line.endswith(b"\n") for event in json.loads(line)["events"])
    return sum(event["type"] in ("rolled", "placed") for event in events)


def _stored(folder):
    with database.reading(folder) as db:
        database.check(db)
        games = [saved.load(db, row["id"]) for row in db.execute("SELECT id FROM games")]
    return [entry for game in games for entry in game.entries]
