"""A pupil's name: tidying it, telling its parts, and choosing what to call them aloud."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from voice_balance.alphabets import unmixed
from voice_balance.classes.vocabulary import given_names, known
from voice_balance.rules.party import MAX_NAME_LENGTH
from voice_balance.store.names import pupil_key, words_of

_LATER_WORD = re.compile(r"[ ,]+([^\s,]+)")


@dataclass(frozen=True)
class Name:
    """`typed` is the full name before its look-alike letters were mended."""

    full: str
    given: str
    surname: str = ""
    preferred: str = ""
    typed: str = field(default="", compare=False, repr=False)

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
    return _folded(word) in given_names()


def is_surname(word: str) -> bool:
    return not is_given(word) and _ends_as(word, "surname_endings")


def is_patronymic(word: str) -> bool:
    return _ends_as(word, "patronymic_endings") or _ends_as(word, "child_of")


def is_particle(word: str) -> bool:
    return any(_is_of(word, kind) for kind in ("particles", "child_of", "suffixes"))


def is_initial(word: str) -> bool:
    return all(len(part) == 1 for part in words_of(word))


def has_given(text: str) -> bool:
    return any(map(is_given, text.split()))


def has_name_word(text: str) -> bool:
    return any(is_given(word) or is_surname(word) for word in text.split())


def without_suffixes(text: str) -> str:
    """ "Oscar Brandt, Jr." is Oscar Brandt."""
    return _LATER_WORD.sub(lambda found: "" if _is_of(found[1], "suffixes") else found[0], text)


def parts_of(text: str) -> list[str]:
    """Its words, with each particle joined to its own: «Асан уулу» is one part, and so is "van der Berg"."""
    words = [word for word in re.findall(r"[^\s,]+", without_suffixes(text)) if not is_initial(word)]
    parts = words[:1]
    for before, word in pairwise(words):
        if _is_of(word, "child_of") or (_is_of(before, "particles") and not is_given(before)):
            parts[-1] += f" {word}"
        else:
            parts.append(word)
    return parts


def from_parts(surname: str, given: str, patronymic: str) -> Name:
    """In the order that is usual in the name's script, whatever the order of the columns."""
    is_surname_first = is_cyrillic(unmixed(f"{surname} {given}"))
    parts = (surname, given, patronymic) if is_surname_first else (given, patronymic, surname)
    typed = " ".join(filter(None, parts))
    if not (given and surname) or _is_of(given.split()[0], "child_of"):  # «Асан; уулу Бакыт»
        return parse(typed)
    full = unmixed(typed)
    mended = dict(zip(typed.split(), full.split(), strict=True))
    surname, given = (" ".join(mended[word] for word in part.split()) for part in (surname, given))
    return Name(full, _called(given), without_suffixes(surname), typed=typed)


def parse(typed: str) -> Name:
    """Guesses which word is the given name. The guess only suggests a spoken name."""
    full = unmixed(typed)
    return Name(full, *_given_and_surname(without_suffixes(full)), typed=typed)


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


def _called(given: str) -> str:
    """Of a cell for given names, which may also hold a patronymic, or the "van" of the surname."""
    first, *rest = parts_of(given) or [given]
    return " ".join([first, *(part for part in rest if not is_patronymic(part) and not _is_stray(part))])


def _is_surely_surname(word: str) -> bool:
    return is_surname(word) and not _ends_as(word, "given_endings")


def _is_stray(part: str) -> bool:
    return part.islower() and all(map(is_particle, part.split()))


def _given_and_surname(full: str) -> tuple[str, str]:
    parts = parts_of(re.sub(r"\(.*\)", "", full))
    if parts and not is_patronymic(parts[0]) and all(map(is_patronymic, parts[1:])):
        # Only one part is left for two names, so Van is no particle in "Van Nguyen".
        parts = [*parts[0].split(), *parts[1:]]
    if len(parts) == 2 and is_patronymic(parts[1]) and _is_surely_surname(parts[0]):
        parts = [parts[0], *parts[1].split()]  # «Мамедов Али оглы»
    if len(parts) < 2:
        return parts[0] if parts else full, ""
    surname, _, after_comma = full.partition(",")
    if given := next((word for word in after_comma.split() if word in " ".join(parts).split()), None):
        return given, surname.strip()
    return (parts[1], parts[0]) if _surname_is_first(parts) else (parts[0], parts[-1])


def _surname_is_first(words: Sequence[str]) -> bool:
    first, second = words[:2]
    if len(words) > 2 and is_patronymic(words[2]) and not is_patronymic(second):
        return True
    if is_given(first) != is_given(second):
        return is_given(second)
    if " " in first or (" " in second and (second[0].islower() or is_patronymic(second))):
        return " " in first  # The part with a particle is no given name.
    if is_surname(first) != is_surname(words[-1]):
        return is_surname(first)
    return is_cyrillic(first)


def _ends_as(word: str, kind: str) -> bool:
    return _folded(word).endswith(tuple(known(kind)))


def _is_of(word: str, kind: str) -> bool:
    return _folded(word) in known(kind)


def _folded(word: str) -> str:
    return "".join(words_of(unmixed(word)))
