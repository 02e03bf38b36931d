"""`voice-balance print`: sheets in large type, as a page for the browser to print."""

import argparse
import webbrowser
from pathlib import Path

from voice_balance.errors import UserError
from voice_balance.folders import home
from voice_balance.language.language import load_language
from voice_balance.language.texts import texts
from voice_balance.lessons.sheets.pages import NAMES, document, sheet
from voice_balance.store import database, saved
from voice_balance.store.settings import load_settings


def configure(parser: argparse.ArgumentParser, lang: str) -> None:
    words = texts(lang, "sheets")
    parser.add_argument("sheets", nargs="*", metavar=words("meta_sheet"), help=words("help_sheets"))
    parser.add_argument("--game", type=int, metavar=words("meta_game"), help=words("help_game"))
    parser.add_argument("--output", type=Path, metavar=words("meta_file"), help=words("help_output"))


def run(options: argparse.Namespace) -> int:
    game = None if options.game is None else _game(options.game)
    names = options.sheets or (["score"] if game else NAMES)
    for name in names:
        if name not in NAMES:
            raise UserError("sheets", "unknown_sheet", name=name, names=NAMES)
    language, terms = load_language(options.lang), load_settings(home())[0].terms
    # Names must not be left in the data folder, where erasing a pupil would miss them.
    usual = Path(f"score-{game.started:%Y-%m-%d-%H%M%S}.html") if game else home() / "sheets.html"
    path = options.output.expanduser() if options.output else usual
    _save(path, document([sheet(name, language, terms, game) for name in names], options.lang))
    print(texts(options.lang, "sheets")("saved", path=str(path)))
    if not options.output:
        webbrowser.open(path.absolute().as_uri())
    return 0


def _game(number: int) -> saved.SavedGame:
    with database.reading(home()) as db:
        found = saved.listed(db, limit=1, skip=number - 1) if 1 <= number <= saved.count(db) else []
        if not found:
            raise UserError("sheets", "no_such_game", number=number)
        return saved.load(db, found[0].id)


def _save(path: Path, html: str) -> None:
    if path.suffix.lower() not in (".html", ".htm"):
        raise UserError("sheets", "not_html")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(html, encoding="utf-8")
    except OSError as error:
        raise UserError("sheets", "cannot_save", path=str(path)) from error
