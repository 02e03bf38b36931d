"""When a pupils' screen takes no moves, so that a stray touch does no harm."""

from dataclasses import replace
from typing import Literal

from voice_balance.dialogue.scene import Scene
from voice_balance.session.snapshot import Snapshot
from voice_balance.session.tuning import pupil_on_turn
from voice_balance.web.views.viewer import Viewer

Wait = Literal["pause", "turn"]


def wait_for(now: Snapshot, viewer: Viewer) -> Wait | None:
    """A tablet waits out a pause, and a pupil's own board the others' turns. The computer never waits."""
    game = now.scene.game
    if game is None or game.over or not viewer.own_look:
        return None
    if now.conversation.paused:
        return "pause"
    return "turn" if viewer.pupil and viewer.pupil != pupil_on_turn(now.scene) else None


def only_to_watch(scene: Scene) -> Scene:
    return replace(scene, marked=(), choices=())
