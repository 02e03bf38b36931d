"""One table of a lesson: a session on a thread of its own."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import closing

from voice_balance.classroom.latecomers import Latecomers
from voice_balance.classroom.mishearing import Mishearing
from voice_balance.classroom.openings import Opening, pupils_of
from voice_balance.classroom.orders import Result, carry_out, reason_to_wait
from voice_balance.classroom.plan import LessonRecord
from voice_balance.classroom.stored_lesson import Order, StoredLesson, StoredTable
from voice_balance.errors import Notice, UserError, trouble
from voice_balance.session.remote import RemoteControl
from voice_balance.session.runner import Outcome, Runner

MOST_SECONDS_TO_STOP = 10


class ClassTable:
    """Whatever goes wrong here ends this table alone, and is kept as its `failure`.

    It keeps its own part of the stored lesson up to date. `results` are what last came of each order.
    """

    def __init__(
        self,
        number: int,
        record: LessonRecord,
        latecomers: Latecomers,
        make: Callable[[], Runner],
        opening: Opening,
        url: str | None,
    ) -> None:
        self.number, self._record, self._latecomers = number, record, latecomers
        self.mishearing = Mishearing()
        self.results: dict[Order, Result] = {}
        self.failure: Notice | None = None
        self.exit_code = 0
        self.opened = threading.Event()
        # A database connection belongs to the thread that opened it, so the runner is made there too.
        self._made: Future[Runner] = Future()
        work = (make, opening, url)
        self._thread = threading.Thread(target=self._run, args=work, name=f"table {number}", daemon=True)
        self._thread.start()
        self.control = RemoteControl(self.runner)

    @property
    def runner(self) -> Runner:
        return self._made.result()

    @property
    def stored(self) -> StoredTable:
        return self._record.now.tables[self.number]

    @property
    def is_running(self) -> bool:
        return self._thread.is_alive()

    @property
    def is_in_mid_game(self) -> bool:
        scene = self.control.snapshot().scene
        return bool(scene.history and scene.history.to_undo and not scene.history.game.over)

    @property
    def pupils(self) -> set[str]:
        return pupils_of(self.control.snapshot().scene.naming.party)

    def is_playing(self, pupil_id: str | None) -> bool:
        """Whether the pupil is in a game here that is not over, and has not left it."""
        scene = self.control.snapshot().scene
        game, people = scene.game, enumerate(scene.naming.party.people)
        if game is None or game.over:
            return False
        return any(person.pupil == pupil_id and player not in game.away for player, person in people)

    def obey(self) -> Outcome:
        return self.runner.post(self._obey)

    def take_up(self, game_id: str) -> Outcome:
        """Goes on with a saved game. The one in play stays saved."""

        def resume() -> None:
            self.runner.lobby.resume(game_id)
            if self._record.now.paused and not self.runner.session.conversation.paused:
                carry_out("pause", self.runner.session)

        return self.runner.post(resume)

    def stop(self) -> None:
        self.runner.voice.hush(urgent=True)
        self.runner.stop()

    def wait(self, seconds: float | None = MOST_SECONDS_TO_STOP) -> None:
        self._thread.join(seconds)

    def _run(self, make: Callable[[], Runner], opening: Opening, url: str | None) -> None:
        try:
            with closing(make()) as runner:
                self._made.set_result(runner)
                runner.open(lambda _: self._open(opening), url)
                self.opened.set()
                self.exit_code = runner.run()
        except UserError as error:
            self.failure, self.exit_code = error.notice, 1
        except Exception:
            logging.getLogger(__name__).exception("A table has stopped")
            self.failure, self.exit_code = trouble("room", "table_failed"), 1
        finally:
            self.opened.set()
            if not self._made.done():
                self._made.set_exception(UserError("room", "table_failed"))

    def _open(self, opening: Opening) -> None:
        """As it was left, before it hears anything."""
        opening(self.runner)
        if self.stored.paused:
            carry_out("pause", self.runner.session)
        self._obey()
        self._note_latecomers()
        self.runner.subscribers += [
            self.mishearing.note,
            lambda _: self._keep(),
            lambda _: self._note_latecomers(),
        ]

    def _note_latecomers(self) -> None:
        self._latecomers.note(self.runner.lobby.game_id, self.runner.session.conversation.scene())

    def _obey(self) -> None:
        for order in self.stored.orders:
            if reason := reason_to_wait(order, self.runner.session):
                self.results[order] = reason
                continue
            try:
                self.results[order] = carry_out(order, self.runner.session)
            finally:
                self._keep(done=order)

    def _keep(self, done: Order | None = None) -> None:
        game_id, is_paused = self.runner.lobby.game_id, self.runner.session.conversation.paused

        def as_it_is(lesson: StoredLesson) -> StoredLesson:
            lesson = lesson.with_game(self.number, game_id) if game_id else lesson
            lesson = lesson.without_order(self.number, done) if done else lesson
            return lesson.with_table(self.number, paused=is_paused)

        # Checked first, so that a move never waits for another table's write.
        if done or is_paused != self.stored.paused or game_id not in (None, self.stored.game):
            self._record.change(as_it_is)
