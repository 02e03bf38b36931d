"""The one fitted model: clues to chances. benchmarks/hearing/fit.py writes its weights.

Each rival gets two numbers from its clues. By the first, the rivals share out the chance of being the words
that were said. The second is whether such words would be a whole sentence, said to us. However clear a move
is, it may be the next table's, so the two chances multiply.
"""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import numpy.typing as npt

Clues = dict[str, float]
Numbers = npt.NDArray[np.float64]

WEIGHTS_FILE = Path(__file__).with_name("weights.toml")


@dataclass(frozen=True)
class Model:
    """A clue's row of `inner` adds to the two numbers and to each hidden unit. `outer` has the units'."""

    places: Mapping[str, int]
    inner: Numbers
    outer: Numbers

    def weigh(self, rivals: Sequence[Clues]) -> tuple[list[float], list[float]]:
        """For each, its share of the words, and the chance that it was said to us."""
        sums = self.values(rivals) @ self.inner
        score, odds = (sums[:, :2] + np.tanh(sums[:, 2:]) @ self.outer).T
        shares = np.exp(score - score.max())
        shares /= shares.sum()
        return shares.tolist(), (shares / (1 + np.exp(-odds))).tolist()

    def values(self, rivals: Sequence[Clues]) -> Numbers:
        """A clue that the fit never met, such as a new language, counts for nothing."""
        values = np.zeros((len(rivals), len(self.places)))
        for row, clues in zip(values, rivals, strict=True):
            for name, value in clues.items():
                if value and name in self.places:
                    row[self.places[name]] = value
        return values


@cache
def model() -> Model:
    written = tomllib.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
    places = {name: place for place, name in enumerate(written["clues"])}
    return Model(places, np.array(list(written["clues"].values())), np.array(written["units"]))
