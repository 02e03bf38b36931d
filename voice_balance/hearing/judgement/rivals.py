"""All that one stretch of speech may have been, with the clues to each."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from operator import sub
from typing import TYPE_CHECKING

from voice_balance.hearing.detection.utterance import Utterance
from voice_balance.hearing.habits import Habits
from voice_balance.hearing.judgement.candidates import Candidate, as_unclear, interpret
from voice_balance.hearing.judgement.clues import word_clues
from voice_balance.hearing.judgement.letters import with_other_letters
from voice_balance.hearing.judgement.loudness import Loudness
from voice_balance.hearing.judgement.model import Clues
from voice_balance.hearing.transcription.recogniser import Transcript
from voice_balance.language.heard import Expectation
from voice_balance.language.intents import OF_THE_TURN

if TYPE_CHECKING:
    from voice_balance.hearing.second_opinion.opinion import Likelihood

# Reading is much of the cost of talk, and a true command is hardly ever further down than this.
READ_OF_TALK = 8

Opinion = Mapping[tuple[str, ...], "Likelihood"]


@dataclass(frozen=True)
class Surroundings:
    """Clues from outside the words. Those of the `caller` bear only on a roll or a move."""

    borders: Clues = field(default_factory=dict)
    room: Clues = field(default_factory=dict)
    caller: Clues = field(default_factory=dict)

    def of(self, candidate: Candidate) -> Clues:
        if (command := candidate.command) is None:
            return {}
        # After a long pause, only a bare number may still belong to the sentence before.
        close = {name: value for name, value in self.borders.items() if not name.startswith("earlier")}
        found = close | self.room
        if command.intent not in OF_THE_TURN:
            return found | (_as("unclear", self.caller) if candidate.is_unclear else {})
        if command.colours or command.names:
            return found | _as("named", self.caller)
        # Many sentences end with a number, and many cries sound like one.
        return (
            found | self.caller | (_as("number", self.borders | self.caller) if candidate.is_number else {})
        )


@dataclass(frozen=True)
class Rivals:
    """Vosk's transcripts in its order, then talk that it didn't list, then a request that it didn't."""

    candidates: Sequence[Candidate] = ()
    words: Sequence[Clues] = ()
    lang: str = ""

    @classmethod
    def of(
        cls, transcripts: Sequence[Transcript], utterance: Utterance, expectation: Expectation, habits: Habits
    ) -> "Rivals":
        if transcripts and not transcripts[0].wording.unusual_pairs:
            # A command in its usual words must not wait for the tagger.
            expectation = replace(expectation, grammar=expectation.grammar.by_phrases)
        listed: list[Candidate] = []
        for place, transcript in enumerate(transcripts):
            if place == READ_OF_TALK and not any(each.command for each in listed):
                break
            listed += interpret(transcript, expectation, habits)
        for supposed in with_other_letters(listed, habits):
            listed += interpret(supposed, expectation, habits)
        return (
            cls.among(listed, as_unclear(listed[0], expectation), Loudness(utterance), habits)
            if listed
            else cls()
        )

    @classmethod
    def among(
        cls, listed: Sequence[Candidate], unclear: Candidate, loudness: Loudness, habits: Habits
    ) -> "Rivals":
        return cls([*listed, listed[0].as_talk(), unclear], word_clues(listed, loudness, habits), habits.lang)

    @property
    def listed(self) -> Sequence[Candidate]:
        return self.candidates[:-2]

    def clues(self, surroundings: Surroundings, opinion: Opinion) -> list[Clues]:
        seconds = self._second_clues(opinion) if opinion else [{}] * len(self.words)
        return [
            words | surroundings.of(candidate) | second | _as(f"{self.lang}_{candidate.kind}", second)
            for candidate, words, second in zip(self.candidates, self.words, seconds, strict=True)
        ]

    def _second_clues(self, opinion: Opinion) -> list[Clues]:
        """Only one wording of a command is put to Whisper, and it stands for the others."""
        best = max(each.total for each in opinion.values())
        scored = {
            each.effect: opinion[each.spoken]
            for each in self.listed
            if each.command and each.spoken in opinion
        }
        best_command = max((each.total for each in scored.values()), default=best)
        found = []
        for each in self.listed:
            heard = opinion.get(each.spoken) or scored.get(each.effect)
            clues = _likeness(heard, best) if heard else {"unasked": 1, "best": _capped(best)}
            if each.command:
                clues["behind_a_command"] = max(heard.total - best_command, -9) / 3 if heard else -2
            found.append(_as("second" if each.command else "talk_second", clues))
        rest = {"any": 1, "best": _capped(best), "chance": math.exp(best / 3)}
        return [*found, _as("unlisted_second", rest), _as("unclear_second", rest)]


def _likeness(heard: "Likelihood", best: float) -> Clues:
    return {
        "any": 1,
        "total": _capped(heard.total),
        "chance": math.exp(heard.total / (len(heard.words) + 1)),
        "behind": max(heard.total - best, -9) / 3,
        "is_best": heard.total == best,
        "worst_word": max(min(heard.words), -12) / 4,
        "outdone": max(min(map(sub, heard.words, heard.favourites)), -9) / 3,
        "sureness": max(min(heard.favourites), -4) / 2,
        "ending": max(heard.ending, -6) / 3,
        "alone": _capped(heard.total) * (len(heard.words) == 1),
    }


def _capped(total: float) -> float:
    return max(total, -24) / 6


def _as(kind: str, clues: Clues) -> Clues:
    return {f"{kind}_{name}": value for name, value in clues.items()}
