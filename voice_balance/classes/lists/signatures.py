"""Whoever signs a list, told by the shape of their line, since no list of posts is complete."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from voice_balance.classes import names
from voice_balance.classes.lists.layout import Placed
from voice_balance.classes.lists.lines import Kind, Row, is_numbered, name_text

_INITIALS = re.compile(r"\b[^\W\d_]\.")


@dataclass(frozen=True)
class _Person:
    index: int
    row: Row
    name: str
    is_numbered: bool

    @property
    def has_initials(self) -> bool:
        return _INITIALS.search(self.name) is not None


def signatures(placed: Sequence[Placed], kinds: Sequence[Kind]) -> Iterator[int]:
    """Of the rows that pass for pupils, those at either end that are unlike the rest."""
    people = [
        _Person(index, each.row, name_text(each.row, each.columns), is_numbered(each.row, each.columns))
        for index, each in enumerate(placed)
        if each.columns and kinds[index] == "pupil"
    ]
    for _ in ("first", "last"):
        while len(people) > 1 and not people[0].is_numbered and _stands_out(people[0], people[1:]):
            yield people.pop(0).index
        people.reverse()


def _stands_out(person: _Person, others: Sequence[_Person]) -> bool:
    beside, words = others[0], [word for word in person.name.split() if not names.is_initial(word)]
    if person.has_initials and sum(other.has_initials for other in others) * 2 < len(others):
        is_apart = beside.is_numbered or abs(person.row.line - beside.row.line) > 1
        if is_apart or (len(words) > 1 and not names.has_given(person.name)):
            return True
    return len(words) > 1 and not names.has_name_word(words[0]) and _begins_with_post(words, person)


def _begins_with_post(words: Sequence[str], person: _Person) -> bool:
    """As in "Prepared by Jo Green", or «Библиотекарь Смирнова Анна Петровна»."""
    has_plain_word = any(word.islower() and not names.is_particle(word) for word in words[1:-1])
    is_formal = person.has_initials or (len(words) > 3 and names.is_patronymic(words[-1]))
    return (has_plain_word and words[-1].istitle()) or (is_formal and names.is_surname(words[1]))
