"""The actions of `voice-balance class` that are about its tables."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from contextlib import closing
from typing import NamedTuple

from voice_balance.classes.register import find_class, find_pupil
from voice_balance.classes.seating import arrangement
from voice_balance.classes.seating.chosen import Wish, arrange
from voice_balance.classroom.openings import games_to_resume
from voice_balance.classroom.plan import load_plan
from voice_balance.cli.class_serve import add_serve_flags, serve
from voice_balance.cli.running import add_flags, run_session
from voice_balance.errors import Notice, UserError
from voice_balance.folders import home
from voice_balance.language.command import base_colour
from voice_balance.language.language import load_language
from voice_balance.language.texts import explain, languages, texts
from voice_balance.rules.board import COLOURS, Colour
from voice_balance.store import database, pupils
from voice_balance.store.database import Database
from voice_balance.store.locks import is_claimed
from voice_balance.store.pupils import SchoolClass
from voice_balance.store.settings import load_settings

_LONGEST_READING_SECONDS = 600


class Action(NamedTuple):
    add_flags: Callable[[ArgumentParser, str], None]
    run: Callable[[Namespace], int]


def _seat_flags(parser: ArgumentParser, lang: str) -> None:
    words, pupil = texts(lang, "seats"), texts(lang, "classes")("PUPIL")
    who = parser.add_mutually_exclusive_group()
    who.add_argument("--absent", nargs="+", default=[], metavar=pupil, help=words("help_absent"))
    who.add_argument("--table", action="append", metavar=words("NAMES"), help=words("help_chosen"))
    parser.add_argument("--size", type=int, metavar="N", help=words("field_size"))
    length = parser.add_mutually_exclusive_group()
    length.add_argument("--rounds", type=int, metavar="N", help=words("field_rounds"))
    length.add_argument("--minutes", type=int, metavar="N", help=words("field_minutes"))
    parser.add_argument("--mode", choices=("scored", "little", "together"), help=words("help_mode"))
    parser.add_argument("--colours", nargs=4, metavar=words("COLOUR"), help=words("field_colours"))
    _aloud_flag(parser, lang)


def _aloud_flag(parser: ArgumentParser, lang: str) -> None:
    parser.add_argument("--aloud", action="store_true", help=texts(lang, "seats")("help_aloud"))


def _play_flags(parser: ArgumentParser, lang: str) -> None:
    parser.add_argument("--table", type=int, default=1, metavar="N", help=texts(lang, "seats")("help_table"))
    add_flags(parser, lang)


def _seat(options: Namespace) -> int:
    given = {name: getattr(options, name) for name in ("size", "rounds", "minutes", "mode")}
    choices = {name: value for name, value in given.items() if value is not None}
    if options.rounds is not None:
        choices["minutes"] = None
    if options.colours:
        choices["colours"] = [_colour(word, options.lang) for word in options.colours]
    with database.writing(home()) as db:
        school_class = find_class(db, options.class_name)
        absent = [find_pupil(db, school_class, name) for name in options.absent]
        present = [pupil.id for pupil in pupils.pupils(db, school_class.id) if pupil not in absent]
        arrangement.seat(db, school_class.id, present, choices)
        if options.table:
            box = arrangement.load(db, school_class.id).arrangement.colours
            arrangement.keep_chosen(db, school_class.id, arrange(_wishes(db, school_class, options), box))
        tables = arrangement.seats(db, school_class.id)
    _announce(arrangement.announcement(tables, options.lang), options)
    return 0


def _wishes(db: Database, school_class: SchoolClass, options: Namespace) -> list[Wish]:
    wishes = []
    for number, table in enumerate(options.table, 1):
        for name, _, word in (entry.partition(":") for entry in table.split(",") if entry.strip()):
            colour = _colour(word, options.lang) if word.strip() else None
            wishes.append(Wish(find_pupil(db, school_class, name), number, colour=colour))
    return wishes


def _rotate(options: Namespace) -> int:
    with database.writing(home()) as db:
        class_id = find_class(db, options.class_name).id
        arrangement.rotate(db, class_id)
        tables = arrangement.seats(db, class_id)
    _announce(arrangement.announcement(tables, options.lang), options)
    return 0


def _play(options: Namespace) -> int:
    with database.reading(home()) as db:
        class_id = find_class(db, options.class_name).id
        setup, party = arrangement.game_at(db, class_id, options.table, load_settings(home())[0].terms)
        game_id = games_to_resume(db, class_id, load_plan(home())).get(options.table)
    if game_id and is_claimed(home(), game_id):
        raise UserError("room", "table_plays_elsewhere", number=options.table)
    return run_session(options, lambda runner: runner.lobby.start(setup, party, class_id))


def _colour(word: str, lang: str) -> Colour:
    for code in languages():
        if shade := load_language(code).shade(word.strip()):
            return base_colour(shade)
    known = [load_language(lang).colour_word(colour) for colour in COLOURS]
    raise UserError("seats", "unknown_colour", word=word.strip(), colours=known)


def _announce(paragraphs: list[str], options: Namespace) -> None:
    print(*paragraphs, sep="\n", flush=True)
    if options.aloud:
        _say(" ".join(paragraphs), options.lang)


def _say(text: str, lang: str) -> None:
    from voice_balance.speaking.speaker import Speaker

    def tell(notice: Notice) -> None:
        print(explain(notice, lang), file=sys.stderr)

    with closing(Speaker(lang, load_settings(home())[0], tell)) as speaker:
        speaker.say(text)
        speaker.wait(_LONGEST_READING_SECONDS)


ACTIONS = {
    "seat": Action(_seat_flags, _seat),
    "rotate": Action(_aloud_flag, _rotate),
    "play": Action(_play_flags, _play),
    "serve": Action(add_serve_flags, serve),
}
