"""Sentences from data files, with numbers, plurals and lists put in grammatically."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from string import Formatter
from typing import TYPE_CHECKING, Any

from voice_balance.errors import Notice, UserError

if TYPE_CHECKING:
    from unicode_rbnf import RbnfEngine

DATA = Path(__file__).parent / "data"
FALLBACK = "en"


@dataclass(frozen=True)
class Catalogue:
    """`say` has the sentences. `nouns` has each counted noun's CLDR plural forms and `spell` rule set."""

    say: Mapping[str, str]
    nouns: Mapping[str, Mapping[str, str]]


class Texts(Formatter):
    """`{n}` spells a number, `{n:d}` gives digits, `{n:point}` counts a noun, `{items:or}` joins a list."""

    def __init__(self, lang: str, catalogue: Catalogue) -> None:
        self.lang, self.catalogue = lang, catalogue

    def __call__(self, key: str, /, **values: object) -> str:
        return self.vformat(self.catalogue.say[key], (), values)

    def __contains__(self, key: str) -> bool:
        return key in self.catalogue.say

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, int):
            return self._count(value, format_spec.split())
        if isinstance(value, list | tuple):
            return self._join([self.format_field(item, "") for item in value], format_spec)
        return format(value, format_spec)

    def _count(self, number: int, spec: list[str]) -> str:
        noun = next((self.catalogue.nouns[name] for name in spec if name != "d"), {})
        figure = (
            str(number) if "d" in spec else spell(self.lang, number, noun.get("spell", "spellout-numbering"))
        )
        if noun.keys() <= {"spell"}:
            return figure
        from babel import Locale

        return f"{figure} {noun[Locale.parse(self.lang).plural_form(number)]}"

    def _join(self, items: Sequence[str], conjunction: str) -> str:
        if not conjunction or len(items) < 2:
            return ", ".join(items)
        return f"{', '.join(items[:-1])} {texts(self.lang, 'game')(conjunction)} {items[-1]}"


@cache
def texts(lang: str, area: str) -> Texts:
    """The sentences of one area, in English if this language has none.

    A large area goes on in the files of a folder of the same name.
    """
    data = read_area(lang, area)
    say = dict(data.get("say", {}))
    for part in sorted((DATA / FALLBACK / area).glob("*.toml")):
        say |= read_area(lang, f"{area}/{part.stem}")["say"]
    return Texts(_written_in(lang, area), Catalogue(say, data.get("nouns", {})))


def explain(told: Notice | UserError, lang: str) -> str:
    """Its sentence. An error's names the cause and the fix."""
    return texts(lang, told.area)(told.key, **told.values)


def read_area(lang: str, area: str) -> Mapping[str, Any]:
    """The whole file of one area, in English if this language has none."""
    return read_data(f"{_written_in(lang, area)}/{area}")


def _written_in(lang: str, area: str) -> str:
    return lang if (DATA / lang / f"{area}.toml").is_file() else FALLBACK


@cache
def read_data(name: str) -> Mapping[str, Any]:
    """A data file by its name, such as "ru" or "ru/lesson".

    These ship with the product, so the tests check their shape: pydantic would delay the first prompt.
    """
    return tomllib.loads((DATA / f"{name}.toml").read_text(encoding="utf-8-sig"))


def languages() -> list[str]:
    return sorted(path.stem for path in DATA.glob("*.toml"))


@cache
def spell(lang: str, number: int, rule_set: str = "spellout-numbering") -> str:
    words = _speller(lang).format_number(number, ruleset_names=[rule_set]).text
    for written, proper in read_data(lang)["language"].get("number_spellings", {}).items():
        words = words.replace(written, proper)
    return words


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


@cache
def _speller(lang: str) -> "RbnfEngine":
    from unicode_rbnf import RbnfEngine  # Late: it is slow to load, and the first prompt needs no number.

    return RbnfEngine.for_language(lang)
