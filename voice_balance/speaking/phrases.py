"""Text cut into phrases that are rendered, cached and played one by one."""

import re
import textwrap

LONGEST_PHRASE = 250
LONGEST_OPENING_WORDS = 3
SENTENCE_PAUSE, CLAUSE_PAUSE = 0.2, 0.06

# SAPI reads "<" as XML, macOS reads "[[" as a command, and eSpeak obeys control characters.
_MARKUP = re.compile(r"[<>\[\]\x00-\x09\x0b-\x1f\x7f\ud800-\udfff]")
_SENTENCE_END = re.compile(r"(?<=[.!?…])\s+|\n")
_OPENING = re.compile(r"(.+?[,:])\s+(.+)")


def phrases(text: str) -> list[str]:
    """The sentences of `text`, with a short opening clause apart.

    Answers open in few ways ("Red,"), so that clause is nearly always cached and sounds while the rest is
    rendered. A phrase with nothing to pronounce is left out: it would hang pyttsx3.
    """
    sentences = _SENTENCE_END.split(_MARKUP.sub(" ", text).strip())
    opening = _OPENING.fullmatch(sentences[0])
    if opening and len(opening[1].split()) <= LONGEST_OPENING_WORDS:
        sentences[:1] = opening.groups()
    pieces = (piece for sentence in sentences for piece in textwrap.wrap(sentence, LONGEST_PHRASE))
    return [piece.strip() for piece in pieces if any(letter.isalnum() for letter in piece)]


def pause_after(phrase: str) -> float:
    return CLAUSE_PAUSE if phrase.endswith((",", ":")) else SENTENCE_PAUSE
