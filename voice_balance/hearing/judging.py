"""Rival transcripts to a verdict: a command, the start of one, or table talk."""

import math
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from voice_balance.hearing.clues import Candidate, odds
from voice_balance.hearing.habits import Habits
from voice_balance.hearing.recogniser import Transcript
from voice_balance.hearing.utterance import Utterance
from voice_balance.language.reading import Expectation, Fit, Reading

SURE = 0.75
WORTH_A_QUESTION = 0.45
WORTH_A_MENTION = 0.15


@dataclass(frozen=True)
class Verdict:
    """`best` is the likeliest command, however unlikely. `unfinished` is the chance that one has been begun."""

    text: str = ""
    readings: tuple[Reading, ...] = ()
    best: Candidate | None = None
    chance: float = 0.0
    unfinished: float = 0.0
    hopeless: bool = False
    """It is talk, and no more words could make it a command."""


Weighed = list[tuple[float, Candidate]]


def weigh(
    transcripts: Sequence[Transcript], utterance: Utterance, expectation: Expectation, habits: Habits
) -> Weighed:
    """Each transcript's meaning and chance."""
    candidates = list(_candidates(transcripts, expectation, habits.homophones))
    return list(zip(odds(candidates, utterance, expectation), candidates, strict=True)) if candidates else []


def judge(looks: Sequence[Weighed], expectation: Expectation) -> Verdict:
    """Each look at the sound has an equal say."""
    weighed = [(chance / len(looks), candidate) for look in looks for chance, candidate in look]
    if not weighed:
        return Verdict()
    weighed.sort(key=lambda pair: -pair[0])
    meanings: dict[Hashable, tuple[float, Candidate]] = {}
    for chance, candidate in weighed:
        if candidate.command:
            meaning = candidate.fit, expectation.effect(candidate.command)
            total, likeliest = meanings.get(meaning, (0.0, candidate))
            meanings[meaning] = total + chance, likeliest
    ranked = sorted(meanings.values(), key=lambda pair: -pair[0])
    readings = _readings(ranked)
    unfinished = math.fsum(chance for chance, candidate in weighed if candidate.is_unfinished)
    hope = unfinished + math.fsum(chance for chance, _ in ranked)
    return Verdict(
        text=readings[0].text if readings else " ".join(weighed[0][1].words),
        readings=readings,
        best=ranked[0][1] if ranked else None,
        chance=ranked[0][0] if ranked else 0.0,
        unfinished=unfinished,
        hopeless=hope == 0 and len(weighed[0][1].words) >= 4,
    )


def _readings(ranked: Sequence[tuple[float, Candidate]]) -> tuple[Reading, ...]:
    if sum(chance for chance, _ in ranked) < WORTH_A_QUESTION:
        return ()
    return tuple(
        Reading(" ".join(candidate.words), candidate.command, sure=chance >= SURE)
        for chance, candidate in ranked
        if candidate.command and chance >= WORTH_A_MENTION
    )


def _candidates(
    transcripts: Sequence[Transcript], expectation: Expectation, homophones: Mapping[str, str]
) -> Iterator[Candidate]:
    for transcript in transcripts:
        words = transcript.words
        match = expectation.grammar.match(words)
        if not match.commands and not match.can_continue:
            words = tuple(homophones.get(word, word) for word in words)
            match = match if words == transcript.words else expectation.grammar.match(words)
        fits = [(expectation.fit(command), command) for command in match.commands]
        fit, command = min(fits, key=lambda pair: pair[0].value, default=(Fit.UNWANTED, None))
        yield Candidate(transcript, words, match, None if fit == Fit.UNWANTED else command, fit)
