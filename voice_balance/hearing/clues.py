"""How likely each transcript is, given what the recogniser can't know: the position, and the voice's timing."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from voice_balance.hearing.recogniser import Transcript
from voice_balance.hearing.utterance import Utterance
from voice_balance.language.command import Command
from voice_balance.language.grammar import Match
from voice_balance.language.reading import Expectation, Fit

WEIGHTS = {
    "score": 1.0,
    "expected": 3.0,
    "incomplete": 0.0,
    "illegal": 1.5,
    "fillers": -2.0,
    "voice_before": -25.0,
    "voice_between": -10.0,
    "voice_after": -20.0,
    "unlisted": -3.0,
}


@dataclass(frozen=True)
class Candidate:
    """A transcript and what it would mean now. `words` has its homophones mended."""

    transcript: Transcript
    words: tuple[str, ...]
    match: Match
    command: Command | None
    fit: Fit

    @property
    def is_unfinished(self) -> bool:
        return bool(self.words) and self.match.can_continue and self.fit != Fit.EXPECTED


def odds(candidates: Sequence[Candidate], utterance: Utterance, expectation: Expectation) -> list[float]:
    """Each candidate's chance. What they leave of 1 is the chance of talk that the recogniser didn't list."""
    found = clues(candidates, utterance, expectation)
    scores = [sum(WEIGHTS[name] * value for name, value in each.items()) for each in found]
    shares = [math.exp(score - max(scores)) for score in scores]
    return [share / sum(shares) for share in shares[:-1]]


def clues(
    candidates: Sequence[Candidate], utterance: Utterance, expectation: Expectation
) -> list[dict[str, float]]:
    """The clues to each candidate, and last to unlisted talk."""
    top = max(candidate.transcript.score for candidate in candidates)
    found = []
    for candidate in candidates:
        each = {"score": candidate.transcript.score - top}
        if candidate.command:
            before, between, after = utterance.unexplained(candidate.transcript.spans)
            each |= {
                candidate.fit.name.lower(): 1,
                "fillers": sum(word in expectation.grammar.fillers for word in candidate.words),
                "voice_before": before,
                "voice_between": between,
                "voice_after": after,
            }
        found.append(each)
    return [*found, {"unlisted": 1}]
