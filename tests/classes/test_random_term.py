"""Joins, leaves, kills, merges and erasures on two computers, against a model of who made which move."""

import json
import os
import random
import signal
from collections import Counter, defaultdict

import pytest

from tests.support.class_table import class_table
from tests.support.cutting_off import cut_off
from tests.support.school import Computer
from voice_balance.classes.exchange import last_deed
from voice_balance.rules.board import CELLS
from voice_balance.store import erasure, saved, undo, unfinished_erasure

COLOUR = {"Ann": "red", "Bob": "yellow", "Cara": "green", "Ivy": "blue", "Eve": "pink", "Zoe": "white"}


class Model:
    """A version of a game is its steps: a child, and `join`, `leave` or a cell. Games go by their clock."""

    def __init__(self):
        self.games, self.erased = defaultdict(set), set()

    def add(self, began, *versions):
        known = {*self.games[began], *versions}
        self.games[began] = {one for one in known if not any(one == it[: len(one)] != it for it in known)}

    def take(self, other):
        self.erased |= other.erased
        for began, versions in other.games.items():
            self.add(began, *versions)

    def counted(self, began):
        """The pieces of each child, in any of the longest versions."""
        moves = [[child for child, what in version if what in CELLS] for version in self.games[began]]
        longest = (each for each in moves if len(each) == max(map(len, moves)))
        return [Counter(child for child in each if child not in self.erased) for each in longest]


def clocks(computer):
    return computer.read(lambda db: dict(db.execute("SELECT id, clock FROM games").fetchall()))


def start_again(computer):
    if unfinished_erasure.exists(computer.folder):
        erasure.erase(computer.folder)


def play_on(table, steps, free, chance):
    """The steps so far, and a few more."""
    seats = [child for child, what in steps if what == "join"]
    for _ in range(chance.randint(2, 5)):
        game, luck = table.scene.game, chance.random()
        newcomers = [child for child in free if child not in seats]
        if luck < 0.3 and newcomers and len(seats) < 4:
            seats.append(child := chance.choice(newcomers))
            step, line = "join", f"{child} joins with {COLOUR[child]}"
        elif luck < 0.45 and len(game.still_in) > 2:
            child = seats[chance.choice(game.still_in)]
            step, line = "leave", f"{COLOUR[child]} has left"
        else:
            child, step = seats[game.turn], chance.choice(CELLS)
            line = f"{COLOUR[child]} {step}"
        table.say(line)
        assert table.scene.game != game, line
        steps = (*steps, (child, step))
    return steps


def play(computer, model, chance, note):
    """Goes on with a game, or enters two children by name. The table may be killed, and never closed."""
    free, began = sorted(set(COLOUR) - model.erased), clocks(computer)
    waiting = sorted((key for key in began if len(model.games[began[key]]) == 1), key=began.get)
    game_id = chance.choice([None, *waiting[-1:] * 2])
    pair, is_killed, luck = chance.sample(free, 2), chance.random() < 0.4, random.Random(chance.random())

    def lesson():
        with class_table(computer) as table:
            if game_id:
                table.lobby.resume(game_id)
                [steps] = model.games[began[game_id]]
            else:
                table.enter(",".join(f"{child}:{COLOUR[child]}" for child in pair))
                steps = tuple((child, "join") for child in pair)
            note.write_text(json.dumps([table.lobby.game_id, play_on(table, steps, free, luck)]))
            if is_killed:
                os.kill(os.getpid(), signal.SIGKILL)

    cut_off(lesson, after=-1) if is_killed else lesson()
    game_id, steps = json.loads(note.read_text())
    model.add(clocks(computer)[game_id], tuple(map(tuple, steps)))


def merge(computer, model, other, its_model, chance):
    """One that is killed is run again, or else undone."""
    data = other.export()

    def add_the_file():
        computer.merge(data, erase_pupil=True)

    if chance.random() < 0.5 and cut_off(add_the_file, chance.randrange(3), "DELETE FROM entries"):
        start_again(computer)
        if computer.read(undo.is_broken_off) and chance.random() < 0.5:
            last_deed.take_back(computer.folder)
            return
    add_the_file()
    model.take(its_model)


def erase(computer, model, chance):
    child = chance.choice(sorted({"Ivy", "Eve"} - model.erased) or [None])
    if child:
        pupil_id = computer.pupil(child).id
        cut_off(lambda: erasure.erase(computer.folder, [pupil_id]), chance.randrange(20, 400))
        start_again(computer)
        model.erased.add(child)


def check(computer, model):
    names, began = {pupil.id: pupil.spoken for pupil in computer.pupils}, clocks(computer)
    progress, pieces = computer.progress(), defaultdict(Counter)
    for each in progress.plays:
        pieces[began[each.game_id]][names[each.pupil_id]] += sum(each.share.pieces_by_level)
    assert set(names.values()) == set(COLOUR) - model.erased
    assert computer.read(saved.count) == sum(map(len, model.games.values()))
    assert all(pieces[game] in model.counted(game) for game in model.games)
    assert not progress.unclear
    assert not any(computer.files_with(f'"{child}') for child in model.erased)


@pytest.mark.parametrize("seed", [1, 5])  # Between them, a game diverges and each kind of kill strikes.
def test_each_child_has_just_their_own_moves_and_the_erased_leave_no_name(tmp_path, seed):
    chance, listed = random.Random(seed), [f"{child} Lee" for child in COLOUR]
    sides = [(Computer(tmp_path / name, listed, "3B"), Model()) for name in ("a", "b")]
    for _ in range(24):
        here, there = chance.sample(sides, 2)
        luck = chance.random()
        if luck < 0.55:
            play(*here, chance, tmp_path / "note")
        elif luck < 0.9:
            merge(*here, *there, chance)
        else:
            erase(*here, chance)
        check(*here)
