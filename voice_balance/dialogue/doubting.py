"""What to ask when speech is in doubt, and what to say in place of words that were said before."""

from dataclasses import replace

from voice_balance.dialogue import answering, trying
from voice_balance.dialogue.activity import Guessable, Likelihood, Reply, asked
from voice_balance.dialogue.moment import AMoment
from voice_balance.dialogue.question import Question
from voice_balance.language.command import Command
from voice_balance.language.heard import Reading
from voice_balance.language.intents import Intent

# Whoever is refused twice for one of these is more likely misheard than stubborn.
_MISHEARD_REASONS = trying.ABSURD_REASONS | {"wrong_way", "wrong_level"}


def confirm(moment: AMoment, command: Command, reply: Reply, earlier: tuple[Reading, ...]) -> AMoment:
    is_a_sequel = reply.gist and reply.likelihood == Likelihood.USUAL
    question = replace((not is_a_sequel and reply.question) or Question("", command), earlier=earlier)
    question = replace(question, text=question.text or moment.language.say("really", gist=reply.gist))
    fresh = answering.guesser(moment).unasked(question)
    return answering.ask(moment, fresh) if fresh else ask_what(moment, may_be_an_answer=True)


def ask_what(moment: AMoment, may_be_an_answer: bool = False) -> AMoment:
    """Somebody is talking to us, and we can't tell what they say."""
    question = moment.question
    if (
        may_be_an_answer
        and question
        and question.yes
        and (again := answering.guesser(moment).unasked(question))
    ):
        return answering.ask(moment, again)  # Most likely it was their answer.
    text = answering.carry_out(replace(moment, question=None), Command(Intent.UNCLEAR), "spoken").reply.say
    if text and text not in moment.evidence.said and not (question and question.is_a_guess):
        if not isinstance(moment.activity, Guessable):
            return replace(moment, reply=asked(text), evidence=moment.evidence.having_said(text))
        # It is not kept for "repeat", which must still give the last words of the game.
        return replace(answering.ask(moment, Question(text)), last_said=moment.last_said)
    return _narrow(moment) or moment.silent()


def in_other_words(moment: AMoment) -> AMoment:
    """In place of a reply that they have already heard."""
    reason, question, said = moment.reply.refusal, moment.question, moment.evidence.said
    if question and question.yes:
        return ask_what(moment, may_be_an_answer=True)
    if (reason is None or reason in _MISHEARD_REASONS) and (narrower := _narrow(moment)):
        return narrower
    words = moment.language.say("still_stuck")
    reply = replace(moment.reply, say="" if words in said else words)
    return replace(moment, reply=reply, evidence=moment.evidence.having_said(words))


def next_guess(moment: AMoment) -> AMoment | None:
    """In place of an open question about a gap, where such questions have failed before."""
    game = moment.scene().game
    is_open = game and game.gaps and not moment.reply.refusal and not moment.reply.question
    return answering.ask_a_guess(moment) if is_open and answering.guesser(moment).has_begun else None


def _narrow(moment: AMoment) -> AMoment | None:
    pair = answering.guesser(moment).between_two()
    return answering.ask(moment, pair) if pair else answering.ask_a_guess(moment)
