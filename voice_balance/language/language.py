"""One language's files, and the grammars made from them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache, partial
from threading import Lock
from typing import cast

from voice_balance.errors import UserError
from voice_balance.language import texts as files
from voice_balance.language.command import base_colour
from voice_balance.language.intents import Intent
from voice_balance.language.reading.examples import Sampler
from voice_balance.language.reading.grammar import Grammar
from voice_balance.language.reading.lexicon import Lexicon
from voice_balance.language.reading.names import (
    Forms,
    declined,
    name_lists,
    newcomer_lists,
    plain_forms,
    recast,
)
from voice_balance.language.reading.phrasebook import Phrasebook, Repertoire
from voice_balance.language.reading.spelling import tokens
from voice_balance.language.reading.tagging import Tagger
from voice_balance.language.reading.template import DIGITS, Chain, Choice, Node, Word, parse_template
from voice_balance.language.texts import Texts, capitalised, languages, read_area, read_data, spell, texts

# The numbers that can be spoken as a target or an adjustment. Any number can be typed.
_AMOUNTS = (*range(1, 100), *range(100, 200, 10), 200, 250, 300, 400, 500)


@dataclass(frozen=True)
class Traits:
    """The `[language]` table. `cast` are the players of the corpus."""

    name: str
    model: str
    stemmer: str
    wake_word: str
    fillers: Sequence[str]
    number_forms: Sequence[str]
    number_spellings: dict[str, str] = field(default_factory=dict)
    wordlike_letters: Sequence[str] = ()
    first_names: str = ""
    cast: Sequence[str] = ()
    name_endings: dict[str, Sequence[str]] = field(default_factory=dict)
    pet_endings: dict[str, Sequence[str]] = field(default_factory=dict)
    name_clitic: str = ""
    variants: dict[str, str] = field(default_factory=dict)
    diminutives: dict[str, Sequence[str]] = field(default_factory=dict)
    other_layout: tuple[str, str] = ("", "")
    lookalikes: dict[str, str] = field(default_factory=dict)


class Language:
    def __init__(self, code: str) -> None:
        self.code = code
        self.traits = Traits(**read_data(code)["language"])
        self.say: Texts = texts(code, "game")
        self._stemming = Lock()
        self._grammar = lru_cache(maxsize=32)(self._build_grammar)
        self._repertoire = cache(self._build_repertoire)
        self.phrasebook = cache(self._read_phrasebook)

    @property
    def model(self) -> str:
        """The name of its Vosk model."""
        return self.traits.model

    @cached_property
    def first_names(self) -> tuple[str, ...]:
        """The names that a newcomer can give by voice."""
        return tuple(map(capitalised, self.traits.first_names.split()))

    def grammar(
        self,
        groups: tuple[str, ...],
        names: tuple[str, ...] = (),
        area: str | None = None,
        landmarks: tuple[str, ...] = (),
        newcomers: tuple[str, ...] = (),
    ) -> Grammar:
        """These groups of `[commands]`, with `always` and `control`. An `area` adds its own file's.

        `names` are the players'. `newcomers` may introduce themselves by voice, beside `first_names`.
        """
        own = tuple(sorted(set(landmarks) - self.phrasebook().lists["landmark"].keys()))
        return self._grammar(groups, names, area, own, newcomers)

    def _read_phrasebook(self, area: str | None = None) -> Phrasebook:
        parts = [
            f"reading/{path.stem}"
            for path in sorted((files.DATA / files.FALLBACK / "reading").glob("*.toml"))
        ]
        parts += [area] if area else []
        return Phrasebook.of(read_data(self.code), *(read_area(self.code, part) for part in parts))

    def stem(self, word: str) -> str:
        """Until nothing more comes off: one pass takes «дивану» to «диван», but «диван» to «дива»."""
        with self._stemming:  # The stemmer keeps its word in itself.
            while (shorter := self._stem_once(word)) != word:
                word = shorter
        return word

    def shade(self, word: str) -> str | None:
        """The key in `[lists.colour]` of a colour word."""
        return self._shades.get(tuple(map(self.stem, tokens(word))))

    def colour_word(self, shade: str) -> str:
        return self.say(
            f"colour_{shade}" if f"colour_{shade}" in self.say else f"colour_{base_colour(shade)}"
        )

    def spoken(self, name: str) -> str:
        """A name in the model's spelling: it knows «алёна», and a teacher may type «Алена»."""
        return " ".join(self._model_spellings.get(word, word) for word in tokens(name))

    def retyped(self, text: str) -> list[str]:
        """`text`, then what it would be in the other keyboard layout, and with look-alike letters changed."""
        other_layout = text.lower().translate(str.maketrans(*self.traits.other_layout))
        return [text, other_layout, " ".join(self.traits.lookalikes.get(word, word) for word in tokens(text))]

    def _build_repertoire(self, groups: tuple[str, ...], area: str | None) -> Repertoire:
        book = self.phrasebook(area)
        return Repertoire(book, (*groups, "always", "control"), cache(partial(self._list, book)), self.stem)

    def _build_grammar(
        self,
        groups: tuple[str, ...],
        names: tuple[str, ...],
        area: str | None,
        landmarks: tuple[str, ...],
        newcomers: tuple[str, ...],
    ) -> Grammar:
        repertoire, traits = self._repertoire(groups, area), self.traits
        forms = name_lists(names, traits.name_endings, traits.pet_endings) | {
            **self._first_name_lists,
            "new_name": self._first_name_lists["new_name"] | plain_forms(newcomers) | plain_forms(names),
            "own_landmark": {
                tuple(map(self.stem, words)): [told] for told in landmarks for words in _endings(tokens(told))
            },
        }
        # In the set-up, a word of the game is no more a new name than a word of the set-up is.
        also = self._repertoire(("game", "room"), None) if "setup" in groups else repertoire
        known = cache(lambda: repertoire.symbols | also.symbols)
        return Grammar(
            repertoire,
            Lexicon(
                known,
                self.stem,
                forms,
                traits.name_clitic,
                traits.variants,
                traits.diminutives,
            ),
            self._sampler(repertoire, names, landmarks, newcomers),
            traits.wake_word,
            tuple(traits.fillers),
            frozenset(map(Intent, repertoire.book.commands["control"])),
            self._tagger if "game" in groups else None,
        )

    def _sampler(
        self, repertoire: Repertoire, names: Sequence[str], landmarks: Sequence[str], newcomers: Sequence[str]
    ) -> Sampler:
        def spoken(names: Sequence[str]) -> list[str]:
            return [self.spoken(" ".join(form)) for form in plain_forms(names)]

        players, endings = spoken(names), self.traits.name_endings
        open_lists = {
            "name": players,
            "name_oblique": players + [form for name in players for form in declined(name, endings)],
            "new_name": [*self.traits.first_names.split(), *spoken(newcomers)],
            "own_landmark": [*landmarks],
        }
        renamed = recast(self.traits.cast, [name for name in players if " " not in name], endings)
        corpus = files.DATA / self.code / "wordings.tsv"
        return Sampler(repertoire.book.rules, repertoire.lists, open_lists, corpus, renamed)

    def _list(self, book: Phrasebook, which: str) -> Mapping[str, Node]:
        if which == "amount":
            return {DIGITS: parse_template(DIGITS)} | {str(n): self._amount(n) for n in _AMOUNTS}
        return {value: parse_template(said) for value, said in book.lists[which].items()}

    def _amount(self, number: int) -> Node:
        forms = dict.fromkeys(spell(self.code, number, form) for form in self.traits.number_forms)
        return Choice(tuple(Chain(tuple(map(Word, form.replace("-", " ").split()))) for form in forms))

    @cached_property
    def _tagger(self) -> Tagger | None:
        weights = files.DATA / self.code / "tagger.npz"
        return Tagger(weights) if weights.is_file() else None

    @cached_property
    def _stem_once(self) -> Callable[[str], str]:
        import Stemmer  # Late: the doctor must be able to speak when it is broken.

        return cast(Callable[[str], str], Stemmer.Stemmer(self.traits.stemmer).stemWord)

    @cached_property
    def _first_name_lists(self) -> dict[str, Forms]:
        return newcomer_lists(self.first_names, self.traits.name_endings)

    @cached_property
    def _shades(self) -> dict[tuple[str, ...], str]:
        return {
            tuple(map(self.stem, tokens(word))): shade
            for shade, said in read_data(self.code)["lists"]["colour"].items()
            for word in said.split("|")
        }

    @cached_property
    def _model_spellings(self) -> dict[str, str]:
        return {tokens(name)[0]: name for name in self.traits.first_names.split()}


def _endings(words: list[str]) -> list[list[str]]:
    """The "fish tank" is also just the "tank"."""
    return [words[start:] for start in range(len(words))]


@cache
def load_language(code: str) -> Language:
    if code not in languages():
        raise UserError("game", "unknown_language", code=code, known=languages())
    return Language(code)
