"""Carries a command out: as an answer to our question, as one that all activities share, or in this one."""

from dataclasses import replace
from functools import partial

from voice_balance.dialogue import resting
from voice_balance.dialogue.activity import Context, Guessable, Likelihood, Reply, answered, asked
from voice_balance.dialogue.effects import Control
from voice_balance.dialogue.events import Asked
from voice_balance.dialogue.evidence import MOST_TRIES, Evidence
from voice_balance.dialogue.guessing import Guesser
from voice_balance.dialogue.moment import AMoment, Moment
from voice_balance.dialogue.question import Question, Source
from voice_balance.dialogue.stakes import effect_of
from voice_balance.language.command import Command
from voice_balance.language.intents import Intent
from voice_balance.language.wording.narration import sentences
from voice_balance.rules.events import Rolled


def carry_out(moment: AMoment, command: Command, source: Source) -> AMoment:
    if command.intent == Intent.REPEAT and command.topic == "again" and moment.offers(Intent.NEW_GAME):
        command = Command(Intent.NEW_GAME)
    if moment.paused and command.intent in (Intent.NEXT, Intent.READY) and moment.scene().kind == "game":
        command = Command(Intent.LISTEN)
    if after := resting.take(moment, command, source) or _common_command(moment, command):
        return after
    if after := _answer(replace(moment, rest=None), command, source):
        return after
    question = moment.question
    command = question.mended_by(command) if question else command
    return _respond(moment, command, moment.context(source))


def _respond(moment: AMoment, command: Command, context: Context) -> AMoment:
    reply, question = moment.activity.respond(command, context), moment.question
    if reply.say or reply.effects:
        question = None if reply.likelihood == Likelihood.UNLIKELY else reply.question
        question = question and replace(question, earlier=context.earlier)
        moment = replace(moment, rest=None)
    return replace(moment, source=context.source, question=question).tell(reply)


def _answer(moment: AMoment, command: Command, source: Source) -> AMoment | None:
    """What follows, if `command` is a yes, a no or a cancel, and ours to deal with."""
    question, intent = moment.question, command.intent
    if intent == Intent.YES and question and question.yes:
        now = replace(moment, question=None)
        shared = resting.take(now, question.yes, source) or _common_command(now, question.yes)
        after = shared or _respond(now, question.yes, moment.as_asked(question))
        if question.is_a_guess and source == "spoken" and after.reply.has(Rolled) and not after.awaits_a_yes:
            return _awaiting_a_yes(after)
        is_unfinished = question.is_a_guess and after.reply.has(Asked) and not after.reply.effects
        return (is_unfinished and not after.question and ask_a_guess(after)) or after
    if intent == Intent.YES and not command.spot:
        # Any other yes that is meant for us is all that this player can say.
        is_asked = question or command.addressed or source == "typed" or moment.is_asking()
        return ask_a_guess(moment) if is_asked and not moment.offers(Intent.MORE) else None
    return _deny(moment, question, intent) if question and intent in (Intent.NO, Intent.CANCEL) else None


def _awaiting_a_yes(moment: AMoment) -> AMoment:
    """Whoever could tell the roll only by yes and no needs a way to begin the move."""
    text = moment.language.say("yes_when_placed")
    reply = replace(moment.reply, say=sentences(moment.reply.say, text))
    return replace(moment, question=Question(text)).tell(reply)


def inviting_a_yes(moment: AMoment) -> AMoment:
    """At each step of their turn, a player who says only yes and no is told how to begin it."""
    game = moment.scene().game
    if not (game and moment.awaits_a_yes) or moment.open_question() or moment.rest:
        return moment
    text = moment.language.say("yes_when_placed" if game.roll else "yes_when_rolled")
    return moment.tell(replace(moment.reply, say=sentences(moment.reply.say, text)))


def _deny(moment: AMoment, question: Question, intent: Intent) -> AMoment:
    now = replace(moment, question=None)
    if intent == Intent.NO:
        denied = [question.yes] if question.yes else [each.command for each in question.offered]
        effects = [effect_of(each, now.activity.respond(each, moment.as_asked(question))) for each in denied]
        now = replace(now, evidence=moment.evidence.without(effects))
        if isinstance(question.no, Question):
            return ask(now, replace(question.no, earlier=question.earlier))
        if question.no:
            return _respond(now, question.no, moment.as_asked(question))
        if question.is_a_guess and (guess := ask_a_guess(now)):
            return guess
        if question.is_a_guess:
            return replace(now, evidence=Evidence()).tell(answered("cancel", moment.language.say("no_guess")))
    if question.text == now.open_question():  # The activity is waiting for it too.
        return _respond(now, Command(Intent.CANCEL), moment.as_asked(question))
    return now.tell(answered("cancel", sentences(moment.language.say("dropped"), now.open_question())))


def _common_command(moment: AMoment, command: Command) -> AMoment | None:
    """The commands that are the same in every activity."""
    intent, say = command.intent, moment.language.say
    # These replies are not kept for "repeat": it must still give the last words of the game.
    if intent == Intent.UNCLEAR and moment.scene().kind != "game":
        return replace(moment, reply=asked(moment.open_question() or say("say_again")))
    if intent == Intent.REPEAT and not moment.offers(intent):
        return replace(moment, reply=answered("repeat", moment.last_said or say("nothing_to_repeat")))
    if intent == Intent.HELP and command.topic == "guess" and (guess := ask_a_guess(moment)):
        return guess
    if intent == Intent.HELP and moment.question and moment.question.yes and moment.scene().kind == "game":
        return replace(moment, reply=answered("help", sentences(moment.question.text, say("help_question"))))
    key = f"control_{command.topic if intent == Intent.VERBOSITY else intent}"
    if intent not in moment.activity.grammar().controls or key not in say:
        return None
    reply = answered(intent.value, say(key))
    if intent in (Intent.PAUSE, Intent.LISTEN):
        return replace(moment, reply=reply, paused=intent == Intent.PAUSE)
    return replace(moment, reply=replace(reply, effects=(Control(intent, command.topic),)))


def ask(moment: AMoment, question: Question) -> AMoment:
    evidence = moment.evidence.having_said(question.words)
    evidence = replace(evidence, has_offered_two=evidence.has_offered_two or bool(question.offered))
    if question.yes:
        evidence = replace(evidence, guessed=(*evidence.guessed, question.text)[-MOST_TRIES:])
    return replace(moment, question=question, evidence=evidence, waited=None, rest=None).tell(
        asked(question.words)
    )


def ask_a_guess(moment: AMoment) -> AMoment | None:
    guess = guesser(moment).yes_or_no()
    return ask(moment, replace(guess, earlier=moment.evidence.earlier)) if guess else None


def guesser(moment: Moment) -> Guesser:
    awaited = (
        moment.activity.awaited(moment.context("typed")) if isinstance(moment.activity, Guessable) else ()
    )
    return Guesser(
        moment.language, moment.evidence, awaited, partial(_typed_reply, replace(moment, question=None))
    )


def _typed_reply(moment: Moment, command: Command) -> Reply:
    return carry_out(moment, command, "typed").reply
