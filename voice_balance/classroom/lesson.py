"""A lesson in progress: every seated table of a class, playing at once."""

import threading
from collections.abc import Collection, Mapping
from concurrent.futures import wait
from dataclasses import fields, replace
from functools import partial

from voice_balance.classroom.equipment import Equipment
from voice_balance.classroom.latecomers import Latecomers
from voice_balance.classroom.openings import Opening
from voice_balance.classroom.orders import Result
from voice_balance.classroom.plan import LessonRecord, PlanFile
from voice_balance.classroom.sound_setup import SoundSetup
from voice_balance.classroom.stored_lesson import Order
from voice_balance.classroom.table import MOST_SECONDS_TO_STOP, ClassTable
from voice_balance.classroom.wiring import Wiring
from voice_balance.errors import Notice, news, trouble
from voice_balance.session.channels import Channels
from voice_balance.session.runner import Runner
from voice_balance.settings import Settings

WATCH_SECONDS = 0.5
SECONDS_TO_OBEY = 2.0


class Lesson:
    """Any thread may read it. Changes are made by one at a time, which `Classroom` sees to."""

    def __init__(self, class_id: str, wiring: Wiring, equipment: Equipment, plan: PlanFile) -> None:
        self.class_id, self.wiring, self._equipment, self._plan = class_id, wiring, equipment, plan
        self.set_up: SoundSetup | None = None
        self.record = LessonRecord(plan, class_id)
        self._settings = self._hosts_settings()
        self._closing = threading.Event()
        self.tables: Mapping[int, ClassTable] = {}
        threading.Thread(target=self._watch, name="lesson", daemon=True).start()

    @property
    def is_paused(self) -> bool:
        """By the teacher, which also holds back the tablets' buttons."""
        return self.record.now.paused

    @property
    def games_in_play(self) -> set[str | None]:
        return {table.stored.game for table in self._running() if table.control.snapshot().scene.game}

    def open(self, openings: Mapping[int, Opening]) -> None:
        """Opens those of the tables that are not running."""
        equipment, settings, tables = self._equipment, self._settings, dict(self.tables)
        for number in self.wiring.lines:
            if number in openings and not (number in tables and tables[number].is_running):
                console, channels = equipment.console(number), self._channels(number)
                make = partial(Runner, equipment.folder, settings.lang, console, channels, settings)
                late = Latecomers(equipment.folder, self.class_id, number)
                tables[number] = ClassTable(number, self.record, late, make, openings[number], equipment.url)
        self.tables = tables

    def order(self, order: Order, numbers: Collection[int] = ()) -> dict[int, Result]:
        """To these tables, or to all. One that is stuck or has stopped holds up no other, and obeys later."""
        tables = {number: self.tables[number] for number in numbers or self.tables}
        for table in tables.values():
            table.results.pop(order, None)
        self.record.change(lambda stored: stored.ordered(order, tables))
        wait([table.obey() for table in tables.values() if table.is_running], SECONDS_TO_OBEY)
        return {
            number: table.results.get(order, "no_answer" if table.is_running else "stopped")
            for number, table in tables.items()
        }

    def take_back(self, number: int) -> Result:
        """The teacher's last order to this table, whether it still waits or has been carried out."""
        with self._plan.lock:
            if waiting := self.tables[number].stored.orders:
                self.record.change(lambda stored: stored.with_table(number, orders=waiting[:-1]))
                return "done"
        return self.order("take_back", [number])[number]

    def rewire(self) -> None:
        """After a change of the plan."""
        changes = [table.runner.rewire(self._channels(table.number)) for table in self._running()]
        wait(changes, MOST_SECONDS_TO_STOP)

    def set_sound_up(self) -> None:
        if self.set_up is None:
            self.set_up = SoundSetup(self.wiring.lines, self._plan, self._say_to_all, self._end_set_up)
            self.rewire()
            self.set_up.start()

    def close(self) -> None:
        self._closing.set()
        if set_up := self.set_up:
            set_up.cancelled.set()
        for table in self.tables.values():
            table.stop()
        for table in self.tables.values():
            table.wait()
        self.record.close()
        self.wiring.close()

    def _running(self) -> list[ClassTable]:
        return [table for table in self.tables.values() if table.is_running]

    def _channels(self, number: int) -> Channels:
        return self.wiring.unplugged if self.set_up else self.wiring.channels(number, self._plan.now)

    def _say_to_all(self, notice: Notice) -> None:
        _say(self._equipment.host, notice)

    def _end_set_up(self) -> None:
        self.set_up = None
        self.rewire()
        for table in self._running():
            # One at a time, so that the teacher hears where each voice comes from.
            _say(table.runner, news("room", "this_is_table", table=table.number))

    def _hosts_settings(self) -> Settings:
        now = self._equipment.host.snapshot
        return replace(now.settings, lang=now.lang)

    def _watch(self) -> None:
        lost: dict[int, bool] = {}
        while not self._closing.wait(WATCH_SECONDS):
            self._follow_settings()
            for table in self._running():
                self._follow_tablet(table, lost)
                if table.stored.orders:
                    table.obey()

    def _follow_settings(self) -> None:
        """What the teacher changes holds for every table."""
        before, now = self._settings, self._hosts_settings()
        names = [each.name for each in fields(now) if getattr(now, each.name) != getattr(before, each.name)]
        self._settings = now
        for table in self._running() if names else ():
            table.control.change_settings({name: getattr(now, name) for name in names})

    def _follow_tablet(self, table: ClassTable, lost: dict[int, bool]) -> None:
        number = table.number
        is_lost = self.wiring.lines[number].is_lost
        if not self._plan.now.tablet_at(number):
            lost.pop(number, None)
        elif is_lost and lost.get(number) is False:
            lost[number] = True
            # The table has no voice now, so the computer says it.
            self._equipment.host.notify(trouble("room", "tablet_lost", table=number))
        elif not is_lost and lost.get(number) is not False:
            lost[number] = False
            table.control.play()
            table.runner.notify(news("room", "tablet_listens"))


def _say(runner: Runner, notice: Notice) -> None:
    """Returns when it has been said."""
    wait([runner.post(partial(runner.session.tell, notice))], MOST_SECONDS_TO_STOP)
    runner.finish_speaking()
