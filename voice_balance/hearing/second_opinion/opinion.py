"""How likely each of some wordings is, in any of the ways in which Whisper might write it."""

import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np

from voice_balance.audio.resampling import RATE, Samples
from voice_balance.hearing.second_opinion.tokens import Tokens
from voice_balance.hearing.second_opinion.whisper import Whisper

Words = tuple[str, ...]
Branch = tuple[int, ...]

# For one second of sound. Any longer, and a question would be quicker than the opinion.
MOST_SECONDS = 0.45

_MARKS, _ENDINGS = (",", ":", ";", " -", ' "', '"'), (".", "!", "?", "...")


@dataclass(frozen=True)
class Likelihood:
    """The log chance of each word, given those before it, and of there being no more.

    `favourites` is that of Whisper's own choice at each word: it may be sure of another, or of none.
    """

    words: tuple[float, ...]
    ending: float
    favourites: tuple[float, ...]

    @property
    def total(self) -> float:
        return sum(self.words) + self.ending


@lru_cache(maxsize=1)
def _loaded(folder: Path) -> tuple[Tokens, Whisper]:
    """Once for all languages."""
    return Tokens(folder / "tokenizer.json"), Whisper(folder / "model.safetensors")


class SecondOpinion:
    """Safe from any thread. `written` has the other spellings of a word, or of two words in a row."""

    def __init__(self, folder: Path, lang: str, written: Mapping[str, Sequence[str]]) -> None:
        tokens, self._whisper = _loaded(folder)
        self._tokens, self._written = tokens, written
        opening = ("startoftranscript", lang, "transcribe", "notimestamps")
        self._opening = tuple(tokens.special[f"<|{name}|>"] for name in opening)
        self._end = tokens.special["<|endoftext|>"]
        self._marks, self._endings = ([tokens.of(mark)[0] for mark in marks] for marks in (_MARKS, _ENDINGS))

    def is_quick_enough(self) -> bool:
        """By the processor's time and in up to three tries, so that a cold or busy moment doesn't count."""
        return any(self._seconds_for_one() < MOST_SECONDS for _ in range(3))

    def _seconds_for_one(self) -> float:
        began = time.thread_time()
        self.on(np.zeros(RATE, np.float32), [("1",), ("2",)])
        return time.thread_time() - began

    def on(self, samples: Samples, wordings: Iterable[Words]) -> dict[Words, Likelihood]:
        """All are scored in one pass, over the tree of their tokens."""
        spelled = {words: list(self._spelled(words)) for words in wordings}
        paths = [path for each in spelled.values() for _, spellings in each for path in spellings]
        starts = [path[:length] for path in paths for length in range(1, len(path))]
        nodes = list(dict.fromkeys([*starts, *(each[-1][1][0] for each in spelled.values())]))
        sees = np.array([[node[: len(other)] == other for other in nodes] for node in nodes])
        first = len(self._opening) - 1
        logits = self._whisper.next_tokens(samples, [node[-1] for node in nodes], sees, first)
        # Where the commas fall is no evidence, and nor is a full stop that more words follow.
        shares = np.exp(logits[:, : self._end + 1] - logits[:, : self._end + 1].max(axis=1, keepdims=True))
        row = {node: place for place, node in enumerate(nodes[first:])}
        stops = shares[:, self._endings].sum(axis=1)
        shares[:, self._marks + self._endings] = 0
        rest = shares.sum(axis=1) + 1e-20

        def chance(start: int, path: Branch) -> float:
            rows = [row[path[:length]] for length in range(start, len(path))]
            return float(np.prod(shares[rows, list(path[start:])] / rest[rows], dtype=float))

        def likelihood(units: Sequence[tuple[int, Sequence[Branch]]]) -> Likelihood:
            last = row[units[-1][1][0]]
            ending = (shares[last, self._end] + stops[last]) / (rest[last] + stops[last])
            chances = [sum(chance(start, path) for path in spellings) for start, spellings in units]
            *words, end = np.log(np.array([*chances, ending]) + 1e-12).tolist()
            rows = [row[spellings[0][:start]] for start, spellings in units]
            favourites = np.log(shares[rows].max(axis=1) / rest[rows] + 1e-12).tolist()
            return Likelihood(tuple(words), end, tuple(favourites))

        return {words: likelihood(units) for words, units in spelled.items()}

    def _spelled(self, words: Words) -> Iterator[tuple[int, list[Branch]]]:
        """For each word, the tokens up to it in each of its spellings. The next word follows the first."""
        path = self._opening
        while words:
            count = 2 if " ".join(words[:2]) in self._written else 1
            word, words = " ".join(words[:count]), words[count:]
            plain = self._written.get(word, [word.replace("ё", "е")])
            capitals = [each[0].upper() + each[1:] for each in plain]
            is_first = path == self._opening
            # A capital later on is rare, so it is counted only where that costs nothing.
            texts = (
                [*capitals, *plain]
                if is_first
                else [*plain, *(each for each in capitals if self._is_short(each))]
            )
            spellings = [path + self._of(text) for text in texts]
            # "C2" has no space in it.
            spellings += [path + self._tokens.of(text) for text in plain if text.isdigit()]
            yield len(path), list(dict.fromkeys(spellings))
            path = spellings[0]

    def _is_short(self, text: str) -> bool:
        return len(self._of(text)) == 1

    def _of(self, text: str) -> Branch:
        return tuple(token for word in text.split() for token in self._tokens.of(f" {word}"))
