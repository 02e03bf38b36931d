"""The longer people talk without playing, the less likely it is that their next words are for us."""

from collections.abc import Sequence
from dataclasses import replace

from voice_balance.dialogue.decision import Option
from voice_balance.dialogue.moment import AMoment, Moment

# All these are seconds of talk. Silence says nothing: a child may think for minutes.
A_STRAY_WORD = 1
# By then a spoken question has been forgotten, and a "yes" is about something else.
OVER_A_QUESTION = 8
# Between two moves, and between two steps of a lesson that the teacher explains.
USUAL_IN_PLAY, USUAL_IN_A_LESSON = 8, 90
# Each so much more adds the usual odds of talk once again, up to the `MOST_DOUBT`.
FOR_ONE_MORE_DOUBT, MOST_DOUBT = 2.5, 40


def after(moment: AMoment, seconds: float) -> AMoment:
    talked = moment.talked + seconds
    is_forgotten = talked > OVER_A_QUESTION and moment.source == "spoken" and moment.scene().kind == "game"
    question = None if is_forgotten else moment.question
    return replace(moment, talked=talked, question=question, evidence=moment.evidence.after_talk(seconds))


def allowed_for(moment: Moment, options: Sequence[Option]) -> list[Option]:
    """Hearing's chances are those of a table in play. The wake word shows that somebody is.

    Long talk seldom makes a whole command, but often holds the words for a guess, which is doubted twice.
    """
    doubt = _doubt(moment)
    weights = [
        each.chance / (1 if each.command.addressed else doubt ** (1 + each.is_a_guess)) for each in options
    ]
    total = max(1 - sum(each.chance for each in options), 0) + sum(weights)
    return [replace(each, chance=weight / total) for each, weight in zip(options, weights, strict=True)]


def _doubt(moment: Moment) -> float:
    """By how much the odds of talk have grown."""
    usual = USUAL_IN_A_LESSON if moment.scene().kind == "lesson" else USUAL_IN_PLAY
    doubt = min(1 + max(moment.evidence.talk - usual, 0) / FOR_ONE_MORE_DOUBT, MOST_DOUBT)
    # We ask only when somebody may well be playing, and then they answer at once.
    return min(doubt, 1 + 2 * moment.talked) if moment.question else doubt
