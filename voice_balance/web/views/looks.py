"""Whose look a page wears: the computer's, a tablet's, or a pupil's own."""

import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from voice_balance.dialogue.scene import Scene
from voice_balance.errors import UserError
from voice_balance.rules.compass import Side
from voice_balance.session.tuning import pupil_on_turn
from voice_balance.store import database, pupils
from voice_balance.web.views.appearance import SIZES, Appearance, load_appearance, save_appearance
from voice_balance.web.views.viewer import Viewer

PUPILS_OWN = ("scheme", "size")
# The teacher may change a pupil's look elsewhere, but the database need not be opened for every move.
SECONDS_TO_REMEMBER = 30


class Looks:
    def __init__(self, folder: Path, viewer: Viewer) -> None:
        self._folder, self._viewer = folder, viewer
        self._usual = load_appearance(folder)
        if viewer.kept_look:
            with suppress(ValueError):
                self._usual = Appearance.model_validate({**dict(self._usual), **viewer.kept_look.load()})
        self._remembered: dict[str, tuple[float, dict[str, object]]] = {}

    def current(self, scene: Scene, follows_turn: bool) -> Appearance:
        """A page that is shared, and `follows_turn`, has the colours and size of the pupil on turn."""
        is_over = scene.game is not None and scene.game.over
        pupil = self._viewer.pupil or (pupil_on_turn(scene) if follows_turn and not is_over else None)
        seat = {"seat": self.fixed_seat(scene) or self._usual.seat}
        return self._usual.model_copy(update=(self._own(pupil) if pupil else {}) | seat)

    def fixed_seat(self, scene: Scene) -> Side | None:
        """The seat of the pupil whose own board this is, or who is being asked in a drill, if it is known."""
        people, pupil = scene.naming.party.people, self._viewer.pupil
        if pupil:
            return next((one.seat for one in people if one.pupil == pupil), None)
        return people[0].seat if people and scene.kind == "practice" and scene.game is None else None

    def change(self, changes: Mapping[str, object]) -> None:
        """The site's own look holds for this run even if it can't be stored."""
        pupil = self._viewer.pupil
        own = {name: changes[name] for name in PUPILS_OWN if pupil and name in changes}
        others = {name: changes[name] for name in changes.keys() - own}
        self._usual = self._usual.model_copy(update=others)
        if self._viewer.kept_look:
            self._viewer.kept_look.keep(others)
        if pupil and own:
            self._keep(pupil, own)
        elif not (pupil or self._viewer.own_look):
            save_appearance(self._folder, self._usual)

    def forget_pupils(self) -> None:
        self._remembered = {}

    def _keep(self, pupil_id: str, own: Mapping[str, object]) -> None:
        with database.writing(self._folder) as db:
            if pupil := pupils.pupil(db, pupil_id):
                pupils.save_pupil(db, pupil.model_copy(update=own))
        self.forget_pupils()

    def _own(self, pupil_id: str) -> dict[str, object]:
        until, own = self._remembered.get(pupil_id, (0.0, {}))
        if time.monotonic() >= until:
            # With the database out of reach, the game must still be shown.
            with suppress(UserError), database.reading(self._folder) as db:
                own = _look_of(pupils.pupil(db, pupil_id))
            self._remembered[pupil_id] = (time.monotonic() + SECONDS_TO_REMEMBER, own)
        return own


def _look_of(pupil: pupils.Pupil | None) -> dict[str, object]:
    """A size between two steps takes the larger."""
    if pupil is None:
        return {}
    size = pupil.size and next(step for step in SIZES if step >= pupil.size)
    return {name: value for name, value in (("scheme", pupil.scheme), ("size", size)) if value}
