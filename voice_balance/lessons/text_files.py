"""The text of a file that a teacher saved from Notepad, Word or LibreOffice."""

from collections.abc import Iterator
from pathlib import Path

from voice_balance.documents import office, plain_text
from voice_balance.documents.content import (
    Blocks,
    CellGrid,
    Damaged,
    Paragraph,
    PictureOfFormula,
    TooLong,
    plain,
)
from voice_balance.errors import UserError

MEGABYTE = 1_000_000
MAX_FILE_BYTES = 5 * MEGABYTE
# About as much as can be read aloud in one school lesson.
MAX_CHARACTERS = 40_000

_ENCODINGS = ("utf_8", "utf_16", "cp1251", "cp866", "koi8_r")
# Enough for capitals that mark stress, and too little for a file of two encodings.
_MOST_MESS = 0.4
_OLD_OFFICE_MARK = b"\xd0\xcf\x11\xe0"
_OTHER_FORMATS = ("%pdf", "{\\rtf", "<!doctype", "<html", "<?xml")


def read_file(path: Path) -> bytes:
    """At most one byte past the limit, so that `text_of` can tell that it was passed."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise UserError("lesson", "cannot_read", file=str(path)) from error


def text_of(data: bytes) -> str:
    if len(data) > MAX_FILE_BYTES:
        raise UserError("lesson", "file_too_large", most=MAX_FILE_BYTES // MEGABYTE)
    if data.startswith(_OLD_OFFICE_MARK):
        raise UserError("lesson", "old_word")
    text = _from_office(data) if data.startswith(office.ZIP_MARK) else _from_plain(data)
    if len(text) > MAX_CHARACTERS:
        raise UserError("lesson", "text_too_long", most=MAX_CHARACTERS)
    return text


def _from_plain(data: bytes) -> str:
    try:
        text = plain_text.read(data, _ENCODINGS, _MOST_MESS)
    except plain_text.NotText as error:
        raise UserError("lesson", "not_text") from error
    if text.lstrip()[:20].lower().startswith(_OTHER_FORMATS):
        raise UserError("lesson", "not_text")
    return text


def _from_office(data: bytes) -> str:
    try:
        return "\n\n".join(_paragraphs(office.read(data)))
    except TooLong as error:
        raise UserError("lesson", "text_too_long", most=MAX_CHARACTERS) from error
    except Damaged as error:
        raise UserError("lesson", "not_text") from error


def _paragraphs(blocks: Blocks) -> Iterator[str]:
    """A heading is marked as in Markdown, so that one reader serves every kind of file."""
    for block in blocks:
        match block:
            case Paragraph(text, is_heading) if text.strip():
                yield f"# {' '.join(text.split())}" if is_heading else text
            case CellGrid(rows):
                for row in rows:
                    yield from _row(row)
            case PictureOfFormula():
                raise UserError("lesson", "old_formula")


def _row(cells: list[Blocks]) -> Iterator[str]:
    """One sentence, unless the table only lays out longer texts."""
    paragraphs = [list(_paragraphs(cell)) for cell in cells]
    filled = [each for each in paragraphs if each]
    if len(filled) < 2 or any(len(each) > 1 or each[0].startswith("# ") for each in filled):
        yield from (paragraph for each in filled for paragraph in each)
    else:
        line = "; ".join(filter(None, map(plain, cells)))
        yield line if line.endswith((".", "!", "?", "…")) else f"{line}."
