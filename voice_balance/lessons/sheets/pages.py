"""Each sheet as HTML: alone in a file, or as the body of a page of the display."""

from dataclasses import dataclass
from pathlib import Path

from markupsafe import Markup

from voice_balance.language.language import Language
from voice_balance.language.texts import read_area, texts
from voice_balance.language.wording.naming import Naming
from voice_balance.lessons.rules import rules_lesson
from voice_balance.rules.board import LINES, level
from voice_balance.rules.compass import SIDES
from voice_balance.rules.setup import MAX_PLAYERS, Terms
from voice_balance.rules.tally import points_by_round
from voice_balance.store.saved import SavedGame
from voice_balance.templates import html_templates

NAMES = ("rules", "card", "map", "sides", "score")
STYLESHEET = Path(__file__).with_name("templates") / "sheets.css"
BLANK_ROUNDS = 8

_TEMPLATES = html_templates("voice_balance.lessons.sheets")


@dataclass(frozen=True)
class Sheet:
    title: str
    body: Markup


def sheet(name: str, language: Language, terms: Terms, game: SavedGame | None = None) -> Sheet:
    """The score table is filled in from `game`, if there is one."""
    words = texts(language.code, "sheets")
    values: dict[str, object] = {"t": words, "naming": Naming(language), "rows": LINES[:5], "level": level}
    match name:
        case "rules":
            values["lesson"] = rules_lesson(language, terms)
        case "card":
            values["card"] = read_area(words.lang, "sheets")["card"]
        case "sides":
            values["sides"] = SIDES
        case "score":
            values |= _filled_table(language, game) if game else _blank_table()
    return Sheet(words(f"title_{name}"), Markup(_TEMPLATES.get_template(f"{name}.html").render(values)))


def document(sheets: list[Sheet], lang: str) -> str:
    """One file that needs no other, with each sheet on a new page."""
    style = Markup(STYLESHEET.read_text(encoding="utf-8"))
    template = _TEMPLATES.get_template("document.html")
    return template.render(sheets=sheets, lang=lang, style=style, t=texts(lang, "sheets"))


def _blank_table() -> dict[str, object]:
    blanks = [""] * MAX_PLAYERS
    return {"players": blanks, "rounds": [blanks] * BLANK_ROUNDS, "totals": blanks, "game": None}


def _filled_table(language: Language, saved: SavedGame) -> dict[str, object]:
    from babel.dates import format_date

    history = saved.history()
    return {
        "players": Naming(language, saved.party, history.game.setup).players[: len(history.game.scores)],
        "rounds": points_by_round(history),
        "totals": history.game.scores,
        "game": history.game,
        "date": format_date(saved.started, "long", locale=language.code),
    }
