"""What the teacher tells the tables, and what comes of it. An order is carried out on its table's thread."""

from collections.abc import Mapping, Sequence
from typing import Literal

from voice_balance.classroom.stored_lesson import Order
from voice_balance.game.activity import GameActivity
from voice_balance.language.command import Command
from voice_balance.language.intents import Intent
from voice_balance.language.texts import texts
from voice_balance.rules.refusal import Refusal
from voice_balance.session.session import Session

Result = Literal[
    "done",
    "ended",
    "no_game",
    "game_over",
    "no_clock",
    "unchanged",
    "after_fall",
    "after_answer",
    "stopped",
    "no_answer",
]
"""After the last four, the order is still to be carried out."""

_REFUSED: Mapping[str, Result] = {"game_over": "game_over", "no_clock": "no_clock"}


def reason_to_wait(order: Order, session: Session) -> Result | None:
    """Under an open question a table takes only a pause, or the fall or move in question would be lost."""
    now = session.conversation
    table = now.activity
    if order in ("pause", "go_on") or not isinstance(table, GameActivity):
        return None
    if table.open_fall:
        return "after_fall"
    is_asking = now.question or (table.memory.prompt and table.memory.prompt.text)
    can_apply = not table.history.game.over or order in ("more_minutes", "take_back")
    return "after_answer" if is_asking and can_apply else None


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
        what = words(f"now_{order}" if result == "done" else f"result_{result}")
        sentences.append(at_tables([number for number in results if results[number] == result], what, lang))
    return " ".join(sentences)


def at_tables(numbers: Sequence[int], what: str, lang: str) -> str:
    key = "at_tables" if numbers[1:] else "at_table"
    return texts(lang, "room")(key, numbers=[str(number) for number in numbers], what=what)
