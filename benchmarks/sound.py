"""Talking over announcements, the cost of a quiet room, and the speed of the voices.

python -m benchmarks.sound over|quiet|voices
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing

import numpy as np
import psutil
import soxr
from scipy.signal import fftconvolve

from tests.support.acoustics import echo_path, guarded_readings
from tests.support.command_line import COMMAND
from tests.support.room import Room
from tests.support.speech import RATE, speech
from voice_balance.hearing.listener import Listener
from voice_balance.hearing.transcription.recogniser import Recogniser
from voice_balance.language.heard import Expectation, Fit
from voice_balance.language.language import load_language
from voice_balance.models.library import find_model
from voice_balance.speaking.voices import Voices

ANNOUNCEMENTS = (
    "Красный, второй уровень, север. Ходит Боря. Выпало четыре.",
    "Красный, центр. Ряд! Шесть очков, всего четырнадцать. Ходит Боря.",
    "Падение. Боря теряет десять очков. Если не падало, скажи: отмени ход.",
    "Два: север, восток, юг или запад. Синий на третий уровень, юго-восток.",
)
MOVES = (
    "синий на второй уровень юг",
    "зелёный на третий уровень северо-запад",
    "жёлтый на пятый уровень юго-восток",
    "красный на четвёртый уровень два часа",
)
PLAYERS = ("aleksandr", "elena", "pavel")
TURN, TURNS_TO_LEARN = 8 * RATE, 2
ECHOES = {
    "straight back": lambda sound: fftconvolve(sound, echo_path(0.06, 0, gain=1)),
    "classroom": lambda sound: fftconvolve(sound, echo_path(0.12, 0.4, gain=0.5)),
    "hall": lambda sound: fftconvolve(sound, echo_path(0.3, 0.7, gain=1)),
    "loud and distorted": lambda sound: fftconvolve(np.tanh(3 * sound) / 3, echo_path(gain=1.5)),
    "clocks 50 ppm apart": lambda sound: fftconvolve(soxr.resample(sound, RATE, RATE + 0.8), echo_path()),
    "a second late": lambda sound: fftconvolve(sound, echo_path(1)),
    "three seconds late": lambda sound: fftconvolve(sound, echo_path(3)),
}


def over() -> None:
    """Each move begins a second into an announcement, which goes on regardless."""
    grammar = load_language("ru").grammar(("game", "room"))
    listener = Listener(
        Recogniser(find_model("ru"), "ru"), lambda: Expectation(grammar, lambda _: Fit.EXPECTED)
    )
    moves = [(move, player) for player in PLAYERS for move in MOVES]
    played, players = np.zeros((2, TURN * (TURNS_TO_LEARN + len(moves))), np.float32)
    for turn in range(len(played) // TURN):
        sound = speech(ANNOUNCEMENTS[turn % len(ANNOUNCEMENTS)], "ru", "anna")
        played[turn * TURN :][: len(sound)] = sound
    wanted = {}
    for turn, (move, player) in enumerate(moves, TURNS_TO_LEARN):
        sound, wanted[turn] = speech(move, "ru", player), grammar.parse(move)
        players[turn * TURN + RATE :][: len(sound)] = sound * 0.7
    hiss = np.random.default_rng(0).normal(0, 0.001, len(played))
    for name, echo in ECHOES.items():
        microphone = (echo(played)[: len(played)] + players + hiss).clip(-1, 1).astype(np.float32)
        print(f"{name}: {_score(guarded_readings(listener, microphone, played), wanted)}", flush=True)


def _score(heard: list, wanted: dict) -> str:
    sure = [reading.command == wanted.get(at // TURN) for at, reading in heard if reading.sure]
    return f"{sum(sure)} of {len(wanted)} right, {sure.count(False)} wrong"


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
    {"over": over, "quiet": quiet, "voices": voices}[sys.argv[1]]()
