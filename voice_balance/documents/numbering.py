"""The numbers that an editor puts before the items of a list. The file holds only their rules."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from string import ascii_lowercase
from typing import Literal

BULLET = "•"

Figures = Literal["digits", "latin", "russian", "roman", "none"]

_ALPHABETS = {"latin": ascii_lowercase, "russian": "абвгдежзиклмнопрстуфхцчшщыэюя"}
_ROMAN = {100: "c", 90: "xc", 50: "l", 40: "xl", 10: "x", 9: "ix", 5: "v", 4: "iv", 1: "i"}
_LAST_IN_LETTERS = 399


@dataclass(frozen=True)
class Level:
    """In `pattern`, %1 is the number of the outermost level."""

    pattern: str = BULLET
    figures: Figures = "digits"
    capitals: bool = False
    start: int = 1

    def written(self, number: int) -> str:
        if self.figures == "none":
            return ""
        if self.figures == "digits" or not 0 < number <= _LAST_IN_LETTERS:
            return str(number)
        letters = _roman(number) if self.figures == "roman" else _lettered(number, _ALPHABETS[self.figures])
        return letters.upper() if self.capitals else letters


@dataclass
class Count:
    """How far one list has come at each depth, from 0."""

    reached: dict[int, int] = field(default_factory=dict)

    def restart(self, depth: int, number: int) -> None:
        self.reached[depth] = number - 1

    def label(self, levels: Mapping[int, Level], depth: int) -> str:
        """Of the next item, with the space after it."""
        level = levels.get(depth, Level())
        self.reached = {outer: number for outer, number in self.reached.items() if outer <= depth}
        self.reached[depth] = self.reached.get(depth, level.start - 1) + 1

        def number(place: re.Match[str]) -> str:
            at = int(place[1]) - 1
            shown = levels.get(at, Level())
            return shown.written(self.reached.get(at, shown.start))

        label = re.sub(r"%(\d)", number, level.pattern).strip()
        return f"{label} " if label else ""


def _lettered(number: int, alphabet: str) -> str:
    laps, index = divmod(number - 1, len(alphabet))
    return alphabet[index] * (laps + 1)


def _roman(number: int) -> str:
    letters = ""
    for worth, figure in _ROMAN.items():
        times, number = divmod(number, worth)
        letters += figure * times
    return letters
