"""Which columns hold the names, in a list with no header."""

import re
from collections.abc import Callable, Sequence
from itertools import zip_longest

from voice_balance.classes.errors import ClassError
from voice_balance.classes.lists.columns import Columns
from voice_balance.classes.names import (
    has_given,
    has_name_word,
    is_cyrillic,
    is_given,
    is_patronymic,
    is_surname,
)
from voice_balance.classes.vocabulary import known
from voice_balance.store.names import words_of

_NAME = re.compile(r"[^\W\d_](?:[^\W\d_]|[ .,'‘’`‐‑–()-])+")

Cells = Sequence[str]


def guess_columns(rows: Sequence[Cells]) -> Columns:
    """Raises rather than risk taking a parent or a diagnosis for a pupil."""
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
    raise ClassError("which_column", examples=[cells[0][:40] for cells in named.values()][:4])


def is_one_name(cells: Cells) -> bool:
    """Whether a lone row is one pupil in several columns, and not a class on one line."""
    return len(cells) <= 3 and not any(map(_has_space, cells)) and any(map(is_surname, cells))


def _in_parts(named: dict[int, list[str]]) -> Columns | None:
    single = [index for index, cells in named.items() if not _mostly(_is_several_parts, cells)][:3]
    if len(single) < 2 or single[0] != min(named):
        return None
    first, second = single[:2]
    third = next((index for index in single[2:] if _mostly(is_patronymic, named[index])), None)
    if third is None and single[2:] and _mostly(is_patronymic, named[second]):
        return Columns(single[2], first, second)
    if not is_cyrillic(named[first][0]):
        if len(named) > 2 or (_mostly(is_given, named[first]) and _mostly(is_given, named[second])):
            return None
        is_surname_first = _some(has_given, named[second]) or _mostly(is_surname, named[first])
        return Columns(first, second) if is_surname_first else Columns(second, first)
    if third is not None or (_some(has_given, named[second]) and not _mostly(is_given, named[first])):
        return Columns(first, second, third)
    if _some(is_surname, named[first]) != _some(is_surname, named[second]):
        surname, given = (first, second) if _some(is_surname, named[first]) else (second, first)
        return Columns(surname, given) if _some(is_given, named[given]) else None
    return None


def _is_name(cell: str) -> bool:
    return _NAME.fullmatch(cell) is not None and not known("marks").issuperset(words_of(cell))


def _is_number(cell: str) -> bool:
    return cell.strip(".)").isdigit()


def _is_several_parts(cell: str) -> bool:
    """«Анна Петровна» and "Mary Jane" are the given part of a name."""
    return _has_space(cell) and not all(is_given(word) or is_patronymic(word) for word in cell.split())


def _has_space(cell: str) -> bool:
    return " " in cell


def _mostly(test: Callable[[str], bool], cells: Cells) -> bool:
    return sum(map(test, cells)) * 2 > len(cells)


def _some(test: Callable[[str], bool], cells: Cells) -> bool:
    return sum(map(test, cells)) * 3 >= len(cells)
