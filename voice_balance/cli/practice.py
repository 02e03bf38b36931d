"""`voice-balance practice`: drills, the steadiness exercise and the guided first round."""

import argparse

from voice_balance.classes.register import find_class, find_pupil
from voice_balance.cli.running import add_flags, converse
from voice_balance.errors import UserError
from voice_balance.folders import home
from voice_balance.language.texts import texts
from voice_balance.practice import groups
from voice_balance.practice.exercises import ASSESSMENTS
from voice_balance.practice.learner import Group
from voice_balance.practice.menu import EXERCISES, Menu
from voice_balance.store import database


def configure(parser: argparse.ArgumentParser, lang: str) -> None:
    words = texts(lang, "practice")
    parser.add_argument(
        "exercise",
        nargs="?",
        choices=(*EXERCISES, *ASSESSMENTS),
        metavar=words("meta_exercise"),
        help=words("help_exercise"),
    )
    parser.add_argument("--class", dest="class_name", metavar=words("meta_class"), help=words("help_class"))
    who = parser.add_mutually_exclusive_group()
    who.add_argument("--pupil", metavar=words("meta_pupil"), help=words("help_pupil"))
    who.add_argument("--table", type=int, metavar="N", help=words("help_table"))
    add_flags(parser, lang)


def run(options: argparse.Namespace) -> int:
    group = _group(options.class_name, options.pupil, options.table)
    return converse(options, lambda language: Menu(language, group, first=options.exercise))


def _group(class_name: str | None, pupil_name: str | None, table: int | None) -> Group:
    if class_name is None:
        if pupil_name is not None or table is not None:
            raise UserError("practice", "pupil_needs_class")
        return Group()
    with database.reading(home()) as db:
        school_class = find_class(db, class_name)
        pupil = None if pupil_name is None else find_pupil(db, school_class, pupil_name)
    if table is not None:
        return groups.at_table(home(), school_class.id, table)
    return groups.alone(home(), school_class.id, pupil)
