"""`voice-balance games`: list saved games; show, resume or delete one; restore a backup."""

import argparse

from voice_balance.classes.exchange import class_news
from voice_balance.cli.grid_lines import print_grid
from voice_balance.cli.running import add_flags, run_session
from voice_balance.errors import UserError
from voice_balance.folders import home
from voice_balance.language.texts import texts
from voice_balance.reports import records
from voice_balance.store import database, erasure, recovery, saved, versions
from voice_balance.store.saved import SavedGame
from voice_balance.store.summary import summarise

_LISTED = 20


def configure(parser: argparse.ArgumentParser, lang: str) -> None:
    words = texts(lang, "records")
    parser.set_defaults(all=False)
    actions = parser.add_subparsers(dest="action")
    listing = actions.add_parser("list", help=words("help_list"))
    listing.add_argument("--all", action="store_true", help=words("help_all", count=_LISTED))
    for name in ("show", "resume"):
        action = actions.add_parser(name, help=words(f"help_{name}"))
        action.add_argument("number", type=int, nargs="?", default=1, metavar="N", help=words("help_number"))
    actions.choices["show"].add_argument("--moves", action="store_true", help=words("help_moves"))
    add_flags(actions.choices["resume"], lang)
    deleting = actions.add_parser("delete", help=words("help_delete"))
    deleting.add_argument("number", type=int, metavar="N", help=words("help_delete_number"))
    deleting.add_argument("--yes", action="store_true", help=texts(lang, "classes")("help_yes"))
    actions.add_parser("restore", help=words("help_restore"))


def run(options: argparse.Namespace) -> int:
    match options.action:
        case "show":
            _show(_numbered(options.number), options.moves, options.lang)
        case "resume":
            game_id, keep_language = _numbered(options.number).id, not options.lang_chosen
            return run_session(options, lambda runner: runner.lobby.resume(game_id, keep_language))
        case "delete":
            _delete(_numbered(options.number), options.yes, options.lang)
        case "restore":
            made = records.moment(recovery.restore(home()).made, options.lang)
            print(texts(options.lang, "records")("restored", made=made))
        case _:
            _list(options.all, options.lang)
    return 0


def _list(everything: bool, lang: str) -> None:
    words = texts(lang, "records")
    with database.reading(home()) as db:
        games, total = saved.listed(db, limit=-1 if everything else _LISTED), saved.count(db)
        spare = versions.spare(db)
    for number, game in enumerate(games, 1):
        outcome = records.outcome(game, game.summary, lang, spare)
        print(f"{number}. {records.moment(game.started, lang)}. {outcome}")
    if not everything and total > _LISTED:
        print(words("more", total=total))
    print(words("hint" if games else "none"))
    if backup := recovery.on_offer(home()):
        print(words("backup_waits", made=records.moment(backup.made, lang)), words("restore_hint"))


def _numbered(number: int) -> SavedGame:
    with database.reading(home()) as db:
        games = saved.listed(db, limit=number) if 0 < number <= saved.count(db) else []
        if len(games) != number or not games:
            raise UserError("records", "no_such_number", number=number)
        return saved.load(db, games[-1].id)


def _delete(game: SavedGame, is_sure: bool, lang: str) -> None:
    if not is_sure:
        raise UserError("records", "confirm_delete", game=_described(game, lang))
    uncleaned = class_news.of_uncleaned(erasure.delete_game(home(), game.id), lang)
    print(_described(game, lang), texts(lang, "records")("deleted"), *uncleaned, sep="\n")


def _described(game: SavedGame, lang: str) -> str:
    return f"{records.moment(game.started, lang)}. {records.outcome(game, summarise(game.history()), lang)}"


def _show(game: SavedGame, with_moves: bool, lang: str) -> None:
    print(_described(game, lang))
    table = records.score_table(game, lang)
    print(f"{table.headings[0]}:")
    print_grid(table, lang)
    for title, lines in records.moves(game, lang).items() if with_moves else ():
        print(f"\n{title}", *lines, sep="\n")
