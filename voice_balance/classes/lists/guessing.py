"""Which columns hold the names, in a list with no header."""

import re
from collections.abc import Callable, Sequence
from itertools import zip_longest

from voice_balance.classes.errors import ClassError
from voice_balance.classes.lists.columns import Columns
from voice_balance.classes.lists.leaving import tells_of_leaving
from voice_balance.classes.names import (
    has_given,
    has_name_word,
    is_cyrillic,
    is_given,
    is_patronymic,
    parts_of,
    without_suffixes,
)
from voice_balance.classes.vocabulary import known
from voice_balance.store.names import words_of

_NAME = re.compile(r"[^\W\d_](?:[^\W\d_]|[ .,'‘’`‐‑–()-])+")

Cells = Sequence[str]


def guess_columns(rows: Sequence[Cells], line: int) -> Columns:
    """Raises rather than risk taking a parent or a diagnosis for a pupil. The rows begin at `line`."""
    filled = {
        index: cells
        for index, column in enumerate(zip_longest(*rows, fillvalue=""))
        if (cells := list(filter(None, column)))
        and (len(cells) * 2 >= len(rows) or _some(has_name_word, cells))
    }
    named = {index: cells for index, cells in filled.items() if _mostly(_is_name, cells)}
    if len(named) < 2:
        worded = (index for index, cells in filled.items() if not _mostly(_is_number, cells))
        return Columns(next(iter(named or worded), 0))
    if columns := _in_parts(named):
        return columns
    people = [index for index, cells in named.items() if _some(has_name_word, cells)]
    # Beside a column of single words may stand the other half of each name.
    if len(people) == 1 and _mostly(_has_space, named[people[0]]):
        return Columns(people[0])
    raise ClassError("which_column", line=line, examples=[cells[0][:40] for cells in named.values()][:4])


def _in_parts(named: dict[int, list[str]]) -> Columns | None:
    """A surname and a given name in either order, and then perhaps a patronymic."""
    first, second, *rest = named
    if any(_mostly(_is_several_parts, named[index]) for index in (first, second)):
        return None
    if rest and _mostly(is_patronymic, named[rest[0]]):
        return Columns(first, second, rest[0])
    if any(_some(has_name_word, named[index]) or not is_cyrillic(named[index][0]) for index in rest):
        return None
    if _some(has_given, named[second]):
        return None if _mostly(is_given, named[first]) else Columns(first, second)
    # After a Russian given name may stand a diagnosis as well as a surname.
    are_surnames = not is_cyrillic(named[second][0]) or _some(has_name_word, named[second])
    return Columns(second, first) if are_surnames and _some(has_given, named[first]) else None


def _is_several_parts(cell: str) -> bool:
    """«Анна Петровна» and "Mary Jane" are the given part of a name."""
    parts = parts_of(cell)
    is_one = len(parts) == 1 and "." not in without_suffixes(cell)  # Not «Ким А.»
    return _has_space(cell) and not (is_one or all(is_given(part) or is_patronymic(part) for part in parts))


def _is_name(cell: str) -> bool:
    is_remark = known("marks").issuperset(words_of(cell)) or tells_of_leaving(cell)
    return _NAME.fullmatch(cell) is not None and not is_remark


def _is_number(cell: str) -> bool:
    return cell.strip(".)").isdigit()


def _has_space(cell: str) -> bool:
    return " " in cell


def _mostly(test: Callable[[str], bool], cells: Cells) -> bool:
    return sum(map(test, cells)) * 2 > len(cells)


def _some(test: Callable[[str], bool], cells: Cells) -> bool:
    return sum(map(test, cells)) * 3 >= len(cells)
