import pytest

from tests.support import talk
from tests.support.commands import give
from voice_balance.language.command import Spot
from voice_balance.language.intents import Intent
from voice_balance.language.wording.own_terms import OwnTerms
from voice_balance.rules.board import CELLS

FOUR_MOVES = ("A1", "A2", "B1", "E5")


@pytest.mark.parametrize(
    ("lang", "lines", "answer"),
    [
        ("ru", ["два", "слева"], "Красный, второй уровень, слева. Ходит Боря."),
        ("ru", ["левый верхний угол"], "Красный, левый верхний угол. Ходит Боря."),
        ("en", ["level two top"], "Red, level two, top. Bob."),
        ("en", ["level four four o'clock"], "Red, four o'clock. Bob."),
        ("en", ["red b two"], "Red, B2. Bob."),
        ("en", ["row two column three"], "Red, row two, column three. Bob."),
        ("en", ["north is the window", "level two window side"], "Red, level two, window side. Bob."),
        ("en", ["level two north", "no level two left"], "Changed. Red, level two, left. Bob."),
    ],
)
def test_a_cell_is_said_back_in_the_players_terms(lang, lines, answer):
    assert talk.table(lang).say(*lines) == answer


def test_left_is_said_back_as_seen_from_the_players_seat(table):
    assert table.type("Ann sits at the north", "level two left") == "Red, level two, left. Bob."
    assert table.board == {"D3": ["red"]}


def test_a_pressed_cell_has_its_usual_name(table):
    assert give(table, Intent.MOVE, "page", spot=Spot.at("C2")) == "Red, level two north. Bob."


@pytest.mark.parametrize("lang", ["en", "ru"])
@pytest.mark.parametrize("seat", ["south", "east"])
def test_no_two_cells_are_said_back_alike(lang, seat):
    terms = OwnTerms(talk.table(lang).conversation.scene().naming, Spot(ways=("left",)), seat)
    assert (
        len({terms.cell(cell) for cell in CELLS}) == len({terms.short(cell, False) for cell in CELLS}) == 25
    )


def test_less_is_said_once_the_table_is_used_to_it(table):
    assert table.type(*FOUR_MOVES, "level two north") == "Two north. Cara next."
    assert table.type("three", "south") == "South. Ann next."
    assert table.type("no, north") == "Changed. Green, level three north. Ann."


def test_and_in_russian():
    assert talk.table("ru").type(*FOUR_MOVES, "второй уровень север") == "Второй, север. Дальше Вика."


def test_a_chosen_colour_is_always_said():
    table = talk.table(players="Ann:red+yellow,Bob:blue+pink", verbosity="brief")
    assert table.type("yellow level two north") == "Yellow, two north. Bob next."


def test_a_roll_that_has_been_explained_twice_is_only_said_back(table):
    answers = [table.type("skip", "two") for _ in range(3)]
    assert answers == ["Two: north, east, south or west."] * 2 + ["Two."]
    assert table.type("where can I go") == answers[0]


def test_teaching_never_says_less():
    assert talk.table(verbosity="teaching").type(*FOUR_MOVES, "C2").startswith("Blue, level two north.")
