"""Telling whether two names are one. Marks are stored, so the way in which words are folded never changes."""

import hashlib
import re
import unicodedata
from itertools import combinations

MARK_LENGTH = 6
LOOKALIKES = str.maketrans("aceopxyё", "асеорхуе")
_LONGEST_CLASS_LETTER = 3

Key = tuple[str, ...]


def pupil_key(name: str) -> Key:
    """The same however the name is ordered or typed."""
    return tuple(sorted(words_of(name))) or (name,)


def class_key(name: str) -> Key:
    """The same for «3Б», «3 б» and «3-Б класс»."""
    words = words_of(name)
    if any(word.isdigit() for word in words):
        words = [word for word in words if len(word) <= _LONGEST_CLASS_LETTER or word.isdigit()]
    return tuple(words) or (name,)


def mark(key: Key) -> str:
    """Enough to know a name again within a class. Too short to tell the name: very many share each mark."""
    return hashlib.sha256(" ".join(key).encode()).hexdigest()[:MARK_LENGTH]


def is_fuller(one: Key, other: Key) -> bool:
    """Whether one of them only adds a word, such as a patronymic."""
    short, long = sorted((set(one), set(other)), key=len)
    return len(short) > 1 and short < long and not any(word.isdigit() for word in long - short)


def marks_with_shortened(key: Key) -> set[str]:
    """Also with each word in turn left out: another list may have had no patronymics."""
    return set(map(mark, [key, *(combinations(key, len(key) - 1) if len(key) > 2 else ())]))


def is_misspelt(one: Key, other: Key) -> bool:
    """Whether they are only a slip or two apart."""
    from rapidfuzz.distance import OSA  # Late: the first prompt must not wait for it.

    ours, theirs = (
        "".join(word for word in key if word not in rest) for key, rest in ((one, other), (other, one))
    )
    most = 1 if set(one).isdisjoint(other) else 2
    return not (ours.isdigit() or theirs.isdigit()) and OSA.distance(ours, theirs) <= most


def words_of(text: str) -> list[str]:
    """Its words and numbers, folded so that case, ё, and Latin twins of Cyrillic letters don't matter."""
    return re.findall(r"[^\W\d_]+|\d+", unicodedata.normalize("NFC", text).casefold().translate(LOOKALIKES))
