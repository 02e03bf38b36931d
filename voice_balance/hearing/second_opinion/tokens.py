"""Whisper's tokens: pieces of UTF-8, numbered in the order in which they were learned."""

import json
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

# The makers' file writes each byte as a visible letter.
_VISIBLE = [*range(33, 127), *range(161, 173), *range(174, 256)]
_LETTERS = {byte: chr(byte) for byte in _VISIBLE} | {
    byte: chr(256 + place) for place, byte in enumerate(sorted(set(range(256)) - set(_VISIBLE)))
}


class Tokens:
    def __init__(self, path: Path) -> None:
        listed = json.loads(path.read_bytes())
        self._numbers: dict[str, int] = listed["model"]["vocab"]
        self.special: dict[str, int] = {each["content"]: each["id"] for each in listed["added_tokens"]}
        self.of = lru_cache(maxsize=4096)(self._of)

    def _of(self, word: str) -> tuple[int, ...]:
        pieces = [_LETTERS[byte] for byte in word.encode()]
        while pairs := [
            (self._numbers[a + b], at) for at, (a, b) in enumerate(pairwise(pieces)) if a + b in self._numbers
        ]:
            at = min(pairs)[1]
            pieces[at : at + 2] = [pieces[at] + pieces[at + 1]]
        return tuple(self._numbers[piece] for piece in pieces)
