"""Ending a game in time for the bell, putting it aside, and starting another."""

from dataclasses import replace

from voice_balance.dialogue.activity import Reply, unlikely
from voice_balance.dialogue.effects import PutAside
from voice_balance.dialogue.question import Question
from voice_balance.game.players import present_players
from voice_balance.game.responder import Responder
from voice_balance.game.setup.preparation import Preparation
from voice_balance.language.command import Command
from voice_balance.language.intents import Intent
from voice_balance.language.wording.narration import sentences
from voice_balance.rules.actions import CallLastRound, Stop
from voice_balance.rules.refusal import Refusal


def last_round(x: Responder, _: Command) -> Reply:
    return x.commit(x.history.plan(CallLastRound()))


def stop(x: Responder, command: Command) -> Reply:
    change = x.history.plan(Stop())
    return x.commit(change) if x.is_confirmed else x.ask_really(x.naming.say("really_stop"), command)


def put_aside(x: Responder, command: Command) -> Reply:
    if x.game.over:
        raise Refusal("game_over")
    reply = replace(x.answer("put_aside", x.naming.say("put_aside")), cue="accepted", effects=(PutAside(),))
    return unlikely(_then_set_up(x, reply), Question(x.naming.say("really_put_aside"), command))


def must_go(x: Responder, _: Command) -> Reply:
    """Of the two ways to stop, a mere yes picks the one that loses nothing."""
    if x.game.over:
        return x.ignore("game_over")
    return x.ask_really(x.naming.say("save_or_end"), Command(Intent.PUT_ASIDE))


def new_game(x: Responder, command: Command) -> Reply:
    if not x.game.over and not x.is_confirmed:
        return x.ask_really(x.naming.say("really_new_game"), command)
    aside = () if x.game.over else (PutAside(),)
    return _then_set_up(x, Reply(effects=aside, gist=x.naming.language.say("gist_new_game")))


def _then_set_up(x: Responder, reply: Reply) -> Reply:
    players = present_players(x.game, x.naming.party)
    preparation = Preparation(x.naming.language, x.make_game, x.context.settings.terms, lambda: players)
    opening = preparation.open(x.context)
    return replace(
        reply, say=sentences(reply.say, opening.say), events=reply.events + opening.events, then=preparation
    )
