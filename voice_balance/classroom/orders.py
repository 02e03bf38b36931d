"""What the teacher tells the tables, and what comes of it. An order is carried out on its table's thread."""

from collections.abc import Mapping
from typing import Literal

from voice_balance.classroom.stored_lesson import Order
from voice_balance.game.activity import GameActivity
from voice_balance.language.command import Command
from voice_balance.language.intents import Intent
from voice_balance.language.texts import texts
from voice_balance.rules.refusal import Refusal
from voice_balance.session.session import Session

Result = Literal[
    "done", "ended", "no_game", "game_over", "no_clock", "unchanged", "after_fall", "stopped", "no_answer"
]
"""After the last three, the order is still to be carried out."""

_REFUSED: Mapping[str, Result] = {"game_over": "game_over", "no_clock": "no_clock"}


def must_wait(order: Order, session: Session) -> bool:
    """Until a table knows who toppled the pyramid it takes only a pause, or the fall would be lost."""
    table = session.conversation.activity
    return order not in ("pause", "go_on") and isinstance(table, GameActivity) and bool(table.open_fall)


def carry_out(order: Order, session: Session) -> Result:
    if order == "pause" or order == "go_on":
        session.press(Command(Intent.PAUSE if order == "pause" else Intent.LISTEN))
        return "done" if session.conversation.paused == (order == "pause") else "unchanged"
    table = session.conversation.activity
    if not isinstance(table, GameActivity):
        return "no_game"
    try:
        session.impose(table.obey(order, session.conversation.context("page")))
    except Refusal as refusal:
        return _REFUSED.get(refusal.reason, "unchanged")
    game = session.conversation.scene().game
    return "ended" if game and game.over else "done"


def report(order: Order, results: Mapping[int, Result], lang: str) -> str:
    """One sentence if every table has done as told, and otherwise what happened at each."""
    words = texts(lang, "room")
    if set(results.values()) <= ({"ended", "game_over"} if order == "stop" else {"done"}):
        return words(f"done_{order}")
    sentences = []
    for result in dict.fromkeys(results.values()):
        numbers = [str(number) for number in results if results[number] == result]
        key = "at_tables" if numbers[1:] else "at_table"
        sentences.append(words(key, numbers=numbers, what=words(f"result_{result}")))
    return " ".join(sentences)
