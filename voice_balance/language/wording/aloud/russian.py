"""Russian figures and units in words, each in the form that its sentence asks for."""

import re
from dataclasses import replace
from functools import lru_cache

from voice_balance.language.texts import read_area, spell, texts
from voice_balance.language.wording.aloud import figures
from voice_balance.language.wording.aloud.agreement import (
    CASES,
    YEARS,
    Form,
    Place,
    counted,
    dictionary,
    grammar,
)
from voice_balance.language.wording.aloud.figures import NUMBER, ROMAN

LANG = "ru"

_GENDERS = {"masc": "masculine", "femn": "feminine", "neut": "neuter"}
_CASE_NAMES = ("", "-accusative", "-genitive", "-dative", "-ablative", "-locative")
_ORDINALS = [Form(case, gender, is_ordinal=True) for case in CASES for gender in (*_GENDERS, "plur")]
_LINK = r"–| (?:и|или|до|по) "
# Numbers that share a noun: «2–3 минуты», «от 1 до 2 минут».
_FIGURES = rf"{NUMBER}(?:(?:{_LINK}){NUMBER}){{0,9}}"
_ROMANS = rf"\b{ROMAN}(?:(?:-|{_LINK}){ROMAN}){{0,9}}\b"
_DATE = re.compile(r"(?<!\d)(0?[1-9]|[12]\d|3[01]) точка (0?[1-9]|1[0-2]) точка (\d{4})(?!\d)(?: ?г\b)?")


def in_words(text: str) -> str:
    units = read_area(LANG, "aloud")["units"]
    text = _DATE.sub(lambda it: f"{int(it[1])} {_month(int(it[2]))} {it[3]} г", text)
    text = re.sub(rf"({_FIGURES}){figures.unit_pattern(units)}", _with_unit, text)
    return re.sub(
        rf"(?P<romans>{_ROMANS})(?:-[а-я]{{1,3}}\b)?|(?P<figures>{_FIGURES})(?P<ending>-?[а-яё]+)?",
        lambda it: figures.apart(_romans(it) if it["romans"] else _figures(it), it),
        text,
    )


def _month(number: int) -> str:
    return _inflected(grammar()["months"][number - 1], "sing", "gent")


def _place(found: re.Match[str], lead: str = "") -> Place:
    """Of the last number that was found, which comes after `lead`. Only a preposition in that counts."""
    after = found.string[found.end() :]
    own = Place(lead, after)
    return own if own.governed else Place(found.string[: found.start()], after)


def _with_unit(found: re.Match[str]) -> str:
    *lead, last = re.split(f"({_LINK})", found[1])
    place, is_whole = _place(found, "".join(lead)), last.isdigit() and not figures.is_code(last)
    name, _, rest = str(read_area(LANG, "aloud")["units"][found["unit"]]).partition("|")
    if found["unit"] == "г" and is_whole and int(last) in YEARS and _is_about_time(place):
        case = "loc2" if "loct" in place.governed else place.case if place.governed else "gent"
        return f"{found[1]} {_inflected(grammar()['year'], 'sing', case)}"
    number, case = counted(int(last), place.case_of_a_measure) if is_whole else ("sing", "gent")
    *adjectives, noun = name.split()
    # «два квадратных метра»
    is_few = is_whole and number == "sing" and counted(int(last), "nomn")[1] == "gent"
    said = [_inflected(word, "plur" if is_few else number, case) for word in adjectives]
    return " ".join([found[1], *said, _inflected(noun, number, case)]) + rest


def _is_about_time(place: Place) -> bool:
    """«в 1983 г.», but «муки 1500 г»."""
    return bool(re.search(grammar()["before_a_year"], place.before, re.IGNORECASE))


def _romans(found: re.Match[str]) -> str:
    if found[0] == "X" and not re.match(grammar()["after_ten"], found.string[found.end() :]):
        return texts(LANG, "aloud")("x")
    form = _place(found).roman_form()
    return re.sub(ROMAN, lambda it: _whole(figures.roman_value(it[0]), form), found["romans"])


def _figures(found: re.Match[str]) -> str:
    *lead, last = re.split(f"({_LINK})", found["figures"])
    place, ending = _place(found, "".join(lead)), found["ending"] or ""
    form, tail = Form(place.case), ending.replace("-", " ") if "-" in ending else f" {ending}".rstrip()
    if last.isdigit() and not figures.is_code(last):
        if not ending:
            form = place.form(int(last), is_one_of_several=bool(lead))
        elif fitting := _form_ending_in(int(last), ending.lstrip("-"), place):
            form, tail = fitting, ""
        elif ending[0] == "-" and len(ending) > 4:
            return "".join(_stem(part) if part.isdigit() else part for part in [*lead, last]) + ending[1:]
    if lead[1:] == ["–"] and not form.is_ordinal and not place.governed and not re.match(r" \w", place.after):
        first, second = (_number(figure, Form("gent")) for figure in (lead[0], last))
        return texts(LANG, "aloud")("range", first=first, last=second) + tail
    opening = _place(found)
    early = form if opening.governed == place.governed else replace(form, case=opening.case)
    said = [part.replace("–", "-") if at % 2 else _number(part, early) for at, part in enumerate(lead)]
    return "".join([*said, _number(last, form), tail])


def _form_ending_in(number: int, ending: str, place: Place) -> Form | None:
    """«3-й» is «третий» or «третьей», and «3-х» is «трёх» or «третьих»."""
    if len(ending) > 3:
        return None
    may_count = number % 10 != 1 or number % 100 == 11
    counting = [*place.cardinals(number)] * may_count
    loose = [Form(case) for case in CASES] if may_count and re.search(grammar()["counting"], ending) else []
    governed = [form for case in place.governed for form in _ORDINALS if form.case == case]
    forms = (*counting, *place.ordinals(), *loose, *governed, *_ORDINALS)
    wanted = ending.replace("ё", "е")
    return next((form for form in forms if _whole(number, form).replace("ё", "е").endswith(wanted)), None)


def _stem(digits: str) -> str:
    """As in «пятиминутный»."""
    if figures.is_code(digits):
        return figures.digit_by_digit(digits, LANG)
    return "".join(grammar()["stems"].get(word, word) for word in _whole(int(digits), Form("gent")).split())


def _number(figure: str, form: Form) -> str:
    words = texts(LANG, "aloud")
    if "/" in figure:
        whole, above, below = figures.fraction_parts(figure)
        part = _parts(above, below, form.case) if above < below else words("over", above=above, below=below)
        return words("mixed", whole=_parts(whole, 1, form.case), part=part) if whole else part
    digits, _, decimals = figure.partition(".")
    if figures.is_code(digits) or len(decimals) > 3:
        return f" {words('dot')} ".join(figures.digit_by_digit(each, LANG) for each in figure.split("."))
    if decimals:
        part = _parts(int(decimals), 10 ** len(decimals), form.case)
        return words("decimal", whole=_parts(int(digits), 1, form.case), part=part)
    return _whole(int(digits), form)


def _parts(above: int, below: int, case: str) -> str:
    """«одна вторая», «две третьих», «пять целых»."""
    is_one = counted(above, "nomn") == ("sing", "nomn")
    gender, own_case = "femn" if is_one else "plur", counted(above, case)[1]
    if below == 1:
        name = _inflected(grammar()["whole"], gender, own_case)
    else:
        name = _whole(below, Form(own_case, gender, is_ordinal=True))
    return f"{_whole(above, Form(case, 'femn'))} {name}"


def _whole(number: int, form: Form) -> str:
    if form.is_ordinal:
        # The speller's own cases have slips, such as «третьому», so the dictionary declines the last word.
        *lead, last = spell(LANG, number, "spellout-ordinal-masculine").split()
        said = " ".join([*lead, _inflected(last, form.gender, form.case)])
    else:
        gender = "neut" if (form.gender, form.case) == ("masc", "loct") else form.gender
        case = _CASE_NAMES[CASES.index(form.case)]
        said = spell(LANG, number, f"spellout-cardinal-{_GENDERS[gender]}{case}")
    return re.sub(r"^одн\w+ (?=тысяч)", "", re.sub(r"\b(тр|четыр)ем\b", r"\1ём", said))


@lru_cache(maxsize=1024)
def _inflected(word: str, *grammemes: str) -> str:
    """A noun or an adjective, from its dictionary form."""
    readings = [each for each in dictionary().parse(word) if each.tag.case == "nomn" and "sing" in each.tag]
    for reading in sorted(readings, key=lambda each: "ADJF" not in each.tag):
        for wanted in ({*grammemes, "inan"}, set(grammemes)):
            if form := reading.inflect(wanted):
                return str(form.word)
    return word
