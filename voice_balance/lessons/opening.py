"""A lesson made ready for one class."""

from pathlib import Path

from voice_balance.language.language import Language
from voice_balance.lessons import rules
from voice_balance.lessons.bookmarks import Bookmark
from voice_balance.lessons.reader import Reader
from voice_balance.lessons.script import Lesson
from voice_balance.practice.learner import Group
from voice_balance.practice.menu import Menu


def open_lesson(
    language: Language, lesson: Lesson, folder: Path, class_id: str | None, topic: str | None = None
) -> Reader:
    """At the start of `topic`, or else where the class stopped."""
    bookmark = Bookmark(folder, class_id, lesson)
    position = lesson.topic_named(topic).position if topic else bookmark.position()
    practice = Menu(language, Group(class_id=class_id)) if lesson.key == rules.KEY else None
    return Reader(language, lesson, bookmark.move, position, practice, resumed=position > 0 and not topic)
