"""Words that were broken at a line's end, as in a text copied from a book."""

import re

from voice_balance.language.texts import read_area
from voice_balance.language.wording.aloud.agreement import dictionary

_SOFT_BREAK = re.compile(r"(?<=\w)[\xad¬][ \t]*\n\s*")
_BREAK = re.compile(r"\b(\w+)[-‐‑][ \t]*\n\s*(?=([^\W\d_]+))")
_RUSSIAN = re.compile("[а-яё]+")


def rejoined(text: str) -> str:
    """«фиш-ка» becomes one word again, and «кто-то» keeps its hyphen."""
    text = _SOFT_BREAK.sub("", "\n".join(text.splitlines()))
    whole = text.lower()

    def joined(found: re.Match[str]) -> str:
        head, tail = found.groups()
        is_a_new_word = tail[0].isupper() and not (head + tail).isupper()
        if is_a_new_word and found[0].count("\n") > 1:
            return found[0]
        is_compound = is_a_new_word or not head.isalpha() or _is_compound(head.lower(), tail.lower(), whole)
        return f"{head}-" if is_compound else head

    return _BREAK.sub(joined, text)


def _is_compound(head: str, tail: str, text: str) -> bool:
    if f"{head}-{tail}" in text:
        return True
    if _RUSSIAN.fullmatch(head + tail):
        knows = dictionary().word_is_known
        return not knows(head + tail) and (knows(f"{head}-{tail}") or (knows(head) and knows(tail)))
    return bool(re.fullmatch(read_area("en", "aloud")["compound"], f"{head}-{tail}"))
