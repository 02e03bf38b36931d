"""What a reader would say for signs that voices skip or spell out. The screen keeps the text as written."""

import re
import unicodedata

from voice_balance.language.texts import Texts, texts

# Between two words a dash is only a dash.
_MINUS = re.compile(r"(?:^|(?<=[.!?:;] ))[-–—] ?(?=\d)|(?<=[\s(])(?<!\d )[-–](?=\d)|− ?")
_FRACTION = re.compile(r"(?<![\d/])([1-9]\d?)[/⁄]([1-9]\d?)(?![\d/])")
_READY_FRACTION = re.compile("[¼-¾⅐-⅞]")
_POWERS = {"²": "squared", "³": "cubed"}
_CYRILLIC_WORD = re.compile(r"\b[А-яЁё]{3,}\b")


def pronounced(text: str, lang: str) -> str:
    words = texts(lang, "aloud")
    text = _READY_FRACTION.sub(lambda sign: f" {unicodedata.normalize('NFKC', sign[0])}", text)
    text = _FRACTION.sub(lambda parts: _fraction(int(parts[1]), int(parts[2]), words) or parts[0], text)
    text = _MINUS.sub(lambda _: f"{words('minus')} ", text)
    text = re.sub(r"(?<=\d)[²³]", lambda power: f" {words(_POWERS[power[0]])}", text)
    return _CYRILLIC_WORD.sub(lambda word: _without_stress(word[0]), text)


def _fraction(above: int, below: int, words: Texts) -> str | None:
    key = "one_part" if above == 1 else "parts"
    return words(key, above=above, below=below) if above < below else None


def _without_stress(word: str) -> str:
    """A voice would take «стАвим» for two words, and spell the first."""
    return word if word.isupper() else word[0] + word[1:].lower()
