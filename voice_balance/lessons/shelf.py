"""The teacher's own texts, kept so that she can come back to them from the page."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from voice_balance.errors import UserError
from voice_balance.files import write_whole
from voice_balance.lessons.own_text import own_lesson
from voice_balance.lessons.script import Lesson

MAX_TITLE_LENGTH = 80

OnClash = Literal["refuse", "replace", "keep_both"]


class TitleTaken(UserError):
    def __init__(self, title: str) -> None:
        super().__init__("lesson", "title_taken", title=title)


class _Kept(BaseModel):
    format: Literal[1] = 1
    title: str
    text: str


@dataclass(frozen=True)
class Shelf:
    home: Path

    def lessons(self) -> list[Lesson]:
        """By title. A file that can't be read is passed over and left as it is."""
        found = []
        for path in self._folder.glob("*.json"):
            with suppress(OSError, ValidationError, UserError):
                kept = _Kept.model_validate_json(path.read_bytes())
                found.append(own_lesson(kept.title, kept.text))
        return sorted(found, key=lambda lesson: lesson.title.casefold())

    def lesson(self, key: str) -> Lesson:
        for lesson in self.lessons():
            if lesson.key == key:
                return lesson
        raise UserError("lesson", "no_such_text")

    def put(self, title: str, text: str, on_clash: OnClash = "refuse") -> Lesson:
        """`on_clash` is what to do if a different text has this title. Refusing raises TitleTaken."""
        lesson = own_lesson(" ".join(title.split())[:MAX_TITLE_LENGTH].strip(), text)
        others = {each.title.casefold(): each for each in self.lessons() if each.topics != lesson.topics}
        if other := others.get(lesson.title.casefold()):
            if on_clash == "refuse":
                raise TitleTaken(other.title)
            numbered = (f"{lesson.title} ({number})" for number in count(2))
            free = next(each for each in numbered if each.casefold() not in others)
            lesson = own_lesson(other.title if on_clash == "replace" else free, text)
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            write_whole(self._path(lesson), _Kept(title=lesson.title, text=text).model_dump_json().encode())
        except OSError as error:
            raise UserError("lesson", "cannot_save", path=str(self._folder)) from error
        return lesson

    def remove(self, lesson: Lesson) -> None:
        try:
            self._path(lesson).unlink(missing_ok=True)
        except OSError as error:
            raise UserError("lesson", "cannot_save", path=str(self._folder)) from error

    def _path(self, lesson: Lesson) -> Path:
        return self._folder / f"{lesson.key}.json"

    @property
    def _folder(self) -> Path:
        return self.home / "lessons"
