"""Text to rows of cells: CSV with any usual separator, plain lines, or a web page saved as .xls."""

import csv
import re

from voice_balance.classes.errors import (
    MAX_CHARACTERS,
    MAX_COLUMNS,
    MAX_LINE_LENGTH,
    MAX_ROWS,
    ClassError,
    TooManyCells,
    check_size,
)
from voice_balance.classes.lists import markup
from voice_balance.classes.lists.headers import is_header
from voice_balance.classes.names import is_particle

Grid = list[list[str]]

_SEPARATORS = "\t;|,"
_NO_SEPARATOR = "\x1f"
_HEADER_WITHIN = 30


def grid_of(text: str) -> Grid:
    if len(text) > MAX_CHARACTERS:
        raise TooManyCells
    if text.startswith(("%PDF", "{")):
        raise ClassError("unknown_format")
    if text.lstrip().startswith("<") and re.search(r"<(\w+:)?table", text, re.IGNORECASE):
        return markup.read(text)
    lines = text.rstrip().splitlines()
    if len(lines) > MAX_ROWS or any(len(line) > MAX_LINE_LENGTH for line in lines):
        raise TooManyCells
    if lines and (hint := re.fullmatch(r'"?sep=([\t;|,])"?\W*', lines[0], re.IGNORECASE)):
        return _split(["", *lines[1:]], hint[1])
    separator = _separator([line for line in map(_without_last_suffix, lines) if line.strip()])
    rows = _split(lines, separator)
    if separator == ",":
        _check_commas(rows)
    return rows


def _without_last_suffix(line: str) -> str:
    """The comma of "Oscar Brandt, Jr." parts no cells."""
    name, _, last = line.rpartition(", ")
    return name if name and is_particle(last) else line


def _separator(lines: list[str]) -> str:
    """The one that the header has, or else most lines. With none, each line is one cell."""
    headers = [
        line
        for line in lines[:_HEADER_WITHIN]
        if any(is_header(_split([line], separator)[0]) for separator in _SEPARATORS)
    ]
    for separator in _SEPARATORS:
        if headers and len(_split(headers[-1:], separator)[0]) > 1:
            return separator
        parted = sum(len(row) > 1 for row in _split(lines, separator))
        # Commas are common in titles, and under a header of one column they are part of "Smith, Ann".
        if separator == "," and (headers or parted * 2 < len(lines)):
            break
        if parted >= min(2, len(lines) / 2):
            return separator
    return _NO_SEPARATOR


def _split(lines: list[str], separator: str) -> Grid:
    try:
        ended = (f"{line}\n" for line in lines)
        rows = list(csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:  # A stray quote must not swallow the pupils after it.
        rows = [[cell.replace('"', "") for cell in line.split(separator)] for line in lines]
    check_size(rows)
    return rows


def _check_commas(rows: Grid) -> None:
    """An unquoted comma in a name would shift the rest of it into the next column."""
    width = MAX_COLUMNS
    for line, row in enumerate(rows, 1):
        if is_header(row):
            width = len(row)
        elif any(cell.strip() for cell in row[width:]):
            raise ClassError("extra_cells", line=line)
