"""Two things in one breath: a move and the next roll, two players' moves, or two questions."""

from collections.abc import Callable
from dataclasses import replace

from voice_balance.dialogue.activity import Likelihood, Reply, unlikely
from voice_balance.dialogue.effects import Record
from voice_balance.dialogue.events import Answered
from voice_balance.game.narrowing import cells_for
from voice_balance.game.responder import Responder
from voice_balance.language.command import Command
from voice_balance.language.intents import Intent
from voice_balance.language.wording.narration import sentences
from voice_balance.rules.game import ANY_LEVEL


def take(
    x: Responder, first: Command, second: Command, handle: Callable[[Responder, Command], Reply]
) -> Reply:
    """Each is a change of its own, so "undo" takes back the second alone."""
    if _is_its_own_roll(x, first, second):
        return handle(x, replace(first, roll=second.roll, then=second.then))
    reply = handle(x, first)
    is_done = reply.has(Answered) or any(isinstance(effect, Record) for effect in reply.effects)
    if reply.then is None or not is_done:
        return replace(reply, say=sentences(x.naming.say("one_at_a_time"), reply.say))
    after = reply.then.respond(second, replace(x.context, question=None, earlier=()))
    gists = [*filter(None, (reply.gist, after.gist))]
    both = Reply(
        sentences(*dict.fromkeys((reply.say, after.say))),
        reply.events + after.events,
        reply.cue,
        after.then or reply.then,
        reply.effects + after.effects,
        x.naming.language.say("gist_then", first=gists[0], second=gists[1]) if gists[1:] else "".join(gists),
        question=after.question if after.likelihood == Likelihood.USUAL else None,
    )
    if reply.likelihood == after.likelihood == Likelihood.USUAL:
        return both
    return unlikely(replace(both, question=None))


def _is_its_own_roll(x: Responder, move: Command, roll: Command) -> bool:
    """As in "north, I got a two", when no roll was told before."""
    is_untold = move.intent == Intent.MOVE and not (x.game.roll or move.roll or move.number or move.mends)
    if not is_untold or roll.intent != Intent.ROLL or x.owner(roll) not in (None, x.game.turn):
        return False
    return roll.roll != ANY_LEVEL and bool(cells_for(x, move.spot, x.game.turn, roll.roll))
