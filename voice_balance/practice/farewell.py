"""What is said at the end of an exercise."""

from dataclasses import replace

from voice_balance.dialogue.activity import Activity, Context, Reply, answered
from voice_balance.language.texts import Texts
from voice_balance.language.wording.narration import sentences
from voice_balance.practice.learner import Group
from voice_balance.practice.sitting import Sitting


def handing_over(last_words: str, following: Activity, context: Context) -> Reply:
    opening = following.open(context)
    reply = answered("drill_end", sentences(last_words, opening.say), opening.then or following)
    return replace(reply, effects=opening.effects, next_turn=opening.say)


def farewell(group: Group, sittings: tuple[Sitting, ...], words: Texts) -> str:
    """At a table nobody's score is read out before the others: it is in the report."""
    return words("thanks_all") if group.is_a_table else _tally(sittings[0], words)


def _tally(sitting: Sitting, words: Texts) -> str:
    correct, put = sitting.result.correct, sitting.result.asked + sitting.passed
    if not correct:
        return words("thanks")
    if correct == put > 1:
        return words("all_right")
    return sentences(
        words("tally", correct=correct, asked=put), words("good" if correct * 2 >= put else "thanks")
    )
