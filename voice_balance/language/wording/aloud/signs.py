"""Signs and abbreviations into words. Numbers stay as figures, each written in one way."""

import re
import unicodedata
from itertools import pairwise

from voice_balance.language.texts import Texts, languages, read_area, texts

MINUS = "−"

_SIGNS = {
    "+": "plus",
    MINUS: "minus",
    "±": "plus_or_minus",
    "×": "times",
    "÷": "divided_by",
    "=": "equals",
    "≠": "differs",
    "≈": "about",
    "<": "less",
    ">": "greater",
    "≤": "at_most",
    "≥": "at_least",
    "□": "blank",
    "√": "root",
    "№": "number",
    "§": "section",
    "&": "and",
}
_POWERS = {"²": "squared", "³": "cubed"}
# Other ways to type a sign, and look-alikes that are no sign.
_TYPED = (
    (r"<<|>>|^> |</?[^\W\d]{2,}>", lambda found: found[0].strip("</>")),
    (r" ?(?:[-=]+>|→) ?", ", "),
    (r"<=|⩽", "≤"),
    (r">=|⩾", "≥"),
    (r"={2,}", "="),
    (r"\^2\b", "²"),
    (r"\^3\b", "³"),
    (r"[¼-¾⅐-⅞℃℉Ⅰ-Ⅻ]", lambda found: f" {unicodedata.normalize('NFKC', found[0])}"),
    (r"⁄", "/"),
    (r" {2,}", " "),
    (r"(?<=[\d)]) ?[*·∙⋅] ?(?=[\d(])|(?<=\d) ?[xх] ?(?=\d)", " × "),
    (r"(?<=[\d)]) [:/] (?=[\d(])|(?<=[\d)]):(?=[\d(][\d ()+×:-]*=)", " ÷ "),
    (r"(?<=[-–−+×÷=] )(?:_+|\?|…|\.{3})(?= ?[=+×÷])|(?<==) ?(?:_+|…|\.{3}|(?=\?))|_+(?= [-–−+×÷=] )", " □ "),
)
_OPERAND = r"(?:\d[\d.,/]*(?: ?[^\W\d]{1,2}\b)?|\b[a-zх]\b|□)"
_SUM = re.compile(rf"\(*{_OPERAND}(?:[ )]*[-–—−+×÷=<>≤≥≠][-–— (]*{_OPERAND})+(?: ?=)?")
_PAIR = re.compile(r"(?<![\d.–—-])(\d{1,9}(?:\.\d+)?) ?[-–—] ?(\d{1,9}(?:\.\d+)?)(?![-–—]?\d)")
# Between two words a dash is only a dash.
_SIGN_OF_A_NUMBER = re.compile(r"(?<![^\s(«\"])(?<!\d )[-–](?=\d)")
_OPENING_DASH = re.compile(r"(?:^|(?<=[.!?:;] ))[-–—] ?(?=(\d[^;!?]*?)(?:[;!?]|[.,](?!\d)|$))")
_AMOUNT = re.compile(r"[^a-zа-яё]+(?:[a-zа-яё]+\W*)?", re.IGNORECASE)


def without_signs(text: str, lang: str) -> str:
    words, data = texts(lang, "aloud"), read_area(lang, "aloud")
    for pattern, sign in _TYPED:
        text = re.sub(pattern, sign, text)
    text = re.sub(r"(?<![\d.,])[1-9]\d{0,2}(?: \d{3})+(?!\d)", _thousands, text)
    text = _with_minuses(text, data["score"])
    for pattern, said in data["rewrites"].items():
        text = re.sub(pattern, said, text)
    text = re.sub(
        r"\d+(?:\.\d+){2,}|^\d+\.\d+(?=\. )", lambda it: it[0].replace(".", f" {words('dot')} "), text
    )
    text = re.sub(r"\d+(?:/\d+){2,}", lambda it: it[0].replace("/", ", "), text)
    text = re.sub(r"(?<=\d):(?=\d)", ": ", text)
    text = re.sub(r"(?:(?<=[\d)])|(?<=\b[a-z])(?<!\d m)(?<!\dm))[²³]", lambda it: _said(it[0], words), text)
    return re.sub(f"[{''.join(_SIGNS)}]", lambda it: _said(it[0], words), text)


def is_bare_amount(text: str) -> bool:
    """Figures with at most one word. A dash before that is a minus, where nothing else explains it."""
    return bool(_AMOUNT.fullmatch(text))


def is_penalty(text: str) -> bool:
    """Whether it begins with points that are lost, so that a dash before it is a minus even in a list."""
    return any(re.match(read_area(lang, "aloud")["penalty"], text, re.IGNORECASE) for lang in languages())


def _said(sign: str, words: Texts) -> str:
    return f" {words((_SIGNS | _POWERS)[sign])} "


def _thousands(found: re.Match[str]) -> str:
    """Groups that rise evenly, as in 100 200 300, are somebody counting."""
    groups = found[0].split()
    steps = {int(second) - int(first) for first, second in pairwise(groups)}
    is_counting = len(groups) > 2 and len(steps) == 1 and 0 not in steps
    return (", " if is_counting else "").join(groups)


def _with_minuses(text: str, score: str) -> str:
    def in_a_sum(found: re.Match[str]) -> str:
        return re.sub("[-–—]", MINUS, found[0]) if re.search("[−+×÷=<>≤≥≠□]", found[0]) else found[0]

    def in_a_pair(found: re.Match[str]) -> str:
        first, second = found.groups()
        if re.search(score, found.string[: found.start()], re.IGNORECASE):
            return f"{first}: {second}"
        # A range rises, and a child's subtraction doesn't. In "1,5–2" the first figure is only a tail.
        is_a_tail = re.search(r"\d[,:]$", found.string[: found.start()])
        rises = is_a_tail or float(first) < float(second) or re.match(r"[,:]\d", found.string[found.end() :])
        return f"{first}{'–' if rises else MINUS}{second}"

    text = _PAIR.sub(in_a_pair, _SUM.sub(in_a_sum, text))
    text = _OPENING_DASH.sub(lambda it: MINUS if is_bare_amount(it[1]) or is_penalty(it[1]) else it[0], text)
    return _SIGN_OF_A_NUMBER.sub(MINUS, text)
