"""A teacher's own text, cut into topics and short steps. Every word of it is read."""

import hashlib
import re
import textwrap
import unicodedata
from collections.abc import Iterator

from voice_balance.alphabets import unmixed
from voice_balance.errors import UserError
from voice_balance.language.wording.aloud.signs import MINUS, is_bare_amount, is_penalty
from voice_balance.lessons.broken_words import rejoined
from voice_balance.lessons.script import Lesson, Step, Topic

LONGEST_STEP = 240
LONGEST_HEADING = 60
# A line this long that stops short of a full stop was broken by the editor, not by the writer.
SHORTEST_WRAPPED_LINE = 50

# Terminal colours, control characters (decoded as U+FFFD), soft hyphens and marks of direction.
_INVISIBLE = re.compile(r"\ufffd\[[\d;]*m|[\ufffd\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
_EMPHASIS = re.compile(r"(?<!\w)(\*{1,3}|_{2})(?=\S)([^*_]+)(?<=\S)\1")
_HASHES = re.compile(r"#{1,6} ")
_BULLET = re.compile(r"[-*•·▪–—] ")
_NUMBERED = re.compile(r"(?:\d{1,3}\.)*\d{1,3}[.)] |\(?[^\W\d_]\) ")
_SIGNED = re.compile(r"[-–—−+] ?\d")
_DASH_AND_FIGURE = re.compile(r"[-–—] \d")
_COMPARISON = re.compile("[=<>]")
_FINISHED = re.compile(r"[.!?…:;][\"'»”’)]*$")
# Not after a list number, an initial or a one-letter abbreviation.
_SENTENCE_END = re.compile(r"(?<=[.!?…])(?<!\b\w\.)(?<!^\d\d\.) (?=[^a-zа-яё])")


def own_lesson(title: str, text: str) -> Lesson:
    """A paragraph is a step, or several if it is long. A heading begins a topic."""
    topics, count = [], 0
    for number, (heading, paragraphs) in enumerate(_sections(list(_paragraphs(text))), 1):
        pieces = [piece for paragraph in paragraphs for piece in _pieces(paragraph)]
        steps = tuple(Step(str(key), piece) for key, piece in enumerate(pieces, count))
        topics.append(Topic(str(number), heading, steps))
        count += len(steps)
    if not topics:
        raise UserError("lesson", "empty_text")
    return Lesson(lesson_key(title), title, tuple(topics), is_editable=True)


def lesson_key(title: str) -> str:
    """From the title, so that mending a misprint keeps the bookmark. Hashed, as a title may hold a name."""
    return hashlib.sha256(title.encode(errors="replace")).hexdigest()[:16]


def _paragraphs(text: str) -> Iterator[str]:
    lines: list[str] = []
    text = unmixed(_INVISIBLE.sub("", rejoined(unicodedata.normalize("NFC", text))))
    for line in map(_tidy, [*text.splitlines(), ""]):
        if lines and not _runs_on(lines[-1], line):
            yield " ".join(lines)
            lines = []
        if line:
            lines.append(line)


def _tidy(line: str) -> str:
    """Empty if there is nothing to pronounce, as in a row of dashes."""
    line = " ".join(line.split())
    return _EMPHASIS.sub(r"\2", line) if any(map(str.isalnum, line)) else ""


def _runs_on(previous: str, line: str) -> bool:
    marks = (_HASHES, _BULLET, _NUMBERED, _SIGNED)
    if not line or _HASHES.match(previous) or any(mark.match(line) for mark in marks):
        return False
    is_cut_short = previous.endswith(",") or len(previous) >= SHORTEST_WRAPPED_LINE
    return line[0].islower() or (is_cut_short and not _FINISHED.search(previous))


def _sections(paragraphs: list[str]) -> Iterator[tuple[str, list[str]]]:
    """A heading with nothing under it is read as a step."""
    in_place = list(zip(["", *paragraphs], paragraphs, [*paragraphs[1:], ""], strict=False))
    headings = [bool(_HASHES.match(paragraph)) for paragraph in paragraphs]
    if not any(headings):
        headings = [_looks_like_heading(*at) for at in in_place]
    heading, body = "", list[str]()
    for at, is_heading, is_empty in zip(in_place, headings, [*headings[1:], True], strict=False):
        plain = _unmarked(*at)
        if is_heading and not is_empty and len(plain) <= LONGEST_STEP:
            if body:
                yield heading, body
            heading, body = plain, []
        else:
            body.append(plain)
    if body:
        yield heading, body


def _looks_like_heading(before: str, paragraph: str, after: str) -> bool:
    is_short = len(paragraph) <= LONGEST_HEADING and not paragraph[0].islower()
    is_an_item = _NUMBERED.match(paragraph) and (_NUMBERED.match(before) or _NUMBERED.match(after))
    is_marked = _BULLET.match(paragraph) or _SIGNED.match(paragraph) or _COMPARISON.search(paragraph)
    return is_short and not (_FINISHED.search(paragraph) or is_marked or is_an_item)


def _unmarked(before: str, paragraph: str, after: str) -> str:
    """A bullet is dropped. A dash that is a minus becomes one, for the eye and the voice alike."""
    if _DASH_AND_FIGURE.match(paragraph) and _opens_with_a_minus(before, paragraph, after):
        return MINUS + paragraph[1:]
    mark = _HASHES.match(paragraph) or _BULLET.match(paragraph)
    return paragraph[mark.end() :] if mark else paragraph


def _opens_with_a_minus(before: str, paragraph: str, after: str) -> bool:
    dash, rest, neighbours = paragraph[:2], paragraph[2:], (before, after)
    is_in_a_list = any(each.startswith(dash) for each in neighbours)
    is_beside_a_plus = any(each.startswith("+") for each in neighbours)
    return is_beside_a_plus or is_penalty(rest) or (is_bare_amount(rest) and not is_in_a_list)


def _pieces(paragraph: str) -> Iterator[str]:
    piece = ""
    for sentence in _SENTENCE_END.split(paragraph):
        for part in textwrap.wrap(sentence, LONGEST_STEP, break_on_hyphens=False):
            if piece and len(piece) + len(part) >= LONGEST_STEP:
                yield piece
                piece = ""
            piece = f"{piece} {part}".lstrip()
    yield piece
