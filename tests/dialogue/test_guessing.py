"""Never the same question twice."""

import pytest

from tests.support import talk
from tests.support.commands import give, wait
from voice_balance.language.intents import Intent
from voice_balance.rules.board import CELLS, level


def test_an_open_question_then_a_choice_then_yes_or_no(table):
    table.type("two")
    assert table.mumble() == "Where, Ann?"
    assert table.mumble({"west": 0.1, "east": 0.15}) == ""
    assert table.mumble() == "East or west?"
    assert table.mumble() == "Red, level two east?"
    assert table.say("no") == "Red, level two west?"
    assert table.say("yes") == "Red, level two west. Bob."


def test_a_lisped_way_is_not_asked_for_six_times(table):
    table.type("three")
    questions = [table.say("level three") for _ in range(6)]
    assert questions[:2] == ["Level three: which way?", "North or north-east?"]
    assert len(set(questions)) == 6


def test_a_cell_is_never_offered_against_a_level(table):
    table.type("six")
    table.mumble({"red on level three": 0.45, "red on level three east": 0.3})
    (choice,) = [question for _ in range(4) if " or " in (question := table.mumble())]
    assert choice.startswith("Level three or level")


def test_a_lost_yes_is_asked_for_in_other_words(table):
    table.type("two")
    table.mumble({"north": 0.6})
    assert table.mumble() == "Say yes if this is right. Red, level two north?"
    table.say("yes")
    assert table.board == {"C2": ["red"]}


def answer_truly(table, is_true, yes, no):
    for _ in range(12):
        if "asked" not in table.events:
            return
        (yes if is_true(table.conversation.question.yes) else no)()
    raise AssertionError("too many questions")


@pytest.mark.parametrize(("lang", "yes", "no"), [("en", "yes", "no"), ("ru", "да", "нет")])
@pytest.mark.parametrize("cell", CELLS[::4])
def test_yes_and_no_are_enough_to_roll_a_six_and_place_a_piece(lang, yes, no, cell):
    table = talk.table(lang)

    def is_true(guess):
        spot = guess.spot
        return guess.roll == 6 or spot.level == level(cell) or spot == type(spot).at(cell)

    for _ in ("roll", "move"):
        table.mumble()
        table.say(yes)
        answer_truly(table, is_true, lambda: table.say(yes), lambda: table.say(no))
    assert table.board == {cell: ["red"]}


@pytest.mark.parametrize(
    ("lang", "way_in", "guess"), [("en", "ask me", "A roll of one?"), ("ru", "спрашивай", "На кубике один?")]
)
def test_help_names_a_way_into_the_guessing(lang, way_in, guess):
    table = talk.table(lang)
    assert way_in in give(table, Intent.HELP, "typed")
    assert table.say(way_in) == guess


def test_a_yes_that_is_meant_for_us_begins_it_too(table):
    assert table.say("yes") == ""
    assert table.type("yes") == talk.table().say("balance yes") == "A roll of one?"


def test_ask_me_is_no_yes(table):
    table.say("two", "ask me", "ask me")
    assert table.board == {}


def key(table):
    return give(table, Intent.NEXT, "page")


def test_one_key_is_enough_too(table):
    assert key(table) == "A roll of one?"
    assert key(table) == ""  # It was held too long.
    assert wait(table, 6) == "A roll of two?"
    wait(table, 1)
    assert key(table) and key(table) == "Red, level two north?"
    wait(table, 6)
    wait(table, 1)
    key(table)
    assert table.board == {"D3": ["red"]}
    assert wait(table, 60) == ""


def test_the_guessing_ends_when_nothing_is_left(table):
    table.type("one")
    key(table)
    assert table.say("no").startswith("I've run out of guesses.")


def test_a_colour_is_guessed_too():
    table = talk.table(players="Ann:red+yellow,Bob:blue+pink")
    assert table.say("center", "yes") == "Red, centre?"
    table.say("no", "yes")
    assert table.board == {"C3": ["yellow"]}


def test_a_refusal_is_not_repeated_word_for_word(table):
    replies = [table.say("undo") for _ in range(3)]
    assert replies == [
        "There is nothing to undo.",
        "I still can't take that. If you're stuck, say: help.",
        "",
    ]
    assert table.reply.cue == "refused"


def test_an_onlooker_does_not_answer_for_the_player(table):
    table.type("two")
    table.mumble({"north": 0.6}, speaker=0)
    assert table.mumble({"no": 1}, speaker=1) == table.mumble({"yes": 1}, speaker=2) == ""
    table.mumble({"yes": 1}, speaker=0)
    assert table.board == {"C2": ["red"]}


def test_advice_neither_answers_nor_derails_a_question(table):
    table.type("two")
    table.mumble({"north": 0.6}, speaker=0)
    assert table.mumble({"south": 1}, speaker=1) == table.mumble({"south": 1}, speaker=1) == ""
    table.say("yes")
    assert table.board == {"C2": ["red"]}


def test_if_play_goes_on_we_ask_once_whether_it_fell_at_all(table):
    table.say("center", "it fell", "i rolled two")
    assert table.say("level two north") == "Did it fall at all?"
    table.say("no", "level two north")
    assert table.board == {"C3": ["red"], "C2": ["blue"]}


def test_guessing_goes_on_where_it_stopped_once_the_move_has_become_a_gap(table):
    table.type("I rolled two")
    said = [table.mumble({"red on level two": 0.8}) for _ in range(4)]
    assert said[2:] == ["Red, level two north?", "Red, level two east?"]
    table.type("I rolled three", "blue level three west")
    assert table.mumble({"red on level two": 0.8}) == "Red, level two south?"
    table.mumble({"yes": 0.9})
    assert table.board == {"C4": ["red"], "A3": ["blue"]}


def test_a_choice_of_two_is_not_offered_again_the_other_way_round(table):
    table.type("I rolled five")
    said = [table.mumble({"west": 0.8}) for _ in range(2)]
    assert said == ["North-west or south-west?", "Red, level five south-west?"]


def test_yes_and_no_carry_on_from_the_roll_to_the_move(table):
    for words in ("ask me", "no", "yes"):
        said = table.mumble({words: 0.99})
    assert said == "Two: north, east, south or west. When it's placed, say where, or say yes."
    for words in ("yes", "no", "yes"):
        table.mumble({words: 0.99})
    assert table.board == {"D3": ["red"]}


def test_a_question_that_the_table_has_talked_past_is_not_answered_by_a_later_yes(table):
    assert table.mumble({"red in the centre": 0.6}) == "Red, centre?"
    table.hear([], talk=10)
    assert table.mumble({"yes": 0.99}) == ""
    assert table.board == {}


def test_the_likeliest_culprits_of_a_fall_are_offered_first(table):
    table.type("A1", "C3", "it fell")
    assert "Bob or Cara?" in [table.mumble({"it fell": 0.99}) for _ in range(2)]
