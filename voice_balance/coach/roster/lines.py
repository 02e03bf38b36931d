"""One row of a class list: a pupil, a note such as a title or a total, or something unclear."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from voice_balance.coach.roster import names
from voice_balance.coach.roster.errors import RosterError
from voice_balance.coach.roster.headers import Columns
from voice_balance.coach.roster.vocabulary import class_key, mentions
from voice_balance.store.pupils import MAX_FULL_NAME_LENGTH

_NUMBER = r"(?:№ ?)?\d{1,3}"
_NUMBERING = re.compile(rf"(?:{_NUMBER}(?:[.)] ?| [-–—] | )|[-–—•*·] )(?=[^\W\d_])")
_DATE_OR_PHONE = re.compile(r"(?<=[^\W\d_]|\.)[ ,(–—-]+(?:\d{1,4}[./-]\d\d?[./-]\d{2,4}|\+?\d[\d ()-]{9,}).*")
_CLASS_TITLE = re.compile(r"(?<![\d.])\b\d\d? ?[-«\"]? ?[^\W\d_]\b(?!\.)")
# Letters lost on saving, a spreadsheet's error, or UTF-8 that was read as cp1251 or cp1252 and saved again.
_GARBLED = re.compile(
    r"\ufffd|\?\?|\w\?\w|^#[\w/]+[!?]$|^#[NН]/[AД]$|(?:[РСÐÑ][^\x00-\x7fА-я]).?[РСÐÑ]|[À-ÿ]{4}"
)
_MAX_WORDS = 6


@dataclass(frozen=True)
class Row:
    line: int
    cells: Sequence[str]

    def cell(self, index: int | None) -> str:
        return self.cells[index] if index is not None and index < len(self.cells) else ""

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.cells))[:80]

    @property
    def class_title(self) -> str | None:
        """The key of a class such as «3Б», if the row mentions one."""
        found = _CLASS_TITLE.search(self.text)
        return class_key(found[0]) if found else None


def bare(cell: str) -> str:
    """Without the number before a name, or the date of birth and telephone after it."""
    numbering = _NUMBERING.match(cell)
    name = _DATE_OR_PHONE.sub("", cell[numbering.end() if numbering else 0 :])
    return name.strip(" ,;") if name.strip("-–—_. ") else ""


def kind_of(row: Row, columns: Columns) -> Literal["empty", "pupil", "note", "unclear"]:
    text = " ".join(filter(None, (bare(row.cell(index)) for index in columns.of_name)))
    before = row.cells[: min(columns.of_name)]
    if not text or re.fullmatch(r"(?![=?\ufffd])[\d\W_]+", text):
        return "note" if any(letter.isalpha() for letter in row.text) else "empty"
    if _CLASS_TITLE.fullmatch(row.cell(columns.surname).strip('»"')):
        return "note"
    if any(re.fullmatch(rf"{_NUMBER}[.)]?", cell) for cell in before):
        return "pupil"
    if _is_note(text, row.cell(columns.surname)) or any(map(_is_label, before)):
        return "note"
    has_other_cells = sum(map(bool, row.cells)) > len(columns.of_name)
    return (
        "pupil"
        if has_other_cells or _is_numbered(row.cell(columns.surname)) or _is_plain(text)
        else "unclear"
    )


def name_in(row: Row, columns: Columns) -> names.Name:
    parts = (bare(row.cell(index)) for index in (columns.surname, columns.given, columns.patronymic))
    name = names.from_parts(*parts)
    if _GARBLED.search(name.full):
        raise RosterError("garbled", line=row.line, text=name.full[:40])
    if len(name.full) > MAX_FULL_NAME_LENGTH:
        raise RosterError("long_name_in_list", line=row.line, limit=MAX_FULL_NAME_LENGTH)
    pieces = re.split(r"[,;|] ?", name.full)
    if len(pieces) > 1 and (all(" " in piece for piece in pieces) or all(map(names.is_given, pieces))):
        raise RosterError("several_names", line=row.line, text=name.full[:60])
    return name


def _is_note(text: str, cell: str) -> bool:
    if _is_numbered(cell):
        return mentions(text, "class")  # «3 класс»
    if ":" not in text and not mentions(text, "staff") and any(map(names.is_given, text.split())):
        return False  # A pupil may be called Ann List.
    return mentions(text, "class") or _is_label(text) or text.startswith("# ")


def _is_label(cell: str) -> bool:
    return mentions(cell, "notes") or mentions(cell, "staff")


def _is_numbered(cell: str) -> bool:
    return _NUMBERING.match(cell) is not None


def _has_name(words: Sequence[str]) -> bool:
    return names.is_surname(words[0]) or any(map(names.is_given, words)) or names.is_patronymic(words[-1])


def _is_plain(text: str) -> bool:
    """Nothing in it is strange for a name. A namesake may have a digit, as in "Ann 2"."""
    words = re.sub(r"\(.*\)| \d$", "", text).split()
    if len(words) < 2:
        return not re.search(r"\d\d|:$", text)
    is_sentence = words[0].istitle() and words[-1].islower() and not _has_name(words)
    return len(words) <= _MAX_WORDS and not is_sentence and not re.search(r"[\d:]", "".join(words))
