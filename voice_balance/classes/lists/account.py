"""What was taken from a class list and what was left out, in words."""

from collections.abc import Iterator

from voice_balance.classes.lists.class_list import ClassList
from voice_balance.classes.lists.lines import Row
from voice_balance.language.texts import Texts, texts

_MAX_SHOWN = 12


def account(found: ClassList, lang: str) -> str:
    words = texts(lang, "roster")
    return "\n".join([*_columns(found, words), *_rows(found, words)])


def _columns(found: ClassList, words: Texts) -> Iterator[str]:
    if len(found.sheets) > 1:
        yield words("sheet_taken", sheet=found.sheet)
    if all(len(entry.row.cells) == 1 for entry in found.entries):
        return
    header = Row(0, found.headings)
    taken = [
        words("column_headed" if header.cell(at) else "column_plain", number=at + 1, heading=header.cell(at))
        for at in found.parts
    ]
    yield words("columns_taken", columns=taken)
    if rest := [heading for at, heading in enumerate(found.headings) if heading and at not in found.parts]:
        yield words("columns_left_out", headings=[*rest[:_MAX_SHOWN], *["…"][: len(rest) > _MAX_SHOWN]])


def _rows(found: ClassList, words: Texts) -> Iterator[str]:
    names = (f"{name.full} ({name.preferred})" if name.preferred else name.full for name in found.names)
    if found.names:
        yield words("pupils_taken", names="; ".join(names).rstrip("."))
    for entry in found.entries:
        if entry.is_absent:
            reason = words(f"why_{entry.kind}")
            yield words("pupil_left_out", line=entry.row.line, text=entry.row.text, reason=reason)
    for row in found.left_out[:_MAX_SHOWN]:
        yield words("row_left_out", line=row.line, text=row.text)
    if more := found.left_out[_MAX_SHOWN:]:
        yield words("more_left_out", count=len(more))
    if others := sum(entry.kind == "other_class" for entry in found.entries):
        yield words("other_classes", count=others)
