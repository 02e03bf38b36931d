"""What a column holds, by its heading."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from voice_balance.classes.errors import ClassError
from voice_balance.classes.lists.columns import Columns, Part
from voice_balance.classes.names import has_given, is_cyrillic
from voice_balance.classes.vocabulary import is_all, is_of, known, mentions
from voice_balance.store.names import words_of

Role = Part | Literal["name", "pupil"]
_NAMING: tuple[Role, ...] = ("surname", "given", "patronymic", "full", "name")
_OTHER_PEOPLE = ("family", "staff", "other_people")
_MAX_HEADING_LENGTH = 100


def is_header(cells: Sequence[str]) -> bool:
    roles = _roles(cells)
    if "full" in roles.values() or "surname" in roles.values():
        return True
    # In «Иванова Анна; ученик» the second cell is no heading.
    others = (cell for index, cell in enumerate(cells) if index not in roles)
    return bool(roles) and not any(is_cyrillic(cell) and has_given(cell) for cell in others)


def columns_of(cells: Sequence[str], line: int) -> Columns:
    roles = _roles(cells)
    # Of «ФИО ученика» and «ФИО», the first is meant.
    in_order = sorted(roles, key=lambda index: (not mentions(cells[index], "pupil"), index))
    where = {roles[index]: index for index in reversed(in_order)}
    given = where.get("given", where.get("name") if "surname" in where else None)
    if given is None and "full" not in where:
        given = where.get("preferred", where.get("pupil")) if "surname" in where else None
    choices: tuple[Role, ...] = ("surname", "full") if given is not None else ("full", "surname")
    main = next(r for r in (*choices, "name", "given", "pupil", "preferred", "patronymic") if r in where)
    if main == "name" and given is not None:  # «Name; Vorname»
        where["surname"], main = where["name"], "surname"
    rivals = [index for index, role in roles.items() if role == main]
    if len(rivals) > 1 and sum(mentions(cells[index], "pupil") for index in rivals) != 1:
        raise ClassError("two_name_columns", line=line, headings=[cells[index] for index in rivals])
    parts = (given, where.get("patronymic")) if main == "surname" else (None, None)
    preferred = where.get("preferred")
    return Columns(
        where[main],
        *parts,
        preferred=None if preferred in (where[main], given) else preferred,
        school_class=_class_columns(cells),
        post=_headed(cells, "post"),
    )


def _class_columns(cells: Sequence[str]) -> tuple[int, ...]:
    """A letter belongs to a year, and may stand under the year's merged heading."""
    kinds = ("class", "class_column", "class_letter")
    years = [at for at, cell in enumerate(cells) if any(is_all(cell, kind, *kinds) for kind in kinds[:2])]
    if not years:
        return ()
    letter = _headed(cells, "class_letter")
    if letter is None and cells[years[0] + 1 : years[0] + 2] == [""]:
        letter = years[0] + 1
    return (*years, *([] if letter is None else [letter]))


def _headed(cells: Sequence[str], kind: str) -> int | None:
    return next((index for index, cell in enumerate(cells) if is_all(cell, kind)), None)


def _roles(cells: Sequence[str]) -> dict[int, Role]:
    """Headings made of known words alone win over those like «ФИО по договору»."""
    found = [(index, *role) for index, cell in enumerate(cells) if (role := _role(cell))]
    exact = {index: role for index, role, is_exact in found if is_exact}
    if set(exact.values()) - {"preferred"} or sum(map(bool, cells)) == 1:
        return exact or {index: role for index, role, _ in found if role == "full"}
    # A remark in a pupil's row may mention a name; a header has no bare numbers or dates.
    if any(cell[:1].isdigit() for cell in cells) or all(role == "preferred" for _, role, _ in found):
        return {}
    return {index: role for index, role, _ in found}


@lru_cache(maxsize=1024)
def _role(cell: str) -> tuple[Role, bool] | None:
    if not cell or len(cell) > _MAX_HEADING_LENGTH or _is_a_name(cell):
        return None
    words = words_of(cell)
    if "".join(words) in known("full"):  # «Ф. И. О.»
        return "full", True
    if _is_about_others(cell):
        return None
    if mentions(cell, "preferred"):
        return ("preferred", True) if is_all(cell, "preferred", "given", "name", "pupil") else None
    letters = "".join(word for word in words if len(word) == 1)
    present = {*words, letters} if len(letters) > 1 and len(words[0]) == 1 else {*words}
    roles = [role for role in _NAMING if present & known(role)]
    is_exact = all(len(word) == 1 or is_of(word, "filler", "pupil", *_NAMING) for word in words)
    if "full" in roles or ("surname" in roles and _has_both_halves(roles, words)):
        return "full", is_exact
    if roles:
        return roles[0], is_exact
    return ("pupil", True) if is_exact and mentions(cell, "pupil") else None


def _is_a_name(cell: str) -> bool:
    """A heading in one language may be a name in another: Ann Fish, or Omar Sharif."""
    return cell.istitle() and "." not in cell and mentions(cell, "also_names")


def _is_about_others(cell: str) -> bool:
    return any(mentions(cell, kind) for kind in _OTHER_PEOPLE)


def _has_both_halves(roles: Sequence[Role], words: Sequence[str]) -> bool:
    """True of "name and surname", but not of "last name"."""
    return "given" in roles or ("name" in roles and known("qualifier").isdisjoint(words))
