"""A lesson as sound files, to play on a telephone or send home."""

import re
from collections.abc import Iterator
from pathlib import Path

from voice_balance.errors import UserError
from voice_balance.language.wording.aloud.passages import passages
from voice_balance.lessons.script import Lesson
from voice_balance.settings import Settings

FORMATS = ("mp3", "wav", "ogg", "flac")
LONGEST_NAME = 60


def save_audio(
    lesson: Lesson, lang: str, settings: Settings, folder: Path, ending: str = "mp3", replace: bool = False
) -> Iterator[Path]:
    """One file for each topic, numbered so that they play in order. Yields each when it is whole."""
    from voice_balance.speaking.voices import render_to_file  # Late: it loads numpy.

    digits = max(2, len(str(len(lesson.topics))))
    paths = [
        folder / f"{number:0{digits}} {file_name(topic.title or lesson.title)}.{ending}"
        for number, topic in enumerate(lesson.topics, 1)
    ]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        taken = [path for path in paths if path.exists()]
    except OSError as error:
        raise UserError("lesson", "cannot_save", path=str(folder)) from error
    if taken and not replace:
        raise UserError("lesson", "sound_exists", path=str(taken[0]))
    pages, written_in = lesson.pages, lesson.language(lang)
    for topic, path in zip(lesson.topics, paths, strict=True):
        said = [each for page in pages if page.topic is topic for each in passages(page.speech, written_in)]
        render_to_file(said, lang, settings, path)
        yield path


def file_name(title: str) -> str:
    """Only what every file system allows."""
    return " ".join(re.findall(r"[\w-]+", title))[:LONGEST_NAME].strip() or "-"
