"""Fit the weights in voice_balance/hearing/clues.py, and print them.

Usage: python -m benchmarks.hearing.fit CORPUS [--every N]
CORPUS comes from benchmarks.hearing.corpus. Each clip is heard in a simulated room. The weights make
the transcripts that do what was meant as likely as can be, against all their rivals.
"""

import argparse
import copy
import csv
from pathlib import Path
from unittest.mock import patch

import numpy as np
import soundfile
from scipy.optimize import minimize
from scipy.signal import fftconvolve

from benchmarks.hearing.corpus import COLOURS
from tests.support.listening import Players, outcome
from tests.support.speech import RATE
from tests.support.talk import table
from voice_balance.hearing import clues, judging
from voice_balance.language.reading import Fit

# Signal to noise in dB, and seconds of reverberation. The loud room teaches the most.
ROOMS = [(9, 0.5), (9, 0.5), (9, 0.5), (40, 0.0)]
TALK_MATTERS, WORD_MATTERS = 6, 1.5
SHRINKAGE = 0.3


def in_room(clip, noise, snr, reverberation, rng):
    sound = np.pad(clip, (RATE * 6 // 10, RATE * 12 // 10))
    if reverberation:
        echo = rng.standard_normal(int(reverberation * RATE))
        echo *= np.logspace(0, -3, len(echo))
        sound = sound + fftconvolve(sound, echo / np.linalg.norm(echo) / 2)[: len(sound)]
    noise = np.resize(np.roll(noise, rng.integers(len(noise))), len(sound))
    loudest = [np.convolve(each**2, np.ones(2048), "valid").max() for each in (sound, noise)]
    sound = sound + noise * np.sqrt(loudest[0] / loudest[1]) / 10 ** (snr / 20)
    return (sound / np.abs(sound).max() * rng.uniform(0.1, 0.7)).astype(np.float32)


def seated(lang, row, out_of_turn):
    others = [colour for colour in COLOURS if colour != row["turn"]]
    needs_a_move = row["expect"].startswith(("fell", "undone"))
    order = [others[0], row["turn"], others[1]] if out_of_turn else [row["turn"], *others[:2]]
    players = Players(lang, table(lang, ",".join(order)))
    if needs_a_move:
        players.talk.type({"en": "level one", "ru": "уровень один"}[lang])
    return players


def is_right(candidate, row, desk, out_of_turn):
    if row["expect"] == "nothing" or candidate.command is None:
        return row["expect"] == "nothing" and candidate.command is None
    if out_of_turn:
        return candidate.fit == Fit.ILLEGAL
    command, expected = candidate.command, row["expect"].replace(":", " ")
    if desk.language.colour_word(row["turn"]) in row["words"] and not command.colours:
        return False
    events = [outcome(event) for event in copy.copy(desk).command(command, "spoken").events]
    return events[:1] == [expected] or (command.intent, expected, events) == (
        "fall",
        "fell topple",
        ["asked"],
    )


def example(found, right, words, is_talk):
    """The clues to each rival, which of them are right, and how much it matters."""
    matters = 1 if not is_talk else TALK_MATTERS if len(words.split()) > 2 else WORD_MATTERS
    # If the truth isn't listed, the right thing is to take no command.
    right = [*right, is_talk] if any(right) else ["words" not in each for each in found]
    return found, right, matters


def examples(folder, noises, every):
    with (folder / "labels.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))[::every]
    for index, row in enumerate(rows):
        rng = np.random.default_rng(index)
        out_of_turn = index % 7 == 0 and row["expect"].startswith("placed") and " on " in row["words"]
        players = seated(folder.name, row, out_of_turn)
        clip = soundfile.read(folder / row["file"])[0]
        sound = in_room(clip, noises[index % len(noises)], *ROOMS[rng.integers(len(ROOMS))], rng)
        with patch.object(judging, "odds", wraps=clues.odds) as odds:
            list(players.utterances(sound))
        if odds.called and any(each.command for each in odds.call_args.args[0]):
            right = [is_right(each, row, players.talk.desk, out_of_turn) for each in odds.call_args.args[0]]
            yield example(clues.clues(*odds.call_args.args), right, row["words"], row["expect"] == "nothing")


def fit(examples):
    names = sorted({name for found, _, _ in examples for each in found for name in each})
    values = np.array(
        [[each.get(name, 0) for name in names] for found, _, _ in examples for each in found], float
    )
    right = np.concatenate([right for _, right, _ in examples])
    owner = np.repeat(np.arange(len(examples)), [len(found) for found, _, _ in examples])
    matters = np.array([matters for _, _, matters in examples])

    def loss(weights):
        shares = np.exp(values @ weights)
        total, good = np.bincount(owner, shares), np.bincount(owner, shares * right)
        slope = values.T @ (matters[owner] * shares * (1 / total[owner] - right / good[owner]))
        return matters @ np.log(total / good) + SHRINKAGE * weights @ weights / 2, slope + SHRINKAGE * weights

    best = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    return dict(zip(names, best.round(2).tolist(), strict=True))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--every", type=int, default=1, help="take every Nth clip")
    options = parser.parse_args()
    noises = [soundfile.read(path)[0] for path in sorted(options.corpus.glob("noise/*"))]
    folders = [path.parent for path in sorted(options.corpus.glob("*/labels.tsv"))]
    print(fit([each for folder in folders for each in examples(folder, noises, options.every)]))


if __name__ == "__main__":
    main()
