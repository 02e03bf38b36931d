"""The rows of a class list, whatever kind of file holds them."""

import html
import re

from voice_balance.classes.errors import MAX_LIST_BYTES, MEGABYTE, ClassError, TooManyCells, check_size
from voice_balance.classes.lists import crossing_out, workbook
from voice_balance.classes.lists.grid import Grid, grid_of
from voice_balance.classes.lists.lines import Row
from voice_balance.classes.names import tidy
from voice_balance.documents import office, plain_text
from voice_balance.documents.content import CellGrid, Damaged, Paragraph, TooLong, plain
from voice_balance.store.pupils import MAX_FULL_NAME_LENGTH

# Each further code page makes short lists read as other letters, which no check of a name can tell.
_ENCODINGS = ("utf_8", "utf_16", "cp1251", "cp866")
# Tabs, dates and capitals are a mess beside prose. Each name is checked later.
_MOST_MESS = 1
# Enough to show that a name is too long. The rest of a long remark would only cost time.
_CELL_START = 2 * MAX_FULL_NAME_LENGTH
_ENTITY = re.compile(r"&#?\w{2,6};")
_MAYBE_ACCENTED = re.compile(r"\b(?:(?=\w*[А-яё])\w*[bdf-hj-nq-wzDFGJLNQ-SU-WZ]\w*|[A-Z][а-яё][a-z]\b)")
_WHOLE_NUMBER = re.compile(r"^(\d+)[.,]0+$")


def sheets_of(data: bytes) -> dict[str, list[Row]]:
    """The filled rows of each sheet that has any. A file with no sheets is one, with no title."""
    if len(data) > MAX_LIST_BYTES:
        raise ClassError("list_too_large", limit=MAX_LIST_BYTES // MEGABYTE)
    return {title: rows for title, grid in _grids(data).items() if (rows := _rows(grid))}


def _grids(data: bytes) -> dict[str, Grid]:
    if data.startswith(office.ZIP_MARK) and office.is_text_document(data):
        return {"": _from_document(data)}
    if data.startswith((workbook.ZIP_MARK, workbook.XLS_MARK)):
        return workbook.sheets(data)
    return {"": grid_of(_text(data))}


def _from_document(data: bytes) -> Grid:
    """Its tables, with the paragraphs around them as rows. With no table, it is read as a text would be."""
    try:
        blocks = office.read(data, crossing_out.struck)
    except TooLong as error:
        raise TooManyCells from error
    except Damaged as error:
        raise ClassError("unknown_format") from error
    if not any(isinstance(block, CellGrid) for block in blocks):
        return grid_of("\n".join(block.text for block in blocks if isinstance(block, Paragraph)))
    tables = (block if isinstance(block, CellGrid) else CellGrid([[[block]]]) for block in blocks)
    grid = [list(map(plain, row)) for table in tables for row in table.rows]
    check_size(grid)
    return grid


def _text(data: bytes) -> str:
    try:
        text = plain_text.read(data, _ENCODINGS, _MOST_MESS)
    except plain_text.NotText as error:
        raise ClassError("unknown_format") from error

    def doubted(word: re.Match[str]) -> str:
        """A Western ñ is the byte of a Russian «с». Mended as a look-alike, it would make Muñoz "Mucoz"."""
        is_of_bytes = word[0].encode("cp1251", "replace") in data
        return re.sub("[А-яё]", "\ufffd", word[0]) if is_of_bytes else word[0]

    return _MAYBE_ACCENTED.sub(doubted, text)


def _rows(grid: Grid) -> list[Row]:
    rows = (_row(line, cells) for line, cells in enumerate(grid, 1) if any(cells))
    return [row for row in rows if any(row.cells)]


def _row(line: int, cells: list[str]) -> Row:
    shown = [_as_shown(crossing_out.unmarked(cell)) for cell in cells]
    struck = frozenset(at for at, cell in enumerate(cells) if crossing_out.is_struck(cell))
    return Row(line, shown, struck, any(map(crossing_out.is_hidden, cells)))


def _as_shown(cell: str) -> str:
    """An export may leave "O&#39;Neil" for a name, or "3.0" for a year."""
    text = tidy(_ENTITY.sub(lambda entity: html.unescape(entity[0]), cell))[:_CELL_START]
    return _WHOLE_NUMBER.sub(r"\1", text)
