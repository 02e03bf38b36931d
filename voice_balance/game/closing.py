"""Ending a game in time for the bell, putting it aside, and starting another."""

from dataclasses import replace

from voice_balance.dialogue.activity import Reply, unlikely
from voice_balance.dialogue.effects import PutAside, StartGame
from voice_balance.dialogue.events import GameStarted
from voice_balance.dialogue.question import Question
from voice_balance.game.memory import Memory
from voice_balance.game.players import present_players
from voice_balance.game.responder import Responder
from voice_balance.game.setup import length
from voice_balance.game.setup.preparation import Preparation
from voice_balance.language.command import Command
from voice_balance.language.intents import Intent
from voice_balance.language.wording.narration import sentences
from voice_balance.rules.actions import CallLastRound, Stop
from voice_balance.rules.history import History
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
    """The same players start at once, unless others are asked for, or these have not so much as rolled."""
    has_begun = x.history.latest is not None
    if has_begun and not x.game.over and not x.is_confirmed:
        return x.ask_really(x.naming.say("really_new_game"), command)
    # With no gist it is never asked about: we have just asked.
    gist = "" if x.memory.offers_another else x.naming.language.say("gist_new_game")
    reply = Reply(effects=() if x.game.over else (PutAside(),), gist=gist)
    if command.topic == "players" or not (has_begun or command.number):
        return _then_set_up(x, reply)
    setup, party = present_players(x.game, x.naming.party)
    terms = x.context.settings.terms.as_long_as(setup.terms)
    if command.topic in (Intent.ROUNDS, Intent.TARGET, Intent.MINUTES):
        terms = length.agreed(terms, replace(command, intent=Intent(command.topic))) or terms
    setup = replace(setup, terms=terms, starter=setup.starter if has_begun else x.game.turn)
    game = x.moment(History(setup), party, Memory())
    words, effects = (
        sentences(
            x.naming.say("new_game", length=length.in_words(x.naming, terms)), game.open(x.context).say
        ),
        (StartGame(setup, party),),
    )
    return Reply(words, (GameStarted(),), "accepted", game, (*reply.effects, *effects), reply.gist)


def take_answer(x: Responder, command: Command) -> Reply | None:
    """The reply, if `command` answers "Again?"."""
    if x.memory.offers_another and command.intent in (Intent.YES, Intent.MORE, Intent.NEXT, Intent.READY):
        return new_game(x, command)
    if x.memory.offers_another and command.intent in (Intent.NO, Intent.CANCEL, Intent.STOP, Intent.MUST_GO):
        return x.answer("cancel", x.naming.say("thanks_for_playing"))
    return None


def _then_set_up(x: Responder, reply: Reply) -> Reply:
    players = present_players(x.game, x.naming.party)
    preparation = Preparation(x.naming.language, x.make_game, x.context.settings.terms, lambda: players)
    opening = preparation.open(x.context)
    return replace(
        reply, say=sentences(reply.say, opening.say), events=reply.events + opening.events, then=preparation
    )
