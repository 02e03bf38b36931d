"""Templates made ready for matching. A pattern tells what is left of it after one more word."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import reduce
from typing import NamedTuple

from voice_balance.language.reading import template
from voice_balance.language.reading.lexicon import OPEN_LISTS, symbols_of
from voice_balance.language.reading.template import DIGITS, Node, parse_template

Slots = tuple[tuple[str, str], ...]

DENIAL = "denial"
"""A slot with no value, at each end of the slots that were denied."""


class Step(NamedTuple):
    """`slots` are filled on the way to a word, whose own value goes into the slot `takes`."""

    slots: Slots
    takes: str | None
    rest: "Pattern"


class Pattern:
    """This one has no words. `firsts` are the symbols that can come next, `ends` the ways to stop here."""

    def __init__(self, firsts: frozenset[str] = frozenset(), ends: Sequence[Slots] = ()) -> None:
        self.firsts, self.ends = firsts, ends

    def steps(self, symbol: str) -> Sequence[Step]:
        return ()


_END = Pattern(ends=[()])


class _Symbol(Pattern):
    def __init__(self, symbol: str, takes: str | None = None) -> None:
        super().__init__(frozenset([symbol]))
        self._step = Step((), takes, _END)

    def steps(self, symbol: str) -> Sequence[Step]:
        return [self._step] if symbol in self.firsts else ()


class _Either(Pattern):
    def __init__(self, options: Sequence[Pattern]) -> None:
        firsts = frozenset[str]().union(*(option.firsts for option in options))
        super().__init__(firsts, [slots for option in options for slots in option.ends])
        self._options = options
        self._steps: dict[str, list[Step]] = {}

    def steps(self, symbol: str) -> Sequence[Step]:
        if symbol in self.firsts and symbol not in self._steps:
            fitting = (option for option in self._options if symbol in option.firsts)
            self._steps[symbol] = list(dict.fromkeys(step for each in fitting for step in each.steps(symbol)))
        return self._steps.get(symbol, ())


class _Then(Pattern):
    def __init__(self, head: Pattern, tail: Pattern) -> None:
        firsts = head.firsts | tail.firsts if head.ends else head.firsts
        super().__init__(firsts, [a + b for a in head.ends for b in tail.ends])
        self._head, self._tail = head, tail
        self._steps: dict[str, list[Step]] = {}

    def steps(self, symbol: str) -> Sequence[Step]:
        if symbol in self.firsts and symbol not in self._steps:
            head, tail = self._head, self._tail
            in_head = [Step(slots, takes, _then(rest, tail)) for slots, takes, rest in head.steps(symbol)]
            in_tail = [Step(a + b, takes, rest) for a in head.ends for b, takes, rest in tail.steps(symbol)]
            self._steps[symbol] = in_head + in_tail
        return self._steps.get(symbol, ())


@dataclass(frozen=True, eq=False)
class Compiler:
    """`symbols` gathers those of all that it has compiled."""

    rules: Mapping[str, str]
    lists: Callable[[str], Mapping[str, Node]]
    stem: Callable[[str], str]
    typed_forms: bool
    symbols: set[str] = field(default_factory=set)
    _named: dict[Node, Pattern] = field(default_factory=dict)

    def pattern(self, node: Node) -> Pattern:
        match node:
            case template.Word() | template.Rule() | template.FromList():
                if node not in self._named:
                    self._named[node] = self._by_name(node)
                return self._named[node]
            case template.Choice(options):
                return _Either([*map(self.pattern, options)])
            case template.Chain(parts):
                return _chain(*map(self.pattern, parts))
            case template.Fill(slot, value):
                return _fill(slot, value)
            case template.Denied(inner):
                return _chain(_fill(DENIAL, ""), self.pattern(inner), _fill(DENIAL, ""))
            case template.TypedOnly(inner):
                return self.pattern(inner) if self.typed_forms else Pattern()

    def _by_name(self, node: template.Word | template.Rule | template.FromList) -> Pattern:
        if isinstance(node, template.Word):
            symbols = symbols_of(node, self.stem)
            self.symbols.update(symbols)
            return _chain(*map(_Symbol, symbols))
        if isinstance(node, template.Rule):
            return self.pattern(parse_template(self.rules[node.name]))
        if node.name in OPEN_LISTS:
            return _Symbol(f"{{{node.name}}}", node.slot)
        return _Either([self._value(node.slot, value, said) for value, said in self.lists(node.name).items()])

    def _value(self, slot: str, value: str, said: Node) -> Pattern:
        if value != DIGITS:
            return _chain(_fill(slot, value), self.pattern(said))
        suffix = said.parts[1:] if isinstance(said, template.Chain) else ()
        return _chain(_Symbol(DIGITS, slot), *map(self.pattern, suffix))


def _fill(slot: str, value: str) -> Pattern:
    return Pattern(ends=[((slot, value),)])


def _chain(*parts: Pattern) -> Pattern:
    return reduce(lambda tail, head: _then(head, tail), reversed(parts), _END)


def _then(head: Pattern, tail: Pattern) -> Pattern:
    return tail if head is _END else head if tail is _END else _Then(head, tail)
