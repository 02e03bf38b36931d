"""What to do with a typed line: carry it out, ask about it, or own that it wasn't understood."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from voice_balance.dialogue.activity import Reply, Source
from voice_balance.dialogue.events import Answered, Asked
from voice_balance.dialogue.question import Question
from voice_balance.language.command import Command
from voice_balance.language.intents import OF_CARE, OF_THE_TURN, Intent
from voice_balance.language.language import Language
from voice_balance.language.reading.grammar import MAX_WORDS, Grammar, Match
from voice_balance.language.reading.reader import SURE_OF_A_QUESTION, Meaning
from voice_balance.language.reading.spelling import respellings, tokens
from voice_balance.language.texts import capitalised

MAX_LINE_LENGTH = 500

_FAINTEST = 0.08
_CAPITAL_LETTER = re.compile(r"\b[AА]\b")


@dataclass(frozen=True)
class TypedLine:
    """`trial` gives the reply that a command would get now."""

    text: str
    source: Source
    language: Language
    grammar: Grammar
    trial: Callable[[Command], Reply]

    def outcome(self) -> Command | Question | None:
        match = self.grammar.read(self.text)
        best = next(iter(match.best), None)
        has_strange_words = best is None or bool(best.unexplained or best.chance)
        # A slip of the finger must not pass for an aside: "nort west" is not west.
        if has_strange_words and (suggestion := next(self._suggestions(match), None)):
            return suggestion
        if match.commands:
            return self._between(match)
        guesses = (self._guessed(command, has_strange_words) for command in match.guesses)
        return (
            self._agreed(match) or next(filter(None, guesses), None) or self._plain_no() or self._faint(match)
        )

    def _between(self, match: Match) -> Command | Question:
        """The position may rule out one of two fair readings. If not, we ask."""
        if len(match.commands) == 1:
            is_a_question = self.text.rstrip().endswith("?")
            return (is_a_question and self._guessed(match.commands[0])) or match.commands[0]
        # "A three" is sooner a cell than "a three" is.
        is_a_letter = bool(_CAPITAL_LETTER.search(self.text))
        rivals = sorted(match.commands, key=lambda command: is_a_letter and not command.spot.letter)
        replies = {command: reply for command in rivals if not (reply := self.trial(command)).refusal}
        doubts = [self._doubt(command, reply) for command, reply in replies.items() if reply.gist]
        if not doubts or len({reply.say for reply in replies.values()}) == 1:
            return next(iter(replies), rivals[0])
        return replace(doubts[0], no=next(iter(doubts[1:]), None))

    def _agreed(self, match: Match) -> Command | None:
        """Readings that would do the same just now pool their chances."""
        picked = [each for each in match.picked if not each.unexplained]
        words = self.trial(picked[0].command).say if picked[1:] else None
        same = (each.chance or 0 for each in picked if words and self.trial(each.command).say == words)
        return picked[0].command if words and replace(picked[0], chance=sum(same)).is_sure else None

    def _guessed(self, command: Command, is_rough: bool = False) -> Command | Question | None:
        """A guess that would change something is asked about, and a rough one is never refused."""
        reply = self.trial(command)
        return None if reply.refusal and is_rough else self._doubt(command, reply) if reply.gist else command

    def _faint(self, match: Match) -> Command | Question | None:
        """A typed line was meant for us, so a faint reading is worth a question if the position takes it."""
        faint = [each.command for each in match.picked if (each.chance or 0) >= _FAINTEST]
        faint += [
            each.command
            for each in match.meanings[:1]
            if each.command.intent in OF_THE_TURN or _is_of_care(each)
        ]
        doubts = (
            self._doubt(it, reply)
            for it in faint
            if it.intent != Intent.YES and (reply := self.trial(it)).gist
        )
        is_a_move = match.intents and match.intents[Intent.MOVE] > SURE_OF_A_QUESTION
        where = Command(Intent.MOVE) if is_a_move and self.trial(Command(Intent.MOVE)).has(Asked) else None
        return next(doubts, where)

    def _plain_no(self) -> Command | None:
        """A no with more words after it is still a no, if there was a question."""
        first = self.grammar.parse(" ".join(tokens(self.text)[:1]))
        is_awaited = first and first.intent == Intent.NO and self.trial(first).has(Answered)
        return first if is_awaited else None

    def _suggestions(self, match: Match) -> Iterator[Question]:
        """The line with its slips of the finger mended, if that makes sense and a difference."""
        has_an_aside = match.picked and match.picked[0].idle > 2
        as_it_is = has_an_aside and self.trial(match.picked[0].command).say
        typed, spellings = tokens(self.text), self.grammar.spellings
        for attempt in map(tokens, self.language.retyped(self.text) if len(typed) <= MAX_WORDS else ()):
            for words in respellings(attempt, self.grammar.lexicon.knows, spellings):
                command = self.grammar.parse(" ".join(words)) if list(words) != typed else None
                if command and not (reply := self.trial(command)).refusal and reply.say != as_it_is:
                    text = " ".join(spellings.get(word, word) for word in words)
                    yield Question(self.language.say("did_you_mean", text=text), command, source=self.source)

    def _doubt(self, command: Command, reply: Reply) -> Question:
        return Question(
            capitalised(self.language.say("really", gist=reply.gist)), command, source=self.source
        )


def _is_of_care(meaning: Meaning) -> bool:
    return meaning.command.intent in OF_CARE and not meaning.is_talk
