"""Whether a name that was given at a table is a pupil's. Each line of `short_names.txt` is one given name."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from sqlite3 import Connection

from voice_balance.alphabets import unmixed
from voice_balance.store import identities, names


@dataclass(frozen=True)
class PupilNames:
    """Of one who was erased, only the `marks` are left."""

    id: str
    class_id: str | None
    name: str = ""
    spoken: str = ""
    marks: tuple[str, ...] = ()

    def bears(self, called: str) -> bool:
        words = set(_words_of(called))
        return bool(words) and words <= self._words

    def answers_to(self, called: str) -> bool:
        """A surname alone is not enough: a player with no name is called "Green"."""
        words = _words_of(called)
        return self.bears(called) and (len(words) > 1 or words == _words_of(self.spoken)[:1])

    def may_be(self, called: str) -> bool:
        """Also by a short form, an initial, a fuller name or a former one."""
        words, listed = set(_words_of(called)), set(_words_of(self.name))
        is_shorter = not words.isdisjoint(self._forms) and words <= self._forms | self._initials
        is_fuller = bool(listed) and listed <= words
        return is_shorter or is_fuller or names.mark(names.pupil_key(called)) in self.marks

    @property
    def spellings(self) -> set[str]:
        """Each word by which they may have been written down."""
        both = f"{self.name} {self.spoken}"
        own = {*both.split(), *unmixed(both).split()}
        return own.union(*(_short_forms().get(word, ()) for word in self._words))

    @cached_property
    def _words(self) -> set[str]:
        return set(_words_of(f"{self.name} {self.spoken}"))

    @cached_property
    def _forms(self) -> set[str]:
        return set(_words_of(" ".join(self.spellings)))

    @cached_property
    def _initials(self) -> set[str]:
        return {word[0] for word in self._words}


def living(db: Connection) -> list[PupilNames]:
    rows = db.execute("SELECT id, class_id, name, spoken FROM pupils ORDER BY class_id, position").fetchall()
    return [PupilNames(**row, marks=identities.marks(db, row["id"])) for row in rows]


def erased(db: Connection) -> list[PupilNames]:
    rows = db.execute("SELECT id, class_id FROM erased WHERE id != class_id").fetchall()
    return [PupilNames(own_id, class_id, marks=identities.marks(db, own_id)) for own_id, class_id in rows]


@cache
def _short_forms() -> Mapping[str, set[str]]:
    forms = defaultdict[str, set[str]](set)
    for line in Path(__file__).with_name("short_names.txt").read_text(encoding="utf-8").splitlines():
        for word in _words_of(line):
            forms[word].update(line.split())
    return forms


def _words_of(name: str) -> list[str]:
    return names.words_of(unmixed(name))
