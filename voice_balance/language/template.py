"""The notation of the language files.

`(a|b)` is a choice, `[a]` is optional, `<rule>` is a named template, `{list}` or `{list:slot}` fills a slot
from a list, and `~` marks what can only be typed. `#` is any number in digits.
"""

import re
from dataclasses import dataclass
from functools import cache

DIGITS = "#"


@dataclass(frozen=True)
class Word:
    text: str


@dataclass(frozen=True)
class Rule:
    name: str


@dataclass(frozen=True)
class FromList:
    name: str
    slot: str


@dataclass(frozen=True)
class TypedOnly:
    inner: "Node"


@dataclass(frozen=True)
class Chain:
    parts: tuple["Node", ...]


@dataclass(frozen=True)
class Choice:
    options: tuple["Node", ...]


Node = Word | Rule | FromList | TypedOnly | Chain | Choice

_TOKEN = re.compile(r"[()\[\]|~]|[^\s()\[\]|~]+")
_CLOSERS = {"(": ")", "[": "]"}


@cache
def parse_template(template: str) -> Node:
    tokens = _TOKEN.findall(template)[::-1]
    try:
        node = _choice(tokens)
    except IndexError:
        raise ValueError(f"unclosed bracket in {template!r}") from None
    if tokens:
        raise ValueError(f"stray bracket in {template!r}")
    return node


def _choice(tokens: list[str]) -> Node:
    options = [_chain(tokens)]
    while tokens and tokens[-1] == "|":
        tokens.pop()
        options.append(_chain(tokens))
    return Choice(tuple(options)) if len(options) > 1 else options[0]


def _chain(tokens: list[str]) -> Node:
    parts = []
    while tokens and tokens[-1] not in ("|", ")", "]"):
        parts.append(_atom(tokens))
    return parts[0] if len(parts) == 1 else Chain(tuple(parts))


def _atom(tokens: list[str]) -> Node:
    token = tokens.pop()
    if token == "~":
        return TypedOnly(_atom(tokens))
    if token in _CLOSERS:
        inner = _choice(tokens)
        if tokens.pop() != _CLOSERS[token]:
            raise IndexError
        return inner if token == "(" else Choice((inner, Chain(())))
    if token.startswith("<"):
        return Rule(token[1:-1])
    if token.startswith("{"):
        name, _, slot = token[1:-1].partition(":")
        return FromList(name, slot or name)
    return TypedOnly(Word(token)) if token == DIGITS else Word(token)
