"""How a cell's text carries that it is struck out or hidden, from any kind of file to its row.

Striking is Unicode's own, so a name that is pasted with a line through it is understood too.
"""

import re

_STROKE = "\u0336"
_HIDDEN = "\ufdd0"  # A noncharacter, which no text may hold.


def struck(text: str) -> str:
    return re.sub(r"\w", rf"\g<0>{_STROKE}", text)


def hidden(cells: list[str]) -> list[str]:
    return [cell and _HIDDEN + cell for cell in cells]


def is_hidden(cell: str) -> bool:
    return cell.startswith(_HIDDEN)


def is_struck(cell: str) -> bool:
    """Not if a whole name is left standing, as beside a surname that was corrected."""
    return _STROKE in cell and sum(word[0].isupper() for word in _standing(cell)) < 2


def unmarked(cell: str) -> str:
    if _STROKE in cell and not is_struck(cell):
        return " ".join(_standing(cell))
    return cell.removeprefix(_HIDDEN).replace(_STROKE, "")


def _standing(cell: str) -> list[str]:
    return [word for word in cell.removeprefix(_HIDDEN).split() if _STROKE not in word]
