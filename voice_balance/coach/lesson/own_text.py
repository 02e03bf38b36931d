"""A teacher's own text, cut into topics and short steps. Every word of it is read."""

import hashlib
import re
import textwrap
import unicodedata
from collections.abc import Iterator

from voice_balance.coach.lesson.script import Lesson, Step, Topic
from voice_balance.errors import UserError

LONGEST_STEP = 240
LONGEST_HEADING = 60
# A line this long that stops short of a full stop was broken by the editor, not by the writer.
SHORTEST_WRAPPED_LINE = 50

# Terminal colours, control characters (decoded as U+FFFD), soft hyphens and marks of direction.
_INVISIBLE = re.compile(r"\ufffd\[[\d;]*m|[\ufffd\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
_EMPHASIS = re.compile(r"(?<!\w)(\*{1,3}|_{2})(?=\S)([^*_]+)(?<=\S)\1")
_HASHES = re.compile(r"#{1,6} ")
_BULLET = re.compile(r"[-*•·▪–—] ")
_NUMBERED = re.compile(r"\d{1,3}[.)] ")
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
    return Lesson(lesson_key(title), title, tuple(topics))


def lesson_key(title: str) -> str:
    """From the title, so that mending a misprint keeps the bookmark. Hashed, as a title may hold a name."""
    return hashlib.sha256(title.encode(errors="replace")).hexdigest()[:16]


def _paragraphs(text: str) -> Iterator[str]:
    lines: list[str] = []
    for line in map(_tidy, [*text.splitlines(), ""]):
        if lines and not _runs_on(lines[-1], line):
            yield " ".join(lines)
            lines = []
        if line:
            lines.append(line)


def _tidy(line: str) -> str:
    """Empty if there is nothing to pronounce, as in a row of dashes."""
    line = " ".join(_INVISIBLE.sub("", unicodedata.normalize("NFC", line)).split())
    return _EMPHASIS.sub(r"\2", line) if any(map(str.isalnum, line)) else ""


def _runs_on(previous: str, line: str) -> bool:
    if not line or _HASHES.match(previous) or any(mark.match(line) for mark in (_HASHES, _BULLET, _NUMBERED)):
        return False
    is_cut_short = previous.endswith(",") or len(previous) >= SHORTEST_WRAPPED_LINE
    return line[0].islower() or (is_cut_short and not _FINISHED.search(previous))


def _sections(paragraphs: list[str]) -> Iterator[tuple[str, list[str]]]:
    """A heading with nothing under it is read as a step."""
    has_marked_headings = any(map(_HASHES.match, paragraphs))
    is_heading = _HASHES.match if has_marked_headings else _looks_like_heading
    heading, body = "", list[str]()
    for paragraph, following in zip(paragraphs, [*paragraphs[1:], ""], strict=False):
        plain = _unmarked(paragraph)
        if is_heading(paragraph) and following and not is_heading(following) and len(plain) <= LONGEST_STEP:
            if body:
                yield heading, body
            heading, body = plain, []
        else:
            body.append(plain)
    if body:
        yield heading, body


def _looks_like_heading(paragraph: str) -> bool:
    is_short = len(paragraph) <= LONGEST_HEADING and not paragraph[0].islower()
    return is_short and not (_FINISHED.search(paragraph) or _BULLET.match(paragraph))


def _unmarked(paragraph: str) -> str:
    mark = _HASHES.match(paragraph) or _BULLET.match(paragraph)
    return paragraph[mark.end() :] if mark else paragraph


def _pieces(paragraph: str) -> Iterator[str]:
    piece = ""
    for sentence in _SENTENCE_END.split(paragraph):
        for part in textwrap.wrap(sentence, LONGEST_STEP, break_on_hyphens=False):
            if piece and len(piece) + len(part) >= LONGEST_STEP:
                yield piece
                piece = ""
            piece = f"{piece} {part}".lstrip()
    yield piece
