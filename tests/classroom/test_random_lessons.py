"""Seeded lessons of two classes, in which anything may happen, checked against a model after each step."""

import random
from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import NamedTuple

import pytest

from tests.support.classroom import NAMES, as_a_kill_leaves, classroom, give_tablet, stalled, start
from tests.support.running import PATIENCE_SECONDS
from tests.support.school import Computer
from voice_balance.classes.seating import arrangement
from voice_balance.classroom import lesson
from voice_balance.rules.board import CELLS
from voice_balance.store import saved

GUESTS = {"Oscar": "pink", "Penny": "white"}


class Position(NamedTuple):
    players: frozenset
    pieces: int = 0
    is_over: bool = False


@dataclass(eq=False)
class Game:
    """For little players, so that no tie prolongs it. Undo drops the last of `positions`."""

    table: int
    positions: list
    id: str | None = None
    has_entries: bool = False
    is_aside: bool = False
    fall_is_open: bool = False
    is_last_round: bool = False
    is_stopped: bool = False

    @property
    def now(self):
        return self.positions[-1]._replace(is_over=self.positions[-1].is_over or self.is_stopped)

    @property
    def waits(self):
        return self.has_entries and not self.now.is_over

    def step(self, **changes):
        self.positions.append(self.now._replace(**changes))
        self.has_entries = True


@dataclass
class Table:
    game: Game
    is_paused: bool = False
    orders: list = field(default_factory=list)

    def obey(self):
        """What came of the last order."""
        game, result = self.game, None
        if game.fall_is_open and not game.is_aside:
            return "after_fall"
        while self.orders:
            order = self.orders.pop(0)
            if game.is_aside or game.now.is_over:
                result = "no_game" if game.is_aside else "game_over"
            elif order == "more_minutes":
                result = "no_clock"
            else:
                game.is_stopped, game.has_entries = order == "stop", True
                game.is_last_round |= order == "last_round"
                result = "ended" if game.is_stopped else "done"
        return result


class School:
    def __init__(self, folder, chance, program):
        self.folder, self.chance, self.program = folder, chance, program
        self.computer, self.other = (
            Computer(folder, NAMES["en"][:6], "3B"),
            Computer(folder, NAMES["en"][6:], "4A"),
        )
        for computer in (self.computer, self.other):
            computer.seat(size=3, mode="little", rounds=99)
        self.room = program.enter_context(classroom(folder))
        self.first_class, self.games, self.lessons = self.computer, [], {}
        self.new_games()
        give_tablet(self.room, 1)

    def fresh(self, number, players):
        self.games.append(Game(number, [Position(frozenset(players))]))
        return self.games[-1]

    # What the teacher does

    def new_games(self):
        self.remotes, self.is_paused = start(self.room, self.computer), False
        self.tables = {n: Table(self.fresh(n, names)) for n, names in enumerate(self.computer.tables, 1)}

    def reseat(self):
        self.computer.write(arrangement.rotate, self.computer.school_class.id)

    def order(self, order=None, stuck=None):
        order = order or self.chance.choice(["pause", "go_on", "last_round", "more_minutes", "stop"])
        results = self.room.lesson.order(order)
        for number, table in self.tables.items():
            if order in ("pause", "go_on"):
                self.is_paused = table.is_paused = order == "pause"
                expected = "done"
            else:
                table.orders.append(order)
                expected = table.obey()
            # With a table stuck nothing is waited for, so the others may not have answered either.
            assert results[number] == ("no_answer" if number == stuck else expected) or (
                stuck and results[number] == "no_answer"
            )

    def stall(self):
        number = self.chance.choice(list(self.tables))
        with stalled(self.remotes[number]), pytest.MonkeyPatch.context() as patch:
            patch.setattr(lesson, "SECONDS_TO_OBEY", 0)
            self.order(self.chance.choice(["pause", "go_on", "last_round"]), stuck=number)

    def kill(self):
        with as_a_kill_leaves(self.folder):
            self.program.close()
        self.room = self.program.enter_context(classroom(self.folder))
        self.remotes = start(self.room, self.computer, resume=True)
        for table in self.tables.values():
            table.game.is_aside = False

    def another_class(self):
        self.lessons[self.computer] = self.tables
        self.computer, self.other = self.other, self.computer
        before = self.lessons.get(self.computer, {})
        waiting = {number: table.game for number, table in before.items() if table.game.waits}
        playing = {name for game in waiting.values() for name in game.now.players}
        for game in (each for each in self.games[::-1] if each.waits and each.table not in waiting):
            seats = [n for n, names in enumerate(self.computer.tables, 1) if game.now.players & set(names)]
            if seats == [game.table] and playing.isdisjoint(game.now.players - set(GUESTS)):
                waiting[game.table] = game
                playing |= game.now.players
        free = {
            number: names for number, names in enumerate(self.computer.tables, 1) if number not in waiting
        }
        if any(playing.intersection(names) for names in free.values()):
            games = {number: table.game for number, table in before.items()} | waiting
        else:
            games = waiting | {number: self.fresh(number, names) for number, names in free.items()}
        self.remotes, self.is_paused = start(self.room, self.computer, resume=True), False
        self.tables = {number: Table(game) for number, game in games.items()}
        for game in games.values():
            game.is_aside = False

    def go_on(self):
        number = self.chance.choice(list(self.tables))
        table = self.tables[number]
        if table.game.is_aside:
            self.room.lesson.tables[number].take_up(table.game.id).result()
            table.game.is_aside, table.is_paused = False, table.is_paused or self.is_paused

    # What the children do

    def play(self):
        number = self.chance.choice(list(self.tables))
        table, enter = self.tables[number], self.remotes[number].enter
        if table.game.is_aside:
            return self.go_on()
        if table.game.fall_is_open:
            enter("nobody")
            table.game.fall_is_open = False
            return table.game.step(pieces=0, is_over=table.game.is_last_round)
        if table.game.now.is_over:
            return self.again(table, enter)
        deeds = [
            *[self.move] * 4,
            self.fall,
            self.undo,
            self.join,
            self.leave,
            self.again,
            self.put_aside,
            self.pause,
        ]
        return self.chance.choice(deeds)(table, enter)

    def move(self, table, enter):
        enter(self.chance.choice(CELLS))
        table.game.step(pieces=table.game.now.pieces + 1)

    def fall(self, table, enter):
        if table.game.now.pieces:
            enter("it fell")
            table.game.fall_is_open = True

    def undo(self, table, enter):
        enter("undo")
        table.game.positions[1:] = table.game.positions[1:-1]

    def join(self, table, enter):
        guests = [name for name in GUESTS if all(name not in each.players for each in table.game.positions)]
        if guests and len(table.game.now.players) < 4:
            enter(f"{guests[0]} joins with {GUESTS[guests[0]]}")
            table.game.step(players=table.game.now.players | {guests[0]})

    def leave(self, table, enter):
        if len(table.game.now.players) > 2:
            name = self.chance.choice(sorted(table.game.now.players))
            enter(f"{name} has left")
            table.game.step(players=table.game.now.players - {name})

    def again(self, table, enter):
        if table.game.now.is_over or len(table.game.positions) > 1:
            enter("new game", *([] if table.game.now.is_over else ["yes"]))
            table.game = self.fresh(table.game.table, table.game.now.players)

    def put_aside(self, table, enter):
        enter("put the game aside")
        table.game.is_aside = True

    def pause(self, table, enter):
        enter("pause")
        table.is_paused = True

    def check(self):
        assert set(self.remotes) == set(self.tables)
        for number, table in self.tables.items():
            table.obey()
            now, game = self.room.lesson.tables[number].obey().result(), table.game
            stored = self.room.lesson.record.now.tables[number]
            game.id = game.id or stored.game
            assert (stored.game, stored.paused, list(stored.orders)) == (
                game.id,
                table.is_paused,
                table.orders,
            )
            assert (now.conversation.paused, now.scene.game is None) == (table.is_paused, game.is_aside)
            if real := now.scene.game:
                players = frozenset(now.scene.naming.player(player) for player in real.still_in)
                assert Position(players, real.board.pieces, real.over) == game.now
                assert (real.last_round, real.deadline) == (game.is_last_round, None)
                assert bool(now.conversation.activity.open_fall) == game.fall_is_open
        assert bool(self.room.plan.now.tablet_at(1)) == (self.computer is self.first_class)
        assert len({game.id for game in self.games}) == len(self.games)

    def check_that_no_game_is_lost(self):
        ids = [each.school_class.id for each in (self.computer, self.other)]
        waiting = {game.id for class_id in ids for game in self.computer.read(saved.waiting, class_id)}
        assert waiting == {game.id for game in self.games if game.waits}
        assert self.computer.read(lambda db: db.execute("SELECT count(*) FROM games").fetchone()[0]) == len(
            self.games
        )


@pytest.mark.parametrize("seed", range(2))
def test_a_lesson_is_always_as_the_model_has_it(tmp_path, monkeypatch, seed):
    monkeypatch.setattr(lesson, "SECONDS_TO_OBEY", PATIENCE_SECONDS)
    chance = random.Random(seed)
    with ExitStack() as program:
        school = School(tmp_path, chance, program)
        school.check()
        deeds = {
            school.play: 28,
            school.order: 4,
            school.reseat: 3,
            school.kill: 3,
            school.stall: 2,
            school.another_class: 2,
            school.new_games: 0.5,
        }
        for deed in chance.choices(list(deeds), deeds.values(), k=80):
            deed()
            school.check()
        school.check_that_no_game_is_lost()
