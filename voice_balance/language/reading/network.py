"""The tagger's network: from what is known of each word, its chance of each label."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

Array = Any
"""NumPy's in play, and JAX's while it is fitted."""

REACHES = (1, 2, 4)
"""Each layer looks this many words to either side, and at the strongest of all before and after."""


def scores(xp: ModuleType, weights: Mapping[str, Array], words: Array, is_word: Array = 1) -> Array:
    """`words` are lines by words by width. The last score of a word is for beginning a second request."""
    for layer, reach in enumerate(REACHES):
        words = words * is_word
        padded, peaks = xp.pad(words, ((0, 0), (reach, reach), (0, 0))), xp.maximum(words, 0)
        earlier = xp.maximum.accumulate(peaks, axis=1)
        later = xp.maximum.accumulate(peaks[:, ::-1], axis=1)[:, ::-1]
        around = xp.concatenate([padded[:, : -2 * reach], words, padded[:, 2 * reach :], earlier, later], -1)
        words = words + xp.maximum(around @ weights[f"layer_{layer}"] + weights[f"bias_{layer}"], 0)
    return words @ weights["output"] + weights["output_bias"]


class Network:
    """The mean of several, fitted apart and stacked along the first axis of each weight."""

    def __init__(self, path: Path) -> None:
        with np.load(path) as stored:
            self.labels: list[str] = stored["labels"].tolist()
            self._rows = {feature: row for row, feature in enumerate(stored["features"].tolist())}
            self._embeddings = stored["embeddings"] * stored["scale"]
            self._weights = {
                name: stored[name].astype(np.float32)
                for name in stored
                if name.startswith(("layer", "bias", "output"))
            }

    def chances(self, line: Sequence[Sequence[str]]) -> tuple[list[list[float]], list[float]]:
        """For each word's features: the chance of each label, and that a second request begins there."""
        rows = ([self._rows[each] for each in word if each in self._rows] for word in line)
        words = np.stack([self._embeddings[:, each].sum(axis=1) for each in rows], axis=1)
        found = scores(np, self._weights, words).astype(np.float64)
        odds = np.exp(found[..., :-1] - found[..., :-1].max(axis=-1, keepdims=True))
        labels = odds / odds.sum(axis=-1, keepdims=True)
        begins = (1 + np.tanh(found[..., -1] / 2)) / 2
        return labels.mean(axis=0).tolist(), begins.mean(axis=0).tolist()
