"""Which form a Russian number takes, by the words on either side of it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

from voice_balance.language.texts import read_area

if TYPE_CHECKING:
    from pymorphy3 import MorphAnalyzer
    from pymorphy3.analyzer import Parse

# Grammar goes by the dictionary's names.
CASES = ("nomn", "accs", "gent", "datv", "ablt", "loct")
YEARS = range(1000, 2101)
_PLAIN_CASE = {"gen2": "gent", "acc2": "accs", "loc2": "loct", "voct": "nomn"}


@cache
def dictionary() -> "MorphAnalyzer":
    from pymorphy3 import MorphAnalyzer  # Late: only a Russian text with figures needs it.

    return MorphAnalyzer()


def grammar() -> Any:
    return read_area("ru", "aloud")["grammar"]


@dataclass(frozen=True)
class Form:
    """`gender` is "plur" for an ordinal in the plural."""

    case: str = "nomn"
    gender: str = "masc"
    is_ordinal: bool = False


def counted(number: int, case: str) -> tuple[str, str]:
    """The grammatical number and the case of a noun after a cardinal in `case`."""
    last = 0 if 11 <= number % 100 <= 14 else number % 10
    if last == 1:
        return "sing", case
    if case in ("nomn", "accs"):
        return "sing" if 2 <= last <= 4 else "plur", "gent"
    return "plur", case if number % 1000 else "gent"


@dataclass(frozen=True)
class Place:
    """The text before and after a number."""

    before: str
    after: str

    @cached_property
    def governed(self) -> list[str]:
        """The cases that a preposition before it allows, likeliest first."""
        words = [word for word in self._preceding if word not in grammar()["signs"]]
        return list(grammar()["prepositions"].get(words[-1], ())) if words else []

    @property
    def case(self) -> str:
        """Where no noun shows it."""
        return self.governed[0] if self.governed else "nomn"

    @property
    def case_of_a_measure(self) -> str:
        is_an_object = self._previous and "tran" in self._previous.tag and "PRTS" not in self._previous.tag
        return "accs" if is_an_object and not self.governed else self.case

    def form(self, number: int, is_one_of_several: bool = False) -> Form:
        """Of a bare figure: «2 фишки» counts, and «на 2 уровне» ranks."""
        if not self._nouns:
            return Form(self.case, "femn" if re.match(grammar()["feminine"], self.after) else "masc")
        lemma = self._nouns[0].normal_form
        if lemma in grammar()["months"]:
            is_named = self._preceding[-1:] and self._preceding[-1] in grammar()["days"]
            return Form(self.case if self.governed or is_named else "gent", "neut", is_ordinal=True)
        cardinals, ordinals = list(self.cardinals(number)), list(self.ordinals())
        is_ranked = lemma in grammar()["ranked"] and (
            number == 1 or self._follows_its_owner or (is_one_of_several and "plur" in self._nouns[0].tag)
        )
        if ordinals and (is_ranked or (lemma == grammar()["year"] and number in YEARS)):
            is_plural = ordinals[0].gender == "plur"
            if is_one_of_several or not is_plural:
                return replace(ordinals[0], gender=_gender(self._nouns[0]))
        singular = [form for form in ordinals if form.gender != "plur" and number and not self._is_a_label]
        return next(iter(cardinals + singular), Form(self.case, _gender(self._nouns[0])))

    def roman_form(self) -> Form:
        """«III уровень» agrees with the next word; «Пётр I» and «глава IV» with the one before."""
        ahead, previous = next(self.ordinals(), None), self._previous
        if previous and "NOUN" in previous.tag:
            is_ranked = ahead and self._nouns[0].normal_form in grammar()["ranked"]
            if not is_ranked and (not ahead or "Name" in previous.tag or self._is_a_label):
                return _agreeing(previous)
        if ahead and ahead.gender == "plur":
            return replace(ahead, gender=_gender(self._nouns[0]))
        return ahead or Form(self.case, is_ordinal=True)

    def cardinals(self, number: int) -> Iterator[Form]:
        for case in self.governed or CASES:
            for noun in self._nouns:
                if (noun.tag.number, _case(noun)) == counted(number, case):
                    is_like_genitive = _case(noun) == "accs" and _agreeing(noun).case == "gent"
                    yield Form("gent" if is_like_genitive else case, _gender(noun))
        if "accs" in self.governed:  # «на двух игроков»
            living = (noun for noun in self._nouns if {"anim", "plur", "gent"} in noun.tag)
            yield from (Form("gent", _gender(noun)) for noun in living)

    def ordinals(self) -> Iterator[Form]:
        fitting = [noun for noun in self._nouns if _case(noun) in (self.governed or CASES)]
        return map(_agreeing, sorted(fitting, key=lambda noun: noun.tag.number == "plur"))

    @cached_property
    def _preceding(self) -> list[str]:
        """The last words, back to any punctuation."""
        return re.split(r"[^\w ]", self.before[-80:].lower())[-1].split()

    @cached_property
    def _previous(self) -> "Parse | None":
        if not self._preceding or self.governed:
            return None
        # A one-letter word would be taken for an initial.
        return dictionary().parse(self._preceding[-1])[0] if len(self._preceding[-1]) > 1 else None

    @property
    def _is_a_label(self) -> bool:
        """«В задании 3 фишка стоит…» and «на C3 фишку» say nothing of a third piece."""
        is_named = self._previous and self._previous.normal_form in grammar()["labels"]
        return bool(is_named) or self.before[-1:].isalpha()

    @property
    def _follows_its_owner(self) -> bool:
        """«Ученики 2 класса», but not «в игре 2 уровня» or «у пирамиды 2 уровня»."""
        previous = self._previous
        if not previous or "NOUN" not in previous.tag or _case(previous) == "loct":
            return False
        return grammar()["having"] not in self._preceding[-3:]

    @cached_property
    def _nouns(self) -> "list[Parse]":
        """The readings of the noun that follows, past any adjectives."""
        following = re.match(rf"(?:{grammar()['half']})?((?: [а-яё][а-яё-]+){{0,4}})", self.after.lower())
        for word in following[1].split() if following else ():
            if word in grammar()["no_nouns"]:
                break
            readings = [each for each in dictionary().parse(word) if "Abbr" not in each.tag]
            if readings and "NOUN" in readings[0].tag:
                return [each for each in readings if "NOUN" in each.tag and _is_common(each, readings[0])]
            if not readings or readings[0].tag.POS not in ("ADJF", "PRTF"):
                break
        return []


def _is_common(reading: "Parse", best: "Parse") -> bool:
    return bool(reading.normal_form == best.normal_form or not {"Name", "Surn"} & reading.tag.grammemes)


def _case(noun: "Parse") -> str:
    case = str(noun.tag.case)
    return _PLAIN_CASE.get(case, case)


def _gender(noun: "Parse") -> str:
    return str(noun.tag.gender or ("femn" if "ms-f" in noun.tag else "masc"))


def _agreeing(noun: "Parse") -> Form:
    gender = "plur" if "plur" in noun.tag else _gender(noun)
    is_like_genitive = _case(noun) == "accs" and "anim" in noun.tag and gender in ("masc", "plur")
    return Form("gent" if is_like_genitive else _case(noun), gender, is_ordinal=True)
