"""Acting, asking or silence, by what a mistake would cost."""

import pytest

from tests.support import talk
from voice_balance.language.heard import Reading


@pytest.mark.parametrize(
    ("before", "words", "outcomes"),
    [
        ((), "i rolled two", {0.35: [], 0.45: ["asked"], 0.6: ["asked"], 0.7: ["rolled"]}),
        ((), "two", {0.4: [], 0.65: [], 0.75: ["rolled"]}),
        (("two",), "north", {0.35: [], 0.45: ["asked"], 0.83: ["asked"], 0.87: ["placed"]}),
        (("A1",), "ann toppled it", {0.3: [], 0.94: ["asked"], 0.96: ["fell", "round_ended"]}),
        (("A1",), "undo", {0.25: [], 0.75: ["asked"], 0.85: ["undone"]}),
        ((), "what's the score", {0.55: [], 0.65: ["answered"]}),
        (("two",), "level three north", {0.5: [], 0.7: ["refused"]}),
        (("end the game",), "yes", {0.3: [], 0.5: ["asked"], 0.65: ["game_ended"]}),
        ((), "balance slower", {0.7: [], 0.9: ["answered"]}),
    ],
)
def test_the_dearer_a_mistake_the_surer_we_must_be(before, words, outcomes):
    for chance, events in outcomes.items():
        table = talk.table()
        table.type("help", *before)
        table.mumble({words: chance})
        assert table.events == events, chance


def test_faint_readings_of_talk_never_add_up(table):
    table.type("two")
    for _ in range(30):
        assert table.mumble({"north": 0.1, "undo": 0.05, "i rolled four": 0.05, "why": 0.05}) == ""


def test_the_same_words_again_answer_our_question(table):
    table.type("two")
    assert table.mumble({"north": 0.45}) == "Red, level two north?"
    table.mumble({"red on level two north": 0.4})
    assert table.board == {"C2": ["red"]}


def test_a_faint_echo_does_not_answer_it(table):
    table.type("two")
    table.mumble({"north": 0.85})
    assert (table.mumble({"north": 0.1}), table.board) == ("", {})


def test_two_tries_that_fit_two_cells_settle_nothing(table):
    table.type("two")
    for _ in range(4):
        table.mumble({"east": 0.5, "west": 0.4})
    assert table.board == {}


def test_a_rival_that_was_heard_before_keeps_its_weight(table):
    table.type("two")
    table.mumble({"west": 0.53, "east": 0.37})
    table.mumble({"west": 0.49, "east": 0.11})
    assert table.board == {}


def test_a_no_rules_that_reading_out(table):
    table.type("two")
    assert table.mumble({"west": 0.5, "east": 0.3}) == "Red, level two west?"
    table.say("no")
    assert table.mumble({"west": 0.5, "east": 0.3}) == "Red, level two east?"


def test_an_illegal_move_is_never_bent_into_a_legal_one(table):
    table.type("two")
    table.mumble({"level three north": 0.8, "level two north": 0.15})
    assert (table.events, table.board) == (["refused"], {})


def test_a_doubtful_roll_is_settled_by_the_move_that_agrees_with_it(table):
    assert table.mumble({"three": 0.4}) == ""
    table.say("north")
    assert (table.events, table.board) == (["rolled", "placed"], {"C1": ["red"]})


def test_a_doubtful_roll_said_twice_is_taken(table):
    table.mumble({"three": 0.5})
    table.mumble({"three": 0.5})
    assert table.state["roll"] == 3


def test_a_cry_that_rhymes_with_a_number_spoils_neither_the_roll_nor_the_move():
    table = talk.table("ru")
    assert table.mumble({"пять": 0.6}) == ""
    assert table.say("два") == "Два: север, восток, юг или запад."
    table.say("север")
    table.mumble({"пять": 0.6})
    table.say("второй уровень юг")
    assert table.board == {"C2": ["red"], "C4": ["blue"]}


def test_a_doubtful_answer_about_the_game_is_not_given_in_place_of_a_roll(table):
    table.type("A1")
    assert table.mumble({"why": 0.5, "i rolled a two": 0.3}) == ""
    assert table.mumble({"who is winning": 0.4, "i rolled a four": 0.55}) == "A roll of four?"


def test_a_guess_at_the_meaning_places_nothing_unasked_however_well_it_was_heard(table):
    north = table.conversation.activity.grammar().parse("level two north")
    assert table.hear([Reading("", north, 0.99, is_a_guess=True)]) == "Red, level two north?"


def test_nobody_else_is_told_why_a_piece_scored_nothing(table):
    table.type("A1")
    assert table.mumble({"why": 0.9}, speaker=1) == ""
    assert table.mumble({"why": 0.9}, speaker=0).startswith("No points")


def test_a_grumble_during_the_next_turn_is_no_correction(table):
    table.type("A1", "four")
    assert table.say("that's not there") == ""


def test_a_bare_one_never_places_a_piece_in_the_centre(table):
    for lines in (["one", "one"], ["six", "one"], ["six", "top", "one"]):
        table = talk.table()
        table.say(*lines)
        assert table.board == {}


def test_a_doubtful_roll_in_russian():
    assert talk.table("ru").mumble({"выпало один": 0.5}) == "На кубике один?"
