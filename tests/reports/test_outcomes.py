"""A saved game's line in a list."""

import pytest

from tests.support.school import Computer
from voice_balance.reports.records import outcome
from voice_balance.rules.actions import Adjust, Join, Leave, Place, Stop
from voice_balance.rules.history import History
from voice_balance.store import saved


def played(folder, *actions):
    computer = Computer(folder, ("Ann", "Bob", "Cara"))
    history, entries = History(computer.setup()), []
    for action in (*actions, Stop()):
        entries.append(history.plan(action))
        history = history.push(entries[-1])
    computer.add_game(entries)
    return computer


def line(computer):
    (game,) = computer.read(saved.listed)
    return outcome(game, game.summary, "en")


@pytest.mark.parametrize(
    ("actions", "expected"),
    [
        ([], "Ann 0, Bob 0, Cara 0. Ended before anyone had moved."),
        ([Place("C3")], "Ann 0, Bob 0, Cara 0. A draw."),
        ([Join("pink"), Adjust(3, 2)], "Ann 0, Bob 0, Cara 0, Pink 2. Winner: Pink."),
        ([Adjust(1, 3), Adjust(2, -10), Leave(1)], "Ann 0, Bob 3 (left the game), Cara -10. Winner: Ann."),
    ],
)
def test_it_tells_what_happened(tmp_path, actions, expected):
    assert line(played(tmp_path, *actions)) == expected


def test_a_game_of_format_2_also_tells_who_joined_and_left(tmp_path):
    computer = played(tmp_path, Join("pink"), Leave(1))

    def as_format_2(db):
        db.execute("UPDATE games SET summary = json_remove(summary, '$.joined', '$.away')")
        db.execute("PRAGMA user_version = 2")

    computer.write(as_format_2)
    assert line(computer).startswith("Ann 0, Bob 0 (left the game), Cara 0, Pink 0.")
