"""The text of a user's file that doesn't say how it is encoded."""

import re
from collections.abc import Sequence

_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")
_MOST_CONTROLS = 0.02


class NotText(ValueError):
    """The bytes are a picture or a program, or text in none of the encodings."""


def read(data: bytes, encodings: Sequence[str], most_mess: float) -> str:
    """`most_mess` is how unlike prose a reading may be, by charset-normalizer's measure."""
    from charset_normalizer import from_bytes  # Late: the first prompt must not wait for it.

    readings = from_bytes(data, cp_isolation=[*encodings], threshold=most_mess)
    # Bytes are hardly ever valid UTF-8 by chance, but words with look-alike letters make it seem messy.
    best = next((each for each in readings if each.encoding == "utf_8"), readings.best())
    if best is None:
        raise NotText
    # A stray control character stays in sight, so that a name with one is refused by its line.
    text, controls = _CONTROLS.subn("\ufffd", str(best).rstrip("\x00\x1a"))
    if controls > max(2, len(text) * _MOST_CONTROLS):
        raise NotText
    return text
