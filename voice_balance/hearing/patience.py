"""How long a pause must last before we take the speaker to have finished."""

from voice_balance.hearing.clues import Candidate
from voice_balance.hearing.judging import Verdict
from voice_balance.language.reading import Expectation, Fit

# In seconds.
FINISHED = 0.19
MAY_GO_ON = 0.42
TALK = 0.65
MAY_BE_COUNTING = 0.9
UNFINISHED = 2.3

LIKELY_UNFINISHED = 0.3


def pause_needed(verdict: Verdict, expectation: Expectation) -> float:
    best = verdict.best
    if verdict.unfinished >= LIKELY_UNFINISHED and not (
        verdict.readings and best and best.fit == Fit.ILLEGAL
    ):
        return UNFINISHED
    if best is None or not verdict.readings:
        return TALK
    if is_bare_number(best):
        return MAY_BE_COUNTING
    if best.fit == Fit.ILLEGAL or not verdict.readings[0].sure:
        return TALK
    return MAY_GO_ON if len(best.words) < 3 or _may_go_on(best, expectation) else FINISHED


def is_bare_number(candidate: Candidate) -> bool:
    return candidate.command is not None and candidate.command.intent == "number"


def _may_go_on(best: Candidate, expectation: Expectation) -> bool:
    """Whether one more word could make it another good command, as "east" would after "level three north"."""
    effect = best.command and expectation.effect(best.command)
    longer = (expectation.grammar.match((*best.words, word)) for word in best.match.next_words)
    return any(
        expectation.fit(command) == Fit.EXPECTED and expectation.effect(command) != effect
        for match in longer
        for command in match.commands
    )
