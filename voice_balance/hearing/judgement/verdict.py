"""Rival transcripts to a verdict: a command, the start of one, a request that was unclear, or table talk."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from voice_balance.hearing.detection.utterance import Utterance
from voice_balance.hearing.habits import Habits
from voice_balance.hearing.judgement.candidates import Candidate, as_unclear, interpret
from voice_balance.hearing.judgement.clues import clues, clues_to_a_request
from voice_balance.hearing.judgement.loudness import Loudness
from voice_balance.hearing.judgement.odds import chance_from, odds
from voice_balance.hearing.judgement.slips import Alternative, alternatives
from voice_balance.hearing.transcription.recogniser import Transcript
from voice_balance.language.heard import Expectation, Fit, Reading
from voice_balance.language.intents import Intent

# One word is seldom beyond doubt, but it is mostly a roll, which is said back and changes no score.
SURE, SURE_OF_ONE_WORD, SURE_IT_IS_NO_CRY, SURE_OF_A_LETTER = 0.75, 0.65, 0.85, 0.9
# A command is sure only if it is this many times as likely as any other. Letters rhyme, so they need more.
CLEAR_LEAD, CLEAR_LEAD_OF_A_LETTER = 6, 8
# We speak up if the words are this likely to have been for us. A word or two is more often a stray one.
MEANT_FOR_US, FEW_WORDS_MEANT_FOR_US, FEW_WORDS = 0.3, 0.45, 2
# The question then names a command if it is this likely. A refusal can't be declined, so it needs more.
WORTH_NAMING, WORTH_REFUSING = 0.15, 0.4
# Below this above the room, talk is garbled as much as a request is, and a question is more often a nuisance.
CLEAR_DB = 26
# Vosk's first choice, if it is talk of at least this chance, keeps any command from being sure.
CREDIBLE_TALK = 0.08
HOPELESS_WORDS = 4
# Longer talk is people speaking to each other, and some of it always reads as a command.
MOST_WORDS_TO_ASK_ABOUT = 16

Weighed = list[tuple[float, Candidate]]


@dataclass(frozen=True)
class Verdict:
    """`best` is the likeliest command, however small its `chance`."""

    text: str = ""
    readings: tuple[Reading, ...] = ()
    best: Candidate | None = None
    chance: float = 0.0
    unfinished: float = 0.0
    """The chance that a command has only been begun."""
    hopeless: bool = False
    """It is talk, and no more words could make it a command."""
    alternatives: tuple[Alternative, ...] = ()
    """To learn from, should one of them turn out to have been meant."""


@dataclass
class _Pool:
    """Wordings that would do the same. `plain` is the chance of those that leave nothing to ask."""

    likeliest: Candidate
    chance: float = 0.0
    plain: float = 0.0


def weigh(
    transcripts: Sequence[Transcript], utterance: Utterance, expectation: Expectation, habits: Habits
) -> Weighed:
    """Each transcript's chance and meaning, in Vosk's order, and last those of an unclear request."""
    found = [interpret(transcript, expectation, habits) for transcript in transcripts]
    return weigh_candidates(found, Loudness(utterance), expectation, habits) if found else []


def weigh_candidates(
    found: Sequence[Candidate], loudness: Loudness, expectation: Expectation, habits: Habits
) -> Weighed:
    weighed = list(zip(odds(found, clues(found, loudness, habits), expectation.slips), found, strict=True))
    if not (unclear := as_unclear(found[0], expectation)):
        return weighed
    request = chance_from(clues_to_a_request(found)) * min(loudness.clearness / CLEAR_DB, 1) ** 2
    no_command = 1 - sum(share for share, each in weighed if each.command)
    weighed = [(share if each.command else share * (1 - request), each) for share, each in weighed]
    return [*weighed, (no_command * request, unclear)]


def judge(weighed: Weighed, expectation: Expectation) -> Verdict:
    listed = [pair for pair in weighed if not pair[1].is_unclear]
    if not listed:
        return Verdict()
    plainest, pools = listed[0][1], _pools(listed, expectation)
    chance, best = (pools[0].chance, pools[0].likeliest) if pools else (0.0, None)
    is_cut_off = best is not None and _is_start_of(plainest, best)
    for_us = sum(share for share, candidate in weighed if candidate.command)
    readings: tuple[Reading, ...] = ()
    if for_us >= (MEANT_FOR_US if len(plainest.words) > FEW_WORDS else FEW_WORDS_MEANT_FOR_US):
        # "Try north" is a sound or two from a move, and obeying it costs more than asking.
        sounds_like_talk = (
            plainest.command is None and plainest.match.is_talk and plainest.match.game_words > 0
        )
        may_be_a_cry = best is not None and best.is_like_a_cry and plainest.command != best.command
        in_doubt = is_cut_off or may_be_a_cry or (sounds_like_talk and listed[0][0] >= CREDIBLE_TALK)
        readings = _readings(pools, in_doubt, expectation) or _unclear(weighed)
    if len(plainest.words) > MOST_WORDS_TO_ASK_ABOUT and not expectation.grammar.takes_any_word:
        readings = tuple(reading for reading in readings if reading.sure)
    unfinished = 1.0 if is_cut_off else _chance_of_being_unfinished(weighed)
    words = max(listed, key=lambda pair: pair[0])[1].words
    text = readings[0].text if readings else " ".join(words)
    hopeless = for_us + unfinished < 0.01 and len(words) >= HOPELESS_WORDS
    return Verdict(text, readings, best, chance, unfinished, hopeless, alternatives([c for _, c in listed]))


def _pools(listed: Weighed, expectation: Expectation) -> list[_Pool]:
    """Likeliest first."""
    pools: dict[Hashable, _Pool] = {}
    for chance, candidate in sorted(listed, key=lambda pair: -pair[0]):
        if candidate.command:
            pool = pools.setdefault((candidate.fit, expectation.effect(candidate.command)), _Pool(candidate))
            pool.chance += chance
            pool.plain += 0 if candidate.is_guess else chance
    return sorted(pools.values(), key=lambda pool: -pool.chance)


def _is_start_of(plainest: Candidate, best: Candidate) -> bool:
    """The position favours whole commands, so it would gladly hear an ending that was never said."""
    said = len(plainest.words)
    return plainest.is_unfinished and said < len(best.words) and best.words[:said] == plainest.words


def _chance_of_being_unfinished(weighed: Weighed) -> float:
    # An unclear request is as unfinished as the plainest words are.
    return sum(share for share, each in weighed if (weighed[0][1] if each.is_unclear else each).is_unfinished)


def _readings(pools: list[_Pool], in_doubt: bool, expectation: Expectation) -> tuple[Reading, ...]:
    if not pools or pools[0].chance < WORTH_NAMING or not (command := pools[0].likeliest.command):
        return ()
    top = pools[0]
    if top.likeliest.fit in (Fit.ILLEGAL, Fit.ABSURD) and top.chance < WORTH_REFUSING:
        return ()
    lead = CLEAR_LEAD_OF_A_LETTER if command.spot.letter else CLEAR_LEAD
    rivals = [pool.likeliest for pool in pools if pool.chance * lead > top.chance]
    sure = top.chance >= _enough(top.likeliest) and 2 * top.plain > top.chance and len(rivals) == 1
    sure = sure and not in_doubt and not _is_a_stray_word(top.likeliest)
    if command.intent in expectation.grammar.controls and not sure:
        return ()  # A control is never asked about.
    return tuple(
        Reading(" ".join(each.words), each.command, 0.99 if sure else 0.5 / len(rivals))
        for each in rivals
        if each.command
    )


def _enough(candidate: Candidate) -> float:
    if candidate.command and candidate.command.spot.letter:
        return SURE_OF_A_LETTER
    is_one_word = len(candidate.words) == 1
    is_a_move = candidate.command is not None and candidate.command.intent == Intent.MOVE
    if candidate.is_like_a_cry or (is_one_word and is_a_move and not candidate.is_answer):
        return SURE_IT_IS_NO_CRY
    return SURE_OF_ONE_WORD if is_one_word else SURE


def _is_a_stray_word(candidate: Candidate) -> bool:
    """Such as "top" or «яблочко». It can name a cell, but alone it is as often talk, or talk misheard."""
    count = len(candidate.words)
    is_move = candidate.command is not None and candidate.command.intent == Intent.MOVE
    is_unusual = candidate.transcript.wording.unusual_pairs > count
    return is_move and not candidate.is_answer and count - candidate.fillers == 1 and is_unusual


def _unclear(weighed: Weighed) -> tuple[Reading, ...]:
    last = weighed[-1][1]
    if last.is_unclear and last.command:
        return (Reading(" ".join(last.words), last.command, chance=0.5),)
    return ()
