"""The one set of rules for whether two names are one child, in a class list and in a class file alike.

Only the same name joins unasked. Every other likeness is a question for the teacher.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product

from voice_balance.alphabets import unmixed
from voice_balance.store import names
from voice_balance.store.merge.questions import Question, Questionnaire
from voice_balance.store.merge.record import Identity

_MOST_QUESTIONS_FOR_A_NAME = 2


@dataclass(frozen=True, eq=False)
class Child:
    """What names are compared by. Of one who was erased, only the `marks` are left."""

    id: str
    name: str
    key: names.Key
    marks: frozenset[str]
    called: frozenset[str]

    @classmethod
    def of(cls, pupil: Identity) -> "Child":
        spoken = unmixed(str(pupil.facts["spoken"].value)) if "spoken" in pupil.facts else ""
        key = () if pupil.is_erased else names.pupil_key(unmixed(pupil.name))
        return cls(pupil.id, pupil.name, key, frozenset(pupil.marks), frozenset(names.words_of(spoken)[:1]))

    @classmethod
    def listed(cls, place: int, name: str, given: str, typed: str) -> "Child":
        """One who was erased may be known only by the mark of the name as it was `typed`."""
        mark = names.mark(key := names.pupil_key(name))
        marks = frozenset({mark, names.mark(names.pupil_key(typed or name))})
        return cls(f"{place}-{mark}", name, key, marks, frozenset(names.words_of(given)[:1]))

    @property
    def is_erased(self) -> bool:
        return not self.key


@dataclass(frozen=True)
class Match:
    """`is_respelt` if the other name corrects ours, rather than being a former or a fuller form of it."""

    own: Child
    is_respelt: bool


def match(
    ours: Sequence[Child], theirs: Sequence[Child], questions: Questionnaire | None, have_met: bool = False
) -> dict[str, Match]:
    """By the ids of `theirs`. The surest likeness goes first, and namesakes pair in list order.

    With no `questions`, only the same name counts. Sides that `have_met` tell of a new surname by id.
    """
    found: dict[str, Match] = {}
    here, refused = list(ours), {each: set[Child]() for each in theirs}
    for test in _TESTS if questions else (_is_same,):
        is_whole_class = 2 * len(found) >= sum(not each.is_erased for each in ours)
        if test is _has_new_surname and (have_met or not is_whole_class):
            continue
        there = [each for each in theirs if each.id not in found]
        alike = [(own, other) for own, other in product(here, there) if test(own, other)]
        rivals = Counter(each for pair in alike for each in pair)
        for own, other in alike:
            if own not in here or other.id in found or own in refused[other]:
                continue
            if questions is None or test is _is_same or other.is_erased:  # An erasure is asked about later.
                is_agreed = True
            elif own.is_erased or len(refused[other]) < _MOST_QUESTIONS_FOR_A_NAME:
                is_agreed = questions.ask(_question(own, other, rivals[own] == rivals[other] == 1))
            else:
                continue
            if is_agreed:
                found[other.id] = Match(own, is_respelt=test in _RESPELLINGS)
                here.remove(own)
            else:
                refused[other].add(own)
    return found


def _question(own: Child, other: Child, is_only_pair: bool) -> Question:
    """Yes is suggested only for a former name or a patronymic, and only where nobody else fits."""
    key = f"{other.id}-{own.id}"
    if own.is_erased:
        return Question("erased_pupil", key, other.name, usual=True)
    short, long = sorted((own, other), key=lambda each: len(each.key))
    adds_last_word = len(short.key) > 1 and names.pupil_key(long.name.rpartition(" ")[0]) == short.key
    is_likely = is_only_pair and (adds_last_word or not own.marks.isdisjoint(other.marks))
    return Question("same_pupil", key, other.name, is_likely or None, here=own.name)


def _is_same(one: Child, other: Child) -> bool:
    return bool(one.key) and one.key == other.key


def _is_former_or_fuller(one: Child, other: Child) -> bool:
    return bool(one.key and other.key and (one.marks & other.marks or names.is_fuller(one.key, other.key)))


def _is_erased_one(one: Child, other: Child) -> bool:
    erased, rest = (one, other) if one.is_erased else (other, one)
    return erased.is_erased and not erased.marks.isdisjoint(rest.marks | names.marks_with_shortened(rest.key))


def _is_misspelt(one: Child, other: Child) -> bool:
    return bool(one.key and other.key) and names.is_misspelt(one.key, other.key)


def _is_misspelt_and_fuller(one: Child, other: Child) -> bool:
    """The added word is never the first, or «Петрова Анна» would be like «Ким Анна Петровна»."""
    short, long = sorted((names.words_of(each.name) for each in (one, other)), key=len)
    keys = (tuple(sorted(long[:at] + long[at + 1 :])) for at in range(1, len(long)))
    return len(long) > len(short) > 1 and any(names.is_misspelt(tuple(sorted(short)), key) for key in keys)


def _has_new_surname(one: Child, other: Child) -> bool:
    """One goes and one comes with the same given name."""
    return bool((one.called | other.called).intersection(one.key, other.key))


_RESPELLINGS = (_is_misspelt, _is_misspelt_and_fuller, _has_new_surname)
_TESTS: Sequence[Callable[[Child, Child], bool]] = (
    _is_same,
    _is_former_or_fuller,
    _is_erased_one,
    *_RESPELLINGS,
)
