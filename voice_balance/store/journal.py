"""The teacher's journal. It is kept as facts, so it travels, merges and is erased with its owner."""

from collections.abc import Mapping
from datetime import date
from typing import Annotated, Self

from pydantic import Field

from voice_balance.rules.setup import MAX_HEAD_START, Allowance
from voice_balance.store import facts
from voice_balance.store.database import Database
from voice_balance.store.facts import Fact
from voice_balance.store.model import Stored

# So much fits the parents' page, and lies in one piece in the database, where an erasure can find it.
MAX_NOTE, MAX_LINE = 450, 200
MAX_LESSON = 99

_DAY = "day:"


class _Page(Stored):
    """Each field is a fact of its own, and so is each of its `days`, so two computers' entries add up."""

    @classmethod
    def has(cls, field: str) -> bool:
        return field.startswith(_DAY) or (field in cls.model_fields and field != "days")

    @classmethod
    def from_facts(cls, known: Mapping[str, Fact]) -> Self:
        values = {field: fact.value for field, fact in known.items() if cls.has(field)}
        days = {each.removeprefix(_DAY): values[each] for each in sorted(values) if each.startswith(_DAY)}
        return cls.model_validate({**values, "days": days})

    @classmethod
    def load(cls, db: Database, owner: str) -> Self:
        return cls.from_facts(facts.about(db, owner))

    @classmethod
    def change(cls, db: Database, owner: str, **changes: object) -> None:
        """Raises a ValidationError if a value won't do. `days` are added to those that are there."""
        if not (known := facts.about(db, owner)):
            return  # Erased meanwhile.
        before = cls.from_facts(known)
        was, now = before._as_facts(), cls.model_validate({**dict(before), **changes})._as_facts()
        for field, value in now.items() - was.items():
            facts.edit(db, owner, field, value)

    def _as_facts(self) -> dict[str, facts.Value]:
        fields = self.model_dump(mode="json")
        fields |= {f"{_DAY}{day}": value for day, value in fields.pop("days").items()}
        return {field: int(value) if isinstance(value, bool) else value for field, value in fields.items()}


class PupilPage(_Page):
    """`days` say whether the pupil was present. `note` and `goal` are for the parents."""

    days: Mapping[date, bool] = {}
    spared: bool = False
    helped: bool = False
    by_yes_and_no: bool = False
    head_start: int = Field(default=0, ge=0, le=MAX_HEAD_START)
    note: str = Field(default="", max_length=MAX_NOTE)
    goal: str = Field(default="", max_length=MAX_LINE)

    @property
    def allowance(self) -> Allowance | None:
        allowance = Allowance(self.spared, self.helped, self.by_yes_and_no, self.head_start)
        return None if allowance == Allowance() else allowance


class ClassPage(_Page):
    """`days` are those on which the class met, with the numbers of the course's lessons, if any.

    `lesson` and `step` are its place in the course. `weekdays` are ISO digits, and `holidays` as typed.
    """

    days: Mapping[date, Annotated[str, Field(pattern=r"^([0-9]{1,2} ?){0,99}$")]] = {}
    lesson: int = Field(default=1, ge=1, le=MAX_LESSON)
    step: str = Field(default="", pattern=r"^[a-z0-9_]{0,30}$")
    school: str = Field(default="", max_length=MAX_LINE)
    teacher: str = Field(default="", max_length=MAX_LINE)
    first_day: date | None = None
    weekdays: str = Field(default="", pattern=r"^[1-7]{0,7}$")
    holidays: str = Field(default="", max_length=MAX_NOTE)

    def lessons_on(self, day: date) -> list[int]:
        return [*map(int, self.days.get(day, "").split())]
