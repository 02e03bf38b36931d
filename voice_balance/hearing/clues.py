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
    "absurd": -3.69,
    "clear_room": 0.33,
    "close_rivals": -0.48,
    "expected": 3.58,
    "hedged": 1.95,
    "illegal": 2.36,
    "move_after_number": -2.45,
    "move_without_colour": -2.13,
    "names_somebody": 0.62,
    "one_word": 0.26,
    "score": 0.67,
    "seldom_said": -2.56,
    "silence": 2.44,
    "stretched_word": -2.82,
    "unlisted": -1.33,
    "usual_question": 0.13,
    "voice_afterwards": -2.79,
    "voice_unexplained": -9.17,
    "wariness": -1.62,
    "words": 0.45,
    "words_around": 1.35,
}

_EVERYDAY = frozenset({"move", "roll", "number"})
USUAL_QUESTIONS = frozenset({"score", "turn", "moves"})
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
    shared = {"close_rivals": math.log((scores > -3).sum())}
    shared["clear_room"] = min(utterance.peak - utterance.room_level, 30) / 10 - 1.5
    found = [
        shared
        | _meaning(candidate.command, candidate.fit, candidate.is_answer)
        | _sound(candidate, voice, habits)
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
        # An incomplete move has no weight of its own: it must not lose to a guess at its missing word.
        **({} if fit == Fit.INCOMPLETE else {fit.name.lower(): 1}),
        "seldom_said": command.intent not in _EVERYDAY and not is_answer,
        "usual_question": command.intent in USUAL_QUESTIONS,
        "names_somebody": bool(command.colours or command.names),
        "move_without_colour": is_move and not command.colours,
        "move_after_number": is_move and command.number is not None,
    }


def _sound(candidate: Candidate, voice: "_Voice", habits: Habits) -> Clues:
    words, spans = candidate.words, candidate.transcript.spans
    # Vosk gets rid of words that it wasn't told of by calling them silence, or by stretching a neighbour.
    stretch = (spans[0][1] - spans[0][0]) / (0.15 + 0.07 * len(words[0]))
    return {
        "words": len(words),
        "one_word": len(words) == 1,
        "wariness": habits.wariness if len(words) > 1 else 0,
        "stretched_word": min(max(stretch - 1, 0), 1),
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
