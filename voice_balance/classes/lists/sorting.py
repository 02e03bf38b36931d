"""Which rows are this class's pupils, judged with the rows around them in view."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from voice_balance.classes.errors import ClassError
from voice_balance.classes.lists import leaving
from voice_balance.classes.lists.columns import Columns
from voice_balance.classes.lists.layout import Placed
from voice_balance.classes.lists.lines import Absence, Kind, Row, is_title_of_others, kind_of
from voice_balance.classes.lists.signatures import signatures
from voice_balance.classes.names import has_given
from voice_balance.classes.vocabulary import class_key, mentions

# "Grade" may head a column of marks, and "Year" one of birth.
_NO_CLASS = re.compile(r"[A-F][+*-]?|\d+[.,]\d+%?|\d+%|[2-9]\d|100|\d{4}")


@dataclass(frozen=True)
class Sorted:
    """`doubt` is why these kinds can't be trusted until the teacher has looked at them."""

    kinds: Sequence[Kind]
    doubt: ClassError | None = None


def sort_rows(placed: Sequence[Placed], class_name: str) -> Sorted:
    kinds = list(_kinds(placed))
    for index in signatures(placed, kinds):
        kinds[index] = "note"
    labels = _by_column(placed, kinds) or _by_title(placed, kinds)
    classes = {class_key(label): label for label in labels.values()}
    if len(classes) > 1:
        own = _own_key(class_name, list(classes))
        for index, label in labels.items():
            kinds[index] = "pupil" if class_key(label) == own else "other_class"
        if own is None:
            return Sorted(kinds, ClassError("which_class", classes=[c[:20] for c in classes.values()][:10]))
    for index, absence in _absences(placed, kinds, class_name).items():
        kinds[index] = absence
    return Sorted(kinds, next(_doubts([each.row for each in placed], kinds), None))


def _kinds(placed: Sequence[Placed]) -> Iterator[Kind]:
    """Below the pupils, a title such as «Родители» or «Выбыли» begins a list of other people."""
    has_pupils = False
    others: Kind | None = None
    for each in placed:
        kind = kind_of(each.row, each.columns) if each.columns else "heading" if each.headings else "note"
        if kind == "note" and _is_lone(each.row):
            are_others = has_pupils and is_title_of_others(each.row.text)
            others = ("gone" if mentions(each.row.text, "gone") else "note") if are_others else None
        has_pupils |= kind == "pupil"
        yield others if others and kind in ("pupil", "unclear") else kind


def _absences(placed: Sequence[Placed], kinds: Sequence[Kind], class_name: str) -> dict[int, Absence]:
    """The rows that would be pupils, had the list not taken them off."""
    table = zip_longest(*(each.row.cells for each in placed), fillvalue="")
    of_sides = {at for at, column in enumerate(table) if leaving.is_of_sides(column)}
    found: dict[int, Absence] = {}
    header = Row(0, ())
    for index, each in enumerate(placed):
        row, columns = each.row, each.columns
        if each.headings:
            header = row
        elif columns and kinds[index] in ("pupil", "unclear"):
            beside = (at for at in range(len(row.cells)) if at not in columns.parts and at not in of_sides)
            if _name_tells_of_leaving(row, columns) or any(
                leaving.cell_tells_of_leaving(row.cell(at), header.cell(at), class_name) for at in beside
            ):
                found[index] = "gone"
            elif row.struck.intersection(columns.of_name):
                found[index] = "struck"
            elif row.is_hidden:
                found[index] = "hidden"
    return found


def _name_tells_of_leaving(row: Row, columns: Columns) -> bool:
    cells = map(row.cell, columns.of_name)
    return any(
        leaving.remark_at(cell) or leaving.tells_of_leaving(cell, may_be_terse=False) for cell in cells
    )


def _by_column(placed: Sequence[Placed], kinds: Sequence[Kind]) -> dict[int, str]:
    """Each pupil's class. A merged cell stands for the rows below it."""
    labels, latest = {}, dict[int, str]()
    for index, each in enumerate(placed):
        if each.columns and kinds[index] == "pupil":
            columns = each.columns.school_class
            latest |= {column: cell for column in columns if (cell := each.row.cell(column))}
            labels[index] = _label([latest[column] for column in columns if column in latest])
    classes = {index: label for index, label in labels.items() if label}
    return {} if all(map(_NO_CLASS.fullmatch, classes.values())) else classes


def _label(cells: Sequence[str]) -> str:
    """The year and the letter, or the one cell that has both."""
    whole = (cell for cell in cells if re.fullmatch(r"\d+\D+", class_key(cell)))
    return next(whole, " ".join(sorted(dict.fromkeys(cells), key=lambda cell: not cell[0].isdigit())))


def _by_title(placed: Sequence[Placed], kinds: Sequence[Kind]) -> dict[int, str]:
    """Each pupil's class, where classes follow one another under their titles."""
    labels, title = {}, ""
    for index, each in enumerate(placed):
        if kinds[index] == "pupil":
            labels[index] = title.upper() or "?"
        elif kinds[index] in ("note", "unclear") and _is_lone(each.row):
            title = each.row.class_title or title
    return labels


def _own_key(class_name: str, keys: Sequence[str]) -> str | None:
    """Latin B is typed for Б, or for В, which looks like it. So it picks only where there is no В."""
    key = class_key(class_name)
    if key not in keys and key.replace("b", "в") not in keys:
        key = key.replace("b", "б")
    return key if key in keys else None


def _doubts(rows: Sequence[Row], kinds: Sequence[Kind]) -> Iterator[ClassError]:
    pupils = [index for index, kind in enumerate(kinds) if kind == "pupil"]
    if not pupils:
        yield ClassError("no_pupils")
        return
    numbered = sum(rows[index].cell(0).isdigit() for index in pupils)
    for index, row in enumerate(rows):
        # A word where the others have a number may be the post of whoever signs.
        if kinds[index] == "pupil" and numbered * 2 > len(pupils) and row.cell(0)[:3].isalpha():
            yield ClassError("unclear_row", line=row.line, text=row.text)
        if kinds[index] == "unclear" and (pupils[0] < index < pupils[-1] or has_given(row.text)):
            yield ClassError("unclear_row", line=row.line, text=row.text)


def _is_lone(row: Row) -> bool:
    return len(set(filter(None, row.cells))) == 1
