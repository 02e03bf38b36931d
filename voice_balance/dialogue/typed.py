"""What to do with a typed line: carry it out, ask about it, or own that it wasn't understood."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from voice_balance.dialogue.activity import Reply, Source
from voice_balance.dialogue.events import Answered
from voice_balance.dialogue.question import Question
from voice_balance.language.command import Command
from voice_balance.language.intents import QUESTIONS, Intent
from voice_balance.language.language import Language
from voice_balance.language.reading.grammar import MAX_WORDS, Grammar, Match
from voice_balance.language.reading.reader import Meaning
from voice_balance.language.reading.spelling import respellings, tokens
from voice_balance.language.texts import capitalised

MAX_LINE_LENGTH = 500

_ROUGH_SHARE = 1 / 3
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
        if match.commands:
            return self._between(match)
        has_strange_words = not match.meanings or match.meanings[0].unexplained
        suggestion = next(self._suggestions(), None) if has_strange_words else None
        # A typed line was meant for us, so a question need not fill it.
        rough = [each.command for each in match.meanings[:1] if _is_a_rough_question(each)]
        guesses = (self._guessed(command, bool(has_strange_words)) for command in (*match.guesses, *rough))
        return suggestion or next(filter(None, guesses), None) or self._plain_no()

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

    def _guessed(self, command: Command, is_rough: bool = False) -> Command | Question | None:
        """A guess that would change something is asked about, and a rough one is never refused."""
        reply = self.trial(command)
        return None if reply.refusal and is_rough else self._doubt(command, reply) if reply.gist else command

    def _plain_no(self) -> Command | None:
        """A no with more words after it is still a no, if there was a question."""
        first = self.grammar.parse(" ".join(tokens(self.text)[:1]))
        is_awaited = first and first.intent == Intent.NO and self.trial(first).has(Answered)
        return first if is_awaited else None

    def _suggestions(self) -> Iterator[Question]:
        """What the line would be with its slips of the finger mended, if that makes sense now."""
        typed, spellings = tokens(self.text), self.grammar.spellings
        for attempt in map(tokens, self.language.retyped(self.text) if len(typed) <= MAX_WORDS else ()):
            for words in respellings(attempt, self.grammar.lexicon.knows, spellings):
                command = self.grammar.parse(" ".join(words)) if list(words) != typed else None
                if command and not self.trial(command).refusal:
                    text = " ".join(spellings.get(word, word) for word in words)
                    yield Question(self.language.say("did_you_mean", text=text), command, source=self.source)

    def _doubt(self, command: Command, reply: Reply) -> Question:
        return Question(
            capitalised(self.language.say("really", gist=reply.gist)), command, source=self.source
        )


def _is_a_rough_question(meaning: Meaning) -> bool:
    return meaning.command.intent in QUESTIONS and meaning.meaningful > 1 and meaning.report > _ROUGH_SHARE
