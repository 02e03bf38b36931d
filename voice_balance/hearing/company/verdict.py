"""The verdict on a stretch in its company."""

from dataclasses import replace

from voice_balance.hearing.company.chances import Company, in_company, without_asides
from voice_balance.hearing.decoding import Decoded
from voice_balance.hearing.judgement.candidates import Candidate
from voice_balance.hearing.judgement.patience import is_bare_number
from voice_balance.hearing.judgement.verdict import SURE_OF_ONE_WORD, Verdict, judge
from voice_balance.language.heard import Fit, Reading
from voice_balance.language.intents import OF_THE_TURN, Intent

WORTH_ASKING, FAINT_CHANCE = 0.15, 0.02


def verdict_in(company: Company, decoded: Decoded) -> Verdict:
    """A player who gets silence can't see that a move was lost, so a plain roll or move earns a question."""
    verdict, by_words = _judged(company, decoded), decoded.verdict
    best = by_words.best
    is_a_play = best and best.command and best.command.intent in OF_THE_TURN and best.fit == Fit.EXPECTED
    if verdict.readings or not (best and best.command and is_a_play):
        return verdict
    question = replace(verdict, readings=(Reading(" ".join(best.words), best.command, chance=0.5),))
    if _is_a_muffled_move(company, decoded, best):
        return question
    if not by_words.readings or by_words.chance < SURE_OF_ONE_WORD or best.is_guess:
        return verdict
    if company.is_the_voice_on_turn and not is_bare_number(best):
        company = replace(company, borders=without_asides(company.borders))
    return question if _judged(company, decoded).chance >= WORTH_ASKING else verdict


def _is_a_muffled_move(company: Company, decoded: Decoded, best: Candidate) -> bool:
    """One word from the player who has just rolled: "more" is then most likely "north"."""
    is_a_way = best.command is not None and best.command.intent == Intent.MOVE and len(best.words) == 1
    is_alone = len(decoded.words) == 1 and not company.borders
    is_theirs = company.knows_the_player and not company.is_anothers_voice
    is_usual = best.transcript.wording.unusual_pairs == 0
    return is_a_way and is_usual and is_alone and is_theirs and decoded.verdict.chance >= FAINT_CHANCE


def _judged(company: Company, decoded: Decoded) -> Verdict:
    return judge(in_company(decoded.weighed, company), decoded.expectation)
