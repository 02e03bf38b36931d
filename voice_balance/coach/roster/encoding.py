"""Bytes to text, for files that don't say how they are encoded."""

import codecs
import re

from voice_balance.coach.roster.errors import RosterError
from voice_balance.coach.roster.names import is_given

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
# Likeliest first. General detectors need more text than a dozen names give.
_CODE_PAGES = ("cp1251", "cp866", "mac-cyrillic", "koi8-r", "cp1252", "mac-roman")
_SAMPLE_BYTES = 20_000
_MIN_PLAUSIBLE = 0.8
_MAX_CONTROLS = 0.02

_RUN = re.compile(r"(?:[A-Za-z]|[^\x00-\x7f\xa0№«»“”„‘’–—…•])+")
_CYRILLIC_WORD = re.compile(r"[А-ЯЁІЇЄ]?[а-яёіїєaceopxy]+|[А-ЯЁІЇЄABCEHKMOPTX]+|[ABCEHKMOPTX][а-яё]+")
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")


def decode(data: bytes) -> str:
    try:
        text = _decode(data).rstrip("\x00\x1a")
    except UnicodeError as error:
        raise RosterError("unknown_encoding") from error
    _check_is_text(text)
    return _CONTROLS.sub("\ufffd", text)  # So that a name with one is refused, by its line.


def _decode(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding)
    # In UTF-16 every other byte of Latin or Cyrillic text is 0 or 4.
    for high, encoding in ((data[1::2], "utf-16-le"), (data[::2], "utf-16-be")):
        if high.count(0) + high.count(4) > len(high) * _MIN_PLAUSIBLE:
            return data.decode(encoding)
    try:
        return data.decode()
    except UnicodeDecodeError:
        sample = data[:_SAMPLE_BYTES]
        _check_is_text(sample.decode("latin-1"))
        scores = {page: _plausibility(sample.decode(page, "replace")) for page in _CODE_PAGES}
        best = max(scores, key=scores.__getitem__)
        if scores[best][0] < _MIN_PLAUSIBLE:
            raise
        return data.decode(best)


def _check_is_text(text: str) -> None:
    sample = text[:_SAMPLE_BYTES]
    if len(_CONTROLS.findall(sample)) > max(2, len(sample) * _MAX_CONTROLS):
        raise RosterError("unknown_format")


def _plausibility(text: str) -> tuple[float, int]:
    """The share of the non-ASCII words that look like words and, for a tie, how many are common names."""
    words = [word for word in _RUN.findall(text) if not word.isascii()]
    return sum(map(_is_word, words)) / len(words) if words else 1, sum(map(is_given, words))


def _is_word(word: str) -> bool:
    plain = sum(letter.isascii() for letter in word)
    if _CYRILLIC_WORD.fullmatch(word):
        return plain * 2 < len(word)
    is_latin = all(letter.isalpha() and letter < "ɐ" and letter not in "ªºµƒ" for letter in word)
    return is_latin and plain * 2 >= len(word) and (word[1:].islower() or word.isupper())
