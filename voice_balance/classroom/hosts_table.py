"""One table of a class that plays on the computer's own session, with no lesson running."""

from pathlib import Path
from typing import NamedTuple

from voice_balance.classes.seating.arrangement import take_attendance
from voice_balance.classroom.latecomers import Latecomers
from voice_balance.classroom.openings import Opening, opening, pupils_of, seated_pupils, waiting_games
from voice_balance.classroom.plan import PlanFile
from voice_balance.session.runner import Outcome, Runner
from voice_balance.session.snapshot import Snapshot
from voice_balance.store import database
from voice_balance.store.database import Database
from voice_balance.store.saved import Heading, ListedGame


class _Place(NamedTuple):
    class_id: str
    number: int


class HostsTable:
    """Its games go into the class's stored lesson, as any table's do. Safe from any thread."""

    def __init__(self, host: Runner, plan: PlanFile, folder: Path) -> None:
        self._host, self._plan, self._folder = host, plan, folder
        self._place: _Place | None = None
        self._pupils: set[str] = set()
        self._latecomers: Latecomers | None = None
        host.subscribers.append(self._follow)

    def waiting(self, db: Database, class_id: str) -> dict[int, ListedGame]:
        """By table, the game to go on with: it is open here, or those of it who are seated all sit there."""
        seated = seated_pupils(db, class_id).items()
        return {
            number: game
            for number, game in waiting_games(db, class_id, self._plan.now).items()
            if game.id == self._host.lobby.game_id
            or [each for each, table in seated if table & pupils_of(game.party)] == [number]
        }

    def play(self, class_id: str, number: int, anew: bool) -> Outcome:
        terms = self._host.snapshot.settings.terms
        with database.reading(self._folder) as db:
            game = None if anew else self.waiting(db, class_id).get(number)
            begin = opening(db, class_id, number, game.id if game else None, terms)
        take_attendance(self._folder, class_id)
        return self._open(begin, _Place(class_id, number))

    def take_up(self, game: Heading) -> Outcome:
        number = self._plan.now.lesson_of(game.class_id).played_at.get(game.id) if game.class_id else None
        place = _Place(game.class_id, number) if game.class_id and number else None
        return self._open(lambda host: host.lobby.resume(game.id), place)

    def hand_over(self) -> Outcome:
        """To a lesson, whose tables have sessions of their own."""
        return self._open(lambda host: host.lobby.hand_over(), None)

    def _open(self, begin: Opening, place: _Place | None) -> Outcome:
        def job() -> None:
            begin(self._host)
            self._place, self._pupils = place, pupils_of(self._host.session.conversation.scene().naming.party)
            self._latecomers = Latecomers(self._folder, *place) if place else None
            self._keep()

        return self._host.post(job)

    def _follow(self, now: Snapshot) -> None:
        """The table's players may go on to another game. One of strangers is not the table's."""
        if now.scene.kind == "game":
            if self._pupils.isdisjoint(pupils_of(now.scene.naming.party)):
                self._place = None
            self._keep()

    def _keep(self) -> None:
        place, game_id = self._place, self._host.lobby.game_id
        if place and self._latecomers:
            self._latecomers.note(game_id, self._host.session.conversation.scene())
        if place and game_id and self._plan.now.lesson_of(place.class_id).table_with(game_id) != place.number:
            self._plan.change_lesson(place.class_id, lambda stored: stored.with_game(place.number, game_id))
