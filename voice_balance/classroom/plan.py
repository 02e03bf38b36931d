"""What this computer remembers of its classroom. It holds no names, and is never exported."""

import threading
from collections.abc import Mapping
from pathlib import Path
from typing import Literal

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

    `id` is a hash of the tablet's secret, so that this file lets nobody in.
    """

    id: str
    table: int | None = None
    pupil: str | None = None


class Plan(Stored):
    """`lesson` is the id of the class whose lesson was not ended. `games` are the ids of its tables' games,
    and `network` is whether it had tablets on.

    `gains` say by how many dB each table's microphone is louder than the others.
    """

    format: Literal[1] = 1
    stations: Mapping[int, Station] = {1: Station()}
    """Before any set-up, the first table has the computer's own devices."""
    gains: Mapping[int, float] = {}
    tablets: tuple[Tablet, ...] = ()
    lesson: str | None = None
    games: Mapping[int, str] = {}
    network: bool = False

    def tablet_at(self, table: int) -> Tablet | None:
        return next((tablet for tablet in self.tablets if tablet.table == table), None)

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
