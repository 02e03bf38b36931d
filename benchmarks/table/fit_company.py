"""Fit voice_balance/hearing/company/weights.toml, and write it.

Usage: python -m benchmarks.table.fit_company [--seeds N...] [--noise FILE...] [--talk SET...]
Whole rounds are heard as at a table. Each stretch that reads as a legal roll or move is an example, and the
weights make it likely if it is the command that was said, and unlikely if it isn't. Each SET is one of
benchmarks.hearing's. Its sentences of talk are heard too, since real voices stray more than synthetic ones.
"""

import argparse
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import numpy as np
import soundfile
from scipy.optimize import minimize
from scipy.special import expit, logit

from benchmarks.hearing.labelled import read_set
from benchmarks.table.rounds import SCENES, Round, changes, seated
from tests.support.listening import recogniser
from voice_balance.audio.resampling import RATE
from voice_balance.hearing import search
from voice_balance.hearing.company.chances import WEIGHTS_FILE, binding, of_its_kind, weights
from voice_balance.hearing.detection.frames import FRAME_SECONDS
from voice_balance.hearing.judgement.patience import is_bare_number
from voice_balance.hearing.listener import Listener
from voice_balance.language.heard import Fit, Reading
from voice_balance.language.intents import OF_THE_TURN

HEADING = (
    "# What a unit of each clue adds to the log odds. benchmarks/table/fit_company.py writes this file.\n"
)
FALSE_CHANGE_MATTERS, SHRINKAGE, LEAST_CHANCE = 3, 2.0, 0.03
# Real children cry out more than the cast does, and their voices are harder to tell apart.
AT_MOST = {"number_out_of_turn": 0, "before_tied": -4, "after_tied": -3}
# The lists of tying words know these sentences better than they will know a real table's.
TIES_FORGOTTEN = 0.3
# In seconds, by which a stretch may fall short of the words.
SLACK = 0.3


@dataclass(frozen=True)
class Example:
    """By the words alone, `chance` is that of any roll or move, and `share` is the likeliest one's part."""

    chance: float
    share: float
    caller: dict
    conditions: list
    is_right: bool


class Recorder(Listener):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.finds = []

    def _end(self, ended):
        began = ended.passage.frames[0].time
        for find in ended.finds:
            start, end = (began + at * FRAME_SECONDS for at in (find.stretch.start, find.stretch.end))
            self.finds.append((start, end, find))
        yield from super()._end(ended)


def examples(players, moments):
    talk, fed = players.talk, 0
    players.listener = listener = Recorder(recogniser(players.lang), lambda: talk.conversation.expectation())
    for moment in moments:
        before, listener.finds = talk.conversation, []
        # The table is told nothing, so that each stretch is read in the same position.
        list(players.utterances(moment.sound))
        if not moment.parts[0].words:
            listener.reset()
        heard = [(start - fed, end - fed, find) for start, end, find in listener.finds if is_a_play(find)]
        outcomes = [outcome(talk, before, find) for *_, find in heard]
        if moment.typed:
            talk.type(moment.typed)
        for (start, end, find), done in zip(heard, outcomes, strict=True):
            is_right, said = bool(moment.typed) and done == changes(talk.reports), moment.parts[0]
            is_cut_short = end < said.end - SLACK
            # A part of a command may do the same as all of it, and an afterthought can't be foreseen.
            if is_right and (is_cut_short or start > said.start + SLACK):
                continue
            if not (is_cut_short and find.stretch.after is None):
                yield example(find, is_right)
        fed += len(moment.sound) / RATE


def overheard(folder, played):
    for path, line in read_set(folder):
        if line.expect == "nothing" and " " in line.words:
            yield played.said_by_anybody(soundfile.read(path)[0])


def is_a_play(find):
    best = find.decoded.verdict.best
    is_likely = find.decoded.verdict.chance >= LEAST_CHANCE
    return is_likely and best.command.intent in OF_THE_TURN and best.fit == Fit.EXPECTED


def outcome(talk, before, find):
    talk.hear([Reading("", find.decoded.verdict.best.command)])
    talk.conversation = before
    return changes(talk.reports)


def example(find, is_right):
    verdict, company = find.decoded.verdict, find.company
    is_number = is_bare_number(verdict.best)
    chance = sum(p for p, each in find.decoded.weighed if each.command and each.command.intent in OF_THE_TURN)
    conditions = [*binding(company.borders, is_number), company.nearness]
    return Example(
        chance, verdict.chance / chance, of_its_kind(company.caller, is_number), conditions, is_right
    )


def fit(found):
    rng = np.random.default_rng(0)
    factors = [(at, clues) for at, each in enumerate(found) for clues in each.conditions if clues]
    factors = [(at, untied(clues) if rng.random() < TIES_FORGOTTEN else clues) for at, clues in factors]
    offsets = np.pad(logit(np.minimum([each.chance for each in found], 0.999)), (0, len(factors)))
    factors = [*enumerate(each.caller for each in found), *factors]
    names = sorted({name for _, clues in factors for name in clues})
    values = np.array([[clues.get(name, 0) for name in names] for _, clues in factors], float)
    owner, right = np.array([at for at, _ in factors]), np.array([each.is_right for each in found])
    shares = np.minimum([each.share for each in found], 0.999)

    def loss(tried):
        chances = expit(offsets + values @ tried)
        whole = shares * np.exp(np.bincount(owner, np.log(chances)))
        cost = np.where(right, -np.log(whole), -FALSE_CHANGE_MATTERS * np.log1p(-whole)).sum()
        pull = np.where(right, -1, FALSE_CHANGE_MATTERS * whole / (1 - whole))
        slope = values.T @ (pull[owner] * (1 - chances))
        return cost + SHRINKAGE * tried @ tried / 2, slope + SHRINKAGE * tried

    bounds = [(None, AT_MOST.get(name)) for name in names]
    best = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B", bounds=bounds).x
    return dict(zip(names, best.round(2).tolist(), strict=True))


def untied(clues):
    return {name: value for name, value in clues.items() if not name.endswith("_tied")}


def widen_the_search():
    """The fit must also see the cuts that the old weights would pass over."""
    search.WORTH_DECODING /= 2.5
    weights().update({name: 0 for name in weights() if name.endswith(("_tied", "_counting"))})


def write(fitted):
    lines = "".join(f"{name} = {weight}\n" for name, weight in fitted.items())
    WEIGHTS_FILE.write_text(HEADING + lines, encoding="utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seeds", nargs="+", type=int, default=range(2, 8))
    parser.add_argument("--noise", nargs="+", type=Path, default=[])
    parser.add_argument("--talk", nargs="+", type=Path, default=[])
    options = parser.parse_args()
    noises = [soundfile.read(path)[0] for path in options.noise]
    widen_the_search()
    found = []
    for lang, scene, seed in product(["en", "ru"], SCENES, options.seeds):
        played = Round(lang, scene, seed, noises)
        found += examples(seated(lang, played.cast), played.moments())
    for folder in options.talk:
        played = Round(folder.name[:2], "chatty", 0, noises)
        found += examples(seated(folder.name[:2], played.cast), overheard(folder, played))
    write(fit(found))


if __name__ == "__main__":
    main()
