"""Text to comparable tokens, and what a slip of the finger may have meant."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import islice, product

from voice_balance.alphabets import unmixed

# A sign before a number is kept: "give Bob -3" is not three, and ",3" is «б3» in the wrong layout.
_TOKEN = re.compile(r"(?<![\w-])[-,.](?=\d)|\d+|[^\W\d_]+")
_FORGIVEN = str.maketrans({"ё": "е", "−": "-"} | dict.fromkeys("'’‘`ʼ\u0301\u00ad\u200b\ufeff"))
_MOST_GUESSES = 6
_MOST_SLIPS = 3
# One letter turns most shorter words into other words.
_SHORTEST_MENDED = 4


def tokens(text: str) -> list[str]:
    """Words, numbers and their signs, without case, punctuation or the dots of ё. "C2" is two tokens."""
    return _TOKEN.findall(unmixed(unicodedata.normalize("NFKC", text)).casefold().translate(_FORGIVEN))


def respellings(
    typed: Sequence[str], knows: Callable[[str], bool], known: Collection[str]
) -> Iterator[tuple[str, ...]]:
    """`typed` with each unknown word changed to a known one that is a single slip away."""
    unknown = {word for word in typed if not knows(word)}
    if len(unknown) > _MOST_SLIPS:
        return iter(())
    choices = (_neighbours(word, known) if word in unknown else [word] for word in typed)
    return islice(product(*choices), _MOST_GUESSES)


def _neighbours(word: str, known: Collection[str]) -> list[str]:
    """A slip is a letter dropped, added or changed, or two swapped."""
    if len(word) < _SHORTEST_MENDED:
        return []
    from rapidfuzz.distance import OSA  # Late: the first prompt must not wait for it.

    return sorted(other for other in known if other[0] == word[0] and OSA.distance(word, other) <= 1)
