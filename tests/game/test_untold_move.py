"""Four moves are told, and then Bob's never is. Ann is red, Bob blue and Cara green."""

import pytest

from tests.support import talk
from tests.support.commands import give
from voice_balance.language.intents import Intent
from voice_balance.rules.setup import Terms

CARA_GOES_ON = ("green level three south", "green level three south")
BOB_IS_ON_TURN_AGAIN = (*CARA_GOES_ON, "red level two east")
BOB_MOVES_AGAIN = (*BOB_IS_ON_TURN_AGAIN, "i rolled five", "north east")
KATYA_GOES_ON = ("зелёный три юг", "зелёный три юг")


@pytest.fixture
def table():
    table = talk.table()
    table.type("red centre", "blue level two north", "green level two south", "red level three north")
    return table


@pytest.fixture
def russian():
    table = talk.table("ru", "Аня:красный,Боря:синий,Катя:зелёный")
    table.type("красный центр", "синий два север", "зелёный два юг", "красный три север")
    return table


def gaps(table):
    return [gap["player"] for gap in table.state["gaps"]]


def test_a_number_tells_a_new_move_from_an_old_one(table, russian):
    table.type("green three south", "green three south")
    russian.type(*KATYA_GOES_ON)
    assert table.board["C5"] == russian.board["C5"] == ["green"]
    assert (gaps(table), gaps(russian)) == (["Bob"], ["Боря"])


def test_words_that_fit_an_old_move_and_a_new_one_are_asked_about_the_second_time(table):
    assert table.type("green south") == "I have that move. It's Bob's turn."
    assert table.type("green south") == "Level two or three?"
    table.type("three")
    assert (table.board["C5"], gaps(table)) == (["green"], ["Bob"])


@pytest.mark.parametrize("tell", [talk.Talk.type, talk.Talk.say])
def test_two_players_moving_in_order_are_both_taken(table, tell):
    assert tell(table, "green level three south", "red level two east") == (
        "Green, level three south. Line! Five points. Red, level two east. "
        "Bob, before you roll: where is your last piece?"
    )
    tell(table, "blue level two west")
    assert [table.board[cell] for cell in ("C5", "D3", "B3")] == [["green"], ["red"], ["blue"]]
    assert (table.state["turn"], gaps(table)) == ("Bob", [])


def test_both_are_taken_where_a_roll_is_demanded():
    table = talk.table(terms=Terms(strict=True))
    table.type("one", "centre", "green level three south", "red level two east")
    assert (len(table.board), gaps(table)) == (3, ["Bob"])


def test_a_refused_move_that_was_heard_doubtfully_is_not_recorded_unasked(table):
    table.mumble({"green level three south": 0.65})
    table.say("red level two east")
    assert "C5" not in table.board


def test_an_old_move_told_again_is_no_sign_that_play_went_on(table):
    table.type("green level two south", "red level two east")
    assert (table.board["C4"], gaps(table)) == (["green"], [])


@pytest.mark.parametrize("tell", [talk.Talk.type, talk.Talk.say])
def test_the_move_after_caras_roll_is_offered_as_hers(table, russian, tell):
    assert tell(table, "cara rolled three", "south") == "Green, level three south?"
    assert tell(russian, "у кати выпало три", "юг") == "Зелёный, третий уровень, юг?"
    tell(table, "yes")
    assert (table.board["C5"], gaps(table)) == (["green"], ["Bob"])


def test_with_her_colour_it_is_simply_hers(table):
    table.type("Cara rolled three", "green south")
    assert (table.board["C5"], gaps(table)) == (["green"], ["Bob"])


def test_if_it_was_bobs_it_does_not_borrow_her_roll(table):
    assert table.type("Cara rolled three", "south", "no") == "Level two or three?"
    table.type("two")
    assert (table.board["C4"], gaps(table)) == (["green", "blue"], [])


def test_bobs_missed_piece_is_bobs_on_caras_turn(table):
    table.type(*BOB_MOVES_AGAIN, "Bob's missed piece is on level two west")
    assert (table.board["B3"], table.state["turn"], gaps(table)) == (["blue"], "Cara", [])


@pytest.mark.parametrize("piece", ["Bob's piece", "Bob's lost piece", "Bob's other piece"])
def test_a_sentence_that_names_bob_is_never_offered_as_caras_move(table, piece):
    assert "green" not in table.type(*BOB_MOVES_AGAIN, f"{piece} is on level two west").lower()


def test_a_number_and_a_way_answer_the_question_before_the_roll(russian):
    russian.type(*KATYA_GOES_ON, "красный два восток", "два запад")
    assert (russian.board["B3"], russian.state["turn"], gaps(russian)) == (["blue"], "Боря", [])


@pytest.mark.parametrize("words", [("two west",), ("two", "west")])
@pytest.mark.parametrize(
    ("answers", "turn", "left"), [(["yes"], "Bob", []), (["no", "yes"], "Cara", ["Bob"])]
)
def test_spoken_they_may_be_a_new_turn_so_we_ask(table, words, answers, turn, left):
    assert table.say(*BOB_IS_ON_TURN_AGAIN, *words) == "The piece that I missed: blue, level two west?"
    table.say(*answers)
    assert (table.board["B3"], table.state["roll"]) == (["blue"], None)
    assert (table.state["turn"], gaps(table)) == (turn, left)


def test_a_roll_in_so_many_words_begins_a_new_turn(table):
    table.say(*BOB_IS_ON_TURN_AGAIN, "i rolled two", "west")
    assert (table.state["turn"], gaps(table)) == ("Cara", ["Bob"])


@pytest.mark.parametrize("words", [("I didn't move",), ("Bob skipped",), ("skip", "yes")])
def test_there_was_no_move(table, words):
    table.type(*CARA_GOES_ON, *words)
    assert (len(table.board), table.state["turn"], gaps(table)) == (5, "Ann", [])


@pytest.mark.parametrize("words", ["я не ходил", "Боря не ходил"])
def test_there_was_no_move_in_russian(russian, words):
    russian.type(*KATYA_GOES_ON, words)
    assert (len(russian.board), russian.state["turn"], gaps(russian)) == (5, "Аня", [])


def test_ann_can_still_skip_her_own_turn(table):
    assert table.type(*CARA_GOES_ON, "skip") == "Bob, did you skip your last turn?"
    assert table.type("no") == "Does Ann skip this turn?"
    assert table.type("yes") == "Ann skips. Bob, before you roll: where is your last piece?"


def test_the_skip_button_is_for_the_player_on_turn(table):
    table.type(*CARA_GOES_ON)
    give(table, Intent.SKIP, "page")
    assert (table.state["turn"], gaps(table)) == ("Bob", ["Bob"])


def test_with_no_gap_it_offers_to_undo_and_skips_nobody(russian):
    assert russian.type("я не ходил") == "Отменить: красный, третий уровень, север?"
    assert russian.say("нет", "боря не ходил") == ""


@pytest.mark.parametrize("place", [("два запад",), ("два", "запад")])
def test_a_forgotten_move_is_told_by_number_and_way(russian, place):
    assert russian.type("я забыл сказать ход", "Боря") == "Боря, где эта фишка?"
    russian.type(*place)
    assert (russian.board["B3"], russian.state["turn"]) == (["blue"], "Катя")
    assert "не записан" not in russian.reply.say


def test_after_a_fall_nobody_is_sent_to_feel_for_the_piece(russian):
    words = russian.type(*KATYA_GOES_ON, "Аня уронила")
    assert words.endswith("Боря, один твой ход не записан. Где стояла эта фишка?")
    assert "Одна фишка" not in words
    assert russian.type("не знаю").startswith("Ничего страшного.")


def test_the_question_about_a_gap_addresses_one_player(table):
    assert table.type(*CARA_GOES_ON).endswith("Five points. Bob, I missed your last piece. Where is it?")


def test_a_colour_alone_keeps_to_the_gap_and_its_level_is_guessed(russian):
    assert russian.type(*KATYA_GOES_ON, "синий") == "Боря, где эта фишка?"
    assert russian.type("да", "нет") == "Синий на втором уровне?"


def test_a_move_with_a_roll_of_its_own_is_never_offered_as_a_change_of_the_last_piece():
    table = talk.table()
    table.type("red level two east")
    said = [table.mumble({"i rolled one red in the centre": 0.99}) for _ in range(2)]
    assert not any("change" in words for words in said)
    assert table.board == {"D3": ["red"], "C3": ["red"]}
