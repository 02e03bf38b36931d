"""Which spoken commands are listened to, and which need a yes however well they were heard."""

from voice_balance.dialogue.activity import Likelihood, Reply
from voice_balance.dialogue.question import Question
from voice_balance.dialogue.scene import Scene
from voice_balance.dialogue.stakes import YES_AND_NO
from voice_balance.language.command import Command
from voice_balance.language.intents import OF_THE_TURN, Intent
from voice_balance.settings import Settings

_ROLLS = frozenset({Intent.ROLL, Intent.NUMBER, Intent.ROLL_FOR_ME, Intent.CORRECT_ROLL})


def is_an_answer(command: Command, scene: Scene) -> bool:
    """The answer to our own question needs no wake word."""
    offered = {choice.command.intent for choice in scene.choices}
    return command.intent in {*YES_AND_NO, Intent.NUMBER, *offered}


def is_an_onlookers_answer(answer: Command, question: Question, scene: Scene) -> bool:
    """A question about a player's own roll or move is theirs to answer."""
    about = question.yes
    if about is None or about.intent not in OF_THE_TURN or answer.intent not in YES_AND_NO:
        return False
    is_their_own = scene.game is not None and about.speaker == scene.game.turn
    return is_their_own and answer.speaker not in (None, about.speaker) and not answer.addressed


def needs_a_yes(command: Command, reply: Reply, settings: Settings, scene: Scene) -> bool:
    is_a_move = bool(reply.effects) and command.intent not in _ROLLS | YES_AND_NO and scene.kind == "game"
    return reply.likelihood == Likelihood.UNLIKELY or (settings.confirm_moves and is_a_move)
