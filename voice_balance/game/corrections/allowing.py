"""A game for every child: no penalty, a move with help, a head start, and moves by yes and no."""

from dataclasses import replace

from voice_balance.dialogue.activity import Reply, meaningless
from voice_balance.dialogue.effects import Record
from voice_balance.dialogue.events import Answered
from voice_balance.game import falls
from voice_balance.game.responder import Responder
from voice_balance.language.command import Command
from voice_balance.language.intents import Intent
from voice_balance.language.wording import narration
from voice_balance.language.wording.narration import sentences
from voice_balance.rules import amendments
from voice_balance.rules.actions import Allow, Place
from voice_balance.rules.history import Change
from voice_balance.rules.refusal import Refusal
from voice_balance.rules.setup import Allowance, Player

USUAL_HEAD_START = 10


def allow(x: Responder, command: Command) -> Reply:
    """Unless it is for always, it is about the fall or the move that has just been counted."""
    player, is_once, about = x.named(command), command.topic != "always", command.allowed | command.withdrawn
    is_of_the_fall = about == {"spared"} and x.game.just_fell and player in (None, falls.culprit(x))
    if is_of_the_fall and (is_once or x.game.over):
        return falls.spare(x, is_spared=bool(command.allowed))
    if is_once and about == {"helped"}:
        return _mark(x, player, is_helped=bool(command.allowed))
    player = falls.culprit(x) if is_of_the_fall else player
    if player is None:
        question = x.ask_whom("who_is_allowed", command, x.game.still_in)
        return meaningless(question) if is_once and about == {"spared"} else question
    allowance = _changed(x, x.game.setup.allowance(player), command)
    if not (is_of_the_fall and command.allowed):
        return grant(x, player, allowance)
    # The fall that made the teacher say so is forgiven too.
    forgiven = x.history.push(falls.sparing(x, is_spared=True))
    both = forgiven.push(forgiven.plan(Allow(player, allowance)))
    return _with_the_scores(x, x.history.change_to(both, about=both.length))


def grant(x: Responder, player: Player, allowance: Allowance) -> Reply:
    return _with_the_scores(x, x.history.plan(Allow(player, allowance)))


def take_correction(x: Responder, command: Command) -> Reply | None:
    """The reply, if `command` is a "no, three" straight after a head start."""
    number, latest = command.roll or command.number, x.history.latest
    is_a_correction = command.intent == Intent.CORRECT_ROLL or (
        command.intent == Intent.NUMBER and command.mends
    )
    if not (is_a_correction and number and latest and isinstance(given := latest.step.action, Allow)):
        return None
    has_changed_it = given.allowance.head_start != latest.before.setup.allowance(given.player).head_start
    return grant(x, given.player, replace(given.allowance, head_start=number)) if has_changed_it else None


def with_help(x: Responder, move: Command, reply: Reply) -> Reply:
    """`reply` is to the `move` alone."""
    match reply.effects:
        case [Record(Change() as change, _)] if isinstance(change.main.action, Place):
            marked = replace(change.main, action=replace(change.main.action, helped=True))
            steps = tuple(marked if step is change.main else step for step in change.steps)
            helped = x.commit(replace(change, steps=steps), move)
            say = sentences(x.naming.say("with_help"), reply.say)
            return replace(reply, say=say, then=helped.then, effects=helped.effects)
    return reply


def _changed(x: Responder, allowance: Allowance, command: Command) -> Allowance:
    if "head_start" in command.allowed and not x.game.is_scored:
        raise Refusal("no_score")
    fully = vars(Allowance(True, True, True, command.number or USUAL_HEAD_START))
    changes = {name: fully[name] for name in command.allowed}
    return replace(allowance, **changes | {name: vars(Allowance())[name] for name in command.withdrawn})


def _with_the_scores(x: Responder, change: Change) -> Reply:
    reply, after = x.commit(change), x.history.push(change).game
    scores = narration.standings(x.naming, after) if after.scores != x.game.scores else ""
    return replace(reply, say=sentences(reply.say, scores, narration.whose_turn(x.naming, after)))


def _mark(x: Responder, player: Player | None, is_helped: bool) -> Reply:
    reply = x.commit(replace(amendments.mark_as_helped(x.history, player, is_helped), about=0))
    words = x.naming.say("gist_helped" if is_helped else "gist_unhelped", move=reply.gist)
    return replace(reply, say=f"{words}.", gist=words, events=(Answered("helped"),))
