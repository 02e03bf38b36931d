"""The notation in which a language file writes a phrase. docs/languages.md has a table of it."""

import re
from dataclasses import dataclass
from functools import cache

DIGITS = "#"


@dataclass(frozen=True)
class Word:
    """With `any_form` it stands for every word of the same stem."""

    text: str
    any_form: bool = False


@dataclass(frozen=True)
class Fill:
    """No words: it only fills a slot."""

    slot: str
    value: str


@dataclass(frozen=True)
class Denied:
    """Words that fill no slot, such as the "north" of "not north"."""

    inner: "Node"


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


Node = Word | Fill | Denied | Rule | FromList | TypedOnly | Chain | Choice

_TOKEN = re.compile(r"[()\[\]|~!]|[^\s()\[\]|~!]+")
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
    if token in ("~", "!"):
        return (TypedOnly if token == "~" else Denied)(_atom(tokens))
    if token in _CLOSERS:
        inner = _choice(tokens)
        if tokens.pop() != _CLOSERS[token]:
            raise IndexError
        return inner if token == "(" else Choice((inner, Chain(())))
    if token.startswith("<"):
        return Rule(token[1:-1])
    if token.startswith("{") and "=" in token:
        return Fill(*token[1:-1].split("="))
    if token.startswith("{"):
        name, _, slot = token[1:-1].partition(":")
        return FromList(name, slot or name)
    if "/" in token:
        word, *endings = token.split("/")
        return Choice(tuple(Word(word + ending) for ending in ("", *endings)))
    return TypedOnly(Word(token)) if token == DIGITS else Word(token.rstrip("*"), token.endswith("*"))
