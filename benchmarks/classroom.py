"""Several talking tables in one program: whose moves land where, the gap, memory and processor time.

python -m benchmarks.classroom recorded live alone [--lang ru en] [--devices plain levelled] [--seed 201 202]

It prints a line for each run, and one with the sum for each way of running. At each table one of three
synthetic voices says a move or a remark every four to nine seconds, whatever the other tables are doing.
Nobody repeats a move or answers a question. The room echoes for half a second, and each microphone hears
the other tables 12 dB lower. Every table has cells of its own, so a move that lands at another is known.
Seeds under 200 were used for tuning, and have other voices than the rest.

recorded   plays the sound through `class serve --audio`
live       sends it in real time, as tablets do, with every table's answers sounding in the room. It times
           each answer from the end of the words to the voice's first sound, less the 0.25 s for the network
alone      is `live` with the first table only

plain      devices differ by up to 8 dB in gain, 60 ms in their stamps and 100 ppm in their clocks
levelled   each has a gain control too
mixed      every other one has
"""

import argparse
import itertools
import json
import multiprocessing
import os
import statistics
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from pathlib import Path

import numpy as np
import psutil
import soundfile

from tests.support.classroom import classroom, give_tablet, seated_class, start
from tests.support.command_line import replies
from tests.support.shared_room import Device, Remark, Room, Tablets
from tests.support.speech import RATE, speech
from voice_balance.__main__ import tune_process
from voice_balance.classroom.tablet_line import AHEAD_SECONDS
from voice_balance.session.channels import Channels

FIRST_UNSEEN_SEED = 200
TUNING_VOICES = {"en": ("rms", "slt", "awb", "alan"), "ru": ("aleksandr", "elena", "pavel", "anna")}
UNSEEN_VOICES = {"en": ("bdl", "clb", "kal16", "lyubov"), "ru": ("artemiy", "arina", "mikhail", "tatiana")}
GAIN_CONTROLS = {"plain": (False,), "levelled": (True,), "mixed": (True, False)}
MOST_TURNS = 35
COLOURS = {"en": ("red on", "yellow on", "green on"), "ru": ("красный на", "жёлтый на", "зелёный на")}
LEVELS = {
    "en": ("level two", "level three", "level five"),
    "ru": ("второй уровень", "третий уровень", "пятый уровень"),
}
SIDES = {"en": ("north", "east", "south", "west"), "ru": ("север", "восток", "юг", "запад")}
CORNERS = {
    "en": ("north-west", "north-east", "south-east", "south-west"),
    "ru": ("северо-запад", "северо-восток", "юго-восток", "юго-запад"),
}
CELLS = (("C2", "D3", "C4", "B3"), ("C1", "E3", "C5", "A3"), ("A1", "E1", "E5", "A5"))
TALK = {
    "en": ("Careful with that", "Whose pencil is this", "It is leaning again", "Hurry up, please"),
    "ru": ("Осторожнее с краю", "Чей это карандаш", "Опять качается", "Ну давай скорее"),
}


def script(tables, lang, seconds, seed):
    """Each remark, with its cell or None."""
    chance, remarks = np.random.default_rng(seed), []
    voices = (TUNING_VOICES if seed < FIRST_UNSEEN_SEED else UNSEEN_VOICES)[lang]
    for table in range(tables):
        at, turn = chance.uniform(6, 11), 0
        while at < seconds and turn < MOST_TURNS:
            if chance.random() < 0.3:
                seat, cell, words = chance.integers(3), None, str(chance.choice(TALK[lang]))
            else:
                seat, (cell, words), turn = turn % 3, move(table, turn, lang), turn + 1
            voice = voices[(table + seat) % len(voices)]
            remarks.append((Remark(table + 1, at, words, voice, chance.uniform(-3, 3)), cell))
            at += chance.uniform(4, 9)
    return remarks


def move(table, turn, lang):
    # The levels go round, since the same move twice running, or twice by one player, is asked about.
    level = (turn + turn // 3) % 3
    way = (table + level) % 4
    place = (CORNERS if level == 2 else SIDES)[lang][way]
    return CELLS[level][way], f"{COLOURS[lang][turn % 3]} {LEVELS[lang][level]}, {place}"


def room_of(tables, devices, seed, apart_db=12, reverberation=0.5):
    chance, controls = np.random.default_rng(seed), itertools.cycle(GAIN_CONTROLS[devices])
    faults = chance.uniform((-4, -0.06, -50e-6), (4, 0, 50e-6), (tables, 3))
    return Room(tuple(Device(*each, next(controls)) for each in faults), apart_db, reverberation, seed)


def counted(remarks, placed):
    """`placed` has a table's number and a cell for each move that was made."""
    said = Counter((remark.table, cell) for remark, cell in remarks if cell)
    made = Counter(placed)
    elsewhere = {cell for _, cell in said}
    strays = list((made - said).elements())
    for table, cell in strays:
        print(f"  nobody said this piece on {cell} at table {table}")
    return {
        "moves": said.total(),
        "right": (said & made).total(),
        "at the wrong table": sum(move not in said and move[1] in elsewhere for move in strays),
        "wrong in all": len(strays),
    }


def recorded(folder, lang, room, remarks):
    seated_class(folder, len(room.devices), lang, rounds=9)
    sounds = room.recordings([remark for remark, _ in remarks], lang)
    paths = [folder / f"{number}.wav" for number in range(len(sounds))]
    for path, sound in zip(paths, sounds, strict=True):
        soundfile.write(path, sound, RATE)
    flags = ("--mute", "--no-display", "--json", "--lang", lang, "--audio", *paths)
    env = os.environ | {"VOICE_BALANCE_HOME": str(folder)}
    printed = replies("class", "serve", "3B", *flags, env=env, timeout=None)
    placed = [(one["table"], e["cell"]) for one in printed for e in one["events"] if e["type"] == "placed"]
    return counted(remarks, placed)


def live(folder, lang, room, remarks):
    computer = seated_class(folder, len(room.devices), lang, rounds=9)
    air = room.air([remark for remark, _ in remarks], lang)
    with classroom(folder, lang, Channels(voice=True)) as program:
        for number in range(1, len(air) + 1):
            give_tablet(program, number)
        start(program, computer)
        tablets, memory = Tablets(program.lesson.wiring.lines, room, air), 0
        before = processor_seconds()
        tablets.start()
        while tablets.is_alive():
            tablets.join(1)
            memory = max(memory, resident_bytes() - air.nbytes)
        used = processor_seconds() - before - tablets.processor_seconds
        share = used / (time.perf_counter() - tablets.began)
    gaps = []
    for remark, cell in remarks:
        end = remark.at + len(speech(remark.words, lang, remark.voice)) / RATE
        sounded = [at - AHEAD_SECONDS - end for at in tablets.voice[remark.table]]
        is_silent = not any(-0.3 < gap <= 0 for gap in sounded)
        gaps += [1000 * gap for gap in sounded if cell and is_silent and 0 < gap < 2.5][:1]
    events = [(number, e) for number, said in program.said.items() for reply in said for e in reply.events]
    placed = [(number, event.cell) for number, event in events if type(event).__name__ == "Placed"]
    return counted(remarks, placed) | {"gaps": gaps, "MB": memory // 10**6, "% of a core": round(100 * share)}


def family():
    return (psutil.Process(), *psutil.Process().children(recursive=True))


def processor_seconds():
    """With the voice's helpers, ended or not."""
    return sum(sum(process.cpu_times()[:4]) for process in family())


def resident_bytes():
    total = 0
    for process in family():
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total


def measure(way, lang, devices, seed, options):
    tables = 1 if way == "alone" else options.tables
    room = room_of(tables, devices, seed, options.apart, options.reverberation)
    remarks = script(tables, lang, options.minutes * 60, seed)
    with tempfile.TemporaryDirectory() as folder:
        return (recorded if way == "recorded" else live)(Path(folder), lang, room, remarks)


def summary(runs):
    """Counts are added up. Of memory and processor time it gives the most."""
    total = {name: [run[name] for run in runs] for name in runs[0]}
    gaps = list(itertools.chain(*total.pop("gaps", ())))
    total = {name: (max if name in ("MB", "% of a core") else sum)(each) for name, each in total.items()}
    return total | ({"median gap, ms": round(statistics.median(gaps))} if gaps else {})


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("ways", nargs="+", choices=("recorded", "live", "alone"))
    parser.add_argument("--lang", nargs="+", default=["ru", "en"], choices=TUNING_VOICES)
    parser.add_argument("--devices", nargs="+", default=["plain", "levelled"], choices=GAIN_CONTROLS)
    parser.add_argument("--seed", nargs="+", type=int, default=[201])
    parser.add_argument("--minutes", type=float, default=5)
    parser.add_argument("--tables", type=int, default=4, choices=range(1, 5))
    parser.add_argument("--apart", type=float, default=12, help="dB")
    parser.add_argument("--reverberation", type=float, default=0.5, help="seconds")
    options = parser.parse_args()
    tune_process()
    # Each run has a process of its own, so that memory is its alone.
    spawning = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, spawning, tune_process, max_tasks_per_child=1) as pool:
        for way in options.ways:
            runs = []
            for case in itertools.product(options.lang, options.devices, options.seed):
                runs.append(pool.submit(measure, way, *case, options).result())
                print(way, *case, json.dumps(summary(runs[-1:])), flush=True)
            print(way, "in all", json.dumps(summary(runs)), flush=True)


if __name__ == "__main__":
    main()
