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
from voice_balance.classes.lists.crossing_out import hidden, struck

_CELLS = ("td", "th", "cell")
_STRUCK = re.compile(r'decoration[^;]{,40}line-through|line-through: ?(?!\s|none)|strikethrough="1"', re.I)
_HIDDEN = re.compile(r"display: ?none|visibility: ?(?:hidden|collapse)", re.I)
_CSS_CLASS = re.compile(r"\.([\w-]{1,40})\s*\{([^{}]*)")
_EXCEL_STYLE = re.compile(r'<Style ss:ID="(\w+)"((?:(?!</?Style).)*)', re.DOTALL)


def read(text: str) -> list[list[str]]:
    parser = _Tables(dict(_CSS_CLASS.findall(text) + _EXCEL_STYLE.findall(text)))
    try:
        parser.feed(text)
    except AssertionError as error:  # How HTMLParser reports a broken declaration.
        raise ClassError("unknown_format") from error
    check_size(parser.rows)
    return [hidden(row) if at in parser.hidden_rows else row for at, row in enumerate(parser.rows)]


class _Tables(HTMLParser):
    def __init__(self, styles: dict[str, str]) -> None:
        super().__init__()
        self.rows: list[list[str]] = []
        self.hidden_rows: set[int] = set()
        self._striking = {name for name, style in styles.items() if _STRUCK.search(style)}
        self._hiding = {name for name, style in styles.items() if _HIDDEN.search(style)}
        # The row and the tags that are open in it, each with whether its text is struck out.
        self._open = [("tr", False)]
        self._cell: int | None = None
        self._merged_until_row: dict[int, int] = {}

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        tag = tag.removeprefix("ss:")
        self._note_looks(tag, {key: text or "" for key, text in attrs})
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
        tag = tag.removeprefix("ss:")
        if len(self._open) > 1 and self._open[-1][0] == tag:
            self._open.pop()
        if tag in (*_CELLS, "table"):
            self._cell = None

    def handle_data(self, data: str) -> None:
        if self._cell is not None:
            self.rows[-1][self._cell] += struck(data) if self._open[-1][1] else data
            if len(self.rows[-1][self._cell]) > MAX_LINE_LENGTH:
                raise TooManyCells

    def _note_looks(self, tag: str, attrs: dict[str, str]) -> None:
        named, own = {*attrs.get("class", "").split(), attrs.get("ss:styleid")}, attrs.get("style", "")
        is_struck = tag in ("s", "strike", "del") or bool(named & self._striking or _STRUCK.search(own))
        if tag in ("tr", "row"):
            self._open = [(tag, is_struck)]
            if (
                named & self._hiding
                or _HIDDEN.search(own)
                or "hidden" in attrs
                or attrs.get("ss:hidden") == "1"
            ):
                self.hidden_rows.add(len(self.rows))
        elif tag != "br":
            if tag in _CELLS:
                del self._open[1:]
            self._open.append((tag, is_struck or self._open[-1][1]))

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
