"""English figures and units in words."""

import re

from voice_balance.language.texts import read_area, spell, texts
from voice_balance.language.wording.aloud import figures
from voice_balance.language.wording.aloud.figures import NUMBER, ROMAN

LANG = "en"


def in_words(text: str) -> str:
    data, words = read_area(LANG, "aloud"), texts(LANG, "aloud")

    def with_unit(found: re.Match[str]) -> str:
        one, many = data["units"][found["unit"]]
        return f"{found[1]} {one if found[1] == '1' else many}"

    text = re.sub(rf"\b{ROMAN}\b", _roman, text)
    text = re.sub(rf"({NUMBER}){figures.unit_pattern(data['units'])}", with_unit, text)
    text = re.sub(r"(\d)–(\d)", lambda it: words("range", first=it[1], last=it[2]), text)
    return re.sub(rf"({NUMBER})(?:(st|nd|rd|th|'?s)\b)?", lambda it: figures.apart(_said(it), it), text)


def _roman(found: re.Match[str]) -> str:
    """A single letter is a numeral only where its place shows it: "I" is also a word, and "X" a mark."""
    data, number = read_area(LANG, "aloud"), figures.roman_value(found[0])
    before, after = found.string[: found.start()], found.string[found.end() :]
    if re.search(data["monarch"], before) and not (found[0] == "I" and re.match(data["after_me"], after)):
        return texts(LANG, "aloud")("monarch", number=spell(LANG, number, "spellout-ordinal"))
    is_labelled = re.search(data["label"], before, re.IGNORECASE) and not re.match(data["after_me"], after)
    opens_an_item = not before and after[:1] in (".", ")")
    return str(number) if len(found[0]) > 1 or is_labelled or opens_an_item else found[0]


def _said(found: re.Match[str]) -> str:
    figure, ending = found.groups()
    if "/" in figure:
        return _fraction(*figures.fraction_parts(figure))
    whole, _, decimals = figure.partition(".")
    if decimals:
        return texts(LANG, "aloud")(
            "decimal", whole=_whole(whole), part=figures.digit_by_digit(decimals, LANG)
        )
    if ending and not ending.endswith("s"):
        return _whole(whole, "spellout-ordinal")
    is_a_year = ending or re.search(read_area(LANG, "aloud")["year"], found.string[: found.start()])
    said = _whole(whole, "spellout-numbering-year" if is_a_year else "spellout-numbering")
    return f"{re.sub('y$', 'ie', said)}{'e' * said.endswith('x')}s" if ending else said


def _whole(digits: str, rule_set: str = "spellout-numbering") -> str:
    if figures.is_code(digits):
        return figures.digit_by_digit(digits, LANG)
    return spell(LANG, int(digits), rule_set)


def _fraction(whole: int, above: int, below: int) -> str:
    words = texts(LANG, "aloud")
    if above >= below:
        said = words("over", above=above, below=below)
    else:
        part = read_area(LANG, "aloud")["parts"].get(str(below)) or spell(LANG, below, "spellout-ordinal")
        said = f"{spell(LANG, above)} {part.removeprefix('one ')}{'s' * (above > 1)}"
    return words("mixed", whole=spell(LANG, whole), part=said) if whole else said
