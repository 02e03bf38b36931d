"""The table of a class list on the page that previews an import, and the teacher's marks on it."""

from dataclasses import dataclass, replace

from voice_balance.classes.lists.class_list import NO_MARKS, ClassList, Marks
from voice_balance.classes.lists.columns import PARTS, Part
from voice_balance.web.requests.page_request import PageRequest

# A grade book has a column for every lesson, and the names are never among those.
_MAX_COLUMNS = 30


@dataclass(frozen=True)
class ListPreview:
    """What `class/list_table.html` shows."""

    found: ClassList
    part_choices = PARTS

    @property
    def columns(self) -> list[int]:
        filled = {at for entry in self.found.entries for at, cell in enumerate(entry.row.cells) if cell}
        return sorted({*sorted(filled)[:_MAX_COLUMNS], *self.found.parts})

    @property
    def shown_parts(self) -> list[str]:
        return [f"{at}:{part}" for at, part in self.found.parts.items()]

    @property
    def shown_rows(self) -> list[str]:
        return [str(index) for index, entry in enumerate(self.found.entries) if entry.kind == "pupil"]


def marks_of(request: PageRequest) -> Marks:
    """A new sheet is read afresh. So are the rows under new columns, unless they were changed too."""
    if "list.shown_sheet" not in request.fields:
        return NO_MARKS
    shown, posted = _shown(request), _posted(request)
    if posted.sheet != shown.sheet:
        return Marks(posted.sheet)
    return replace(posted, rows=None) if posted.parts != shown.parts and posted.rows == shown.rows else posted


def needs_another_look(request: PageRequest) -> bool:
    """Whether the preview must be shown again, because it no longer tells what would be imported."""
    return "list.again" in request.fields or _posted(request) != _shown(request)


def _shown(request: PageRequest) -> Marks:
    sheet, parts, rows = (request.fields.get(f"list.shown_{name}", "") for name in ("sheet", "parts", "rows"))
    return Marks(sheet, _parts(parts.split()), _rows(rows.split()))


def _posted(request: PageRequest) -> Marks:
    fields = request.fields
    sheet = fields.get("list.sheet", fields.get("list.shown_sheet", ""))
    return Marks(sheet, _parts(fields.getlist("list.part")), _rows(fields.getlist("list.row")))


def _parts(values: list[str]) -> dict[int, Part]:
    pairs = (value.partition(":") for value in values)
    return {int(at): part for at, _, name in pairs for part in PARTS if part == name and _is_index(at)}


def _rows(values: list[str]) -> frozenset[int]:
    return frozenset(map(int, filter(_is_index, values)))


def _is_index(text: str) -> bool:
    return text.isdecimal() and len(text) <= 4
