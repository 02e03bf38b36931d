"""What a reply tells of its command: what that would do, and what hangs on it."""

from collections.abc import Hashable

from voice_balance.dialogue.activity import Reply
from voice_balance.dialogue.costs import Stake
from voice_balance.dialogue.effects import Control, Record
from voice_balance.dialogue.events import Asked, Redone, Undone
from voice_balance.language.command import Command
from voice_balance.language.intents import Intent
from voice_balance.rules.events import Fell, Placed, Rolled

YES_AND_NO = frozenset({Intent.YES, Intent.NO, Intent.CANCEL})
_OF_OUR_OWN = frozenset({Intent.PAUSE, Intent.LISTEN, Intent.REST})


def effect_of(command: Command, reply: Reply) -> Hashable:
    """Equal for commands that do the same, in whatever words they are said back."""
    if any(isinstance(effect, Record) for effect in reply.effects):
        return (not command.then and reply.find(Placed)) or reply.events
    return reply.say or command.intent


def stake_of(command: Command, reply: Reply) -> Stake:
    intent = command.intent
    if intent == Intent.UNCLEAR:
        return Stake.UNCLEAR
    if intent in YES_AND_NO and not command.spot:
        return Stake.YES_OR_NO
    if intent in _OF_OUR_OWN or any(isinstance(each, Control) for each in reply.effects):
        return Stake.CONTROL
    if reply.has(Fell):
        return Stake.FALL
    if reply.has(Placed):
        return Stake.PIECE
    if reply.has(Rolled):
        return Stake.LONE_NUMBER if intent == Intent.NUMBER and not command.addressed else Stake.ROLL
    if reply.has(Undone, Redone):
        return Stake.UNDO
    if reply.gist:
        return Stake.FALL if intent in (Intent.FALL, Intent.BUMP) else Stake.CHANGE
    if reply.has(Asked) or reply.question or not reply.is_only_words:
        return Stake.QUESTION_BACK
    return Stake.REFUSAL if reply.refusal else Stake.ANSWER
