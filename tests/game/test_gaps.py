"""Play goes on past an unheard move. Ann is red, Bob blue and Cara green."""

import pytest

from tests.support import talk
from tests.support.talk import Talk
from voice_balance.game.activity import GameActivity
from voice_balance.rules.setup import Terms

ANNS_MOVE_IS_LOST = ("i rolled two", "i rolled five", "blue level five north east")


def gaps(table):
    return [gap["player"] for gap in table.state["gaps"]]


def test_the_next_player_has_rolled_and_moved(table):
    assert (
        table.say(*ANNS_MOVE_IS_LOST) == "Level five north-east. Ann, I missed your last piece. Where is it?"
    )
    assert table.events == ["gap_left", "rolled", "placed", "asked"]
    assert (table.board, table.state["turn"], gaps(table)) == ({"E1": ["blue"]}, "Cara", ["Ann"])
    assert table.say("north") == "Added: red, level two north. The scores stay the same. Cara's turn."
    assert (table.board, gaps(table)) == ({"C2": ["red"], "E1": ["blue"]}, [])


def test_in_russian():
    table = talk.table("ru")
    words = table.say("выпало два", "выпало пять", "синий северо восток")
    assert words == "Пятый уровень, северо-восток. Аня, а где твоя прошлая фишка?"
    assert table.say("какой счёт").endswith("Одна фишка не записана: Аня.")


def test_a_move_out_of_turn_is_refused_once_and_taken_the_second_time(table):
    table.say("blue in the center")
    assert table.events == ["refused"]
    table.say("blue in the center")
    assert (table.board, gaps(table)) == ({"C3": ["blue"]}, ["Ann"])


def test_a_gap_never_holds_the_table_up_and_is_asked_about_at_its_players_turn(table):
    words = table.say(*ANNS_MOVE_IS_LOST, "one", "center")
    assert words == "Centre. Ann, before you roll: where is your last piece?"
    table.say("two", "red south")
    assert (table.board["C4"], table.state["turn"], gaps(table)) == (["red"], "Bob", ["Ann"])


@pytest.mark.parametrize(("since", "turn"), [((), "Cara"), (("three",), "Cara"), (("one", "center"), "Ann")])
def test_the_move_in_full_fills_it_whoever_is_on_turn(table, since, turn):
    table.say(*ANNS_MOVE_IS_LOST, *since, "red on level two north")
    assert (table.board["C2"], table.state["turn"], gaps(table)) == (["red"], turn, [])


def test_filling_it_says_whose_points_changed(table):
    table.type("A3", "C3", "D3", "two", "I rolled three", "blue E3")
    assert table.type("red B3") == "Added: red, level two west. Bob now has five. Cara's turn."


@pytest.mark.parametrize("roll", ["three", "i rolled three", "two", "six"])
def test_the_next_players_move_with_no_colour_is_not_taken_for_the_lost_one(table, roll):
    table.say("two", roll, "north")
    assert (table.events, table.board) == (["asked"], {})


def test_a_roll_after_an_unconfirmed_move_may_be_the_next_players(table):
    assert table.mumble({"red in the center": 0.5}) == "Red, centre?"
    assert table.say("three", "west") == "Red, level three west?"
    table.say("red in the center", "red in the center", "yes")
    assert table.board == {"C3": ["red"]}


def test_it_is_theirs_if_only_their_roll_allows_it(table):
    assert table.say("two", "five", "north east") == "Blue, level five north-east?"
    table.say("yes")
    assert (table.board, gaps(table)) == ({"E1": ["blue"]}, ["Ann"])


def test_or_else_the_first_roll_was_misheard(table):
    assert table.say("two", "five", "north east", "no") == "Red, level five north-east?"
    table.say("yes")
    assert (table.board, gaps(table)) == ({"E1": ["red"]}, [])


def test_a_known_voice_settles_whose_move_it_is(table):
    for words, speaker in [("two", 0), ("two", 1), ("north", 1)]:
        table.mumble({words: 1}, speaker)
    assert (table.board, gaps(table)) == ({"C2": ["blue"]}, ["Ann"])


def test_the_roll_that_showed_the_missing_move_stays_the_next_players(table):
    assert table.say("two", "i rolled five", "south") == "Red, level two south. Bob's turn, with a five."


def test_a_move_that_is_told_again_puts_a_misheard_roll_in_question(table):
    table.say("two", "level three north")
    assert table.say("red level three north") == "Maybe I misheard the roll. Is it red, level three north?"
    table.say("yes")
    assert table.board == {"C1": ["red"]}


def test_a_turn_that_was_lost_whole_leaves_the_next_roll_in_its_place(table):
    table.say("five", "blue north east", "red level two north")
    assert (table.board, table.state["turn"]) == ({"C2": ["red"]}, "Bob")


def test_two_gaps_are_asked_about_in_turn(table):
    table.say("green in the center", "green in the center")
    assert table.say("red level two north").endswith("Bob, I missed your last piece. Where is it?")
    table.say("blue level two south")
    assert (len(table.board), table.state["turn"], gaps(table)) == (3, "Ann", [])


def test_the_move_told_again_after_a_lost_undo_replaces_the_wrong_one(table):
    assert (
        table.say("two", "west", "red level two east")
        == "Shall I change the last piece to red, level two east?"
    )
    table.say("yes")
    assert (table.board, table.state["turn"]) == ({"D3": ["red"]}, "Bob")


def test_an_old_move_told_again_is_no_new_one(table):
    table.say("red level two north", "blue level two south", "red level two north", "red level two north")
    assert (table.board, gaps(table)) == ({"C2": ["red"], "C4": ["blue"]}, [])


def test_a_correction_still_mends_the_move_that_opened_the_gap(table):
    table.say(*ANNS_MOVE_IS_LOST, "no south west")
    assert (table.board, gaps(table)) == ({"A5": ["blue"]}, ["Ann"])


def test_a_gap_is_asked_about_before_the_scores_are_final_and_named_with_them():
    table = talk.table(terms=Terms(pieces=1))
    words = table.say(*ANNS_MOVE_IS_LOST, "green in the center")
    assert words.endswith("Ann, one of your moves is not counted. Where was that piece?")
    table.say("red level two north")
    assert (table.state["round"], table.board, gaps(table)) == (2, {}, [])


def test_whoever_moved_unheard_gains_by_the_next_players_fall(table):
    table.say("two", "i rolled five", "bob toppled it")
    assert (table.scores, gaps(table)) == ({"Ann": 3, "Bob": -10, "Cara": 0}, ["Ann"])


def test_it_can_be_told_as_a_missed_move_much_later(table):
    table.say(*ANNS_MOVE_IS_LOST)
    table.type("green A1", "one", "red C3", "blue A2", "missed move, red C2")
    assert (table.board["C2"], table.state["turn"], gaps(table)) == (["red"], "Cara", [])


def test_it_may_have_been_a_skip(table):
    table.type(*ANNS_MOVE_IS_LOST, "Ann skips")
    assert (table.board, gaps(table)) == ({"E1": ["blue"]}, [])


def test_one_undo_takes_back_the_gap_with_its_move(table):
    table.say(*ANNS_MOVE_IS_LOST, "undo")
    assert (table.board, table.state["turn"], table.state["roll"], gaps(table)) == ({}, "Ann", 2, [])


def test_yes_and_no_are_enough_to_fill_it(table):
    table.say(*ANNS_MOVE_IS_LOST)
    assert table.mumble() == "Red north or red east?"
    table.say("no", "no", "yes")
    assert table.board["B3"] == ["red"]


def test_a_player_with_two_colours_is_asked_which_it_was():
    table = talk.table(players="Ann:red+yellow,Bob:blue+pink")
    assert table.type(*ANNS_MOVE_IS_LOST, "north") == "Red or yellow?"
    table.type("yellow")
    assert (table.board["C2"], gaps(table)) == (["yellow"], [])


def test_it_is_asked_about_after_a_restart(table):
    table.say(*ANNS_MOVE_IS_LOST, "one", "center")
    game = table.conversation.activity
    again = Talk(GameActivity(game.language, game.history, game.party))
    assert again.reply.say.endswith("Ann, before you roll: where is your last piece?")
    again.say("north")
    assert again.board["C2"] == ["red"]


@pytest.mark.parametrize(
    ("lang", "lines"),
    [
        (
            "en",
            "5 | I got two | level two east | 1 | C3 | 1 | C3 | my last piece is in the top left | yes",
        ),
        (
            "ru",
            "5 | у меня два | уровень два восток | 1 | C3 | чей ход | забыла сказать | северо-запад",
        ),
    ],
)
def test_a_gap_is_filled_after_other_words_and_no_other_piece_moves(lang, lines):
    table = talk.table(lang)
    table.type(*lines.split(" | "))
    assert (table.board["A1"], table.board["D3"], table.state["gaps"]) == (["red"], ["blue"], [])
