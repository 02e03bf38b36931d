"""What a teacher orders from away from the table. No player is asked about it, and none can undo it."""

from dataclasses import replace
from typing import Literal

from voice_balance.dialogue.activity import Reply
from voice_balance.game import clock, closing
from voice_balance.game.corrections import mending
from voice_balance.game.responder import Responder
from voice_balance.language.command import Command
from voice_balance.language.intents import Intent
from voice_balance.rules.actions import CallLastLap, CallLastRound, SetDeadline
from voice_balance.rules.endings import can_end, is_between_laps
from voice_balance.rules.history import Change
from voice_balance.rules.refusal import Refusal

GameOrder = Literal["last_round", "bell", "stop", "more_minutes", "take_back"]
EXTRA_MINUTES = 5


def obey(x: Responder, order: GameOrder) -> Reply:
    """Raises a Refusal if the order does not apply to this game."""
    x = replace(x.confirmed(), by_teacher=True)
    match order:
        case "last_round":
            return closing.last_round(x, Command(Intent.LAST_ROUND))
        case "bell" if clock.is_finishing(x.history) or not (is_between_laps(x.game) and can_end(x.game)):
            return clock.call_last_lap(x)
        case "bell" | "stop":
            return closing.stop(x, Command(Intent.STOP))
        case "more_minutes":
            if not (x.game.over or x.game.deadline or x.game.last_lap):
                raise Refusal("no_clock")
            return clock.minutes(x, Command(Intent.MORE_MINUTES, number=EXTRA_MINUTES))
        case "take_back":
            return mending.undo_order(x)


def order_behind(change: Change) -> GameOrder:
    """A bell that ended the game at once is stored as a stop."""
    match change.main.action:
        case CallLastRound():
            return "last_round"
        case CallLastLap():
            return "bell"
        case SetDeadline():
            return "more_minutes"
    return "stop"
