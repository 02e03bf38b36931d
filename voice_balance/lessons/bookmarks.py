"""Where each class stopped in each lesson."""

from dataclasses import dataclass
from pathlib import Path

from voice_balance.lessons.script import Lesson
from voice_balance.store import database, notes
from voice_balance.store.errors import StoreError


@dataclass(frozen=True)
class Bookmark:
    """With no `class_id` it belongs to whoever learns outside a class."""

    folder: Path
    class_id: str | None
    lesson: Lesson

    def position(self) -> int:
        """A lesson can be given even when the saved data can't be read."""
        try:
            with database.reading(self.folder) as db:
                return self.lesson.position_of(notes.note(db, self.class_id, self._note))
        except StoreError:
            return 0

    def move(self, step_key: str) -> None:
        with database.writing(self.folder) as db:
            notes.set_note(db, self.class_id, self._note, step_key)

    @property
    def _note(self) -> str:
        return f"lesson:{self.lesson.key}"
