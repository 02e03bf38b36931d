"""Refusals about classes, and the limits behind some of them."""

from collections.abc import Sequence

from voice_balance.errors import UserError

MEGABYTE = 1_000_000
MAX_LIST_BYTES = 5 * MEGABYTE
MAX_UNPACKED_BYTES = 50 * MEGABYTE
MAX_ROWS = 5000
MAX_COLUMNS = 500
MAX_CELLS = 50_000
MAX_CHARACTERS = 1_000_000
MAX_LINE_LENGTH = 10_000
MAX_PUPILS = 500


class ClassError(UserError):
    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__("roster", key, **values)


class TooManyCells(ClassError):
    def __init__(self) -> None:
        super().__init__("too_many_cells", rows=MAX_ROWS, columns=MAX_COLUMNS, cells=MAX_CELLS)


def check_size(rows: Sequence[Sequence[str]]) -> None:
    if len(rows) > MAX_ROWS or any(len(row) > MAX_COLUMNS for row in rows):
        raise TooManyCells
    lengths = [len(cell) for row in rows for cell in row if cell]
    if len(lengths) > MAX_CELLS or sum(lengths) > MAX_CHARACTERS:
        raise TooManyCells
