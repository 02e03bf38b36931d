"""What a pupils' screen may do, so that a stray touch or a prank does no harm.

A command is judged by what it would change, so the rule is the same for a button, a key and any wording.
"""

from dataclasses import replace
from typing import Literal

from voice_balance.dialogue.conversation import Conversation
from voice_balance.dialogue.effects import Control, Record
from voice_balance.dialogue.events import Answered, Undone
from voice_balance.dialogue.scene import Choice, Scene
from voice_balance.errors import UserError
from voice_balance.language.command import Command
from voice_balance.language.intents import Intent
from voice_balance.rules.actions import CallLastLap, CallLastRound, SetDeadline
from voice_balance.rules.events import Placed, Rolled, Skipped
from voice_balance.session.tuning import pupil_on_turn
from voice_balance.web.views.viewer import Viewer

Wait = Literal["pause", "turn"]

# These steps ride along with a move or its undoing.
_OF_THE_CLOCK = (CallLastLap, CallLastRound, SetDeadline)


def wait_for(now: Conversation, viewer: Viewer) -> Wait | None:
    """A tablet waits out a pause, and a pupil's own board the others' turns. The computer never waits."""
    scene = now.scene()
    if scene.game is None or scene.game.over or not viewer.own_look:
        return None
    if now.paused:
        return "pause"
    return "turn" if viewer.pupil and viewer.pupil != pupil_on_turn(scene) else None


def permit(viewer: Viewer, before: Conversation, after: Conversation) -> None:
    """Raises unless this viewer may take the table from `before` to `after`."""
    if _is_allowed(viewer, before, after):
        return
    scene, wait = before.scene(), wait_for(before, viewer)
    if scene.game and wait:
        raise UserError("display", f"wait_{wait}", player=scene.naming.player(scene.game.turn))
    raise UserError("display", "not_yours")


def may_undo(now: Conversation, viewer: Viewer) -> bool:
    return not viewer.pupil or _may_press(viewer, now, Command(Intent.UNDO))


def scene_for(now: Conversation, viewer: Viewer) -> Scene:
    """Without the cells and answers that this viewer may not press."""
    scene = now.scene()
    if wait_for(now, viewer):
        scene = replace(scene, marked=(), choices=tuple(filter(_reads_on, scene.choices)))
    if not viewer.pupil:
        return scene
    return replace(scene, choices=tuple(it for it in scene.choices if _may_press(viewer, now, it.command)))


def _may_press(viewer: Viewer, now: Conversation, command: Command) -> bool:
    return _is_allowed(viewer, now, now.command(command, "page"))


def _is_allowed(viewer: Viewer, before: Conversation, after: Conversation) -> bool:
    wait, is_same_question = wait_for(before, viewer), _question(before) == _question(after)
    if wait == "pause" and (_changes_the_game(after) or not is_same_question):
        return False
    if not viewer.pupil:
        return True
    if after.paused != before.paused or Control(Intent.QUIT) in after.reply.effects:
        return False
    if _changes_the_game(after):
        return _is_own_play(viewer.pupil, before, after) and (not wait or after.reply.has(Undone))
    if wait or before.scene().game is None:
        return is_same_question and after.reply.has(Answered)
    return is_same_question or all(_asks_of_own_play(viewer.pupil, each) for each in (before, after))


def _changes_the_game(after: Conversation) -> bool:
    return any(not isinstance(effect, Control) for effect in after.reply.effects)


def _is_own_play(pupil: str, before: Conversation, after: Conversation) -> bool:
    """Whether only this pupil's rolls and moves were made, mended or taken back."""
    was, now, reply = before.scene().history, after.scene().history, after.reply
    if not (was and now and all(isinstance(effect, Record) for effect in reply.effects)):
        return False
    filled = reply.find(Placed) if len(now.game.gaps) < len(was.game.gaps) else None
    steps = [moment.step for moment in set(was.moments()) ^ set(now.moments())]
    # Filling a gap plays the others' later moves again.
    deeds = [filled] if filled else [it.events[0] for it in steps if not isinstance(it.action, _OF_THE_CLOCK)]
    people = before.scene().naming.party.people
    are_own = (isinstance(it, Rolled | Placed | Skipped) and people[it.player].pupil == pupil for it in deeds)
    return bool(deeds) and all(are_own) and now.game.deadline == was.game.deadline


def _asks_of_own_play(pupil: str, now: Conversation) -> bool:
    """Whether no answer to the open question would do more than that. "Who toppled it?" is the table's."""
    answered = (now.command(choice.command, "page") for choice in _question(now)[1])
    return all(_is_own_play(pupil, now, after) for after in answered if _changes_the_game(after))


def _question(now: Conversation) -> tuple[str, tuple[Choice, ...]]:
    """The offer to read on in a long answer is none."""
    scene = now.scene()
    return ("", ()) if any(map(_reads_on, scene.choices)) else (scene.text, scene.choices)


def _reads_on(choice: Choice) -> bool:
    return choice.command.intent == Intent.MORE
