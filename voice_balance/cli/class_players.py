"""`voice-balance class players` and `join`: saying who is who."""

from argparse import ArgumentParser, Namespace

from voice_balance.classes import players, register, twins
from voice_balance.classes.exchange import class_news
from voice_balance.errors import UserError
from voice_balance.folders import home
from voice_balance.language.texts import Texts, texts
from voice_balance.reports import records
from voice_balance.store import database


def add_players_flags(parser: ArgumentParser, words: Texts) -> None:
    parser.add_argument("number", type=int, nargs="?", metavar="N", help=words("help_question"))
    answers = parser.add_mutually_exclusive_group()
    answers.add_argument("--is", dest="pupil", metavar=words("PUPIL"), help=words("help_pupil"))
    for choice in (players.GUEST, players.NAMELESS):
        about = texts(words.lang, "records")(choice)
        answers.add_argument(f"--{choice}", dest="choice", action="store_const", const=choice, help=about)


def add_join_flags(parser: ArgumentParser, words: Texts) -> None:
    for name in ("kept", "twin"):
        parser.add_argument(name, metavar=words("PUPIL"), help=words(f"help_{name}"))


def ask(options: Namespace) -> None:
    if options.number is not None or options.pupil or options.choice:
        _answer(options)
    words = texts(options.lang, "records")
    with database.reading(home()) as db:
        unclear = players.unclear(db, register.find_class(db, options.class_name).id)
        for number, each in enumerate(unclear, 1):
            likely = [register.pupil_by_id(db, pupil_id).name for pupil_id in each.likely]
            print(
                f"{number}. {records.who_is(each, options.lang)}",
                *[words("perhaps", names=likely)] * bool(likely),
            )
    print(words("players_hint" if unclear else "all_clear"))


def join(options: Namespace) -> None:
    with database.reading(home()) as db:
        school_class = register.find_class(db, options.class_name)
        kept, twin = (register.find_pupil(db, school_class, name) for name in (options.kept, options.twin))
    twins.join(home(), kept.id, twin.id)
    print(
        texts(options.lang, "classes")("joined", name=kept.name), texts(options.lang, "exchange")("undo_hint")
    )


def _answer(options: Namespace) -> None:
    with database.reading(home()) as db:
        school_class = register.find_class(db, options.class_name)
        unclear = dict(enumerate(players.unclear(db, school_class.id), 1))
        choice = register.find_pupil(db, school_class, options.pupil).id if options.pupil else options.choice
    if options.number not in unclear or not choice:
        raise UserError("records", "bad_answer")
    asked = unclear[options.number]
    uncleaned = players.answer(home(), {(asked.game.id, asked.player): choice})
    print(
        texts(options.lang, "classes")("saved"), *class_news.of_uncleaned(uncleaned, options.lang), sep="\n"
    )
