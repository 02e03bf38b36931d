"""Fit voice_balance/hearing/judgement/weights.toml, and write it.

Usage: python -m benchmarks.hearing.fit CORPUS [--noise FILE...] [--echoes FILE...] [--rounds N]
CORPUS comes from benchmarks.hearing.corpus and .people. Its clips, whole rounds, set-ups, lessons and drills
are heard by the real listener, and the weights make what was said to us likely, and talk unlikely.
What was heard is kept in CORPUS/examples: delete that after a change to anything but the clues.
"""

import argparse
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import expit

from benchmarks.hearing.examples import batches, examples_of
from benchmarks.table.recordings import Recordings, add_recordings
from voice_balance.hearing.habits import load_habits
from voice_balance.hearing.judgement.model import WEIGHTS_FILE
from voice_balance.hearing.judgement.rivals import Rivals
from voice_balance.language.texts import languages

UNITS, STEPS = 12, 250
# How hard the weights are pulled towards zero: those that add up directly, and those of the hidden units.
SHRINKAGE, UNITS_SHRINKAGE = 2.0, 8.0
# A table has more talk than these sets have, and far fewer odd wordings.
TALK_MATTERS, WORDING_MATTERS = 2, 0.7
HEADING = "# benchmarks/hearing/fit.py writes this file, and model.py explains it.\n"


class Choices:
    """Each example as a choice among its rivals: once by Vosk alone, and again if Whisper had an opinion."""

    def __init__(self, examples, places=None):
        self.places, self.examples = dict(places or {}), []
        columns, values, ends, sizes, right, is_command = [], [], [0], [], [], []
        for example in examples:
            old = example.rivals
            rivals = Rivals.among(old.listed, old.candidates[-1], example.loudness, load_habits(old.lang))
            for opinion in [{}, example.opinion][: 1 + bool(example.opinion)]:
                for clues in rivals.clues(example.surroundings, opinion):
                    known = [name for name in clues if clues[name] and (not places or name in places)]
                    columns += [self.places.setdefault(name, len(self.places)) for name in known]
                    values += [clues[name] for name in known]
                    ends.append(len(values))
                self.examples.append((example, bool(opinion)))
                sizes.append(len(rivals.candidates))
                right += example.right
                is_command += [each.command is not None for each in rivals.candidates]
        self.values = csr_array((np.array(values, np.float32), columns, ends), (len(right), len(self.places)))
        self.right, self.is_command = np.array(right), np.array(is_command)
        self.owner, self.starts = np.repeat(np.arange(len(sizes)), sizes), np.cumsum([0, *sizes[:-1]])
        self.is_talk = np.bincount(self.owner, self.right) == 0
        self.matters = np.array([_matters(example) for example, _ in self.examples])

    def forward(self, inner, outer):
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
    return TALK_MATTERS if example.is_talk else WORDING_MATTERS if example.kind == "wording" else 1


def fit(choices, units=UNITS, steps=STEPS, shrinkage=(SHRINKAGE, UNITS_SHRINKAGE)):
    count = len(choices.places)
    pull = np.vstack(
        [
            np.tile([shrinkage[0]] * 2 + [shrinkage[1]] * units, (count, 1)).reshape(-1, 1),
            np.full((2 * units, 1), shrinkage[1]),
        ]
    )[:, 0]
    # The search is quicker if a common clue's weight moves in smaller steps than a rare one's.
    usage = np.sqrt(np.asarray(choices.values.power(2).sum(axis=0)) / 200 + 1)
    scale = np.concatenate([np.repeat(1 / usage, 2 + units), np.full(2 * units, 0.1)])

    def parts(flat):
        return flat[: -2 * units].reshape(count, -1), flat[-2 * units :].reshape(units, 2)

    def loss(tried):
        flat = tried * scale
        losses, *slopes = choices.loss(*parts(flat))
        slope = np.concatenate([each.ravel() for each in slopes]) + pull * flat
        return losses.sum() + pull @ flat**2 / 2, slope * scale

    start = np.random.default_rng(0).normal(0, 0.05, len(pull)) / scale
    return parts(minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": steps}).x * scale)


def write(places, inner, outer):
    rows = "".join(f"{name} = {(inner[places[name]].round(2) + 0).tolist()}\n" for name in sorted(places))
    WEIGHTS_FILE.write_text(
        f"{HEADING}units = {outer.round(2).tolist()}\n\n[clues]\n{rows}", encoding="utf-8"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    add_recordings(parser)
    parser.add_argument("--rounds", type=int, default=21, help="in each language")
    options = parser.parse_args()
    recordings, kept = Recordings.of(options), options.corpus / "examples"
    kept.mkdir(exist_ok=True)
    choices = Choices(
        example
        for lang in languages()
        for name, cases in batches(options.corpus, lang, options.rounds, recordings)
        for example in examples_of(kept / name, cases)
    )
    write(choices.places, *fit(choices))


if __name__ == "__main__":
    main()
