"""Remarks which say that a pupil has left: after the name, in another cell, or by a column's heading."""

import re
from collections.abc import Sequence

from voice_balance.classes.vocabulary import class_key, is_all, is_of, mentions
from voice_balance.store.names import words_of

_DATE = re.compile(r"\b(?:\d+[./-]\d\d?[./-]\d+|\d\d\.\d\d|20\d\d)\b")
_CLASS = re.compile(r"\b\d\d? ?[-«\"]? ?[^\W\d_]\b")
_GAP = re.compile(r"(?<=[^\W\d_]|\.)(?:[ ,;:(\[/–—]|(?<= )-)+(?=\w)")
_LONGEST_PREPOSITION = 2


def remark_at(cell: str) -> int | None:
    """Where such a remark begins after a name. Ann Left has none."""
    if not _has_word_of_leaving(cell):
        return None
    for gap in _GAP.finditer(cell):
        before, rest = cell[: gap.start()], cell[gap.end() :]
        may_be_surname = (
            gap[0] == " " and rest[0].isupper() and rest.isalpha() and not mentions(rest, "has_left")
        )
        if tells_of_leaving(rest) and not may_be_surname and not mentions(before.split()[-1], "no"):
            return gap.start()
    return None


def tells_of_leaving(remark: str, may_be_terse: bool = True) -> bool:
    """A word such as "left" or «переведён» needs a place or a date, unless the remark `may_be_terse`."""
    words = [word for word in remark.split() if any(map(str.isalpha, word))]
    if not words or not _has_word_of_leaving(words[0]):
        return False
    if mentions(remark, "came"):
        return False
    if mentions(words[0], "has_left"):
        return True
    rest = (word for each in words[1:] if not each.istitle() for word in words_of(each))
    if not all(
        len(word) <= _LONGEST_PREPOSITION or is_of(word, "elsewhere", "class", "months") for word in rest
    ):
        return False
    has_details = mentions(remark, "elsewhere") or _has_date(remark) or _CLASS.search(remark) is not None
    return has_details or (may_be_terse and len(words_of(remark)) == 1)


def cell_tells_of_leaving(cell: str, heading: str, class_name: str) -> bool:
    """Of a cell beside the name. Under "Better eye", "left" is no remark."""
    if not cell or mentions(heading, "family"):
        return False
    if is_all(heading, "enrolled"):
        return is_all(cell, "no")
    if _heads_leavers(heading) and (_has_date(cell) or is_all(cell, "yes") or cell in ("+", "✓")):
        return True
    if (named := _CLASS.search(cell)) and class_key(named[0]) == class_key(class_name):
        return False  # Moved to this very class.
    is_status = not heading or mentions(heading, "status") or _heads_leavers(heading)
    return tells_of_leaving(cell, is_status) or (is_status and _ends_with_remark(cell))


def is_of_sides(column: Sequence[str]) -> bool:
    """Whether it tells which hand or eye."""
    return any(is_all(cell, "other_side") for cell in column)


def _has_word_of_leaving(text: str) -> bool:
    return any(is_of(word, "has_left", "may_have_left") for word in words_of(text))


def _ends_with_remark(cell: str) -> bool:
    """As in «прибыл 01.09, выбыл 12.11»."""
    return tells_of_leaving(re.split("[,;]", cell)[-1], may_be_terse=False)


def _heads_leavers(heading: str) -> bool:
    return any(mentions(heading, kind) for kind in ("gone", "has_left", "leaving")) and not mentions(
        heading, "came"
    )


def _has_date(text: str) -> bool:
    return _DATE.search(text) is not None or mentions(text, "months")
