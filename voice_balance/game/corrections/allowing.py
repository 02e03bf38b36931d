"""A game for every child: no penalty, a move with help, a head start, and moves by yes and no."""

from dataclasses import replace

from voice_balance.dialogue.activity import Reply, meaningless
from voice_balance.game import falls
from voice_balance.game.responder import Responder
from voice_balance.language.command import Command
from voice_balance.language.wording import narration
from voice_balance.language.wording.narration import sentences
from voice_balance.rules import amendments
from voice_balance.rules.actions import Allow
from voice_balance.rules.refusal import Refusal
from voice_balance.rules.setup import Allowance, Player

USUAL_HEAD_START = 10


def allow(x: Responder, command: Command) -> Reply:
    """Unless it is for always, it is about the fall or the move that has just been counted."""
    player, is_once = x.named(command), command.topic != "always"
    if "spared" in command.allowed and x.game.just_fell and player in (None, falls.culprit(x)):
        return falls.spare(x) if is_once or x.game.over else _spare_from_now_on(x, command)
    if is_once and command.allowed == {"helped"}:
        return _helped(x, player)
    if player is None:
        question = x.ask_whom("who_is_allowed", command, x.game.still_in)
        return meaningless(question) if is_once and "spared" in command.allowed else question
    return grant(x, player, _changed(x, x.game.setup.allowance(player), command))


def grant(x: Responder, player: Player, allowance: Allowance) -> Reply:
    reply = x.commit(x.history.plan(Allow(player, allowance)))
    return replace(reply, say=sentences(reply.say, narration.whose_turn(x.naming, x.game)))


def _changed(x: Responder, allowance: Allowance, command: Command) -> Allowance:
    allowed = command.allowed
    if "nothing" in allowed:
        return Allowance()
    if "head_start" in allowed and not x.game.is_scored:
        raise Refusal("no_score")
    return Allowance(
        allowance.spared or "spared" in allowed,
        allowance.helped or "helped" in allowed,
        allowance.by_yes_and_no or "by_yes_and_no" in allowed,
        (command.number or USUAL_HEAD_START) if "head_start" in allowed else allowance.head_start,
    )


def _helped(x: Responder, player: Player | None) -> Reply:
    change = amendments.mark_as_helped(x.history, player)
    reply = x.commit(replace(change, about=0))
    words = x.naming.say("gist_helped", move=reply.gist)
    return replace(reply, say=f"{words}.", gist=words, events=x.answer("helped", words).events)


def _spare_from_now_on(x: Responder, command: Command) -> Reply:
    """The fall that made the teacher say so is forgiven too."""
    player = falls.culprit(x)
    if player is None:
        return x.ask_whom("who_is_allowed", command, x.game.still_in)
    forgiven = x.history.push(falls.sparing(x))
    allowing = forgiven.plan(Allow(player, _changed(x, x.game.setup.allowance(player), command)))
    both = forgiven.push(allowing)
    return x.commit(x.history.change_to(both, about=both.length))
