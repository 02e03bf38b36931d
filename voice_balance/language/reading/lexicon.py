"""The first step of reading: what each word can be. Itself, a form of a lemma, a number, a name."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from voice_balance.language.command import UNHEARD_NAME
from voice_balance.language.reading.spelling import tokens
from voice_balance.language.reading.template import DIGITS, Word
from voice_balance.language.texts import capitalised

OPEN_LISTS = frozenset({"name", "name_oblique", "new_name", "new_name_oblique", "own_landmark", "any_word"})
"""The lists that no file can hold, since their words come from the table."""

_UNHEARD = "unk"
_MAX_DIGITS = 9
_LONGEST_NAME, _LONGEST_THING = 3, 2
_SHORTEST_ROOT = _LONGEST_STUB = 3
_DRAWN_OUT = re.compile(r"(\w)\1{2,}")
# What a sense costs a reading, so that the plainer of two wins.
_BY_STEM, GUESS = 0.002, 0.3
OTHER_FORM = 0.7
"""An unlisted form of a listed word may be of another tense, so a reading that needs it is asked about."""
_WRITTEN = re.compile(r"(?<![\w-])[-,.]\d+|\d+|[^\W\d_]+(?:['’‘`ʼ\u0301\u00ad-]+[^\W\d_]+)*|[,;:.!?]")


class Sense(NamedTuple):
    """One thing that the words up to `end` can be."""

    symbol: str
    end: int
    value: str = ""
    strain: float = 0.0


class Token(NamedTuple):
    """`written` is the whole word as typed, on its first token. `after_pause` means after a comma or so."""

    text: str
    written: str = ""
    after_pause: bool = False


def split(text: str) -> tuple[Token, ...]:
    found, after_pause = [], False
    for written in _WRITTEN.findall(text.replace("−", "-")):
        parts = _without_a_stammer(tokens(written))
        found += [Token(part, "" if at else written, after_pause and not at) for at, part in enumerate(parts)]
        after_pause = not parts
    return tuple(found)


def _without_a_stammer(parts: list[str]) -> list[str]:
    """The parts of a hyphenated word, less the false starts of "f-f-four"."""
    while len(parts) > 1 and len(stub := parts[0]) <= _LONGEST_STUB:
        if not next((part for part in parts if part != stub), "").startswith(stub):
            break
        parts = parts[1:]
    return parts


def symbols_of(word: Word, stem: Callable[[str], str]) -> list[str]:
    """The steps by which a template's word is matched."""
    parts = tokens(word.text) or [word.text]
    return [f"{stem(parts[0])}*"] if word.any_form else parts


@dataclass(frozen=True, eq=False)
class Lexicon:
    """`known` are the symbols of the language. `table_words` has each open list's values by their forms."""

    known: Callable[[], frozenset[str]]
    stem: Callable[[str], str]
    table_words: Mapping[str, Mapping[tuple[str, ...], Sequence[str]]]
    name_clitic: str
    variants: Mapping[str, str]
    diminutives: Mapping[str, Sequence[str]]

    def senses(self, line: Sequence[Token], typed: bool) -> list[list[Sense]]:
        words = tuple(token.text for token in line)
        return [
            [
                *self._as_a_word(words, at, typed),
                *self._of_the_table(words, at),
                *self._as_new(line, at, typed),
            ]
            for at in range(len(line))
        ]

    def knows(self, word: str) -> bool:
        is_a_name = (word,) in self.table_words["name_oblique"]
        return (
            word.isdecimal()
            or is_a_name
            or not self.known().isdisjoint((word, f"{self.stem(word)}*", *self._plainer(word)))
        )

    def stammers(self, line: Sequence[Token]) -> set[int]:
        """The places of words that are said again at once, or are only the start of the next."""
        return {
            at
            for at, (word, following) in enumerate(pairwise(token.text for token in line))
            if word == following or (following.startswith(word) and not self.knows(word))
        }

    def _as_a_word(self, words: tuple[str, ...], at: int, typed: bool) -> Iterator[Sense]:
        word = words[at]
        yield Sense(word, at + 1)
        yield Sense(f"{self.stem(word)}*", at + 1, strain=_BY_STEM)
        for plain in self._plainer(word):
            yield Sense(plain, at + 1, strain=_BY_STEM)
        if typed and not self.knows(word):
            yield from (
                Sense(form, at + 1, strain=OTHER_FORM) for form in self._forms.get(self.stem(word), ())
            )
        if word.isdecimal() and len(word) <= _MAX_DIGITS:
            yield Sense(DIGITS, at + 1, word)

    def _plainer(self, word: str) -> list[str]:
        """The known symbols behind slang, a drawn-out word or a diminutive: «чё», "threeee", «ступенечку»."""
        if word in self.variants:
            return [self.variants[word], f"{self.stem(self.variants[word])}*"]
        known, stem = self.known(), self.stem(word)
        if word in known or f"{stem}*" in known:
            return []
        guesses = [_DRAWN_OUT.sub(short, word) for short in (r"\1\1", r"\1")]
        for suffix, plain_ones in self.diminutives.items():
            if stem.endswith(suffix) and len(root := stem.removesuffix(suffix)) >= _SHORTEST_ROOT:
                guesses += [root + plain + star for plain in plain_ones for star in ("", "*")]
        return [guess for guess in guesses if guess in known]

    def _of_the_table(self, words: tuple[str, ...], at: int) -> Iterator[Sense]:
        for end in range(at + 1, min(at + self._longest_form, len(words)) + 1):
            for which, forms in self.table_words.items():
                form = tuple(map(self.stem, words[at:end])) if which == "own_landmark" else words[at:end]
                strain = GUESS if which.startswith("new_name") else 0.0
                yield from (Sense(f"{{{which}}}", end, value, strain) for value in forms.get(form, ()))

    def _as_new(self, line: Sequence[Token], at: int, typed: bool) -> Iterator[Sense]:
        """A word that the language lacks may be a name or a landmark. A spoken name is never guessed at."""
        written: list[str] = []
        for end, token in enumerate(line[at:], at + 1):
            is_new = token.text.isalpha() and not self.knows(token.text)
            is_new = is_new and (typed or (token.text,) not in self.table_words["new_name"])
            if written and not token.written:
                pass  # The rest of "Mary-Jane".
            elif is_new and token.written and not (written and token.after_pause):
                written.append(token.written)
            else:
                return
            if len(written) > _LONGEST_NAME:
                return
            name = " ".join(map(capitalised, written)).replace("’", "'").removesuffix(self.name_clitic)
            yield Sense("{new_name}", end, name if typed else UNHEARD_NAME, GUESS)
            if len(written) <= _LONGEST_THING and _UNHEARD not in written:
                yield Sense("{any_word}", end, " ".join(written).lower(), GUESS)

    @cached_property
    def _forms(self) -> dict[str, list[str]]:
        """The known words by their stems."""
        forms: dict[str, list[str]] = {}
        for word in sorted(filter(str.isalpha, self.known())):
            if len(stem := self.stem(word)) > _SHORTEST_ROOT:
                forms.setdefault(stem, []).append(word)
        return forms

    @cached_property
    def _longest_form(self) -> int:
        return max((len(form) for forms in self.table_words.values() for form in forms), default=0)
