"""The cost of a quiet room, and the speed of the voices.

python -m benchmarks.sound quiet|voices
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing

import psutil

from tests.support.command_line import COMMAND
from tests.support.room import Room
from voice_balance.speaking.voices import Voices


def quiet(settle: int = 15, seconds: int = 30) -> None:
    for lang in ("en", "ru"):
        with Room() as room, tempfile.TemporaryDirectory() as home:
            flags = ["play", "--lang", lang, "--players", "red,blue", "--json", "--no-display"]
            env = os.environ | room.env | {"VOICE_BALANCE_HOME": home}
            with subprocess.Popen(
                [*COMMAND, *flags], env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE
            ) as game:
                game.stdout.readline()
                time.sleep(settle)
                percent = psutil.Process(game.pid).cpu_percent(seconds)
                game.terminate()
        print(f"{lang}: {percent:.1f}% of a core")


def voices() -> None:
    for lang, phrase in (("en", "level two north."), ("ru", "второй уровень, север.")):
        with closing(Voices(lang)) as found:
            for voice in (found.choose(None), found.choose("eSpeak")):
                times = []
                for _ in range(9):
                    started = time.perf_counter()
                    found.render(phrase, voice, 1)
                    times.append(time.perf_counter() - started)
                print(f"{lang} {voice.name}: {1000 * statistics.median(times):.0f} ms")


if __name__ == "__main__":
    {"quiet": quiet, "voices": voices}[sys.argv[1]]()
