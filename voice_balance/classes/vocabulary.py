"""The words by which a class list is understood, from the data files of all languages at once."""

import re
import tomllib
from fnmatch import translate
from functools import cache
from pathlib import Path

from voice_balance.language.texts import DATA, languages, read_data
from voice_balance.store.names import LOOKALIKES, words_of


@cache
def known(kind: str) -> frozenset[str]:
    return frozenset(word for entry in _entries(kind) if "*" not in entry for word in words_of(entry))


def is_of(word: str, *kinds: str) -> bool:
    """`word` is one of `words_of`. An entry such as «родител*» stands for all its forms."""
    return any(word in known(kind) or _stems(kind).match(word) for kind in kinds)


@cache
def given_names() -> frozenset[str]:
    """Those that players can say at set-up, and their formal forms."""
    spoken = (read_data(code)["language"].get("first_names", "") for code in languages())
    return known("given_names").union(*map(words_of, spoken))


def mentions(text: str, kind: str) -> bool:
    """«Кураторова» is a surname, and so is «Кураторов», unless a word such as «список» makes it a title."""
    words = words_of(text)
    return any(
        word in known(kind) or not word.endswith(_surname_endings()) or _is_title(words)
        for word in words
        if is_of(word, kind)
    )


def is_all(text: str, *kinds: str) -> bool:
    """Whether it mentions the first kind, and has no word but of these kinds and fillers."""
    words = (word for word in words_of(text) if len(word) > 1)
    return mentions(text, kinds[0]) and all(is_of(word, *kinds, "filler") for word in words)


def class_key(name: str) -> str:
    """The same for «3Б», «3 б» and «3-Б класс»."""
    return "".join(word for word in words_of(name) if word not in known("class")) or name.casefold()


def _is_title(words: list[str]) -> bool:
    return any(is_of(word, "full", "surname", "given", "name", "notes", "filler") for word in words)


@cache
def _surname_endings() -> tuple[str, ...]:
    return (*known("surname_endings"), *known("patronymic_endings"))


@cache
def _stems(kind: str) -> re.Pattern[str]:
    stems = (entry.translate(LOOKALIKES) for entry in _entries(kind) if "*" in entry)
    return re.compile("|".join(map(translate, stems)) or "(?!)")


@cache
def _entries(kind: str) -> list[str]:
    ours = [read_data(f"{path.parent.name}/roster")["words"] for path in DATA.glob("*/roster.toml")]
    return [entry for words in (*ours, *_other_languages()) for entry in words.get(kind, "").split()]


@cache
def _other_languages() -> list[dict[str, str]]:
    text = Path(__file__).with_name("other_languages.toml").read_text(encoding="utf-8")
    return list(tomllib.loads(text).values())
