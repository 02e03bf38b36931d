"""The classroom of this computer: the lesson in progress, if any, and its tables' devices."""

import threading
from collections.abc import Mapping
from concurrent.futures import wait
from dataclasses import replace

from voice_balance.classes.seating.arrangement import Arrangement, take_attendance
from voice_balance.classroom.equipment import Equipment
from voice_balance.classroom.hosts_table import HostsTable
from voice_balance.classroom.lesson import Lesson
from voice_balance.classroom.openings import games_to_resume, new_games, opening
from voice_balance.classroom.pairing import Pairing
from voice_balance.classroom.plan import MAX_TABLES, PlanFile, Station, Tablet
from voice_balance.classroom.stored_lesson import Games, StoredLesson
from voice_balance.classroom.table import MOST_SECONDS_TO_STOP, ClassTable
from voice_balance.classroom.wiring import Wiring
from voice_balance.errors import UserError
from voice_balance.store import database, saved


class Classroom:
    """Safe from any thread but the host session's own, for which its methods may wait."""

    def __init__(self, equipment: Equipment) -> None:
        self._equipment, self._host = equipment, equipment.host
        self._hosts_channels = self._host.channels
        self.plan = PlanFile(equipment.folder, self._host.notify)
        self.pairing = Pairing(self.plan)
        self.hosts_table = HostsTable(self._host, self.plan, equipment.folder)
        self.lesson: Lesson | None = None
        self._lock = threading.RLock()

    def start(self, class_id: str, resume: bool, instead: Arrangement | None = None) -> Lesson:
        """With `resume`, tables that are playing go on, and the others open with their stored games.

        Another class's lesson is ended first. New games are as the teacher chose, or as `instead`.
        """
        with self._lock:
            running = self.lesson if resume and self.lesson and self.lesson.class_id == class_id else None
            terms = self._host.snapshot.settings.terms
            with database.reading(self._equipment.folder) as db:
                games = games_to_resume(db, class_id, self.plan.now) if resume else new_games(db, class_id)
                openings = {
                    n: opening(db, class_id, n, game_id, terms, instead) for n, game_id in games.items()
                }
                unfinished = {game.id for game in saved.waiting(db, class_id)}
            lesson = running or self._new_lesson(class_id, games, resume, unfinished)
            lesson.open(openings)
            self.lesson = lesson
            take_attendance(self._equipment.folder, class_id)
            return lesson

    def end(self) -> None:
        """Unfinished games wait at their tables."""
        with self._lock:
            self.close()
            self._store_the_end()
            self._host.rewire(self._hosts_channels)

    def close(self) -> None:
        """Stops the tables, and leaves the lesson to be resumed."""
        with self._lock:
            lesson, self.lesson = self.lesson, None
            if lesson:
                lesson.close()

    def table_for(self, tablet: Tablet) -> ClassTable | None:
        """A pupil's own board follows the pupil from table to table."""
        lesson, plan = self.lesson, self.plan.now
        if lesson is None or lesson.class_id != plan.lesson or not (plan.network and plan.admits(tablet)):
            return None
        tables = (table for table in lesson.tables.values() if table.is_running)
        theirs = (each for each in tables if each.number == tablet.table or tablet.pupil in each.pupils)
        return max(theirs, key=lambda table: table.is_playing(tablet.pupil), default=None)

    def give_stations(self, chosen: Mapping[int, Station | None]) -> None:
        """Each takes the place of its table's tablet. No two tables share a microphone."""
        given = {number: station for number, station in chosen.items() if station}
        with self.plan.lock:
            plan, taken = self.plan.now, {station.microphone for station in given.values()}
            stations = given | {
                number: each
                for number, each in plan.stations.items()
                if number not in chosen and each.microphone not in taken
            }
            tablets = [plan.tablet_at(number) for number in chosen]
            stay = {n for n in plan.gains if _microphone(plan.stations, n) == _microphone(stations, n)}
            stay -= {tablet.table for tablet in tablets if tablet}
            self.plan.change(
                stations=stations,
                gains={number: gain for number, gain in plan.gains.items() if number in stay},
                tablets=tuple(tablet for tablet in plan.tablets if tablet not in tablets),
            )
        self.rewire()

    def rewire(self) -> None:
        with self._lock:
            if self.lesson:
                self.lesson.rewire()

    def set_sound_up(self) -> None:
        with self._lock:
            if self.lesson:
                self.lesson.set_sound_up()

    def _new_lesson(self, class_id: str, games: Games, resume: bool, unfinished: set[str]) -> Lesson:
        if max(games) > MAX_TABLES:
            raise UserError("room", "too_many_tables", most=MAX_TABLES)
        wiring = Wiring(sorted(games), self._equipment.channels, self._equipment.recordings)
        # The network stays on within a lesson, and never comes on by itself for another.
        goes_on = self.plan.now.lesson == class_id and (resume or self.lesson is not None)
        self.close()
        if not goes_on:
            self._store_the_end()
        self.hosts_table.hand_over()
        deaf = replace(self._hosts_channels, microphone=False, overheard=wiring.room_voice.played.play)
        wait([self._host.rewire(deaf)], MOST_SECONDS_TO_STOP)
        self.plan.change_lesson(
            class_id,
            lambda stored: (stored if resume else stored.ended()).remembering(unfinished).with_games(games),
            lesson=class_id,
        )
        for tablet in self.plan.now.tablets:
            if not tablet.classes:  # Added before tablets had classes.
                self.pairing.admit(tablet.id, class_id)
        return Lesson(class_id, wiring, self._equipment, self.plan)

    def _store_the_end(self) -> None:
        self.pairing.withdraw()
        if class_id := self.plan.now.lesson:
            self.plan.change_lesson(class_id, StoredLesson.ended, lesson=None, network=False)


def _microphone(stations: Mapping[int, Station], table: int) -> str | None:
    return stations[table].microphone if table in stations else None
