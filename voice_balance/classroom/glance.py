"""A table at a glance, in words, for the teacher."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil

from voice_balance.classroom.classroom import Classroom
from voice_balance.classroom.lesson import Lesson
from voice_balance.classroom.stored_lesson import Order
from voice_balance.classroom.table import ClassTable
from voice_balance.game.clock import is_finishing
from voice_balance.game.orders import order_behind
from voice_balance.language.texts import Texts, capitalised, explain, texts
from voice_balance.session.snapshot import Snapshot


@dataclass(frozen=True)
class Glance:
    """`scores` are pairs of a name and points, which are None in a game without a score.

    `last_order` is the teacher's, while it can be taken back.
    """

    number: int
    is_running: bool
    is_paused: bool
    is_finishing: bool
    last_order: Order | None
    state: str
    length: str
    scores: tuple[tuple[str, int | None], ...]
    troubles: tuple[str, ...]


def glance(classroom: Classroom, lesson: Lesson, table: ClassTable, lang: str) -> Glance:
    words, now = texts(lang, "room"), table.control.snapshot()
    history = now.scene.history
    return Glance(
        number=table.number,
        is_running=table.is_running,
        is_paused=now.conversation.paused,
        is_finishing=bool(history and is_finishing(history)),
        last_order=_last_order(table, now),
        state=_state(table, now, words),
        length=_length(now, words),
        scores=tuple(_scores(now)),
        troubles=tuple(_troubles(classroom, lesson, table, words)),
    )


def _last_order(table: ClassTable, now: Snapshot) -> Order | None:
    if waiting := table.stored.orders:
        return waiting[-1]
    change = now.scene.history.last_order if now.scene.history and table.is_running else None
    return order_behind(change) if change else None


def _scores(now: Snapshot) -> Iterator[tuple[str, int | None]]:
    if game := now.scene.game:
        for player in game.standings:
            yield (
                capitalised(now.scene.naming.player(player)),
                game.scores[player] if game.is_scored else None,
            )


def _state(table: ClassTable, now: Snapshot, words: Texts) -> str:
    game, name = now.scene.game, now.scene.naming.player
    if not table.is_running:
        return words("stopped")
    if not table.opened.is_set() and game is None:
        return words("starting")
    if game is None:
        return words("no_game_paused" if now.conversation.paused else "no_game")
    if game.over:
        return words("over") if game.winner is None else words("won", player=name(game.winner))
    state = "paused" if now.conversation.paused else "resting" if now.conversation.rest else "turn"
    return words(state, player=name(game.turn))


def _length(now: Snapshot, words: Texts) -> str:
    game, seconds = now.scene.game, now.scene.seconds_left
    if game is None or game.over:
        return ""
    if game.last_lap or seconds == 0:
        return words("last_lap")
    if seconds is None or game.last_round:
        return words("last_round" if game.last_round else "round", number=game.round)
    has_begun = game.roll or game.board.pieces or game.round > 1
    return words("time_left" if has_begun else "clock_waits", minutes=ceil(seconds / 60))


def _troubles(classroom: Classroom, lesson: Lesson, table: ClassTable, words: Texts) -> Iterator[str]:
    now = table.control.snapshot()
    if table.failure:
        yield explain(table.failure, words.lang)
    for order in dict.fromkeys(table.stored.orders):
        yield words("order_waits", order=words(f"all_{order}"))
    if not table.is_running or not table.opened.is_set() or lesson.set_up:
        return
    yield from map(words, _device_troubles(classroom, lesson, table))
    if game := now.scene.game:
        if now.scene.text and not game.over:
            yield words("open_question", text=now.scene.text)
        for gap in game.gaps:
            yield words("gap", player=now.scene.naming.player(gap.player), round=gap.round)
        for player in set(table.mishearing.players) & set(game.seating):
            yield words("misheard", player=now.scene.naming.player(player))


def _device_troubles(classroom: Classroom, lesson: Lesson, table: ClassTable) -> Iterator[str]:
    now, plan, channels = table.control.snapshot(), classroom.plan.now, table.runner.channels
    if tablet := plan.tablet_at(table.number):
        if not plan.network:
            yield "tablet_needs_network"
        elif lesson.wiring.lines[table.number].is_lost:
            yield "tablet_is_deaf" if classroom.pairing.address_of(tablet) else "tablet_away"
        elif lesson.wiring.lines[table.number].may_sleep:
            yield "tablet_may_sleep"
    elif now.microphone == "off":
        has_a_tablet = any(each.table == table.number for each in plan.tablets)
        without = "tablet_of_another_class" if has_a_tablet else "no_station"
        yield "microphone_lost" if channels.microphone else without
    if channels.voice and not now.voice_on:
        yield "loudspeaker_lost"
