"""Spellings that make a voice say a word rightly. Those of a language are a file in `spellings/`."""

import re
import tomllib
from functools import cache
from pathlib import Path

from voice_balance.alphabets import unmixed

SPELLINGS = Path(__file__).parent / "spellings"


def respelled(phrase: str, lang: str, family: str) -> str:
    """`phrase` as a voice of this `family` needs it. One of no known family gets only proper spellings."""
    phrase = unmixed(phrase)
    for pattern, replacement in _rules(lang, family):
        phrase = pattern.sub(replacement, phrase)
    return phrase


@cache
def _rules(lang: str, family: str) -> list[tuple[re.Pattern[str], str]]:
    file = SPELLINGS / f"{lang}.toml"
    data = tomllib.loads(file.read_text(encoding="utf-8")) if file.is_file() else {}
    rules = [_restoring_dots(name) for name in data.get("names", ())]
    rules += [(rule["pattern"], rule.get(family) or rule.get("all")) for rule in data.get("rules", ())]
    return [(re.compile(pattern), replacement) for pattern, replacement in rules if replacement]


def _restoring_dots(name: str) -> tuple[str, str]:
    before, after = name.split("ё")
    return rf"\b{before}е(?={after}\b)", f"{before}ё"
