"""Fit voice_balance/hearing/judgement/weights.toml, and write it.

Usage: python -m benchmarks.hearing.fit CORPUS [--noise FILE...] [--echoes FILE...] [--only PATTERN]
CORPUS comes from benchmarks.hearing.corpus and .people. Its clips, whole rounds, set-ups, lessons and drills
are heard by the real listener, and the weights make what was said to us likely, and talk unlikely.
What was heard is kept in CORPUS/examples: delete that after a change to anything but the clues.
With --only, just the clues whose names match are fitted further, on a third of the material.
"""

import argparse
import re
from pathlib import Path
from random import Random

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit

from benchmarks.hearing.examples import batches, examples_of
from benchmarks.table.recordings import Recordings, add_recordings
from voice_balance.hearing.habits import load_habits
from voice_balance.hearing.judgement.model import WEIGHTS_FILE, model
from voice_balance.hearing.judgement.rivals import Rivals
from voice_balance.language.texts import languages

# Several small networks are fitted apart. Their mean is one wider network, and is less sure of itself.
NETWORKS, UNITS, EPOCHS = 4, 12, 16
CHOICES_IN_A_STEP, FIRST_STEP = 100, 0.02
# How hard the weights are pulled towards zero.
SHRINKAGE = 2.0
# In a further fit they are pulled towards what they were, which stands for all that was heard before.
ANCHORING = 20.0
# A table has more talk and more requests than these sets have, and less advice in a move's very words.
TALK_MATTERS = 2
KINDS_MATTER = {"advice": 0.5, "wording": 2, "phrase": 2, "assorted": 2, "request": 1.5}
HEADING = "# benchmarks/hearing/fit.py writes this file, and model.py explains it.\n"


class Choices:
    """Each example as a choice among its rivals: once by Vosk alone, and again if Whisper had an opinion."""

    def __init__(self, examples, places):
        """`places` numbers the clues, and gains any new one."""
        self.examples = []
        columns, values, ends, sizes, right, is_command = [], [], [0], [], [], []
        for example in examples:
            old = example.rivals
            rivals = Rivals.among(old.listed, old.candidates[-1], example.loudness, load_habits(old.lang))
            for opinion in [{}, example.opinion][: 1 + bool(example.opinion)]:
                for clues in rivals.clues(example.surroundings, opinion):
                    known = [name for name in clues if clues[name]]
                    columns += [places.setdefault(name, len(places)) for name in known]
                    values += [clues[name] for name in known]
                    ends.append(len(values))
                self.examples.append((example, bool(opinion)))
                sizes.append(len(rivals.candidates))
                right += example.right
                is_command += [each.command is not None for each in rivals.candidates]
        self.values = csr_array((np.array(values, np.float32), columns, ends), (len(right), len(places)))
        self.right, self.is_command = np.array(right), np.array(is_command)
        self.owner, self.starts = np.repeat(np.arange(len(sizes)), sizes), np.cumsum([0, *sizes[:-1]])
        self.is_talk = np.bincount(self.owner, self.right) == 0
        self.matters = np.array([_matters(example) for example, _ in self.examples])

    def forward(self, inner, outer):
        self.values.resize(len(self.right), len(inner))
        sums = self.values @ inner.astype(np.float32)
        units = np.tanh(sums[:, 2:])
        score, odds = (sums[:, :2] + units @ outer).T
        shares = np.exp(score - np.maximum.reduceat(score, self.starts)[self.owner])
        return units, shares / np.bincount(self.owner, shares)[self.owner], expit(odds)

    def loss(self, inner, outer):
        """Of each choice, and its slope along both sets of weights."""
        units, shares, to_us = self.forward(inner, outer)
        # What each rival adds to the chance of the truth: a command that was not for us is talk too.
        sign = np.where(self.is_talk[self.owner], -1.0 * self.is_command, self.right)
        worth = self.is_talk[self.owner] + sign * to_us
        truth = np.bincount(self.owner, shares * worth) + 1e-6
        part = shares / truth[self.owner]
        pulls = np.column_stack([shares - part * (worth + 1e-6), -part * sign * to_us * (1 - to_us)])
        pulls *= self.matters[self.owner, None]
        back = np.column_stack([pulls, pulls @ outer.T * (1 - units**2)]).astype(np.float32)
        return -np.log(truth) * self.matters, self.values.T @ back, units.T @ pulls


def _matters(example):
    if example.kind == "aside" and not example.is_talk:
        # Asked again, a child would say it in the same unreadable way, so there is little to gain.
        return 0.25 if example.right[-1] else 1.3
    is_a_cry = example.kind == "advice" and example.rivals.listed[0].is_number
    return KINDS_MATTER.get("cry" if is_a_cry else example.kind, TALK_MATTERS if example.is_talk else 1)


def in_steps(examples, places):
    examples = list(examples)
    Random(0).shuffle(examples)
    starts = range(0, len(examples), CHOICES_IN_A_STEP)
    return [Choices(examples[start : start + CHOICES_IN_A_STEP], places) for start in starts]


def fit_one(steps, weights, rng, anchors=(0, 0), pull=SHRINKAGE, free=(1, 1)):
    """By Adam, in ever smaller steps. Only the weights that are `free` move."""
    means, squares = ([np.zeros_like(each) for each in weights] for _ in range(2))
    order = np.concatenate([rng.permutation(len(steps)) for _ in range(EPOCHS)])
    for done, place in enumerate(order):
        _, *slopes = steps[place].loss(*weights)
        size = FIRST_STEP * (1 - done / len(order)) * np.sqrt(1 - 0.99 ** (done + 1))
        for each, slope, anchor, may, mean, square in zip(
            weights, slopes, anchors, free, means, squares, strict=True
        ):
            total = may * (slope + pull * (each - anchor) / len(steps))
            mean += 0.1 * (total - mean)
            square += 0.01 * (total**2 - square)
            each -= size * mean / (np.sqrt(square) + 1e-6)
    return weights


def fit(steps, count):
    rng = np.random.default_rng(0)
    starts = (
        [rng.normal(0, 0.1, (count, 2 + UNITS)), rng.normal(0, 0.3, (UNITS, 2))] for _ in range(NETWORKS)
    )
    inners, outers = zip(*(fit_one(steps, start, rng) for start in starts), strict=True)
    direct = np.mean([each[:, :2] for each in inners], axis=0)
    return np.hstack([direct, *(each[:, 2:] for each in inners)]), np.vstack(outers) / NETWORKS


def fit_further(steps, places, pattern):
    """`places` begin with those of the weights in use."""
    is_free = np.array([[bool(re.search(pattern, name))] for name in places])
    anchors = np.pad(model().inner, ((0, len(places) - len(model().inner)), (0, 0))), model().outer
    start = [each.copy() for each in anchors]
    return fit_one(steps, start, np.random.default_rng(0), anchors, ANCHORING, (is_free, 0))


def write(places, inner, outer):
    rows = "".join(f'"{name}" = {(inner[places[name]].round(2) + 0).tolist()}\n' for name in sorted(places))
    WEIGHTS_FILE.write_text(
        f"{HEADING}units = {outer.round(3).tolist()}\n\n[clues]\n{rows}", encoding="utf-8"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    add_recordings(parser)
    parser.add_argument("--only", metavar="PATTERN")
    options = parser.parse_args()
    recordings, kept = Recordings.of(options), options.corpus / "examples"
    kept.mkdir(exist_ok=True)
    examples = (
        example
        for lang in languages()
        for name, cases in batches(options.corpus, lang, recordings, is_further=bool(options.only))
        for example in examples_of(kept / name, cases)
    )
    places = dict(model().places) if options.only else {}
    steps = in_steps(examples, places)
    write(places, *(fit_further(steps, places, options.only) if options.only else fit(steps, len(places))))


if __name__ == "__main__":
    main()
