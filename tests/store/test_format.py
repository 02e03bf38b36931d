"""format-1.sqlite3 was saved by the first release. Every later one must read it, so never make it anew."""

import shutil
from pathlib import Path

import pytest

from tests.support.saved_games import PARTY
from voice_balance.rules.actions import Place
from voice_balance.store import database, drills, notes, pupils, saved
from voice_balance.store.summary import summarise


@pytest.fixture(autouse=True)
def _old_database(folder):
    folder.mkdir()
    shutil.copy(Path(__file__).with_name("format-1.sqlite3"), folder / database.FILE_NAME)


def test_its_games_keep_their_scores(folder):
    with database.reading(folder) as db:
        games = sorted(saved.listed(db), key=lambda game: len(saved.load(db, game.id).entries))
        assert all(summarise(saved.load(db, game.id).history()) == game.summary for game in games)
    assert [[share.score for share in game.summary.shares] for game in games] == [
        [0, 0, 0],
        [0, 5, 0],
        [-20, 8, 13],
    ]


def test_its_unfinished_game_goes_on(start, told):
    store = start()
    game = store.resume(store.unfinished().id)
    store.append(game.id, game.history().plan(Place("C2")), "spoken", over=False)
    assert game.party == PARTY
    assert start().load(game.id).history().game.board.stack("C2") == ("green",)
    assert told == []


def test_its_class_is_whole(folder):
    with database.reading(folder) as db:
        [school_class] = pupils.classes(db)
        anna = pupils.pupils(db, school_class.id)[0]
        assert (anna.name, anna.spoken, anna.rate, anna.patience) == ("Иванова Анна", "Аня", 0.8, 2)
        assert [(each.kind, each.asked, each.correct) for each in drills.results(db, anna.id)] == [
            ("level", 5, 4)
        ]
        assert notes.note(db, school_class.id, "example") == "kept"
