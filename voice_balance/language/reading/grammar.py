"""Everything that can be said at one table at one moment: to read a line by, and to listen for."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from random import Random

from voice_balance.language.command import Command
from voice_balance.language.intents import Intent
from voice_balance.language.reading.covering import IDLE, Stretch
from voice_balance.language.reading.examples import Example, Sampler
from voice_balance.language.reading.lexicon import Lexicon, Sense, Token, split
from voice_balance.language.reading.phrasebook import Repertoire
from voice_balance.language.reading.picking import is_worth_picking, picked, unless_outdone
from voice_balance.language.reading.reader import SURE_OF_A_QUESTION, Meaning, meanings, opening
from voice_balance.language.reading.spelling import tokens
from voice_balance.language.reading.spotting import Found, Span
from voice_balance.language.reading.tagging import Tagger
from voice_balance.language.reading.template import parse_template

MAX_WORDS = 40

Senses = Sequence[Sequence[Sense]]


@dataclass(frozen=True)
class Match:
    """`meanings` are by the phrases alone, and give way to a fair one that the tagger `picked`.

    The best are first. `game_words` counts those of the line that fill a slot in any phrase.
    """

    meanings: tuple[Meaning, ...] = ()
    next_words: frozenset[str] = frozenset()
    is_talk: bool = False
    game_words: int = 0
    addressed: bool = False
    picked: tuple[Meaning, ...] = ()
    intents: Mapping[str, float] | None = None
    """The tagger's chance of each, if it was asked."""

    @property
    def best(self) -> tuple[Meaning, ...]:
        return self.picked if self.picked and self.picked[0].is_fair else self.meanings

    @property
    def commands(self) -> tuple[Command, ...]:
        """The reading that leaves no doubt. If there are two, the words can fairly be read either way."""
        sure = [meaning for meaning in self.best if meaning.is_sure]
        return tuple(
            meaning.command for meaning in sure if meaning is sure[0] or (meaning.is_bare and sure[0].is_bare)
        )

    @property
    def guesses(self) -> tuple[Command, ...]:
        """The readings that may be asked about, but never carried out unasked."""
        return tuple(meaning.command for meaning in self.best if meaning.is_fair and not meaning.is_sure)

    @property
    def report(self) -> float:
        return self.meanings[0].report if self.meanings else 0.0

    @property
    def can_continue(self) -> bool:
        return bool(self.next_words)


@dataclass(frozen=True, eq=False)
class Grammar:
    """When spoken, the intents in `controls` need the wake word, since a teacher says such words all day."""

    repertoire: Repertoire
    lexicon: Lexicon
    sampler: Sampler
    wake_word: str
    fillers: tuple[str, ...]
    controls: frozenset[Intent]
    tagger: Tagger | None = None

    def read(self, text: str) -> Match:
        """The meanings of typed words."""
        return self._read(split(text), typed=True)

    def prepare(self) -> None:
        """Do ahead of time the work that would delay the first line."""
        self.read("any line with a strange word")
        _ = self.spellings

    def parse(self, text: str) -> Command | None:
        """The meaning of typed words, if the phrases alone leave no doubt of it."""
        return next(iter(self.by_phrases.read(text).commands), None)

    def match(self, words: Sequence[str]) -> Match:
        """The meanings of a transcript."""
        return self._heard(" ".join(words))

    def spot(self, line: Sequence[Token], typed: bool) -> tuple[list[list[Sense]], Found]:
        """Each word's senses, and the phrases among them. A stammer may be passed over like an "um"."""
        spotter = self.repertoire.typed if typed else self.repertoire.spoken
        senses, stammers = self.lexicon.senses(line, typed), self.lexicon.stammers(line)
        skippable = [
            token.text in self.repertoire.skippable or at in stammers for at, token in enumerate(line)
        ]
        found = spotter.find(senses, skippable)
        found.spans.extend(Span(IDLE, at, at + 1) for at in sorted(stammers))
        return senses, found

    @cached_property
    def by_phrases(self) -> "Grammar":
        """Without the tagger: for words that we have changed, which count only if they then fit exactly."""
        return replace(self, tagger=None) if self.tagger else self

    @cached_property
    def intents(self) -> tuple[Intent, ...]:
        return tuple(dict.fromkeys(cue.intent for cue in self.repertoire.cues))

    @property
    def takes_any_word(self) -> bool:
        """Whether a new name or landmark is a usual thing to hear."""
        return Intent.PLAYERS in self.intents

    @cached_property
    def words(self) -> frozenset[str]:
        """Each word that can be spoken, in the model's spelling. The model may lack some."""
        written = self.repertoire.words(self.repertoire.phrases, typed_forms=False)
        return frozenset(word.text for word in written).union(self.sampler.table_words, [self.wake_word])

    @cached_property
    def spellings(self) -> dict[str, str]:
        """The words that a slip may be mended to, by their tokens."""
        written = self.repertoire.words(self.repertoire.phrases, typed_forms=True)
        words = (*(word.text for word in written), *self.sampler.open_lists["name"])
        return {parts[0]: word for word in sorted(words) if len(parts := tokens(word)) == 1}

    @cached_property
    def examples(self) -> tuple[Example, ...]:
        """Whole sentences as people say them, with this table's names. Only a game has any."""
        return (
            self.sampler.examples() if Intent.ROLL_FOR_ME in self.intents and not self.takes_any_word else ()
        )

    def sample(self, intent: Intent, chance: Random) -> str:
        """A spoken sentence drawn from the cues of `intent`. Empty if the one drawn can only be typed."""
        cue = chance.choice([cue for cue in self.repertoire.cues if cue.intent == intent])
        parts = [self.sampler.say(self.repertoire.phrases[need], chance) for need in cue.needs]
        return " ".join([self.wake_word] * (intent in self.controls) + parts) if all(parts) else ""

    def expand(self, template: str, chance: Random) -> str:
        """A spoken sentence drawn from `template`."""
        return self.sampler.say(parse_template(template), chance)

    @cached_property
    def _heard(self) -> Callable[[str], Match]:
        # Hearing reads the same transcripts again at each pause.
        return lru_cache(maxsize=512)(lambda text: self._read(split(text), typed=False))

    def _read(self, line: Sequence[Token], typed: bool) -> Match:
        line, addressed = self._without_the_wake_word(line)
        if not line or len(line) > MAX_WORDS:
            return Match(
                next_words=frozenset(self.fillers if addressed and not line else ()), addressed=addressed
            )
        senses, found = self.spot(line, typed)
        whole = Stretch(found.spans, 0, len(line))
        read = self._by_phrases(whole, senses, typed, addressed)
        is_talk = whole.is_talk and not any(meaning.is_fair for meaning in read)
        tagged, intents = self._by_the_tagger(whole, senses, read, typed)
        if is_talk and not typed and tagged and (tagged[0].chance or 0) < SURE_OF_A_QUESTION:
            tagged = []  # A faint guess must not outweigh a "don't" or an "if".
        return Match(
            _addressed(read, addressed),
            frozenset(() if is_talk else _next_words(found)),
            is_talk,
            len(_covered(span for span in found.spans if span.slots and span.phrase != IDLE)),
            addressed,
            _addressed(tagged, addressed),
            intents,
        )

    def _by_phrases(self, line: Stretch, senses: Senses, typed: bool, addressed: bool) -> list[Meaning]:
        read = meanings(line, self.repertoire.cues)
        if typed and self.takes_any_word and not any(meaning.is_fair for meaning in read):
            read = opening(line, self.repertoire.cues)
        return [
            replace(meaning, command=_with_its_player(meaning, senses))
            for meaning in read
            if typed or addressed or meaning.command.intent not in self.controls
        ]

    def _by_the_tagger(
        self, line: Stretch, senses: Senses, read: Sequence[Meaning], typed: bool
    ) -> tuple[list[Meaning], dict[str, float] | None]:
        """Of speech it is asked even if the phrases have `read` it, since its chances are a clue."""
        needs_picking = is_worth_picking(read, line.end, typed)
        if not self.tagger or not (needs_picking or (not typed and line.end > 2)):
            return [], None
        requests = list(self.tagger.requests(senses, line.found, self.repertoire.cues, typed))
        tagged = unless_outdone(picked(requests, line, self.repertoire), read) if needs_picking else []
        return tagged, self.tagger.chances_of_intents(requests)

    def _without_the_wake_word(self, line: Sequence[Token]) -> tuple[Sequence[Token], bool]:
        [wake] = tokens(self.wake_word)
        first = next((at for at, token in enumerate(line) if token.text not in self.fillers), 0)
        return (line[first + 1 :], True) if line and line[first].text == wake else (line, False)


def _addressed(read: Iterable[Meaning], addressed: bool) -> tuple[Meaning, ...]:
    return tuple(replace(each, command=replace(each.command, addressed=addressed)) for each in read)


def _covered(spans: Iterable[Span]) -> set[int]:
    return {at for span in spans for at in range(span.start, span.end)}


def _next_words(found: Found) -> Iterator[str]:
    """Of the phrases that were cut short, if all before them is understood."""
    understood = _covered(found.spans)
    for start, words in found.cut_short:
        if understood.issuperset(range(start)):
            yield from filter(str.isalpha, words)


def _with_its_player(meaning: Meaning, line: Senses) -> Command:
    """A guess may pass over strange words, but not over a name: it would be somebody else's move."""
    command, pointer = meaning.command, meaning.command.spot.pointer
    is_a_guess = command.intent == Intent.MOVE and meaning.unexplained
    if not is_a_guess or command.names or command.colours:
        return command
    named = {sense.value for word in line for sense in word if sense.symbol in ("{name}", "{name_oblique}")}
    players = named.difference(pointer.names if pointer else ())
    return replace(command, names=tuple(players)) if len(players) == 1 else command
