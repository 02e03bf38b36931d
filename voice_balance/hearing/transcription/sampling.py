"""A sample of what is said at a table. Vosk counts its word pairs to learn what is likely.

Commands alone would make Vosk hear a command in any sound, so the sample holds talk as well.
"""

import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from random import Random

from voice_balance.hearing.habits import Habits, load_habits
from voice_balance.hearing.transcription.word_pairs import WordPairs
from voice_balance.hearing.transcription.wording import NO_WORDINGS, Wordings
from voice_balance.language.intents import Intent
from voice_balance.language.reading.grammar import Grammar

# Numbers of sentences.
ANY_COMMAND = 2500
USUAL_COMMANDS_PER_CENT = 40
EACH_EXAMPLE = 3
TALK_AROUND_MOVES = 600
EACH_LOOKALIKE = 300
EACH_EXCLAMATION = 100
EACH_FILLER = 12
EACH_FILLER_BEFORE_COMMANDS = 100
EACH_WORD = 3
EACH_LISPED_WORD = 60
WAKE_WORD = 80
# Vosk lists only what nearly wins. These copies keep a faint command on that list, to be weighed later.
USUAL_COPIES, NUMBER_COPIES = 3, 15
# Decoys of a higher rank than this come once.
COMMON_WORDS = 2000


@dataclass(frozen=True)
class Sample:
    sentences: list[str]
    wordings: Wordings = NO_WORDINGS

    @cached_property
    def pairs(self) -> WordPairs:
        return WordPairs(self.sentences)

    def within(self, knows: Callable[[str], bool]) -> "Sample":
        """Vosk would drop an unknown word too, but then our count of pairs would not be its own."""
        unknown = {word for word in set(" ".join(self.sentences).split()) if not knows(word)}
        known = {
            sentence: sys.intern(" ".join(word for word in sentence.split() if word not in unknown))
            for sentence in set(self.sentences)
        }
        return Sample([*filter(None, map(known.get, self.sentences))], self.wordings)


@lru_cache(maxsize=4)
def sample_speech(grammar: Grammar, lang: str) -> Sample:
    """Always the same for the same grammar. It needs no model, so it can be drawn while one loads."""
    habits = load_habits(lang)
    sampler = _Sampler(grammar, habits)
    usual, any_commands = list(sampler.usual_commands()), list(sampler.any_commands())
    requests, chatter = list(sampler.examples(are_talk=False)), list(sampler.examples(are_talk=True))
    commands = [*usual, *any_commands, *requests, *sampler.hesitant(usual), *sampler.lisped(usual)]
    counts = Counter(word for sentence in commands for word in sentence.split())
    rare_words = [word for word in sorted(grammar.words) for _ in range(EACH_WORD - counts[word])]
    extras = [*grammar.fillers] * EACH_FILLER + [grammar.wake_word] * WAKE_WORD
    talk = [*chatter, *sampler.talk(), *_decoys(habits.decoys)]
    return Sample([*commands, *rare_words, *extras, *talk], Wordings(usual, any_commands, requests, chatter))


def _decoys(words: tuple[str, ...]) -> Iterator[str]:
    # Flatter than Zipf's law, since each word also stands in for the rarer ones that sound like it.
    for rank, word in enumerate(words, 1):
        yield from [word] * max(round((COMMON_WORDS / rank) ** 0.5), 1)


class _Sampler:
    def __init__(self, grammar: Grammar, habits: Habits) -> None:
        self._grammar, self._habits = grammar, habits
        self._random = Random(0)

    def any_commands(self) -> Iterator[str]:
        grammar = self._grammar
        for intent in grammar.intents:
            count = ANY_COMMAND // len(grammar.intents)
            yield from filter(None, (grammar.sample(intent, self._random) for _ in range(count)))

    def usual_commands(self) -> Iterator[str]:
        for intent, usual in self._habits.usual.items():
            if intent in self._grammar.intents:
                count = round(usual.share * USUAL_COMMANDS_PER_CENT)
                sentences = list(self._sample(_any_of(usual.forms), count))
                yield from sentences * (NUMBER_COPIES if intent == Intent.NUMBER else USUAL_COPIES)

    def examples(self, are_talk: bool) -> Iterator[str]:
        """Each as it was written, and then of other numbers, colours and sides."""
        kindred = {word: family for family in map(str.split, self._habits.kindred) for word in family}
        for example in self._grammar.examples:
            if example.is_talk == are_talk:
                words = [self._habits.spellings.get(word, word) for word in example.text.split()]
                yield " ".join(words)
                for _ in range(EACH_EXAMPLE - 1):
                    yield " ".join(self._random.choice(kindred.get(word, [word])) for word in words)

    def hesitant(self, commands: Sequence[str]) -> Iterator[str]:
        for filler in self._grammar.fillers if commands else ():
            for command in self._random.choices(commands, k=EACH_FILLER_BEFORE_COMMANDS):
                yield f"{filler} {command}"

    def lisped(self, commands: Iterable[str]) -> Iterator[str]:
        distinct = [command.split() for command in dict.fromkeys(commands)]
        for heard, meant in self._habits.lisped.items():
            holding = [words for words in distinct if meant in words]
            for words in self._random.choices(holding, k=EACH_LISPED_WORD) if holding else ():
                yield " ".join(heard if word == meant else word for word in words)

    def talk(self) -> Iterator[str]:
        habits = self._habits
        if Intent.MOVE in self._grammar.intents and Intent.MOVE in habits.usual:
            move = _any_of(habits.usual[Intent.MOVE].forms)
            yield from self._sample(f"({habits.before}) {move}", TALK_AROUND_MOVES)
            yield from self._sample(f"{move} ({habits.after})", TALK_AROUND_MOVES // 4)
            for lookalike in habits.lookalikes:
                yield from self._sample(lookalike, EACH_LOOKALIKE)
        yield from habits.exclamations * EACH_EXCLAMATION
        yield from self._sample(habits.about_the_game, EACH_LOOKALIKE)

    def _sample(self, template: str, count: int) -> Iterator[str]:
        return filter(None, (self._grammar.expand(template, self._random) for _ in range(count)))


def _any_of(templates: Sequence[str]) -> str:
    return "(" + "|".join(f"({template})" for template in templates) + ")"
