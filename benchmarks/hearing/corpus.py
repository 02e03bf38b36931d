"""Synthesise the corpus on which hearing is tuned: commands, table talk and noise.

Usage: python -m benchmarks.hearing.corpus FOLDER [--seed N]
Writes FOLDER/en, FOLDER/ru (clips and labels.tsv) and FOLDER/noise. The clips say script.toml, talk.LANG.txt
and every third sentence of the language's wordings.
"""

import argparse
import csv
import random
import re
import tomllib
from dataclasses import replace
from pathlib import Path

import numpy as np
import soundfile
import soxr

from benchmarks.hearing.labelled import Line, write_set
from tests.support.speech import FLITE_VOICES, RATE, speech
from voice_balance.hearing.habits import load_habits
from voice_balance.language.texts import DATA
from voice_balance.rules.board import level

HERE = Path(__file__).parent
COLOURS = ["red", "yellow", "green", "blue", "pink", "orange", "purple"]
LONE_WORDS = 40


def scripted(lang, script, rng):
    def line(kind, form, expect="command", scene=""):
        colour, cell = rng.randrange(len(COLOURS)), rng.choice(list(script["places"]))
        number = level(cell) if "{p}" in form else rng.randint(1, 5 if "{l}" in form else 6)
        words = form.format(
            c=script["colours"][colour],
            n=script["numbers"][number - 1],
            o=script["ordinals"][level(cell) - 1],
            p=script["places"][cell],
            l=rng.choice(script["letters"]),
        )
        if "{p}" in form and expect == "command" and rng.random() < 0.7:
            # Some moves are on the wrong level.
            scene = str(rng.choice([number, number, number, 6, number % 5 + 1]))
        elif expect.startswith(("fell", "undone")):
            scene = "C3"
        return Line(words, expect, scene, kind=kind, turn=COLOURS[colour])

    after = [(scene, form) for scene, forms in script["after"].items() for form in forms]
    yield from (line("phrase", form) for form in script["moves"] * 10 + script["hesitant_moves"] * 2)
    yield from (line("phrase", form) for form in script["rolls"] * 12 + script["hesitant_rolls"] * 2)
    yield from (line("phrase", form, expect) for form, expect in script["others"].items())
    yield from (line("phrase", form, scene=scene) for scene, form in after)
    yield from (line("letters", form) for form in script["cells"] * 140)
    yield from (line("lisp", form) for form in script["moves"] * 6 + script["rolls"] * 14)
    yield from (line("lisp", form, scene=scene) for scene, form in after[:11] * 3)
    counting = [", ".join(rng.sample(script["numbers"], count)) for count in (2, 3, 4) * 2]
    around = [form.format(move=rng.choice(script["moves"])) for form in script["talk_around"] * 2]
    plain = (HERE / f"talk.{lang}.txt").read_text(encoding="utf-8").splitlines()[::2]
    lone = [*rng.sample(load_habits(lang).decoys[200:], LONE_WORDS), *load_habits(lang).exclamations * 2]
    lone = [word for word in lone + script["rhymes"].split() if word not in script["pardons"]]
    for form in [*counting, *around, *plain, *lone, *script["wake_talk"]]:
        yield line("talk", form, "nothing", rng.choice(["", "", "2", "C3"]))


def wordings(path):
    """People's own words. The recogniser is not shown these sentences while it hears them."""
    with path.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    for row in rows[::3]:
        kind, expect = ("chatter", "nothing") if row["kind"] == "talk" else ("wording", row["expect"])
        yield Line(row["words"], expect, ";".join(row["scene"].split()), kind=kind)


def clip(line, lang, script, rng):
    """An ellipsis is a child's pause; raising moves pitch and formants up together, as in a small child."""
    # Flite spells out a word that looks unpronounceable.
    voices = [each for each in script["voices"] if line.kind != "lisp" or each not in FLITE_VOICES]
    voice, words, pieces = rng.choice(voices), line.words, []
    if line.kind == "lisp":
        words = lisped(words, rng.choice(script["lisps"]))
    for part in words.split(" ... "):
        pieces += [speech(part, lang, voice), np.zeros(int(rng.uniform(0.6, 1.8) * RATE))]
    samples, raised = np.concatenate(pieces[:-1]), rng.random() < 1 / 2
    samples = soxr.resample(samples, RATE * rng.uniform(1.1, 1.22), RATE) if raised else samples
    return replace(line, speaker=voice + "+raised" * raised), samples


def lisped(words, respellings):
    return re.sub("|".join(respellings), lambda found: respellings[found[0]], words)


def write_noise(folder, rng):
    """The babble of a class, and a fan with pieces clattering over it."""
    length = 30 * RATE
    clips = [soundfile.read(path)[0] for path in rng.sample(sorted(folder.parent.glob("*/*.flac")), 400)]
    babble = np.zeros(length)
    for samples in clips:
        babble += np.roll(np.pad(samples[::-1], (0, length - len(samples))), rng.randrange(length))
    white = np.random.default_rng(rng.randrange(2**32)).standard_normal(length)
    fan = np.fft.irfft(np.fft.rfft(white) / np.sqrt(np.arange(length // 2 + 1) + 3000))
    fan /= fan.std()
    for start in rng.sample(range(length - 1600), 40):
        fan[start : start + 1600] += white[:1600] * np.exp(-np.arange(1600) / 200) * rng.uniform(2, 8)
    folder.mkdir()
    for name, noise in (("babble", babble), ("fan", fan)):
        soundfile.write(folder / f"{name}.opus", noise / np.abs(noise).max() / 2, RATE, "OPUS", format="OGG")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    rng = random.Random(options.seed)
    for lang, script in tomllib.loads((HERE / "script.toml").read_text(encoding="utf-8")).items():
        lines = [*scripted(lang, script, rng), *wordings(DATA / lang / "wordings.tsv")]
        write_set(options.folder / lang, (clip(line, lang, script, rng) for line in lines))
    write_noise(options.folder / "noise", rng)


if __name__ == "__main__":
    main()
