"""Electronic registers export HTML, or Excel's XML of 2003, and call it .xls."""

import re
from html.parser import HTMLParser

from voice_balance.classes.errors import (
    MAX_COLUMNS,
    MAX_LINE_LENGTH,
    MAX_ROWS,
    ClassError,
    TooManyCells,
    check_size,
)

_CELLS = ("td", "th", "cell")


def read(text: str) -> list[list[str]]:
    parser = _Tables()
    try:
        parser.feed(text)
    except AssertionError as error:  # How HTMLParser reports a broken declaration.
        raise ClassError("unknown_format") from error
    check_size(parser.rows)
    return parser.rows


class _Tables(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[list[str]] = []
        self._cell: int | None = None
        self._merged_until_row: dict[int, int] = {}

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        tag = tag.removeprefix("ss:")
        if tag in ("tr", "row"):
            self.rows.append([])
            self._cell = None
            if len(self.rows) > MAX_ROWS:
                raise TooManyCells
        elif tag in _CELLS and self.rows:
            self._begin_cell({key: int(n) for key, n in attrs if n and re.fullmatch("[1-9][0-9]?", n)})
        elif tag in ("br", "p", "div"):
            self.handle_data(" ")

    def handle_endtag(self, tag: str) -> None:
        if tag.removeprefix("ss:") in (*_CELLS, "table"):
            self._cell = None

    def handle_data(self, data: str) -> None:
        if self._cell is not None:
            self.rows[-1][self._cell] += data
            if len(self.rows[-1][self._cell]) > MAX_LINE_LENGTH:
                raise TooManyCells

    def _begin_cell(self, numbers: dict[str, int]) -> None:
        row = self.rows[-1]
        start = max(len(row), numbers.get("ss:index", 1) - 1)
        while self._merged_until_row.get(start, 0) >= len(self.rows):
            start += 1
        end = start + numbers.get("colspan", numbers.get("ss:mergeacross", 0) + 1)
        if end > MAX_COLUMNS:
            raise TooManyCells
        last_row = len(self.rows) + numbers.get("rowspan", 1) - 1
        self._merged_until_row |= dict.fromkeys(range(start, end), last_row)
        row += [""] * (end - len(row))
        self._cell = start
