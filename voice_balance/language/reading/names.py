"""The forms in which people say a name: whole or first name alone, and in its cases."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import cycle

from voice_balance.language.reading.spelling import tokens

Form = tuple[str, ...]
Forms = dict[Form, list[str]]
Endings = Mapping[str, Sequence[str]]
"""By the ending of a name, those that can take its place."""


def plain_forms(names: Sequence[str]) -> Forms:
    """Each whole name; and any one word of it that nobody shares, for a class list has "Ivanova Ann"."""
    wholes = {name: tuple(tokens(name)) for name in names}
    forms: Forms = {whole: [name] for name, whole in wholes.items() if whole}
    shared = Counter(word for whole in wholes.values() for word in set(whole))
    for name, whole in wholes.items():
        own = (word for word in whole if len(word) > 1 and shared[word] == 1)
        forms |= {(word,): [name] for word in own if word not in _particles(name)}
    return forms


def bearers(word: str, names: Sequence[str]) -> list[str]:
    """Those whose name has this word in it."""
    return [name for name in names if word in name.split()]


def name_lists(names: Sequence[str], cases: Endings, pet_endings: Endings) -> dict[str, Forms]:
    """The open lists of the players. One's case goes before another's name: «у Евгения» is about Евгений."""
    shared = {word for name in names for word in name.split() if word[1:] and bearers(word, names)[1:]}
    # A first name that two players share stands for itself, and the game asks which.
    plain = {tuple(tokens(word)): [word] for word in sorted(shared) if word.istitle()} | plain_forms(names)
    oblique = _inflected(plain, cases)
    fond = {
        form: whose for form, whose in _inflected(plain, pet_endings).items() if form not in oblique
    } | plain
    return {"name": fond, "name_oblique": _inflected(fond, cases) | fond | oblique}


def newcomer_lists(names: Sequence[str], cases: Endings) -> dict[str, Forms]:
    plain = plain_forms(names)
    return {"new_name": plain, "new_name_oblique": plain | _inflected(plain, cases)}


def recast(cast: Sequence[str], names: Sequence[str], cases: Endings) -> dict[str, str]:
    """Each form of a name in `cast`, to the same form of one of `names`."""
    forms: dict[str, str] = {}
    for theirs, ours in zip(map(str.lower, cast), cycle(names)):
        their_cases = ["".join(tokens(form)) for form in declined(theirs, cases)]
        forms |= dict.fromkeys([theirs, *their_cases], ours)
        forms |= zip(their_cases, declined(ours, cases), strict=False)
    return forms


def declined(word: str, endings: Endings) -> Iterator[str]:
    ending = next((ending for ending in endings if word.endswith(ending)), None)
    if ending is not None:
        yield from (word.removesuffix(ending) + other for other in endings[ending])


def _particles(name: str) -> list[str]:
    """Nobody calls Anna ten Brink "ten"."""
    return [] if name.islower() else [word for word in name.split()[1:-1] if word.islower()]


def _inflected(forms: Forms, endings: Endings) -> Forms:
    inflected: Forms = defaultdict(list)
    for form, names in forms.items():
        for word in dict.fromkeys(declined(form[-1], endings)):
            inflected[(*form[:-1], *tokens(word))] += names
    return dict(inflected)
