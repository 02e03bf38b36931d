"""The one way from a lesson's text to a voice, for live and saved sound alike."""

import re
from collections.abc import Callable
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from voice_balance.language.texts import languages, read_area
from voice_balance.language.wording.aloud import english, russian
from voice_balance.language.wording.aloud.figures import ROMAN
from voice_balance.language.wording.aloud.signs import without_signs

# The voice of any other language is left to read figures in its own way.
_NUMBER_READERS: dict[str, Callable[[str], str]] = {"en": english.in_words, "ru": russian.in_words}
_SENTENCE_END = re.compile(r"(?<=[.!?…]) ")
# Single letters and Roman numerals belong to every language.
_WORD = re.compile(rf"\b(?!{ROMAN}\b)[^\W\d_]{{2,}}\b")
_CYRILLIC_WORD = re.compile(r"\b[А-яЁё]{3,}\b")


class Passage(NamedTuple):
    words: str
    lang: str


def passages(text: str, lang: str) -> list[Passage]:
    """`lang` is that of the whole text. A sentence in another language is given to that language's voice."""
    runs = groupby(_SENTENCE_END.split(text), lambda sentence: language_of(sentence, lang))
    return [Passage(pronounced(" ".join(sentences), own), own) for own, sentences in runs]


@lru_cache(maxsize=64)
def language_of(text: str, usual: str) -> str:
    """The one whose alphabet most words are in. A tie goes to `usual`."""
    initials = "".join(word[0] for word in _WORD.findall(text)).lower()
    return max(
        (usual, *languages()), key=lambda lang: len(re.findall(read_area(lang, "aloud")["letter"], initials))
    )


def pronounced(text: str, lang: str) -> str:
    text = without_signs(_CYRILLIC_WORD.sub(lambda word: _without_stress(word[0]), text), lang)
    if lang in _NUMBER_READERS:
        text = _NUMBER_READERS[lang](text)
    return re.sub(r" (?=[.,;:!?])|\?(?=,)", "", " ".join(text.split()))


def _without_stress(word: str) -> str:
    """A voice would take «стАвим» for two words, and spell the first."""
    return word if word.isupper() else word[0] + word[1:].lower()
