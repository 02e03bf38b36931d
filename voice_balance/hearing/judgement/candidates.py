"""What each transcript would mean at this moment."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from voice_balance.hearing.habits import Habits
from voice_balance.hearing.transcription.recogniser import Transcript
from voice_balance.language.command import Command
from voice_balance.language.heard import Expectation, Fit
from voice_balance.language.intents import Intent
from voice_balance.language.reading.grammar import Match
from voice_balance.language.reading.reader import Meaning


@dataclass(frozen=True)
class Candidate:
    """`words` has the transcript's sound-alikes mended. With no `command`, it is talk or unfinished."""

    transcript: Transcript
    words: tuple[str, ...]
    match: Match
    command: Command | None = None
    fit: Fit = Fit.UNWANTED
    meaning: Meaning | None = None
    is_guess: bool = False
    """Even if these were the words, we would have to ask."""
    is_lisped: bool = False
    is_answer: bool = False
    is_like_a_cry: bool = False
    fillers: int = 0

    @property
    def is_unclear(self) -> bool:
        return self.command is not None and self.command.intent == Intent.UNCLEAR

    @property
    def is_unfinished(self) -> bool:
        """Such as "red on", or "red on level two" with no direction."""
        lacks_something = self.command is None or (self.fit != Fit.EXPECTED and bool(self.command.spot))
        is_begun = (
            self.match.game_words > 0 or self.match.addressed or self.transcript.wording.strange_pairs <= 1
        )
        return bool(self.words) and is_begun and self.match.can_continue and lacks_something


def as_unclear(candidate: Candidate, expectation: Expectation) -> Candidate | None:
    """Its words as a request that we can't make out, unless the table would not ask about one now."""
    unclear = Command(Intent.UNCLEAR, addressed=candidate.match.addressed)
    fit = expectation.fit(unclear) if candidate.words else Fit.UNWANTED
    return None if fit == Fit.UNWANTED else replace(candidate, command=unclear, fit=fit, meaning=None)


def interpret(transcript: Transcript, expectation: Expectation, habits: Habits) -> Candidate:
    """The words as they stand, unless they make more sense with some of them mended."""
    plain = transcript.words
    sounded = _mended(plain, habits.homophones)
    versions = dict.fromkeys([plain, sounded, _mended(sounded, habits.lisped)])
    read = [_read(transcript, words, expectation, habits) for words in versions]
    best = max(read, key=_sense)
    return replace(best, is_lisped=best.words not in (plain, sounded))


def _mended(words: tuple[str, ...], table: Mapping[str, str]) -> tuple[str, ...]:
    return tuple(part for word in words for part in table.get(word, word).split())


def _sense(candidate: Candidate) -> tuple[bool, bool]:
    return candidate.command is not None, candidate.command is not None and not candidate.is_guess


def _read(
    transcript: Transcript, words: tuple[str, ...], expectation: Expectation, habits: Habits
) -> Candidate:
    match = expectation.grammar.match(words)
    commands = () if " ".join(words) in habits.idioms else match.commands or match.guesses[:1]
    fits = {command: expectation.fit(command) for command in commands}
    fit = min(fits.values(), key=lambda each: each.value, default=Fit.UNWANTED)
    if fit == Fit.UNWANTED:
        return Candidate(transcript, words, match, is_answer=expectation.question_open)
    fair = [command for command in commands if fits[command] == fit]
    has_two_senses = len(fair) > 1 and len(set(map(expectation.effect, fair))) > 1
    return Candidate(
        transcript,
        words,
        match,
        fair[0],
        fit,
        next(meaning for meaning in match.meanings if meaning.command == fair[0]),
        is_guess=has_two_senses or not match.commands,
        is_answer=expectation.question_open,
        is_like_a_cry=" ".join(words) in habits.like_a_cry and not expectation.question_open,
        fillers=sum(word in expectation.grammar.fillers for word in words),
    )
