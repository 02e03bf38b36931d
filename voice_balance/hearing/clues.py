"""How likely each transcript is, given what the recogniser doesn't know: the position, and the voice."""

import math
from collections.abc import Sequence

import numpy as np
import numpy.typing as npt

from voice_balance.hearing.candidates import Candidate
from voice_balance.hearing.habits import Habits
from voice_balance.hearing.recogniser import Span
from voice_balance.hearing.utterance import Utterance
from voice_balance.hearing.voice import FRAME_SECONDS
from voice_balance.language.command import Command
from voice_balance.language.reading import Fit

Clues = dict[str, float]

# What a unit of each clue adds to the log odds. benchmarks/hearing/fit.py finds these.
WEIGHTS = {
    "absurd": -3.94,
    "clear_room": 0.43,
    "close_rivals": -0.52,
    "expected": 2.68,
    "hedged": 2.52,
    "illegal": 1.69,
    "incomplete": -3.92,
    "move_after_number": -2.11,
    "move_without_colour": -2.08,
    "one_word": 0.71,
    "score": 0.73,
    "seldom_said": -2.32,
    "silence": 2.52,
    "stretched_word": -2.52,
    "unlisted": -1.49,
    "voice_afterwards": -2.51,
    "voice_unexplained": -8.31,
    "wariness": -1.34,
    "words": 0.75,
    "words_around": 1.1,
}

_EVERYDAY = frozenset({"move", "roll", "number"})
_NEARBY_SECONDS = 0.6


def odds(candidates: Sequence[Candidate], utterance: Utterance, habits: Habits) -> list[float]:
    """Each candidate's chance. What they leave of 1 is the chance of talk that Vosk didn't list."""
    found = clues(candidates, utterance, habits)
    scores = [sum(WEIGHTS[name] * value for name, value in each.items()) for each in found]
    shares = np.exp(np.array(scores) - max(scores))
    return [float(share) for share in shares[:-1] / shares.sum()]


def clues(candidates: Sequence[Candidate], utterance: Utterance, habits: Habits) -> list[Clues]:
    """The clues to each candidate, and last to unlisted talk."""
    voice = _Voice(utterance)
    scores = np.array([candidate.transcript.score for candidate in candidates])
    scores -= scores.max()
    first_command = next((candidate for candidate in candidates if candidate.command), None)
    # A clear word has few close rivals. One that the model doesn't know sounds a little like many.
    shared = {"close_rivals": math.log((scores > -3).sum()), "wariness": habits.wariness}
    shared["clear_room"] = min(utterance.peak - utterance.room_level, 30) / 10 - 1.5
    found = [
        shared | _meaning(candidate.command, candidate.fit, candidate.is_answer) | _sound(candidate, voice)
        if candidate.command
        else _talk(candidate, first_command, voice, habits)
        for candidate in candidates
    ]
    return [*(each | {"score": score} for each, score in zip(found, scores, strict=True)), {"unlisted": 1}]


def _meaning(command: Command, fit: Fit, is_answer: bool) -> Clues:
    is_move = command.intent == "move"
    # "It fell" is whole, though the table must ask who.
    fit = Fit.EXPECTED if fit == Fit.INCOMPLETE and not command.spot else fit
    return {
        fit.name.lower(): 1,
        "seldom_said": command.intent not in _EVERYDAY and not is_answer,
        "move_without_colour": is_move and not command.colours,
        "move_after_number": is_move and command.number is not None,
    }


def _sound(candidate: Candidate, voice: "_Voice") -> Clues:
    words, spans = candidate.words, candidate.transcript.spans
    # Vosk gets rid of words that it wasn't told of by calling them silence, or by stretching a neighbour.
    stretch = max(
        (end - start) / (0.15 + 0.07 * len(w)) for w, (start, end) in zip(words, spans, strict=True)
    )
    return {
        "words": len(words),
        "one_word": len(words) == 1,
        "stretched_word": max(stretch - 1, 0),
        "voice_unexplained": math.sqrt(voice.outside(spans)),
        "voice_afterwards": math.sqrt(voice.outside([(0, spans[-1][1])])),
    }


def _talk(candidate: Candidate, command: Candidate | None, voice: "_Voice", habits: Habits) -> Clues:
    words = candidate.words
    found: Clues = {"silence": not words, "hedged": len(words) > 1 and words[0] in habits.hedges}
    if command:
        first, last = command.transcript.spans[0][0], command.transcript.spans[-1][1]
        around = [span for span in candidate.transcript.spans if not first < sum(span) / 2 < last]
        found["words_around"] = min(voice.inside(around) / 0.15, 1)
    return found


class _Voice:
    """Seconds of the speaker's own voice, as opposed to the room's noise and echo."""

    def __init__(self, utterance: Utterance) -> None:
        measures = [(frame.level, frame.denoised_level, frame.voice) for frame in utterance.frames]
        level, denoised, voice = np.array(measures).T
        peak = denoised[voice >= min(0.2, voice.max())].max()
        near_peak = np.clip((denoised - peak + 10) / 6, 0, 1)
        above_room = np.clip((level - utterance.room_level - 4) / 4, 0, 1)
        self._loud = np.minimum(near_peak, above_room) * np.clip(voice + 0.3, 0, 1) * FRAME_SECONDS
        self._audible = np.maximum(self._loud, np.clip((voice - 0.85) * 10, 0, 1) * FRAME_SECONDS)
        self._times = (np.arange(len(level)) + 0.5) * FRAME_SECONDS

    def outside(self, spans: Sequence[Span]) -> float:
        covered = self._during([(start - 0.03, end + 0.06) for start, end in spans])
        nearby = self._during([(spans[0][0] - _NEARBY_SECONDS, spans[-1][1] + _NEARBY_SECONDS)])
        return float(self._loud[nearby & ~covered].sum())

    def inside(self, spans: Sequence[Span]) -> float:
        return float(self._audible[self._during(spans)].sum())

    def _during(self, spans: Sequence[Span]) -> npt.NDArray[np.bool_]:
        during = np.zeros(len(self._times), bool)
        for start, end in spans:
            during |= (self._times > start) & (self._times < end)
        return during
