"""Text to rows of cells: CSV with any usual separator, plain lines, or a web page saved as .xls."""

import csv
import re
from html.parser import HTMLParser

from voice_balance.coach.roster.errors import (
    MAX_CHARACTERS,
    MAX_COLUMNS,
    MAX_ROWS,
    RosterError,
    TooManyCells,
    check_size,
)
from voice_balance.coach.roster.headers import is_header

Grid = list[list[str]]

_SEPARATORS = "\t;|,"
_NO_SEPARATOR = "\x1f"
_HEADER_WITHIN = 30
_MAX_LINE_LENGTH = 10_000


def grid_of(text: str) -> Grid:
    if len(text) > MAX_CHARACTERS:
        raise TooManyCells
    if text.startswith(("%PDF", "{")):
        raise RosterError("unknown_format")
    if text.lstrip().startswith("<") and re.search("<table", text, re.IGNORECASE):
        return _Tables.read(text)
    lines = text.rstrip().splitlines()
    if len(lines) > MAX_ROWS or any(len(line) > _MAX_LINE_LENGTH for line in lines):
        raise TooManyCells
    if lines and (hint := re.fullmatch(r'"?sep=([\t;|,])"?\W*', lines[0], re.IGNORECASE)):
        return _split(["", *lines[1:]], hint[1])
    separator = _separator([line for line in lines if line.strip()])
    rows = _split(lines, separator)
    if separator == ",":
        _check_commas(rows)
    return rows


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
            raise RosterError("extra_cells", line=line)


class _Tables(HTMLParser):
    """Electronic registers export HTML, or Excel's XML of 2003, and call it .xls."""

    def __init__(self) -> None:
        super().__init__()
        self.rows: Grid = []
        self._cell: int | None = None

    @classmethod
    def read(cls, text: str) -> Grid:
        parser = cls()
        try:
            parser.feed(text)
        except AssertionError as error:  # How HTMLParser reports a broken declaration.
            raise RosterError("unknown_format") from error
        check_size(parser.rows)
        return parser.rows

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in ("tr", "row"):
            self.rows.append([])
            self._cell = None
            if len(self.rows) > MAX_ROWS:
                raise TooManyCells
        elif tag in ("td", "th", "cell") and self.rows:
            numbers = {
                key: int(value) for key, value in attrs if value and re.fullmatch("[1-9][0-9]?", value)
            }
            row = self.rows[-1]
            self._cell = max(len(row), numbers.get("ss:index", 1) - 1)
            row += [""] * (self._cell - len(row) + numbers.get("colspan", 1))
            if len(row) > MAX_COLUMNS:
                raise TooManyCells
        elif tag in ("br", "p", "div"):
            self.handle_data(" ")

    def handle_endtag(self, tag: str) -> None:
        if tag in ("td", "th", "cell", "table"):
            self._cell = None

    def handle_data(self, data: str) -> None:
        if self._cell is not None:
            self.rows[-1][self._cell] += data
            if len(self.rows[-1][self._cell]) > _MAX_LINE_LENGTH:
                raise TooManyCells
