"""Rests for the eyes. One comes between two turns, and the activity hears of no time while it lasts."""

from dataclasses import replace

from voice_balance.dialogue.activity import answered, meaningless
from voice_balance.dialogue.moment import AMoment, Moment, Rest
from voice_balance.dialogue.question import Source
from voice_balance.language.command import Command
from voice_balance.language.intents import Intent
from voice_balance.language.wording.narration import sentences

SECONDS_FOR_AN_EXERCISE = 20
# A minute away from the work makes up for ten at it.
RECOVERY = 10
_EXERCISES = ("rest_close_eyes", "rest_look_far", "rest_hands")
_ENDING_IT = frozenset({Intent.NEXT, Intent.READY, Intent.RESUME, Intent.LISTEN, Intent.REST})


def is_possible(moment: Moment) -> bool:
    return moment.scene().kind in ("game", "lesson", "practice")


def after_work(moment: AMoment, seconds: float) -> AMoment:
    scene = moment.scene()
    is_idle = moment.paused or (scene.game and (scene.game.over or scene.game.is_unplayed))
    more = seconds if is_possible(moment) and not is_idle else -RECOVERY * seconds
    return replace(moment, worked=max(moment.worked + more, 0))


def if_due(moment: AMoment) -> AMoment:
    """The words that would begin the next turn wait until the rest is over."""
    reply, minutes = moment.reply, moment.settings.rest_minutes
    if reply.next_turn is None or moment.question or not 0 < minutes * 60 <= moment.worked:
        return moment
    resting = begin(moment, reply.next_turn)
    say = sentences(reply.say.removesuffix(reply.next_turn).strip(), resting.reply.say)
    return resting.tell(replace(reply, say=say, events=(*reply.events, *resting.reply.events)))


def begin(moment: AMoment, afterwards: str = "") -> AMoment:
    """With rests turned off, one that is asked for has no exercises: they may be why."""
    say, settings = moment.language.say, moment.settings
    chosen = (*(say(key) for key in _EXERCISES if getattr(settings, key)), settings.rest_text.strip())
    exercises = tuple(filter(None, chosen if settings.rest_minutes else ())) or (say("rest_quietly"),)
    afterwards = afterwards or moment.scene().text or moment.activity.open(moment.context("typed")).say
    resting = replace(moment, rest=Rest(exercises, afterwards), worked=0, waited=None)
    return resting.tell(
        replace(answered("rest", sentences(say("rest_begins"), exercises[0])), gist=say("gist_rest"))
    )


def go_on(moment: AMoment, rest: Rest, seconds: float) -> AMoment:
    if rest.seconds + seconds < SECONDS_FOR_AN_EXERCISE:
        return replace(moment, rest=replace(rest, seconds=rest.seconds + seconds)).silent()
    if left := rest.exercises[1:]:
        return replace(moment, rest=Rest(left, rest.afterwards)).tell(
            answered("rest", _after(moment, rest, left[0]))
        )
    return end(moment, rest)


def take(moment: AMoment, command: Command, source: Source) -> AMoment | None:
    """None if it has no bearing on a rest, or the players go on with their game."""
    rest, intent = moment.rest, command.intent
    if intent == Intent.REST and command.topic != "over" and is_possible(moment):
        return begin(replace(moment, rest=None), rest.afterwards if rest else "")
    if rest is None:
        no_rest = meaningless(answered("rest", moment.language.say("dropped")))
        return moment.tell(no_rest) if intent == Intent.REST else None
    if intent in _ENDING_IT and not moment.paused:
        return end(moment, rest)
    is_a_control = intent in moment.activity.grammar().controls or intent == Intent.REPEAT
    if is_a_control or (moment.scene().kind == "game" and intent != Intent.UNCLEAR):
        return None
    # A question that is yet to be put can't be answered.
    return moment.silent() if source == "spoken" else end(moment, rest)


def end(moment: AMoment, rest: Rest) -> AMoment:
    words = _after(moment, rest, sentences(moment.language.say("rest_ends"), rest.afterwards))
    return replace(moment, rest=None).tell(answered("rest_end", words))


def _after(moment: Moment, rest: Rest, words: str) -> str:
    say = moment.language.say
    return sentences(say("rest_open_eyes") if rest.exercises[0] == say("rest_close_eyes") else "", words)
