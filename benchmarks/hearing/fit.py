"""Fit voice_balance/hearing/judgement/weights.toml, and write it.

Usage: python -m benchmarks.hearing.fit SET... --noise FOLDER...
Each SET has clips and labels.tsv, and its name begins with the language. The weights make the transcripts
that do what was meant as likely as can be, against all their rivals.
"""

import numpy as np
from scipy.optimize import minimize

from benchmarks.hearing.trials import expectation_at, meant_by, trials_asked_for
from voice_balance.hearing.habits import load_habits
from voice_balance.hearing.judgement.clues import clues, clues_to_a_request
from voice_balance.hearing.judgement.odds import WEIGHTS_FILE
from voice_balance.language.heard import Fit

# How much each kind of talk matters. The sets have far less of it than a table has.
MATTERS = {"talk": 4, "chatter": 3, "people": 2}
ILLEGAL_MOVE_BENT = REQUEST_IGNORED = 2
SHRINKAGE = 0.5
# The sets hold only games. These keep an answer in the set-up, and a lesson's plain "next", easy to say.
BOUNDS = {"answer": (3.6, None), "unlisted": (None, 0.5), "unlisted_words": (None, 0.35)}
HEADING = "# What a unit of each clue adds to the log odds. benchmarks/hearing/fit.py writes this file.\n"


def examples(trial):
    """For each choice: the clues to each rival, which of them are right, and how much it matters."""
    line, found, expectation = trial.line, trial.candidates, expectation_at(trial.lang, trial.line)
    is_talk = line.expect == "nothing"
    meant = None if is_talk else meant_by(trial)
    effect = meant and expectation.effect(meant)
    is_right = [bool(each.command) and expectation.effect(each.command) == effect for each in found]
    right = [*is_right, False] if any(is_right) else [*(each.command is None for each in found), True]
    if any(each.command for each in found):
        is_illegal = meant and expectation.fit(meant) == Fit.ILLEGAL
        matters = MATTERS.get(line.kind, 1) if is_talk else ILLEGAL_MOVE_BENT if is_illegal else 1
        yield clues(found, trial.loudness, load_habits(trial.lang)), right, matters
    if not any(is_right) and found[0].words:
        yield [clues_to_a_request(found), {}], [not is_talk, is_talk], 1 if is_talk else REQUEST_IGNORED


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

    bounds = [BOUNDS.get(name, (None, None)) for name in names]
    best = minimize(
        loss, np.zeros(len(names)), jac=True, method="L-BFGS-B", bounds=bounds, options={"ftol": 1e-6}
    ).x
    return dict(zip(names, best.round(2).tolist(), strict=True))


def write(weights):
    lines = "".join(f"{name} = {weight}\n" for name, weight in weights.items())
    WEIGHTS_FILE.write_text(HEADING + lines, encoding="utf-8")


def main():
    sets = trials_asked_for(__doc__)
    heard = [trial for trials in sets.values() for trial in trials if trial.candidates]
    write(fit([example for trial in heard for example in examples(trial)]))


if __name__ == "__main__":
    main()
