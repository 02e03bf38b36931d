"""Synthesise the corpus on which hearing is tuned: commands, table talk and noise.

Usage: python -m benchmarks.hearing.corpus FOLDER [--seed N] [--times N] [--piper VOICE.onnx ...]
Writes FOLDER/en, FOLDER/ru (clips and labels.tsv) and FOLDER/noise. --times goes through the script
again with other voices and cells. --piper adds English voices, and needs the piper-tts package.
"""

import argparse
import random
import tomllib
from functools import cache
from pathlib import Path

import numpy as np
import soundfile
import soxr

from benchmarks.hearing.labelled import write_set
from tests.support.speech import RATE, speech
from voice_balance.hearing.habits import load_habits
from voice_balance.language.language import load_language
from voice_balance.rules.board import level

HERE = Path(__file__).parent
COLOURS = ["red", "yellow", "green", "blue", "pink", "orange", "purple"]


def lines(lang, script, rng):
    """(colour on turn, expected outcome, typed lines that come first, words) for each clip."""

    def line(form, expect=None, after=""):
        colour, cell = rng.randrange(len(COLOURS)), rng.choice(list(script["places"]))
        number = level(cell) if "{p}" in form else rng.randint(1, 6)
        words = form.format(
            c=script["colours"][colour],
            n=script["numbers"][number - 1],
            o=script["ordinals"][level(cell) - 1],
            p=script["places"][cell],
        )
        expect = expect or (f"placed:{cell}" if "{p}" in form else f"rolled:{number}")
        return COLOURS[colour], expect, after, words

    yield from (line(form) for form in script["moves"] * 25 + script["hesitant_moves"] * 4)
    yield from (line(form) for form in script["rolls"] * 25 + script["hesitant_rolls"] * 6)
    yield from (line(form, expect) for form, expect in [*script["others"].items()] * 2)
    yield from (line(form, "other", after) for after, forms in script["after"].items() for form in forms * 2)
    yield from (line(form, "nothing") for form in talk(lang))
    yield from (line(word, "nothing") for word in lone_words(lang, rng))
    for count in (2, 3, 4) * 4:
        yield line(rng.choice([" ", ", "]).join(rng.sample(script["numbers"], count)), "nothing")
    for form in script["talk_around"] * 4:
        yield line(form.format(move=rng.choice(script["moves"]).replace(",", "")), "nothing")


def talk(lang):
    return (HERE / f"talk.{lang}.txt").read_text(encoding="utf-8").splitlines()


def lone_words(lang, rng):
    """Everyday words that are no command and don't sound just like one."""
    habits, grammar = load_habits(lang), load_language(lang).grammar(("game",), ())
    words = [word for word in habits.decoys if word not in habits.homophones and not grammar.parse(word)]
    return rng.sample(words, 90)


@cache
def piper_voice(path):
    from piper import PiperVoice

    return PiperVoice.load(path)


def say(words, lang, voice):
    if not voice.endswith(".onnx"):
        return speech(words, lang, voice)
    chunks = list(piper_voice(voice).synthesize(words))
    return (
        soxr.resample(np.concatenate([c.audio_float_array for c in chunks]), chunks[0].sample_rate, RATE) / 2
    )


def clip(words, lang, voice, raised, rng):
    """An ellipsis is a child's pause; raising moves pitch and formants up together, as in a small child."""
    pieces = []
    for part in words.split(" ... "):
        pieces += [say(part, lang, voice), np.zeros(int(rng.uniform(0.6, 1.8) * RATE))]
    samples = np.concatenate(pieces[:-1])
    return soxr.resample(samples, RATE * rng.uniform(1.1, 1.25), RATE) if raised else samples


def write_speech(folder, lang, script, voices, times, rng):
    def spoken(turn, expect, after, words):
        voice, raised = rng.choice(voices), rng.random() < 1 / 3
        speaker = Path(voice).stem + "+raised" * raised
        return clip(words, lang, voice, raised, rng), speaker, turn, expect, after, words

    said = [line for _ in range(times) for line in lines(lang, script, rng)]
    write_set(folder, ["speaker", "turn", "expect", "after", "words"], (spoken(*line) for line in said))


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
    parser.add_argument("--times", type=int, default=1)
    parser.add_argument("--piper", nargs="*", default=[])
    options = parser.parse_args()
    rng = random.Random(options.seed)
    for lang, script in tomllib.loads((HERE / "script.toml").read_text(encoding="utf-8")).items():
        voices = script["voices"] + (options.piper if lang == "en" else [])
        write_speech(options.folder / lang, lang, script, voices, options.times, rng)
    write_noise(options.folder / "noise", rng)


if __name__ == "__main__":
    main()
