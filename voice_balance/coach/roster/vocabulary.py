"""The words by which a class list is understood, from the data files of all languages at once."""

import re
import unicodedata
from functools import cache

from voice_balance.language.texts import DATA, languages, read_data

_LOOKALIKES = str.maketrans("aceopxyё", "асеорхуе")


def words_of(text: str) -> list[str]:
    """Its words and numbers, folded so that case, ё, and Latin twins of Cyrillic letters don't matter."""
    return re.findall(r"[^\W\d_]+|\d+", unicodedata.normalize("NFC", text).casefold().translate(_LOOKALIKES))


@cache
def known(kind: str) -> frozenset[str]:
    lists = (read_data(f"{path.parent.name}/roster")["words"] for path in DATA.glob("*/roster.toml"))
    return frozenset(word for words in lists for word in words_of(words.get(kind, "")))


@cache
def given_names() -> frozenset[str]:
    """Those that players can say at set-up, and their formal forms."""
    spoken = (read_data(code)["language"].get("first_names", "") for code in languages())
    return known("given_names").union(*map(words_of, spoken))


def mentions(text: str, kind: str) -> bool:
    return not known(kind).isdisjoint(words_of(text))


def class_key(name: str) -> str:
    """The same for «3Б», «3 б» and «3-Б класс»."""
    return "".join(word for word in words_of(name) if word not in known("class")) or name.casefold()
