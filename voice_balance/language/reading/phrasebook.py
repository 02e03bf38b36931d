"""What a language's files say can be said, and the part of it that one activity listens for."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any

from voice_balance.language.intents import QUESTIONS, Intent
from voice_balance.language.reading import template
from voice_balance.language.reading.covering import FIRST_PHRASES, Cue
from voice_balance.language.reading.lexicon import OPEN_LISTS, symbols_of
from voice_balance.language.reading.patterns import Compiler
from voice_balance.language.reading.spotting import Phrase, Spotter
from voice_balance.language.reading.template import DIGITS, Node, Word, parse_template


@dataclass(frozen=True)
class Phrasebook:
    """The tables that docs/languages.md describes. `details` are by group of commands, then by intent."""

    lists: dict[str, dict[str, str]] = field(default_factory=dict)
    rules: dict[str, str] = field(default_factory=dict)
    commands: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    details: dict[str, dict[str, str]] = field(default_factory=dict)

    @classmethod
    def of(cls, *files: Mapping[str, Any]) -> "Phrasebook":
        """A group of commands may go on from one file to the next."""
        book = cls()
        for data in files:
            book.lists.update(data.get("lists", {}))
            book.rules.update(data.get("rules", {}))
            for table in fields(cls)[2:]:
                for group, entries in data.get(table.name, {}).items():
                    getattr(book, table.name).setdefault(group, {}).update(entries)
        return book


@dataclass(frozen=True, eq=False)
class Repertoire:
    """Some `groups` of commands, compiled. It holds nothing of any one table, so all tables share it."""

    book: Phrasebook
    groups: tuple[str, ...]
    lists: Callable[[str], Mapping[str, Node]]
    stem: Callable[[str], str]

    @cached_property
    def cues(self) -> tuple[Cue, ...]:
        place = self._places
        return tuple(
            Cue(intent, tuple(place[need] for need in needs), frozenset(place[each] for each in details))
            for intent, needs, details in self._written_cues
        )

    @cached_property
    def phrases(self) -> tuple[Node, ...]:
        used = (phrase for _, needs, details in self._written_cues for phrase in (*needs, *details))
        return tuple(dict.fromkeys((*map(template.Rule, FIRST_PHRASES), *used)))

    def phrase(self, rule: str) -> Phrase:
        return self._places[template.Rule(rule)]

    @cached_property
    def typed(self) -> Spotter:
        return Spotter([*map(self._typed_compiler.pattern, self.phrases)])

    @cached_property
    def spoken(self) -> Spotter:
        compiler = Compiler(self.book.rules, self.lists, self.stem, typed_forms=False)
        return Spotter([*map(compiler.pattern, self.phrases)])

    @cached_property
    def symbols(self) -> frozenset[str]:
        _ = self.typed
        return frozenset(self._typed_compiler.symbols)

    @cached_property
    def skippable(self) -> frozenset[str]:
        """The words that may stand inside a phrase."""
        words = self.words([template.Rule("glue")], typed_forms=True)
        return frozenset(symbol for word in words for symbol in symbols_of(word, self.stem))

    def words(self, nodes: Iterable[Node], typed_forms: bool) -> set[Word]:
        """Every word in `nodes`, without compiling them."""
        seen: set[int] = set()
        words: set[Word] = set()
        waiting = list(nodes)
        for node in waiting:
            if isinstance(node, Word):
                words.add(node)
            elif id(node) not in seen:
                seen.add(id(node))
                waiting.extend(self._children(node, typed_forms))
        return words - {Word(DIGITS)}

    @cached_property
    def _places(self) -> dict[Node, Phrase]:
        return {phrase: at for at, phrase in enumerate(self.phrases)}

    @cached_property
    def _typed_compiler(self) -> Compiler:
        return Compiler(self.book.rules, self.lists, self.stem, typed_forms=True)

    @cached_property
    def _written_cues(self) -> list[tuple[Intent, list[Node], list[Node]]]:
        return [cue for group in self.groups for cue in self._cues_of(group)]

    def _cues_of(self, group: str) -> Iterator[tuple[Intent, list[Node], list[Node]]]:
        for name, cues in self.book.commands[group].items():
            usual = "<asking>" if Intent(name) in QUESTIONS else "<small>"
            details = self._shared(parse_template(self.book.details.get(group, {}).get(name, usual)))
            for cue in cues:
                yield Intent(name), [parse_template(part.strip()) for part in cue.split("&")], details

    def _shared(self, node: Node) -> list[Node]:
        """`node` with the rules among its choices set apart, so that each is looked for only once."""
        body = parse_template(self.book.rules[node.name]) if isinstance(node, template.Rule) else node
        options = body.options if isinstance(body, template.Choice) else ()
        rules = [option for option in options if isinstance(option, template.Rule)]
        others = template.Choice(tuple(option for option in options if not isinstance(option, template.Rule)))
        return [others, *(part for rule in rules for part in self._shared(rule))] if rules else [node]

    def _children(self, node: Node, typed_forms: bool) -> Iterable[Node]:
        match node:
            case template.Chain(children) | template.Choice(children):
                return children
            case template.Rule(name):
                return (parse_template(self.book.rules[name]),)
            case template.FromList(name) if name not in OPEN_LISTS:
                return self.lists(name).values()
            case template.Denied(inner):
                return (inner,)
            case template.TypedOnly(inner) if typed_forms:
                return (inner,)
        return ()
