"""Which columns of a class list are read, and as what."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal, get_args

from voice_balance.classes.errors import ClassError

Part = Literal["full", "surname", "given", "patronymic", "preferred"]
PARTS: tuple[Part, ...] = get_args(Part)


@dataclass(frozen=True)
class Columns:
    """Indices. A whole name is in `surname`, with no `given`.

    A class may take two columns, its year and its letter. `post` tells the staff from the pupils.
    """

    surname: int
    given: int | None = None
    patronymic: int | None = None
    preferred: int | None = None
    school_class: tuple[int, ...] = ()
    post: int | None = None

    @property
    def of_name(self) -> list[int]:
        return [index for index in (self.surname, self.given, self.patronymic) if index is not None]

    @property
    def parts(self) -> dict[int, Part]:
        indices: dict[Part, int | None] = {
            "full" if self.given is None else "surname": self.surname,
            "given": self.given,
            "patronymic": self.patronymic,
            "preferred": self.preferred,
        }
        return dict(sorted((index, part) for part, index in indices.items() if index is not None))

    def marked(self, parts: Mapping[int, Part]) -> "Columns":
        """With the name where the teacher says that it is."""
        where = {"surname" if part == "full" else part: index for index, part in parts.items()}
        if len(where) < len(parts):
            raise ClassError("one_column_each")
        main = where.pop("surname") if "surname" in where else where.pop("given", None)
        if main is None:
            raise ClassError("no_column")
        given, patronymic, preferred = where.get("given"), where.get("patronymic"), where.get("preferred")
        return replace(self, surname=main, given=given, patronymic=patronymic, preferred=preferred)
