"""The tables of a course's lesson. The computer's own session leads, and hands over to them for the games."""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import replace

from voice_balance.classes.seating import arrangement
from voice_balance.course.club import Club
from voice_balance.course.outline import PLANS
from voice_balance.course.script import ENDING, FINAL, GAME
from voice_balance.course.today import Stage, Today
from voice_balance.dialogue.scene import Scene
from voice_balance.errors import UserError
from voice_balance.game.clock import is_finishing
from voice_balance.language.language import Language
from voice_balance.language.texts import texts
from voice_balance.session.remote import RemoteControl
from voice_balance.session.runner import Outcome
from voice_balance.store import database
from voice_balance.web.lesson_servers import LessonServers

# The computer is deaf while the tables listen. So long after the last game, the lesson goes on unasked.
QUIET_SECONDS = 45


class CourseTables:
    """Safe from any thread. Its work waits for the host's session, and so is done on a thread of its own."""

    def __init__(self, club: Club, servers: LessonServers, host: RemoteControl) -> None:
        self._club, self._servers, self._host = club, servers, host
        self._busy = threading.Lock()
        self._step = self._left_at = ""
        self._last_news: tuple[object, float] = None, 0

    @staticmethod
    def in_use(host: RemoteControl) -> "CourseTables | None":
        """Those of the lesson that is at its games, if one is."""
        today = host.snapshot().conversation.activity
        tables = today.tables if isinstance(today, Today) and today.is_at_the_tables else None
        return tables if isinstance(tables, CourseTables) else None

    @property
    def is_busy(self) -> bool:
        return self._busy.locked()

    @property
    def stage(self) -> Stage:
        played = [scene.history for scene in self._scenes() if scene.history]
        going = [each for each in played if each.game.gaps or not each.game.over]
        if not going:
            return "over"
        if all(each.latest is None for each in played):
            return "unbegun"
        return "finishing" if all(each.game.over or is_finishing(each) for each in going) else "playing"

    def begin(self, step: str) -> Outcome:
        """At that step, or at the games if the class's tables are running."""
        self._step, self._left_at = FINAL if step == FINAL else GAME, step
        return (
            self._show(self._step, at_the_tables=True)
            if self._scenes()
            else self._show(step, resumed=bool(step))
        )

    def start(self, step: str) -> None:
        self._in_the_background(lambda: self._start(step))

    def ring(self) -> None:
        self._in_the_background(lambda: self._servers.lesson.order("bell"))

    def stop(self) -> None:
        self._in_the_background(self._go_on)

    def end(self) -> None:
        """Unfinished games wait at their tables, as after any lesson."""
        scenes = self._scenes()
        self._servers.end()
        self._show(ENDING, scenes[:1] if self._step == FINAL else scenes).result()

    def tick(self) -> None:
        lesson, now = self._servers.classroom.lesson, time.monotonic()
        news = [table.control.snapshot().serial for table in lesson.tables.values()] if lesson else None
        if news != self._last_news[0] or self.stage != "over" or self.is_busy:
            self._last_news = news, now
        elif now > self._last_news[1] + QUIET_SECONDS:
            self.stop()

    def _start(self, step: str) -> None:
        classroom, class_id = self._servers.classroom, self._club.class_id
        was_broken_off = classroom.lesson is None and classroom.plan.now.lesson == class_id
        self._servers.start(class_id, was_broken_off and step == self._left_at, self._club.games())
        self._step = step
        self._club.keep_place(step)
        self._show(step, at_the_tables=True).result()

    def _go_on(self) -> None:
        is_a_tournament = PLANS[self._club.number].has_a_final
        if is_a_tournament and self.stage == "finishing":
            self._servers.lesson.order("stop")  # Its places can't wait for next week.
        if self._step == FINAL or not is_a_tournament:
            self.end()
            return
        with database.writing(self._club.folder) as db:
            arrangement.seat_in_order(db, self._club.class_id, _by_place(self._scenes()))
        language = self._host.snapshot().conversation.language
        self._host.read_out(" ".join([texts(language.code, "course")("final"), *self._club.seats(language)]))
        self._start(FINAL)

    def _show(
        self, step: str, ended: Sequence[Scene] = (), at_the_tables: bool = False, resumed: bool = False
    ) -> Outcome:
        def today(language: Language) -> Today:
            terms, news = self._host.snapshot().settings.terms, _winners(ended, language, self._step)
            lesson = self._club.lesson(language, terms, self, step, news)
            return replace(lesson, is_at_the_tables=at_the_tables, resumed=resumed)

        return self._host.begin(today)

    def _scenes(self) -> list[Scene]:
        lesson = self._servers.classroom.lesson
        tables = lesson.tables.values() if lesson and lesson.class_id == self._club.class_id else ()
        return [table.control.snapshot().scene for table in tables]

    def _in_the_background(self, work: Callable[[], object]) -> None:
        """A second press, while the first is being carried out, does nothing."""

        def run() -> None:
            try:
                work()
            except UserError as error:
                self._host.tell(error.notice)
            except Exception:
                logging.getLogger(__name__).exception("The course could not go on")
            finally:
                self._busy.release()

        if self._busy.acquire(blocking=False):
            threading.Thread(target=run, name="course", daemon=True).start()


def _by_place(scenes: Sequence[Scene]) -> list[str]:
    """The tables' winners, then those who came second, and so on. Among equals, the higher score."""
    places = [
        (place, -scene.game.scores[player], pupil)
        for scene in scenes
        if scene.game
        for place, player in enumerate(scene.game.standings)
        if (pupil := scene.naming.party.people[player].pupil)
    ]
    return [pupil for *_, pupil in sorted(places)]


def _winners(scenes: Sequence[Scene], language: Language, step: str) -> str:
    won = [
        (scene.naming, scene.game.winner)
        for scene in scenes
        if scene.game and scene.game.terms.kind != "together"
    ]
    names = [naming.player(winner) for naming, winner in won if winner is not None]
    key = "champion" if step == FINAL else "winners" if names[1:] else "winner"
    return texts(language.code, "course")(key, names=names) if names else ""
