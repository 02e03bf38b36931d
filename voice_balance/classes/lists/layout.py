"""Where the names are in each row: under the nearest header above it, or where they seem to be."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from voice_balance.classes.errors import ClassError
from voice_balance.classes.lists.columns import Columns
from voice_balance.classes.lists.guessing import guess_columns, is_one_name
from voice_balance.classes.lists.headers import columns_of, is_header, stacked
from voice_balance.classes.lists.lines import Row, bare, is_class_title
from voice_balance.classes.names import has_given, has_name_word, is_surname
from voice_balance.classes.vocabulary import class_key, is_all, mentions

# With fewer, one surname of another kind is no surprise.
_ENOUGH_TO_COMPARE = 2


@dataclass(frozen=True)
class Placed:
    """Headers, and the rows above the first, have no `columns`. A header has its `headings`."""

    row: Row
    columns: Columns | None = None
    headings: Sequence[str] = ()


def lay_out(rows: Sequence[Row], class_name: str) -> list[Placed]:
    if any(is_header(row.cells) for row in rows):
        return list(_under_headers(rows))
    return _side_by_side(rows, class_name) or _without_header(rows)


def check_first_row(placed: Sequence[Placed]) -> None:
    """Headings in a language that we don't know stand out above a column of surnames."""
    if len(placed) <= _ENOUGH_TO_COMPARE or not (columns := placed[0].columns) or columns.given is None:
        return
    first, *rest = (each.row for each in placed)
    if not any(map(has_name_word, first.cells)) and all(is_surname(r.cell(columns.surname)) for r in rest):
        raise ClassError("maybe_heading", line=first.line, text=first.text)


def _under_headers(rows: Sequence[Row]) -> Iterator[Placed]:
    """A header may take several rows, and come again on each printed page."""
    columns, is_settled = None, False
    above: Sequence[str] = ()
    for row in rows:
        # A remark beside a pupil may read like a heading. A header of one cell may be only a title.
        name = row.cell(columns.surname) if columns and is_settled else ""
        if is_header(row.cells) and (not name or is_header([name])) and not _is_a_sample(name):
            together = stacked(above, row.cells)
            if not is_header(together) and any(mentions(cell, "family") for cell in together):
                raise ClassError("only_parents", line=row.line)
            headings = together if is_header(together) else row.cells
            columns, is_settled = columns_of(headings, row.line), sum(map(bool, headings)) > 1
            above = headings if is_settled else ()
            yield Placed(row, None, headings)
            continue
        if not (is_header(above) and not name):
            above = row.cells if not name and _may_head_groups(row) else ()
        yield Placed(row, columns)


def _is_a_sample(name: str) -> bool:
    """A grade book's "Student, Test"."""
    return mentions(name, "figures")


def _may_head_groups(row: Row) -> bool:
    """A title stands alone in the first column, and a line about the teacher has her name."""
    return any(row.cells[1:]) and not any(has_given(cell) or ":" in cell for cell in row.cells)


def _side_by_side(rows: Sequence[Row], class_name: str) -> list[Placed]:
    """A column for each class, under its name."""
    for number, row in enumerate(rows[:3]):
        titles = {class_key(cell): index for index, cell in enumerate(row.cells) if is_class_title(cell)}
        if len(titles) < 2:
            continue
        if class_key(class_name) not in titles:
            raise ClassError("which_class", classes=[row.cells[index] for index in titles.values()][:10])
        start = titles[class_key(class_name)]
        end = min((index for index in titles.values() if index > start), default=None)
        body = rows[number + 1 :]
        own = [[""] * start + list(map(bare, each.cells[start:end])) for each in body]
        columns = guess_columns([cells for cells in own if any(cells)] or [[""] * start + ["-"]])
        return [
            *map(Placed, rows[:number]),
            Placed(row, None, row.cells),
            *(Placed(r, columns) for r in body),
        ]
    return []


def _without_header(rows: Sequence[Row]) -> list[Placed]:
    if len(rows) == 1:
        cells = [cell for cell in rows[0].cells if any(map(str.isalpha, cell))]
        if not is_one_name(cells):
            rows = [Row(rows[0].line, [cell]) for cell in cells]
    # A title or a total fills one cell, and must not pass for a column of its own.
    wide = [row for row in rows if sum(map(bool, row.cells)) > 1]
    body = wide if len(wide) * 2 >= len(rows) else rows
    header = body[0] if _is_an_unknown_header(body) else None
    body = body[1:] if header else body
    columns = guess_columns([list(map(bare, row.cells)) for row in body])
    if parents := next((row for row in rows[:3] if _heads_parents(row.cell(columns.surname))), None):
        raise ClassError("only_parents", line=parents.line)
    columns = replace(columns, school_class=_class_column(body, columns))
    return [Placed(row, None, row.cells) if row is header else Placed(row, columns) for row in rows]


def _heads_parents(cell: str) -> bool:
    return is_all(cell, "family", "full", "name", "surname", "given") and len(cell.split()) > 1


def _is_an_unknown_header(rows: Sequence[Row]) -> bool:
    """It has no name, and a word above a column of numbers or dates."""
    if len(rows) <= _ENOUGH_TO_COMPARE or any(map(has_name_word, rows[0].cells)):
        return False
    return any(
        cell and not any(map(str.isdigit, cell)) and all(row.cell(index)[:1].isdigit() for row in rows[1:])
        for index, cell in enumerate(rows[0].cells)
    )


def _class_column(rows: Sequence[Row], columns: Columns) -> tuple[int, ...]:
    others = (index for index in range(len(rows[0].cells) if rows else 0) if index not in columns.of_name)
    return tuple(index for index in others if all(is_class_title(row.cell(index)) for row in rows))[:1]
