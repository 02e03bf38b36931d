"""What each transcript would mean at this moment."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, replace

from voice_balance.hearing.habits import Habits
from voice_balance.hearing.transcription.recogniser import Transcript
from voice_balance.language.command import Command
from voice_balance.language.heard import Expectation, Fit
from voice_balance.language.intents import OF_THE_TURN, Intent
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
    effect: Hashable = None
    meaning: Meaning | None = None
    has_two_senses: bool = False
    """Such as "a four", which is a roll and a cell."""
    is_lisped: bool = False
    is_answer: bool = False
    is_in_game: bool = True
    roll_is_due: bool = False
    """For a move, a roll that is only held will do."""
    fillers: int = 0
    known_slips: frozenset[tuple[str, str]] = frozenset()

    @property
    def spoken(self) -> tuple[str, ...]:
        """The words as they would have sounded."""
        return self.transcript.words if self.is_lisped else self.words

    @property
    def is_unclear(self) -> bool:
        return self.command is not None and self.command.intent == Intent.UNCLEAR

    @property
    def is_number(self) -> bool:
        return self.command is not None and self.command.intent == Intent.NUMBER

    @property
    def is_understood(self) -> bool:
        """Wholly. A rare word for a cell, said alone, more likely has its everyday sense.

        What the tagger picks out of long talk may be carried out unasked only if it is a roll or a move.
        """
        if self.meaning and self.meaning.chance and self.meaning.command.intent not in OF_THE_TURN:
            return False
        is_rare = len(self.words) == 1 and self.transcript.wording.strange_pairs > 0
        return (
            self.meaning is not None and self.meaning.is_sure and not (is_rare and self.meaning.command.spot)
        )

    @property
    def kind(self) -> str:
        """The two models are not equally good at each."""
        if self.command is None:
            return "talk"
        return "letter" if self.command.spot.letter else "word" if len(self.words) == 1 else "phrase"

    @property
    def is_unfinished(self) -> bool:
        """Such as "red on", or "red on level two" with no direction."""
        is_lacking = (
            self.command is None or self.is_unclear or (self.fit != Fit.EXPECTED and bool(self.command.spot))
        )
        is_begun = (
            self.match.game_words > 0 or self.match.addressed or self.transcript.wording.strange_pairs <= 1
        )
        return bool(self.words) and is_begun and self.match.can_continue and is_lacking

    def completes(self, plainest: "Candidate") -> bool:
        """The position favours whole commands, so it would gladly hear an ending that was never said."""
        said = len(plainest.words)
        return plainest.is_unfinished and said < len(self.words) and self.words[:said] == plainest.words

    def as_talk(self) -> "Candidate":
        """Other words that sound like these. They are unfinished only if these are."""
        match = self.match if self.is_unfinished else Match()
        return replace(self, match=match, command=None, fit=Fit.UNWANTED, effect=None, meaning=None)


def as_unclear(candidate: Candidate, expectation: Expectation) -> Candidate:
    """Its words as a request that we can't make out, or as talk if the table would not ask about one now."""
    unclear, talk = Command(Intent.UNCLEAR, addressed=candidate.match.addressed), candidate.as_talk()
    fit = expectation.fit(unclear) if candidate.words else Fit.UNWANTED
    return talk if fit == Fit.UNWANTED else replace(talk, command=unclear, fit=fit, effect=Intent.UNCLEAR)


def interpret(transcript: Transcript, expectation: Expectation, habits: Habits) -> list[Candidate]:
    """One for each sense of the words as they stand, unless they make more sense with some of them mended."""
    plain = transcript.words
    sounded = _mended(plain, habits.homophones)
    versions = dict.fromkeys([plain, sounded, _mended(sounded, habits.lisped)])
    senses = max((_read(transcript, words, expectation, habits) for words in versions), key=_soundness)
    return [replace(each, is_lisped=each.words not in (plain, sounded)) for each in senses]


def _mended(words: tuple[str, ...], table: Mapping[str, str]) -> tuple[str, ...]:
    """A word may be listed with one or two before it, if it is to be mended only there."""

    def mended(at: int) -> str:
        keys = (" ".join(words[start : at + 1]) for start in range(max(at - 2, 0), at + 1))
        return next((table[key] for key in keys if key in table), words[at])

    return tuple(map(mended, range(len(words))))


def _soundness(senses: list[Candidate]) -> tuple[bool, bool]:
    first = senses[0]
    return first.command is not None, first.command is not None and bool(first.match.commands)


def _read(
    transcript: Transcript, words: tuple[str, ...], expectation: Expectation, habits: Habits
) -> list[Candidate]:
    grammar = expectation.grammar if words == transcript.words else expectation.grammar.by_phrases
    match = grammar.match(words)
    commands = () if " ".join(words) in habits.idioms else match.commands or match.guesses[:1]
    fits = {command: expectation.fit(command) for command in commands}
    fit = min(fits.values(), key=lambda each: each.value, default=Fit.UNWANTED)
    talk = Candidate(
        transcript, words, match, is_answer=expectation.question_open, is_in_game=bool(expectation.players)
    )
    if fit == Fit.UNWANTED:
        return [talk]
    fair = [command for command in commands if fits[command] in (fit, Fit.INCOMPLETE)]
    senses = {expectation.effect(command): command for command in reversed(fair)}
    return [
        replace(
            talk,
            command=command,
            fit=fits[command],
            effect=effect,
            meaning=next(meaning for meaning in match.best if meaning.command == command),
            has_two_senses=len(senses) > 1,
            fillers=sum(word in expectation.grammar.fillers for word in words),
            known_slips=expectation.slips,
            roll_is_due=expectation.roll_is_due and not (expectation.roll_is_held and command.spot),
        )
        for effect, command in senses.items()
    ]
