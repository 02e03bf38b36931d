"""`voice-balance lesson`: the rules, or the teacher's own text, read aloud or saved as sound."""

import argparse
from pathlib import Path

from voice_balance.classes.register import find_class
from voice_balance.cli.running import add_flags, converse
from voice_balance.folders import home
from voice_balance.language.language import Language, load_language
from voice_balance.language.texts import texts
from voice_balance.lessons import text_files
from voice_balance.lessons.audio import FORMATS, save_audio
from voice_balance.lessons.opening import open_lesson
from voice_balance.lessons.own_text import own_lesson
from voice_balance.lessons.rules import rules_lesson
from voice_balance.lessons.script import Lesson
from voice_balance.store import database
from voice_balance.store.settings import load_settings


def configure(parser: argparse.ArgumentParser, lang: str) -> None:
    words = texts(lang, "lesson")
    parser.add_argument("file", nargs="?", type=Path, metavar=words("meta_file"), help=words("help_file"))
    parser.add_argument("--class", dest="class_name", metavar=words("meta_class"), help=words("help_class"))
    start = parser.add_mutually_exclusive_group()
    start.add_argument("--topic", metavar=words("meta_topic"), help=words("help_topic"))
    start.add_argument("--restart", dest="topic", action="store_const", const="1", help=words("help_restart"))
    start.add_argument("--text", action="store_true", help=words("help_text"))
    start.add_argument("--save-audio", type=Path, metavar=words("meta_folder"), help=words("help_save"))
    parser.add_argument("--format", choices=FORMATS, default=FORMATS[0], help=words("help_format"))
    parser.add_argument("--replace", action="store_true", help=words("help_replace"))
    add_flags(parser, lang)


def run(options: argparse.Namespace) -> int:
    settings, _ = load_settings(home())
    own = _own(options.file.expanduser()) if options.file else None

    def lesson_in(language: Language) -> Lesson:
        return own or rules_lesson(language, settings.terms)

    lesson = lesson_in(load_language(options.lang))
    if options.text:
        for page in lesson.pages:
            print(page.speech)
        return 0
    if options.save_audio:
        folder = options.save_audio.expanduser()
        for path in save_audio(lesson, options.lang, settings, folder, options.format, options.replace):
            print(path, flush=True)
        return 0
    class_id = _class_id(options.class_name) if options.class_name else None
    # Now, so that a wrong topic is refused before any device is opened.
    topic = lesson.topic_named(options.topic).topic.key if options.topic else None
    return converse(
        options, lambda language: open_lesson(language, lesson_in(language), home(), class_id, topic)
    )


def _own(path: Path) -> Lesson:
    return own_lesson(path.stem, text_files.text_of(text_files.read_file(path)))


def _class_id(name: str) -> str:
    with database.reading(home()) as db:
        return find_class(db, name).id
