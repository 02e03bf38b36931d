"""Games against the clock, and the bell."""

import math
from dataclasses import replace

from voice_balance.dialogue.activity import Reply, answered
from voice_balance.game.responder import Responder
from voice_balance.language.command import Command
from voice_balance.language.intents import Intent
from voice_balance.language.wording import narration
from voice_balance.language.wording.narration import sentences
from voice_balance.rules.actions import CallLastLap, SetDeadline, Stop
from voice_balance.rules.endings import is_between_laps, rest_of_lap
from voice_balance.rules.history import Change, History
from voice_balance.rules.refusal import Refusal
from voice_balance.rules.setup import MAX_MINUTES

_WARNINGS_AT_MINUTES = (1, 5)


def pass_time(x: Responder, seconds: float) -> Reply:
    """An open question stays open."""
    before, history = x.history.seconds_left, x.history.after_seconds(seconds)
    if not before:
        return Reply()
    left, moment = history.seconds_left or 0, x.moment(history, x.naming.party, x.memory)
    if not left:
        return answered("time", _last_lap(x, "time_is_up"), moment)
    for minutes in _WARNINGS_AT_MINUTES:
        if left <= minutes * 60 < before:
            return answered("time", x.naming.say("minutes_left", minutes=minutes), moment)
    return Reply(then=moment)


def bell(x: Responder, _: Command) -> Reply:
    """The lap is finished. Between laps all have had equally many turns, so the game may end at once."""
    reply = call_last_lap(x)
    if is_between_laps(x.game) or is_finishing(x.history):
        return x.ask_really(x.naming.say("really_stop"), Command(Intent.STOP))
    return reply


def call_last_lap(x: Responder) -> Reply:
    return replace(x.commit(x.history.plan(CallLastLap())), say=_last_lap(x, "bell"))


def is_finishing(history: History) -> bool:
    return not history.game.over and (history.game.last_lap or history.seconds_left == 0)


def minutes(x: Responder, command: Command) -> Reply:
    """So many from now, or so many more."""
    if x.history.is_under_teachers_bell and not x.by_teacher:
        raise Refusal("bell_by_teacher")
    number = 1 if command.number is None else command.number
    left = (x.history.seconds_left or 0) if command.intent == Intent.MORE_MINUTES else 0
    left += number * 60
    if number < 1 or left > MAX_MINUTES * 60:
        raise Refusal("bad_minutes", most=MAX_MINUTES)
    deadline = SetDeadline(math.ceil(x.history.seconds) + int(left))
    change = _reopening(x, deadline) if x.game.over else x.history.plan(deadline)
    words = x.naming.say("minutes_left", minutes=max(1, round(left / 60)))
    turn = narration.whose_turn(x.naming, x.history.push(change).game) if x.game.over else ""
    return replace(x.commit(change), say=sentences(words, turn), gist=words.rstrip("."))


def time_left(x: Responder, _: Command) -> Reply:
    left, naming = x.history.seconds_left, x.naming
    if x.game.over:
        words = narration.whose_turn(naming, x.game)
    elif left == 0 or x.game.last_lap:
        words = _last_lap(x, "time_is_up")
    elif left is None:
        words = naming.say("no_clock")
    else:
        words = naming.say("minutes_left" if left >= 60 else "under_a_minute", minutes=round(left / 60))
    return x.answer("time", words)


def _reopening(x: Responder, deadline: SetDeadline) -> Change:
    """More time for a game that the clock or the bell has just ended."""
    latest = x.history.latest
    if latest is None or not x.game.last_lap or isinstance(latest.step.action, Stop):
        raise Refusal("game_over")
    return replace(x.history.plan(deadline, latest.step.action, drop=1), about=0)


def _last_lap(x: Responder, key: str) -> str:
    return x.naming.say(key, players=[x.naming.player(player) for player in rest_of_lap(x.game)])
