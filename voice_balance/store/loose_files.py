"""Cleans erased pupils out of the kept utterances, and out of the databases that were set aside."""

import mmap
import re
from collections.abc import Collection, Sequence
from pathlib import Path

from voice_balance.store import names
from voice_balance.store.table_names import PupilNames

UTTERANCES = "utterances"
DAMAGED = "damaged"

_SHORTEST_WORD = 2
# A Russian name is said in any of its cases.
_NAME_ENDING = "[аяйь]$"
_CASE_ENDING = "(?:[аяйьуюеиы]|[ое][йм])?"


def clean(folder: Path, gone: Sequence[PupilNames], ids: Collection[str]) -> list[Path]:
    """Returns the files that could not be cleaned."""
    words = {word for each in gone for word in each.spellings if len(word.strip(".")) >= _SHORTEST_WORD}
    mention, uncleaned = _mention(words, ids), []
    for note in (folder / UTTERANCES).glob("*.json"):
        try:
            if mention.search(" ".join(names.words_of(note.read_text("utf-8", errors="replace")))):
                note.with_suffix(".flac").unlink(missing_ok=True)  # First: only the note tells whose it is.
                note.unlink()
        except OSError:
            uncleaned.append(note)
    for path in (folder / DAMAGED).glob("*/*"):
        try:
            _blot_out(path, words, ids)
        except OSError:
            uncleaned.append(path)
    return uncleaned


def _mention(words: Collection[str], ids: Collection[str]) -> re.Pattern[str]:
    """Of any of them, in folded text. A note of a game that they played in has their id."""
    whole = {" ".join(names.words_of(each)) for each in ids}
    for word in words:
        folded = " ".join(names.words_of(word))
        if re.search("[а-я]", word):
            whole.add(re.sub(_NAME_ENDING, "", folded) + _CASE_ENDING)
        elif folded:
            whole.add(folded)
    return re.compile(rf"\b(?:{'|'.join(whole) or '(?!)'})\b")


def _blot_out(path: Path, words: Collection[str], ids: Collection[str]) -> None:
    """In place and at the same length, so that the rest can still be salvaged."""
    if not path.stat().st_size:
        return
    with path.open("r+b") as file, mmap.mmap(file.fileno(), 0) as data:
        # The file may know them by a former name. In a row of `facts`, that follows the id and the field.
        facts = (rb'%b(?:name|spoken)"([^"]{1,500})"' % each.encode() for each in ids)
        former = {name for fact in facts for name in re.findall(fact, data)}
        written = (rb'%b(?:note|goal)"((?:[^"\\]|\\.){1,2000})"' % each.encode() for each in ids)
        for start, end in [found.span(1) for fact in written for found in re.finditer(fact, data)]:
            data[start:end] = b"_" * (end - start)
        spellings = {form.encode() for word in words for form in (word, word.title(), word.upper())}
        for spelling in sorted(former | spellings, key=len, reverse=True):
            for start, end in [found.span() for found in re.finditer(re.escape(spelling), data)]:
                data[start:end] = b"_" * (end - start)
        data.flush()
