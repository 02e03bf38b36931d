"""What the teacher can tell all the tables at once. Each order is carried out on a table's own thread."""

from collections import deque
from collections.abc import Callable, Mapping
from functools import partial
from typing import Literal

from voice_balance.dialogue.events import Asked
from voice_balance.dialogue.scene import Scene
from voice_balance.game.activity import GameActivity
from voice_balance.game.memory import WhoFell
from voice_balance.language.command import Command
from voice_balance.language.intents import Intent
from voice_balance.session.session import Session

Order = Literal["pause", "go_on", "last_round", "bell", "stop", "more_minutes"]


def carry_out(orders: deque[Order], session: Session) -> None:
    """Until a table knows who toppled the pyramid it takes only a pause, so other orders are left waiting."""
    for _ in range(len(orders)):
        order, table = orders.popleft(), session.conversation.activity
        if (
            order not in ("pause", "go_on")
            and isinstance(table, GameActivity)
            and isinstance(table.memory.subject, WhoFell)
        ):
            orders.append(order)
        else:
            _ORDERS[order](session)


def is_finishing(scene: Scene) -> bool:
    return scene.game is not None and not scene.game.over and (scene.game.last_lap or scene.seconds_left == 0)


def _press(command: Command, session: Session) -> None:
    session.press(command)


def _insist(command: Command, session: Session) -> None:
    """The teacher has decided, so no child is asked whether they are sure."""
    game = session.conversation.scene().game
    if game and not game.over:
        session.press(command)
        if session.conversation.reply.has(Asked):
            session.press(Command(Intent.YES))


def _ring(session: Session) -> None:
    if not is_finishing(session.conversation.scene()):
        _insist(Command(Intent.BELL), session)


_ORDERS: Mapping[Order, Callable[[Session], None]] = {
    "pause": partial(_press, Command(Intent.PAUSE)),
    "go_on": partial(_press, Command(Intent.LISTEN)),
    "last_round": partial(_insist, Command(Intent.LAST_ROUND)),
    "bell": _ring,
    "stop": partial(_insist, Command(Intent.STOP)),
    "more_minutes": partial(_press, Command(Intent.MORE_MINUTES, number=5)),
}
