"""Where the names are in each row: under the nearest header above it, or where they seem to be."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from voice_balance.classes.errors import ClassError
from voice_balance.classes.lists.columns import Columns
from voice_balance.classes.lists.guessing import guess_columns
from voice_balance.classes.lists.headers import columns_of, is_header
from voice_balance.classes.lists.lines import Row, bare, is_class_title
from voice_balance.classes.names import has_name_word, is_surname
from voice_balance.classes.vocabulary import is_all, mentions

# With fewer, one surname of another kind is no surprise.
_ENOUGH_TO_COMPARE = 2


@dataclass(frozen=True)
class Placed:
    """Headers, and the rows above the first, have no `columns`. A header has its `headings`."""

    row: Row
    columns: Columns | None = None
    headings: Sequence[str] = ()


def lay_out(rows: Sequence[Row]) -> list[Placed]:
    return list(_under_headers(rows)) if any(is_header(row.cells) for row in rows) else _without_header(rows)


def check_first_row(placed: Sequence[Placed]) -> None:
    """Headings that we don't know stand out above a column of surnames, numbers or dates."""
    if len(placed) <= _ENOUGH_TO_COMPARE or not (columns := placed[0].columns):
        return
    first, *rest = (each.row for each in placed)
    heads_surnames = columns.given is not None and all(is_surname(row.cell(columns.surname)) for row in rest)
    heads_numbers = sum(map(bool, first.cells)) > 1 and any(
        cell and not any(map(str.isdigit, cell)) and all(row.cell(index)[:1].isdigit() for row in rest)
        for index, cell in enumerate(first.cells)
    )
    if (heads_surnames or heads_numbers) and not any(map(has_name_word, first.cells)):
        raise ClassError("maybe_heading", line=first.line, text=first.text)


def _under_headers(rows: Sequence[Row]) -> Iterator[Placed]:
    """A header may have a second row, and come again on each printed page."""
    columns, is_settled, has_names = None, False, False
    for above, row in zip([Row(0, ()), *rows], rows, strict=False):
        name = row.cell(columns.surname) if columns else ""
        # A header of one cell may be only a title. A second row, or a remark, may head other columns.
        may_head = not is_settled or (is_header([name]) if name else has_names)
        if may_head and is_header(row.cells) and not mentions(name, "figures"):  # Not "Student, Test".
            columns, is_settled = columns_of(row.cells, row.line), sum(map(bool, row.cells)) > 1
            group = next(filter(None, reversed(above.cells[: columns.surname + 1])), "")  # A merged cell.
            if not has_names and is_all(group, "family", "notes"):
                raise ClassError("only_parents", line=row.line)
            yield Placed(row, None, row.cells)
        else:
            has_names |= bool(name)
            yield Placed(row, columns)


def _without_header(rows: Sequence[Row]) -> list[Placed]:
    # A title or a total fills one cell, and must not pass for a column of its own.
    wide = [row for row in rows if sum(map(bool, row.cells)) > 1]
    body = wide if len(wide) * 2 >= len(rows) else rows
    if titles := next((row for row in rows[:3] if sum(map(is_class_title, row.cells)) > 1), None):
        raise ClassError("which_column", line=titles.line, examples=[*filter(None, titles.cells)][:4])
    columns = guess_columns([list(map(bare, row.cells)) for row in body], body[0].line)
    if parents := next((row for row in rows[:3] if _heads_parents(row.cell(columns.surname))), None):
        raise ClassError("only_parents", line=parents.line)
    columns = replace(columns, school_class=_class_column(body, columns))
    return [Placed(row, columns) for row in rows]


def _heads_parents(cell: str) -> bool:
    return is_all(cell, "family", "full", "name", "surname", "given") and len(cell.split()) > 1


def _class_column(rows: Sequence[Row], columns: Columns) -> tuple[int, ...]:
    others = (index for index in range(len(rows[0].cells) if rows else 0) if index not in columns.of_name)
    return tuple(index for index in others if all(is_class_title(row.cell(index)) for row in rows))[:1]
