"""How numbers are written, in any language."""

import re
from collections.abc import Iterable
from itertools import pairwise

from voice_balance.language.texts import spell

# Up to 89: C, D and M are far more often letters.
ROMAN = r"(?=[IVXL])(?:XL|L?X{0,3})(?:IX|IV|V?I{0,3})(?<=[IVXL])"
# A longer row of digits is a code, and is read digit by digit.
MOST_DIGITS = 12
FRACTION = r"(?:[1-9]\d? )?[1-9]\d{0,2}/[1-9]\d{0,3}(?!\d)"
NUMBER = rf"(?:{FRACTION}|\d+(?:\.\d+)?)"

_ROMAN_DIGITS = {"I": 1, "V": 5, "X": 10, "L": 50}


def roman_value(numeral: str) -> int:
    values = [_ROMAN_DIGITS[letter] for letter in numeral]
    return sum(-value if value < following else value for value, following in pairwise([*values, 0]))


def is_code(digits: str) -> bool:
    return len(digits) > MOST_DIGITS or (len(digits) > 1 and digits[0] == "0")


def digit_by_digit(digits: str, lang: str) -> str:
    return " ".join(spell(lang, int(digit)) for digit in digits)


def fraction_parts(figure: str) -> tuple[int, int, int]:
    """The whole part, the numerator and the denominator."""
    *whole, above, below = map(int, re.split("[ /]", figure))
    return sum(whole), above, below


def any_of(written: Iterable[str]) -> str:
    """A pattern that prefers the longest."""
    return "|".join(map(re.escape, sorted(written, key=len, reverse=True)))


def unit_pattern(units: Iterable[str]) -> str:
    """A unit after its number. Its full stop goes with it, unless that also ends the sentence."""
    return rf" ?(?P<unit>{any_of(units)})(?![\w/]|-\w)(?:\.(?=[,;:)]| [a-zа-яё\d(]))?"


def apart(words: str, found: re.Match[str]) -> str:
    """`words` in place of what was found, kept clear of a letter beside it, as in "C3" or «3Б»."""
    before, after = found.string[: found.start()][-1:], found.string[found.end() :][:1]
    return f"{' ' * before.isalnum()}{words}{' ' * after.isalnum()}"
