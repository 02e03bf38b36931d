"""One row of a class list: a pupil, a note such as a title or a total, or something unclear."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, get_args

from voice_balance.alphabets import unmixed
from voice_balance.classes import names
from voice_balance.classes.errors import ClassError
from voice_balance.classes.lists.columns import Columns
from voice_balance.classes.lists.leaving import remark_at
from voice_balance.classes.vocabulary import class_key, is_all, mentions
from voice_balance.store.pupils import MAX_FULL_NAME_LENGTH

Absence = Literal["gone", "struck", "hidden"]
ABSENCES: tuple[Absence, ...] = get_args(Absence)
Kind = Literal["empty", "heading", "pupil", "note", "unclear", "other_class", Absence]

_NUMBER = r"(?:№ ?)?\d{1,3}"
_NUMBERING = re.compile(rf"(?:{_NUMBER}(?:[.)] ?| [-–—] | )|[-–—•*·] )(?=[^\W\d_])")
_DATE_OR_PHONE = re.compile(r"(?<=[^\W\d_]|\.)[ ,(–—-]+(?:\d{1,4}[./-]\d\d?[./-]\d{2,4}|\+?\d[\d ()-]{9,}).*")
_DAY = r"\d\d?(?:st|nd|rd|th|-?го|-?е)?"
_BEFORE_WORDED_DATE = re.compile(  # The group may be a month. With no year, "Ann May 2" is a namesake.
    rf"(?<=.[^\W\d_]|\D[.)])[ ,(«–—-]+(?=({_DAY}\W*(?:of )?[^\W\d_]+|[^\W\d_]+\W+{_DAY}\W+\d{{4}}))"
)
_CLASS_TITLE = re.compile(r"(?<![\d.])\b\d\d? ?[-«\"]? ?[^\W\d_]\b(?!\.)")
_GARBLED = re.compile(
    r"\ufffd|\?\?|\w\?\w"  # Letters lost on saving.
    r"|^#[\w/]+[!?]$|^#[NН]/[AД]$"  # A spreadsheet's error.
    r"|(?:[РСÐÑ][^\x00-\x7fА-яҐ-ӿі]).?[РСÐÑ]|[À-ÿ]{4}"  # Opened in the wrong encoding and saved again.
    r"|\b[а-яё][А-ЯЁ]{2}|\b[а-яё][А-ЯЁ]\b|[а-яё][ЁЄЇҐЎЮЯ]"  # KOI8-R and Mac Cyrillic mix up capitals,
    r"|[ЂЃЉЊЋЌЏђѓ‚…†‡€‰‹¤¦§©¬®]|\w«|(?<!\w)[„‘’“”•–—™ќћџ›љњ][а-яё]"  # and DOS 866 gives signs for letters.
    r"|\b(?=\w*[А-яё])\w*[bdf-hj-nq-wzDFGJLNQ-SU-WZ]"  # «Josй»
)
_PLACE_TO_SIGN = re.compile(r"_{3}|/.+/")
_MAX_WORDS = 6


@dataclass(frozen=True)
class Row:
    """`struck` are the indices of the cells that are struck out."""

    line: int
    cells: Sequence[str]
    struck: frozenset[int] = frozenset()
    is_hidden: bool = False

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


def is_class_title(cell: str) -> bool:
    return len(cell) < 20 and _CLASS_TITLE.fullmatch(class_key(cell)) is not None


def bare(cell: str) -> str:
    """Without the number before a name, or the date of birth, telephone or «выбыл» after it."""
    cell = cell[: remark_at(cell)]
    numbering = _NUMBERING.match(cell)
    name = _DATE_OR_PHONE.sub("", cell[numbering.end() if numbering else 0 : _worded_date_at(cell)])
    return name.strip(" ,;") if name.strip("-–—_. ") else ""


def name_text(row: Row, columns: Columns) -> str:
    return " ".join(filter(None, (bare(row.cell(index)) for index in columns.of_name)))


def is_numbered(row: Row, columns: Columns) -> bool:
    before = row.cells[: min(columns.of_name)]
    has_number = any(re.fullmatch(rf"{_NUMBER}[.)]?", cell) for cell in before)
    return has_number or _NUMBERING.match(row.cell(min(columns.of_name))) is not None


def is_title_of_others(text: str) -> bool:
    return any(is_all(text, people, "notes", "pupil") for people in ("family", "gone", "staff_list"))


def kind_of(row: Row, columns: Columns) -> Kind:
    text = name_text(row, columns)
    if not text or re.fullmatch(r"(?![=?\ufffd])[\d\W_]+|[A-Za-zА-я]", text):
        return "note" if any(letter.isalpha() for letter in row.text) else "empty"
    if is_class_title(row.cell(columns.surname)) or mentions(row.cell(columns.post), "staff"):
        return "note"
    if _is_of_grade_book(text) or is_all(text, "class"):
        return "note"
    if is_numbered(row, columns):
        return "note" if mentions(text, "staff") and len(text.split()) > 3 else "pupil"
    if _is_note(text) or any(map(_is_label, row.cells[: min(columns.of_name)])):
        return "note"
    if _worded_date_at(row.cell(columns.surname)) and not (names.has_given(text) or _is_capitalised(text)):
        return "unclear"  # "Monday 5 May"
    has_other_cells = sum(map(bool, row.cells)) > len(columns.of_name)
    return "pupil" if _is_plain(text) or (has_other_cells and not _is_sentence(text.split())) else "unclear"


def name_in(row: Row, columns: Columns, is_surname_first: bool) -> names.Name:
    """`is_surname_first` tells that this list writes its names as "Smith, Ann"."""
    parts = (bare(row.cell(index)) for index in (columns.surname, columns.given, columns.patronymic))
    name = names.from_parts(*parts)
    preferred = unmixed(bare(row.cell(columns.preferred))).removesuffix(f" {name.surname}")
    if not name.full:
        raise ClassError("no_name_in_row", line=row.line)
    if _GARBLED.search(name.full) or _GARBLED.search(preferred):
        raise ClassError("garbled", line=row.line, text=f"{name.full} {preferred}".strip()[:40])
    if _holds_date(name.full) or _holds_date(preferred):
        raise ClassError("unclear_row", line=row.line, text=row.text)
    if len(name.full) > MAX_FULL_NAME_LENGTH:
        raise ClassError("long_name_in_list", line=row.line, limit=MAX_FULL_NAME_LENGTH)
    if _is_several(names.without_suffixes(name.full), is_surname_first):
        raise ClassError("several_names", line=row.line, text=name.full[:60])
    is_blank = is_all(preferred, "marks") or not re.search(r"[^\W\d_]{2}", preferred)
    return name if is_blank else replace(name, preferred=preferred)


def _worded_date_at(cell: str) -> int | None:
    """None after a remark, as in «Ким Лев с 15 мая», which would be left in the name."""
    at = next((at.start() for at in _BEFORE_WORDED_DATE.finditer(cell) if mentions(at[1], "months")), None)
    return None if at and cell[:at].split()[-1].islower() and not cell.islower() else at


def _holds_date(name: str) -> bool:
    """One that `bare` could not cut off for sure: in "Ann May 2017", May is a month or a surname."""
    has_day = re.search(r"\d", name) and mentions(name, "months") and not re.fullmatch(r"\D\S* \S+ \d", name)
    return bool(has_day or re.search(r"(?:19|20)\d\d|\d[./-]\d", name))


def _is_several(text: str, is_surname_first: bool) -> bool:
    pieces, words = re.split(r"[,;|] ?", text), text.split()
    if min(sum(map(test, words)) for test in (names.is_given, names.is_surname)) > 1:
        return True
    if len(pieces) < 2 or not (all(" " in piece for piece in pieces) or all(map(names.is_given, pieces))):
        return False
    if len(pieces) > 2 or "," not in text or all(map(_is_whole_name, pieces)):
        return True
    # "Garcia Lopez, Maria Elena"
    surname, given = pieces
    has_halves = not names.has_given(surname) and names.has_given(given) and not _is_whole_name(given)
    return not (is_surname_first or has_halves)


def _is_whole_name(text: str) -> bool:
    others = [word for word in text.split() if not names.is_given(word) and not names.is_patronymic(word)]
    return bool(others) and names.has_given(text)


def _is_of_grade_book(text: str) -> bool:
    """ "Points Possible" or "Student, Test". Alone, Max is a boy."""
    return is_all(text, "figures", "notes", "pupil", "class") and not names.is_given(text)


def _is_note(text: str) -> bool:
    if _PLACE_TO_SIGN.search(text):
        return True
    first, *rest = text.split()
    is_staff = mentions(text, "staff") and not (names.is_given(first) and len(rest) == 1)
    if ":" not in text and not is_staff and names.has_given(text):
        return False  # A pupil may be called Ann List, or Sam Staff.
    return is_title_of_others(text) or mentions(text, "class") or _is_label(text) or text.startswith("# ")


def _is_label(cell: str) -> bool:
    return mentions(cell, "notes") or mentions(cell, "staff")


def _is_capitalised(text: str) -> bool:
    return " " in text and all(word[0].isupper() for word in text.split())


def _is_sentence(words: Sequence[str]) -> bool:
    has_name = names.is_surname(words[0]) or any(map(names.is_given, words)) or names.is_patronymic(words[-1])
    return words[0].istitle() and words[-1].islower() and not has_name


def _is_plain(text: str) -> bool:
    """Nothing in it is strange for a name. A namesake may have a digit, as in "Ann 2"."""
    words = re.sub(r"\(.*\)| \d$", "", names.without_suffixes(text)).split()
    if len(words) < 2:
        return not re.search(r"\d\d|:$", text)
    return len(words) <= _MAX_WORDS and not _is_sentence(words) and not re.search(r"[\d:]", "".join(words))
