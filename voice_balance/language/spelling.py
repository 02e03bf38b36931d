"""Text to comparable tokens, and what a slip of the finger may have meant."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from difflib import get_close_matches
from itertools import islice, product

# A minus sign is kept, so that "give Bob -3" is not taken for three.
_TOKEN = re.compile(r"(?<![\w-])-(?=\d)|\d+|[^\W\d_]+")
_FORGIVEN = str.maketrans({"ё": "е", "−": "-"} | dict.fromkeys("'’‘`ʼ\u0301\u00ad\u200b\ufeff"))
_MOST_GUESSES = 100
# Just enough for one wrong letter in three.
_ALIKE = 0.65


def tokens(text: str) -> list[str]:
    """Words, numbers and minus signs, without case, punctuation or the dots of ё. "C2" is two tokens."""
    return _TOKEN.findall(unicodedata.normalize("NFKC", text).casefold().translate(_FORGIVEN))


def respellings(typed: Sequence[str], known: Collection[str]) -> Iterator[tuple[str, ...]]:
    """`typed` with each unknown word changed to a similar known one, likeliest first."""
    choices = [
        [word] if word in known or word.isdecimal() else get_close_matches(word, known, 4, _ALIKE)
        for word in typed
    ]
    return islice(product(*choices), _MOST_GUESSES)
