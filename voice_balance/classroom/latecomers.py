"""A pupil who was marked absent and joins a game has come, and gets a seat for the next ones."""

import logging
from pathlib import Path

from voice_balance.classes.seating import arrangement
from voice_balance.dialogue.scene import Scene
from voice_balance.errors import UserError
from voice_balance.store import database


class Latecomers:
    """Of one table, for its own thread."""

    def __init__(self, folder: Path, class_id: str, number: int) -> None:
        self._folder, self._class_id, self._number = folder, class_id, number
        self._game_id: str | None = None
        self._known: set[str] = set()

    def note(self, game_id: str | None, scene: Scene) -> None:
        """Those who were in a saved game when it was taken up may have joined it on another day."""
        if scene.history is None:
            return
        newcomers = scene.naming.party.people[len(scene.history.setup.players) :]
        joined = {person.pupil for person in newcomers if person.pupil}
        come = joined - self._known if game_id == self._game_id else set()
        self._game_id, self._known = game_id, joined
        for pupil_id in come:
            try:
                with database.writing(self._folder) as db:
                    arrangement.seat_latecomer(db, self._class_id, pupil_id, self._number)
            except UserError:
                # The game goes on, and the teacher can still tick the pupil.
                logging.getLogger(__name__).exception("A latecomer could not be seated")
