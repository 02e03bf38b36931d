"""Sentences for the recogniser to expect: drawn from the phrases, and whole ones from the corpus."""

import csv
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import NamedTuple

from voice_balance.language.reading import template
from voice_balance.language.reading.lexicon import OPEN_LISTS
from voice_balance.language.reading.spelling import tokens
from voice_balance.language.reading.template import DIGITS, Node, parse_template

_WORD = re.compile(r"[^\W\d_]+(?:['-][^\W\d_]+)*")
_TRIES = 8


class Example(NamedTuple):
    text: str
    is_talk: bool


class Wording(NamedTuple):
    """A row of a corpus. `scene` has the rolls and cells before it, `expect` what would be right."""

    kind: str
    scene: str
    words: str
    expect: str


def read_wordings(path: Path) -> list[Wording]:
    with path.open(encoding="utf-8", newline="") as file:
        return [Wording(**row) for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)]


@dataclass(frozen=True, eq=False)
class Sampler:
    """`open_lists` has this table's words for each. `recast` turns the corpus's names into this table's."""

    rules: Mapping[str, str]
    lists: Callable[[str], Mapping[str, Node]]
    open_lists: Mapping[str, Sequence[str]]
    corpus: Path
    recast: Mapping[str, str]

    @property
    def table_words(self) -> set[str]:
        return {word for forms in self.open_lists.values() for form in forms for word in form.split()}

    def say(self, node: Node, chance: Random) -> str:
        """Empty if nothing that was drawn can be spoken."""
        attempts = (self._say(node, chance) for _ in range(_TRIES))
        return " ".join(next(filter(None, attempts), []))

    def examples(self) -> tuple[Example, ...]:
        def spoken(words: str) -> str:
            said = _WORD.findall(words.lower().replace("’", "'"))
            return " ".join(self.recast.get("".join(tokens(word)), word) for word in said)

        rows = read_wordings(self.corpus) if self.corpus.is_file() else []
        sayable = (row for row in rows if not any(map(str.isdigit, row.words)))
        return tuple(Example(spoken(row.words), row.kind == "talk") for row in sayable)

    def _say(self, node: Node, chance: Random) -> list[str] | None:
        match node:
            case template.Word(text) if text != DIGITS:
                return [text]
            case template.Fill():
                return []
            case template.Chain(parts):
                said = [self._say(part, chance) for part in parts]
                return None if None in said else [word for words in said for word in words or ()]
            case template.Choice(options):
                return self._say_one_of(options, chance)
            case template.Rule(name):
                return self._say(parse_template(self.rules[name]), chance)
            case template.Denied(inner):
                return self._say(inner, chance)
            case template.FromList(name) if name not in OPEN_LISTS:
                return self._say_one_of(list(self.lists(name).values()), chance)
            case template.FromList(name) if self.open_lists.get(name):
                return [chance.choice(self.open_lists[name])]
        return None

    def _say_one_of(self, options: Sequence[Node], chance: Random) -> list[str] | None:
        attempts = (self._say(chance.choice(options), chance) for _ in range(min(len(options), 3)))
        return next((said for said in attempts if said is not None), None)
