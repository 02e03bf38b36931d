"""A pupil's name: tidying it, telling its parts, and choosing what to call them aloud."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from voice_balance.classes.vocabulary import given_names, known
from voice_balance.rules.party import MAX_NAME_LENGTH
from voice_balance.store.names import pupil_key, words_of


@dataclass(frozen=True)
class Name:
    full: str
    given: str
    surname: str = ""
    preferred: str = ""

    @property
    def called(self) -> str:
        return self.preferred or self.given


def tidy(text: str) -> str:
    """One line with single spaces and no invisible characters."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    if spaced.isprintable():
        return spaced
    return " ".join("".join(filter(str.isprintable, spaced)).split())


def is_cyrillic(text: str) -> bool:
    return re.search("[а-яА-Я]", text) is not None


def is_given(word: str) -> bool:
    return "".join(words_of(word)) in given_names()


def is_surname(word: str) -> bool:
    return not is_given(word) and _ends_as(word, "surname_endings")


def is_patronymic(word: str) -> bool:
    return _ends_as(word, "patronymic_endings")


def is_initial(word: str) -> bool:
    return all(len(part) == 1 for part in words_of(word))


def has_given(text: str) -> bool:
    return any(map(is_given, text.split()))


def has_name_word(text: str) -> bool:
    return any(is_given(word) or is_surname(word) for word in text.split())


def from_parts(surname: str, given: str, patronymic: str) -> Name:
    """In the order that is usual in the name's script, whatever the order of the columns."""
    parts = (surname, given, patronymic) if is_cyrillic(surname + given) else (given, patronymic, surname)
    full = " ".join(filter(None, parts))
    if not (given and surname):
        return parse(full)
    first, *rest = given.split()
    return Name(full, " ".join([first, *(word for word in rest if not is_patronymic(word))]), surname)


def parse(full: str) -> Name:
    """Guesses which word is the given name. The guess only suggests a spoken name."""
    words = [word for word in re.findall(r"[^\s,]+", re.sub(r"\(.*\)", "", full)) if not is_initial(word)]
    if len(words) < 2:
        return Name(full, words[0] if words else full)
    surname, _, after_comma = full.partition(",")
    if given := next((word for word in after_comma.split() if word in words), None):
        return Name(full, given, surname.strip())
    if _surname_is_first(words):
        return Name(full, words[1], words[0])
    return Name(full, words[0], words[-1])


def spoken_names(names: Sequence[Name], taken: Iterable[str]) -> list[str]:
    """The preferred or given name; the surname too where that is shared; a number for true namesakes."""
    used = {pupil_key(name) for name in taken}
    shared = Counter(pupil_key(name.called) for name in names)
    chosen = []
    for name in names:
        short = _sayable(name.called)
        is_clear = shared[pupil_key(name.called)] == 1 and pupil_key(short) not in used
        spoken = base = short if is_clear else _sayable(f"{name.called} {name.surname}")
        number = 1
        while pupil_key(spoken) in used:
            number += 1
            spoken = f"{base} {number}"
        used.add(pupil_key(spoken))
        chosen.append(spoken)
    return chosen


def _sayable(text: str) -> str:
    """Voices spell out capitals. Room is left for a namesake's number."""
    return (text.title() if text.isupper() or text.islower() else text)[: MAX_NAME_LENGTH - 4].strip()


def _surname_is_first(words: Sequence[str]) -> bool:
    first, second = words[:2]
    if len(words) > 2 and is_patronymic(words[2]) and not is_patronymic(second):
        return True
    if is_given(first) != is_given(second):
        return is_given(second)
    if is_surname(first) != is_surname(words[-1]):
        return is_surname(first)
    return is_cyrillic(first)


def _ends_as(word: str, kind: str) -> bool:
    return "".join(words_of(word)).endswith(tuple(known(kind)))
