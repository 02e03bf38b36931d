"""What this computer remembers of its classroom. It holds no names, and is never exported."""

import threading
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, model_validator

from voice_balance.classroom.stored_lesson import StoredLesson
from voice_balance.errors import Notify, trouble
from voice_balance.files import write_whole
from voice_balance.store.model import Stored

FILE_NAME = "classroom.json"
MAX_TABLES = 8


class Station(Stored):
    """A table's devices, by name. An empty name means the computer's main device."""

    microphone: str = ""
    loudspeaker: str = ""


class Tablet(Stored):
    """Either a table's microphone, voice and board, or a pupil's own board.

    `id` is a hash of the tablet's secret, so that this file lets nobody in. `classes` are the ids of those
    whose table it may show. `look` is what has been changed under Look on it.
    """

    id: str
    table: int | None = None
    pupil: str | None = None
    classes: tuple[str, ...] = ()
    look: Mapping[str, bool | int | str] = {}


class _Format1(BaseModel):
    """It knew the games of one lesson, and only until that was ended."""

    lesson: str | None = None
    games: Mapping[int, str] = {}
    tablets: tuple[Tablet, ...] = ()

    def as_format_2(self) -> dict[str, object]:
        if self.lesson is None:
            return {"format": 2}
        return {
            "format": 2,
            "lessons": {self.lesson: StoredLesson().with_games(self.games)},
            "tablets": [tablet.model_copy(update={"classes": (self.lesson,)}) for tablet in self.tablets],
        }


class Plan(Stored):
    """`lessons` are the latest of each class, by its id. `lesson` is the id of the class whose lesson was not
    ended, and `network` is whether that had tablets on.

    `gains` say by how many dB each table's microphone is louder than the others.
    """

    format: Literal[2] = 2
    stations: Mapping[int, Station] = {1: Station()}
    """Before any set-up, the first table has the computer's own devices."""
    gains: Mapping[int, float] = {}
    tablets: tuple[Tablet, ...] = ()
    lesson: str | None = None
    lessons: Mapping[str, StoredLesson] = {}
    network: bool = False

    @model_validator(mode="before")
    @classmethod
    def _migrate(cls, stored: Any) -> Any:
        is_format_1 = isinstance(stored, dict) and stored.get("format") == 1
        return stored | _Format1.model_validate(stored).as_format_2() if is_format_1 else stored

    def lesson_of(self, class_id: str) -> StoredLesson:
        return self.lessons.get(class_id, StoredLesson())

    def tablet_at(self, table: int) -> Tablet | None:
        """One that was added for another class is at no table in this lesson."""
        return next((each for each in self.tablets if each.table == table and self.admits(each)), None)

    def admits(self, tablet: Tablet) -> bool:
        """A pupil's own board needs no leave: it shows only a table at which that pupil plays."""
        return tablet.table is None or self.lesson in tablet.classes

    def station_at(self, table: int) -> Station | None:
        return self.stations.get(table)

    def gains_without(self, table: int | None) -> dict[int, float]:
        """For when this table's microphone is another."""
        return {number: gain for number, gain in self.gains.items() if number != table}


def load_plan(folder: Path) -> Plan:
    return Plan.read_or_default(folder / FILE_NAME)


class PlanFile:
    """Safe from any thread."""

    def __init__(self, folder: Path, notify: Notify) -> None:
        self._path, self._notify = folder / FILE_NAME, notify
        self.lock = threading.RLock()
        """Hold it to make a change that depends on the present plan."""
        self.now = load_plan(folder)

    def change(self, **changes: object) -> None:
        """The changes hold for this run even if they can't be saved."""
        with self.lock:
            before, self.now = self.now, self.now.model_copy(update=changes)
            try:
                if self.now != before:
                    write_whole(self._path, self.now.model_dump_json().encode())
            except OSError:
                self._notify(trouble("room", "plan_not_saved"))

    def change_lesson(
        self, class_id: str, edit: Callable[[StoredLesson], StoredLesson], **changes: object
    ) -> None:
        """The other `changes` are saved in the same write."""
        with self.lock:
            self.change(lessons={**self.now.lessons, class_id: edit(self.now.lesson_of(class_id))}, **changes)


class LessonRecord:
    """A running lesson's hold on its stored self. Safe from any thread."""

    def __init__(self, plan: PlanFile, class_id: str) -> None:
        self._plan, self._class_id = plan, class_id
        self._last: StoredLesson | None = None

    @property
    def now(self) -> StoredLesson:
        return self._last or self._plan.now.lesson_of(self._class_id)

    def change(self, edit: Callable[[StoredLesson], StoredLesson]) -> None:
        with self._plan.lock:
            if self._last is None:
                self._plan.change_lesson(self._class_id, edit)

    def close(self) -> None:
        """A table that was stuck may wake in the next lesson, and must not write into that."""
        with self._plan.lock:
            self._last = self.now.ended()
