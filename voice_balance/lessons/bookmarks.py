"""Where each class stopped in each lesson."""

from binascii import crc_hqx
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path

from voice_balance.lessons.script import Lesson
from voice_balance.store import database, notes
from voice_balance.store.errors import StoreError

# A text that has no more than this in common with the one that was marked is a new text.
MOST_IN_COMMON = 0.5


@dataclass(frozen=True)
class Bookmark:
    """With no `class_id` it belongs to whoever learns outside a class.

    In an editable lesson it also holds a checksum of each step, to tell a mended text from a new one.
    """

    folder: Path
    class_id: str | None
    lesson: Lesson

    def position(self) -> int:
        """A lesson can be given even when the saved data can't be read."""
        try:
            with database.reading(self.folder) as db:
                step_key, *marked = (notes.note(db, self.class_id, self._note) or "").split(" ")
        except StoreError:
            return 0
        if marked and step_key:
            return _carried_over(int(step_key), marked, self._checksums)
        return self.lesson.position_of(step_key)

    def move(self, step_key: str) -> None:
        with database.writing(self.folder) as db:
            notes.set_note(db, self.class_id, self._note, " ".join([step_key, *self._checksums]))

    @property
    def _checksums(self) -> list[str]:
        """Too short to give a name away."""
        pages = self.lesson.pages if self.lesson.is_editable else []
        return [f"{crc_hqx(page.step.text.encode(errors='replace'), 0):x}" for page in pages]

    @property
    def _note(self) -> str:
        return f"lesson:{self.lesson.key}"


def _carried_over(position: int, old: list[str], new: list[str]) -> int:
    """Where a step of the old text is in the new one. One that was taken out gives way to the next."""
    comparison = SequenceMatcher(a=old, b=new)
    if comparison.ratio() > MOST_IN_COMMON:
        for _, start, end, new_start, new_end in comparison.get_opcodes():
            if start <= position < end:
                return min(new_start + position - start, max(new_start, new_end - 1), len(new) - 1)
    return 0
