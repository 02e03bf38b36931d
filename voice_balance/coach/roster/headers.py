"""What a column holds, by its heading."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from voice_balance.coach.roster.errors import RosterError
from voice_balance.coach.roster.names import is_cyrillic, is_given
from voice_balance.coach.roster.vocabulary import known, words_of

Role = Literal["full", "surname", "given", "patronymic", "name", "pupil"]
_PARTS: tuple[Role, ...] = ("surname", "given", "patronymic")
_NAMING: tuple[Role, ...] = (*_PARTS, "full", "name")
_MAX_HEADING_LENGTH = 100


@dataclass(frozen=True)
class Columns:
    """Indices. A whole name is in `surname`, with no `given`."""

    surname: int
    given: int | None = None
    patronymic: int | None = None
    school_class: int | None = None

    @property
    def of_name(self) -> list[int]:
        return [index for index in (self.surname, self.given, self.patronymic) if index is not None]


def is_header(cells: Sequence[str]) -> bool:
    roles = _roles(cells)
    if "full" in roles.values() or "surname" in roles.values():
        return True
    # In «Иванова Анна; ученик» the second cell is no heading.
    others = (cell for index, cell in enumerate(cells) if index not in roles)
    return bool(roles) and not any(is_cyrillic(cell) and any(map(is_given, cell.split())) for cell in others)


def columns_of(cells: Sequence[str], line: int) -> Columns:
    roles = _roles(cells)
    where = {role: index for index, role in roles.items()}
    given = where.get("given", where.get("name") if "surname" in where else None)
    choices: tuple[Role, ...] = ("surname", "full") if given is not None else ("full", "surname")
    main = next(role for role in (*choices, "name", "given", "pupil", "patronymic") if role in where)
    rivals = [index for index, role in roles.items() if role == main]
    if len(rivals) > 1:
        raise RosterError("two_name_columns", line=line, headings=[cells[index] for index in rivals])
    school_class = next((index for index, cell in enumerate(cells) if _is_all(cell, "class")), None)
    if main == "surname":
        return Columns(where[main], given, where.get("patronymic"), school_class)
    return Columns(where[main], school_class=school_class)


def _roles(cells: Sequence[str]) -> dict[int, Role]:
    """Headings made of known words alone win over those like «ФИО по договору»."""
    found = [(index, *role) for index, cell in enumerate(cells) if (role := _role(cell))]
    exact = {index: role for index, role, is_exact in found if is_exact}
    if exact or sum(map(bool, cells)) == 1:
        return exact or {index: role for index, role, _ in found if role == "full"}
    # A remark in a pupil's row may mention a name; a header has no bare numbers or dates.
    return {} if any(cell[:1].isdigit() for cell in cells) else {index: role for index, role, _ in found}


def _role(cell: str) -> tuple[Role, bool] | None:
    if not cell or len(cell) > _MAX_HEADING_LENGTH:
        return None
    words = words_of(cell)
    joined = "".join(words)
    if joined in known("full"):  # «Ф. И. О.»
        return "full", True
    letters = "".join(word for word in words if len(word) == 1)
    present = {*words, letters} if len(letters) > 1 and len(words[0]) == 1 else {*words}
    if present & known("other_people"):
        return None
    roles = [role for role in _NAMING if present & known(role)]
    parts = [role for role in roles if role in _PARTS]
    ours = known("filler").union(known("pupil"), *map(known, _NAMING))
    is_exact = all(word in ours or len(word) == 1 for word in words)
    if "full" in roles or len(parts) > 1 or (parts == ["surname"] and _lists_both(words)):
        return "full", is_exact
    if roles:
        return roles[0], is_exact
    return ("pupil", True) if present & known("pupil") and is_exact else None


def _lists_both(words: Sequence[str]) -> bool:
    """True of "name and surname", but not of "last name"."""
    return not known("name").isdisjoint(words) and known("qualifier").isdisjoint(words)


def _is_all(cell: str, kind: str) -> bool:
    words = words_of(cell[:_MAX_HEADING_LENGTH])
    return bool(words) and known(kind).issuperset(words)
