"""Long answers in portions that can be followed by ear."""

import re
from collections.abc import Iterator

from voice_balance.language.texts import capitalised

# Under ten seconds with the usual voices of both languages, the closing "More?" included.
MOST_CHARACTERS = 120


def portions(text: str) -> list[str]:
    """Whole sentences, as many as fit. A long list is cut at its semicolons."""
    parts: list[str] = []
    for piece in _pieces(text):
        if parts and len(parts[-1]) + len(piece) < MOST_CHARACTERS:
            parts[-1] += f" {piece}"
        else:
            parts.append(capitalised(piece))
    return [re.sub(";$", ".", part) for part in parts]


def _pieces(text: str) -> Iterator[str]:
    for sentence in filter(None, re.split(r"(?<=[.!?]) ", text)):
        yield from re.split(r"(?<=;) ", sentence) if len(sentence) > MOST_CHARACTERS else (sentence,)
