"""Finds the pupils in a class list. A row is a pupil, or is shown as left out, or stops the import."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from voice_balance.classes.errors import MAX_PUPILS, ClassError
from voice_balance.classes.lists.columns import Columns, Part
from voice_balance.classes.lists.headers import is_header
from voice_balance.classes.lists.layout import Placed, check_first_row, lay_out
from voice_balance.classes.lists.lines import ABSENCES, Kind, Row, name_in
from voice_balance.classes.lists.sorting import sort_rows
from voice_balance.classes.lists.sources import sheets_of
from voice_balance.classes.names import Name, has_name_word, parse, tidy
from voice_balance.classes.vocabulary import class_key
from voice_balance.store.pupils import MAX_FULL_NAME_LENGTH


@dataclass(frozen=True)
class Marks:
    """What the teacher has chosen; the rest is worked out. `rows` are indices of `ClassList.entries`."""

    sheet: str | None = None
    parts: Mapping[int, Part] | None = None
    rows: frozenset[int] | None = None


NO_MARKS = Marks()


@dataclass(frozen=True)
class Entry:
    row: Row
    kind: Kind
    name: Name | None = None

    @property
    def is_absent(self) -> bool:
        """A pupil whom the list has taken off. `kind` tells how."""
        return self.kind in ABSENCES


@dataclass(frozen=True)
class ClassList:
    """A table as it was read. While there is a `problem`, nothing may be imported from it."""

    names: Sequence[Name]
    left_out: Sequence[Row] = ()
    entries: Sequence[Entry] = ()
    parts: Mapping[int, Part] = field(default_factory=dict)
    headings: Sequence[str] = ()
    sheet: str = ""
    sheets: Sequence[str] = ()
    problem: ClassError | None = None


def read_list(data: bytes, class_name: str) -> ClassList:
    """Refuses a list that needs the teacher's eye."""
    found = examine(data, class_name)
    if found.problem:
        raise found.problem
    return found


def examine(data: bytes, class_name: str, marks: Marks = NO_MARKS) -> ClassList:
    """`class_name` picks the sheet or the rows, where a file holds several classes.

    Refuses only a file that has no table to show.
    """
    sheets = sheets_of(data)
    if not sheets:
        raise ClassError("no_pupils")
    titles = [marks.sheet] if marks.sheet in sheets else _likely_sheets(sheets, class_name)
    found = _Reader(class_name, marks).read(sheets[titles[0]])
    problem = ClassError("which_sheet", sheets=titles[:10]) if len(titles) > 1 else found.problem
    return replace(found, sheet=titles[0], sheets=list(sheets), problem=problem)


def typed_name(text: str) -> Name:
    """One name, taken as it is."""
    if not 0 < len(name := tidy(text)) <= MAX_FULL_NAME_LENGTH:
        raise ClassError("bad_name")
    return parse(name)


def _likely_sheets(sheets: Mapping[str, Sequence[Row]], class_name: str) -> list[str]:
    """A sheet with no header may still be a class, so only those with no pupils are passed over."""
    named = [title for title in sheets if class_key(title) == class_key(class_name)]
    return named or [title for title, rows in sheets.items() if any(map(_has_names, rows))] or [*sheets]


def _has_names(row: Row) -> bool:
    return is_header(row.cells) or any(map(has_name_word, row.cells))


class _Reader:
    """Goes on past a problem, so that there is a table to show beside it."""

    def __init__(self, class_name: str, marks: Marks) -> None:
        self._class_name, self._marks = class_name, marks
        self._problem: ClassError | None = None

    def read(self, rows: Sequence[Row]) -> ClassList:
        placed = self._placed(rows)
        kinds = self._kinds(placed)
        pupils = [each for each, kind in zip(placed, kinds, strict=True) if kind == "pupil"]
        if len(pupils) > MAX_PUPILS:
            raise ClassError("too_many_pupils", limit=MAX_PUPILS)
        columns = _first_columns([*pupils, *placed[::-1]])
        by_comma = columns is not None and _writes_surname_first(placed, pupils, columns)
        entries = [
            Entry(each.row, kind, self._name(each, columns, by_comma) if kind == "pupil" else None)
            for each, kind in zip(placed, kinds, strict=True)
        ]
        above = placed[: kinds.index("pupil")] if pupils else placed
        headings = next((each.headings for each in reversed(above) if each.headings), ())
        parts = self._marks.parts or (columns.parts if columns else {})
        names = [entry.name for entry in entries if entry.name]
        left_out = [entry.row for entry in entries if entry.kind in ("note", "unclear")]
        return ClassList(names, left_out, entries, parts, headings, problem=self._problem)

    def _placed(self, rows: Sequence[Row]) -> list[Placed]:
        parts, first = self._marks.parts, Columns(0)
        placed = [
            Placed(row, None, row.cells) if is_header(row.cells) else Placed(row, first) for row in rows
        ]
        try:
            placed = lay_out(rows)
        except ClassError as error:
            if parts is None:
                self._problem = error
                return [replace(each, columns=None) for each in placed]
        else:
            guessed = _first_columns(placed)
            if parts is None or (guessed and guessed.parts == parts):
                return placed
        with self._noting_problem():
            return [replace(each, columns=each.columns and each.columns.marked(parts)) for each in placed]
        return [replace(each, columns=None) for each in placed]

    def _kinds(self, placed: Sequence[Placed]) -> Sequence[Kind]:
        found, ticked = sort_rows(placed, self._class_name), self._marks.rows
        if ticked is None:
            with self._noting_problem():
                check_first_row(placed)
            self._problem = self._problem or found.doubt
            return found.kinds
        kinds: list[Kind] = [
            "pupil" if index in ticked else "note" if kind == "pupil" else kind
            for index, kind in enumerate(found.kinds)
        ]
        self._problem = self._problem or (None if "pupil" in kinds else ClassError("no_rows"))
        return kinds

    def _name(self, pupil: Placed, usual: Columns | None, by_comma: bool) -> Name | None:
        if columns := pupil.columns or usual:
            with self._noting_problem():
                return name_in(pupil.row, columns, by_comma)
        return None

    @contextmanager
    def _noting_problem(self) -> Iterator[None]:
        try:
            yield
        except ClassError as error:
            self._problem = self._problem or error


def _first_columns(placed: Sequence[Placed]) -> Columns | None:
    return next((each.columns for each in placed if each.columns), None)


def _writes_surname_first(placed: Sequence[Placed], pupils: Sequence[Placed], columns: Columns) -> bool:
    """As in "Smith, Ann". With no header, it might as well be two pupils on each line."""
    commas = [cell for each in pupils if (cell := each.row.cell(columns.surname)).count(",") == 1]
    has_a_plain_one = any(len(cell.split()) == 2 for cell in commas)
    return len(commas) * 2 > len(pupils) and (has_a_plain_one or any(each.headings for each in placed))
