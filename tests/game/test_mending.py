import pytest

from tests.support import talk
from tests.support.commands import give
from voice_balance.language.command import Spot
from voice_balance.language.intents import Intent


def test_undo_says_what_it_took_back_and_a_roll_is_a_command(table):
    assert table.type("two", "north", "undo") == "Undone: red, level two north. Ann's turn, with a two."
    table.type("undo")
    assert table.state["roll"] is None
    assert table.type("undo") == "There is nothing to undo."


def test_a_new_move_ends_what_could_be_redone(table):
    assert table.type("C3", "undo", "A1", "redo") == "There is nothing to restore."


def test_no_replaces_the_last_placement_and_keeps_its_roll(table):
    table.type("two", "north", "no, level three south")
    assert (table.events, table.board) == (["refused"], {"C2": ["red"]})
    table.type("no, south")
    assert (table.board, table.state["turn"]) == ({"C4": ["red"]}, "Bob")
    table.type("undo")
    assert table.board == {"C2": ["red"]}


def test_a_refused_correction_does_not_swallow_the_next_move(table):
    table.type("two", "north", "no, level three south", "level two south")
    assert table.board == {"C2": ["red"], "C4": ["blue"]}


def test_a_correction_keeps_the_next_player_s_roll(table):
    table.type("level three north", "five", "no, south")
    assert (table.board, table.state["roll"]) == ({"C5": ["red"]}, 5)


def test_a_correction_can_change_the_colour():
    table = talk.table(players="Ann:red+yellow,Bob:blue+pink")
    table.type("red C3", "no, yellow")
    assert table.board == {"C3": ["yellow"]}


def test_no_replaces_the_move_that_is_asked_about_or_was_refused(table):
    table.type("C3", "level four north-east", "no, level two south")
    table.type("two", "level three north", "no, level two north")
    assert table.board == {"C3": ["red"], "C4": ["blue"], "C2": ["green"]}


def test_no_replaces_the_roll(table):
    table.type("two", "no, I rolled three")
    assert (table.events, table.state["roll"]) == (["rolled"], 3)


def test_no_and_a_number_is_talk_unless_there_is_a_roll_to_correct(table):
    assert table.say("no three") == ""
    table.say("two", chance=0.5)
    table.say("no three")
    assert table.state["roll"] == 3
    table.say("no four")
    assert table.state["roll"] == 4


def test_a_missed_move_takes_the_place_of_the_skip(table):
    table.type("skip", "blue C3", "missed move, red in the centre")
    assert (table.board, table.state["turn"]) == ({"C3": ["red", "blue"]}, "Cara")


def test_a_missed_move_gives_the_moves_that_it_shifted_back_to_their_players(table):
    table.type("two", "north", "A1", "missed move, Ann, level five south-east")
    assert table.board == {"E5": ["red"], "C2": ["blue"], "A1": ["green"]}


def test_no_move_is_missing_where_each_colour_was_named(table):
    table.type("red C3", "blue A1", "missed move, red A2")
    assert table.events == ["refused"]


def test_the_scores_follow_a_piece_that_is_moved_some_turns_later(table):
    table.type("five", "A1", "B3", "E3", "D3", "C2", "E2", "C3")
    assert table.scores["Ann"] == 0
    words = table.type("move red from level five north-west to level three west")
    assert words == "Changed. Red, level three west. Ann six, Bob zero, Cara zero. Bob's turn."
    assert "A1" not in table.board


def test_an_adjustment_is_recorded_as_such(table):
    assert table.type("take 4 points from Bob") == "Adjusted: Bob loses four and has minus four."
    assert table.reports == [{"type": "adjusted", "player": "Bob", "points": -4}]


def test_a_declined_russian_name_is_understood_and_never_said_back_declined():
    table = talk.table("ru")
    assert (
        table.say("добавь ане двадцать одно очко")
        == "Поправка: Аня получает двадцать одно очко, всего двадцать одно."
    )
    table.type("сними у Бори 2 очка")
    assert table.scores == {"Аня": 21, "Боря": -2, "Вика": 0}


def test_the_piece_to_move_may_be_told_by_its_height(table):
    table.type("C3", "C3", "A1", "C3")
    give(table, Intent.RELOCATE, spot=Spot.at("C3"), to=Spot.at("C2"), colours=("red",), number=1)
    assert (table.board["C3"], table.board["C2"]) == (["blue", "red"], ["red"])


def test_i_rolled_again_takes_the_second_roll(table):
    table.type("two", "five")
    assert give(table, Intent.ROLLED_AGAIN) == "Five: any corner."
    table.type("undo")
    assert table.state["roll"] == 2


def test_the_second_roll_said_again_does_not_go_round_in_circles(table):
    assert table.say("two", "i rolled five", "five") == "Did Ann roll again, and get five?"
    table.say("yes")
    assert (table.state["roll"], table.state["turn"]) == (5, "Ann")


def test_a_die_rolled_again_is_asked_for(table):
    table.type("two")
    assert give(table, Intent.ROLLED_AGAIN) == "What did you roll this time?"
    table.say("three")
    assert table.state["roll"] == 3


def test_a_bare_objection_asks_where_the_piece_went(table):
    table.type("two", "north")
    assert give(table, Intent.CORRECT) == "Where did it really go? Or say undo."
    table.type("west")
    assert table.board == {"B3": ["red"]}


def west_after_an_objection(table, **said):
    table.type("level three south", "I rolled two")
    give(table, Intent.CORRECT, "spoken", speaker=0)
    assert table.events == ["asked"]
    return give(table, Intent.MOVE, "spoken", spot=Spot(level=said.pop("level"), ways=("west",)), **said)


@pytest.mark.parametrize("sign", [{"speaker": 1}, {"colours": ("blue",)}])
def test_the_next_player_may_play_on_and_not_say_where_the_last_piece_went(table, sign):
    west_after_an_objection(table, level=2, **sign)
    assert table.board == {"C5": ["red"], "B3": ["blue"]}


def test_where_the_last_piece_went_is_taken_at_once_from_its_own_player(table):
    west_after_an_objection(table, level=3, speaker=0)
    assert table.board == {"A3": ["red"]}


def test_where_the_last_piece_went_needs_a_yes_from_anybody_else_after_the_next_roll(table):
    assert west_after_an_objection(table, level=3) == "Red, level three west?"
    assert table.board == {"C5": ["red"]}
    table.say("yes")
    assert (table.board, table.state["roll"]) == ({"A3": ["red"]}, 2)


@pytest.mark.parametrize(
    ("lang", "lines"),
    [
        ("en", ["three north-west", "I rolled five", "wait I said north-east not north-west"]),
        ("ru", ["три северо-запад", "выпало пять", "стой, я сказала северо-восток, а не северо-запад"]),
        ("ru", ["три северо-запад", "северо-восток, а не северо-запад"]),
    ],
)
def test_ruling_out_the_last_cell_corrects_that_move_even_after_the_next_roll(lang, lines):
    table = talk.table(lang)
    table.type(*lines)
    assert table.board == {"D2": ["red"]}


def test_ruling_out_another_cell_after_the_roll_is_the_next_move(table):
    table.type("three north-west", "I rolled five", "south-east not south-west")
    assert table.board == {"B2": ["red"], "E5": ["blue"]}


def test_i_said_in_the_last_players_voice_is_not_the_next_players_move(table):
    table.type("three north-west", "I rolled five")
    said = {"spot": Spot(ways=("north", "east")), "mends": True, "speaker": 0}
    assert give(table, Intent.MOVE, "spoken", **said) == "Red, level three north-east?"


def no_west(table, speaker):
    return give(table, Intent.CORRECT, "spoken", spot=Spot(ways=("west",)), speaker=speaker)


def test_no_and_a_place_from_the_player_who_has_rolled_is_their_own_move(table):
    table.type("level three south", "I rolled two")
    no_west(table, speaker=1)
    assert table.board == {"C5": ["red"], "B3": ["blue"]}


def test_no_and_a_place_is_the_first_move_if_there_is_none_to_correct(table):
    table.type("I rolled two")
    no_west(table, speaker=None)
    assert table.board == {"B3": ["red"]}


def test_a_spoken_correction_after_the_next_roll_needs_a_yes(table):
    table.type("level three south", "I rolled two")
    assert no_west(table, speaker=None) == "Red, level three west?"
    assert table.board == {"C5": ["red"]}
    table.type("yes")
    assert (table.board, table.state["roll"]) == ({"A3": ["red"]}, 2)
