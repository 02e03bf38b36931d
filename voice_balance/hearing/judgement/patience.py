"""How long a pause must last before we take the speaker to have finished."""

from dataclasses import replace

from voice_balance.hearing.judgement.candidates import Candidate
from voice_balance.hearing.judgement.verdict import Verdict
from voice_balance.language.heard import Expectation, Fit

# In seconds.
FINISHED = 0.12
MAY_GO_ON = 0.42
TALK = 0.65
MAY_BE_COUNTING = 0.9
UNFINISHED = 2.3
# Whoever has called us by name may wait for a sign of attention before going on.
AFTER_WAKE_WORD = 5.0
# Words after this long a pause stand by themselves, whoever spoke before. A bare number needs longer.
NEW_SENTENCE, TALK_LINGERS = 0.8, 1.4

LIKELY_UNFINISHED, BEYOND_WAITING = 0.2, 0.85
# Fewer words than this are often only the start of a sentence: "undo... my button".
ENOUGH_WORDS = 3
_NEXT_WAYS = {
    **dict.fromkeys(["north", "south"], ("east", "west")),
    **dict.fromkeys(["far", "near"], ("left", "right")),
    **dict.fromkeys(["left", "right"], ("far", "near")),
}


def pause_needed(verdict: Verdict, expectation: Expectation, in_noise: bool) -> float:
    best = verdict.best if verdict.readings else None
    is_sure = best is not None and verdict.chance >= BEYOND_WAITING
    if _is_wake_word(verdict, expectation):
        return AFTER_WAKE_WORD
    if best and best.fit == Fit.ILLEGAL:
        return UNFINISHED if _lacks_direction(best) else TALK
    if verdict.unfinished >= LIKELY_UNFINISHED and not (best and is_sure and best.fit == Fit.EXPECTED):
        return UNFINISHED
    if best and best.is_number:
        return MAY_BE_COUNTING
    if not best or not is_sure:
        return TALK
    # In noise a soft word passes for a pause: "red in the centre is a bad idea".
    may_go_on = in_noise or len(best.words) < ENOUGH_WORDS or _may_go_on(best, expectation)
    return MAY_GO_ON if may_go_on else FINISHED


def is_unfinished(verdict: Verdict, expectation: Expectation) -> bool:
    return verdict.unfinished >= LIKELY_UNFINISHED or _is_wake_word(verdict, expectation)


def _is_wake_word(verdict: Verdict, expectation: Expectation) -> bool:
    return verdict.text == expectation.grammar.wake_word


def _lacks_direction(candidate: Candidate) -> bool:
    spot = candidate.command.spot if candidate.command else None
    return bool(spot and (spot.level or 1) > 1 and not spot.ways and not spot.hour)


def _may_go_on(best: Candidate, expectation: Expectation) -> bool:
    """Whether one more direction would make another good command: "level three north" and "east"."""
    command = best.command
    if command is None or len(command.spot.ways) != 1:
        return False
    (way,) = command.spot.ways
    longer = (
        replace(command, spot=replace(command.spot, ways=(way, more))) for more in _NEXT_WAYS.get(way, ())
    )
    return any(
        expectation.fit(each) == Fit.EXPECTED and expectation.effect(each) != expectation.effect(command)
        for each in longer
    )
