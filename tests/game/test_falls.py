import pytest

from tests.support import talk
from tests.support.commands import give
from voice_balance.language.intents import Intent
from voice_balance.rules.setup import Terms


def test_a_bump_earns_nobody_a_bonus_and_the_player_on_turn_starts(table):
    table.type("red in the centre", "green bumped the table")
    assert table.scores == {"Ann": 0, "Bob": 0, "Cara": -10}
    assert table.state["turn"] == "Bob"


def test_the_last_placer_loses_that_move_and_the_placer_before_gains(table):
    table.type("C3", "C3", "C3", "C3")
    assert table.scores["Ann"] == 2
    table.type("Ann toppled it")
    assert table.events == ["fell", "round_ended"]
    assert (table.scores, table.state["turn"]) == ({"Ann": -10, "Bob": 0, "Cara": 3}, "Bob")


def test_the_player_on_turn_topples_with_the_piece_in_hand(table):
    words = table.type("C3", "Bob toppled it")
    assert words.startswith("It fell. Bob loses ten, Ann gains three.")
    assert "Ann three, Cara zero, Bob minus ten." in words
    assert (table.reply.cue, table.state["turn"]) == ("fall", "Cara")


def test_me_in_an_unknown_voice_is_asked_about(table):
    assert table.say("me") == ""
    table.type("C3", "it fell")
    assert table.say("me") == "I can't tell who said that. Say your name or colour."
    table.say("blue")
    assert table.scores == {"Ann": 3, "Bob": -10, "Cara": 0}


def test_anyone_else_has_bumped_it(table):
    table.type("C3", "Cara toppled it")
    assert table.reports[0]["cause"] == "bump"
    assert table.scores == {"Ann": 0, "Bob": 0, "Cara": -10}


def test_the_first_piece_of_a_round_earns_nobody_a_bonus(table):
    table.type("C3", "Ann toppled it")
    assert table.scores == {"Ann": -10, "Bob": 0, "Cara": 0}


def test_the_last_placer_on_turn_after_skips_keeps_the_move_and_gets_no_bonus(table):
    table.type("C3", "C3", "C3", "C3", "skip", "skip", "Ann toppled it")
    assert table.scores == {"Ann": -8, "Bob": 0, "Cara": 0}


def test_an_adjustment_outlives_the_move_that_a_fall_takes_back(table):
    table.type("C3", "Bob plus five", "Ann toppled it")
    assert table.scores == {"Ann": -10, "Bob": 5, "Cara": 0}


def test_a_fall_that_may_have_been_misheard_does_not_hold_the_game_up(table):
    table.type("C3")
    assert table.say("it fell", chance=0.5) == "Did it fall?"
    table.say("I rolled four")
    assert table.events == ["rolled"]
    table.say("it fell", chance=0.5)
    assert table.say("yes") == "Who toppled it?"


def test_confirming_moves_adds_no_question_before_who_toppled_it():
    assert talk.table(confirm_moves=True).say("it fell") == "Who toppled it?"


def test_a_spoken_topple_by_a_colour_that_had_no_piece_in_play_needs_a_yes(table):
    table.type("C3")
    assert table.say("green toppled it") == "Cara toppled it?"
    assert table.scores["Cara"] == 0
    table.say("yes")
    assert table.scores["Cara"] == -10


def test_rolls_and_moves_wait_until_it_is_known_who_toppled_it(table):
    assert table.type("C3", "it fell") == "Who toppled it?"
    table.type("what's the score", "four", "A1", "skip")
    assert (table.events, table.board, table.state["roll"]) == (["asked"], {"C3": ["red"]}, None)
    table.say("blue")
    assert table.scores == {"Ann": 3, "Bob": -10, "Cara": 0}


def test_a_fall_that_is_cancelled_lets_play_go_on(table):
    table.type("C3", "I toppled it", "cancel", "A1")
    assert table.board == {"C3": ["red"], "A1": ["blue"]}


def test_a_fall_straight_after_a_fall_is_asked_about(table):
    assert table.type("C3", "Bob toppled it", "it fell") == "That fall is already counted. Did it fall again?"
    assert table.type("yes") == "Who toppled it?"
    table.type("Ann")
    assert table.scores["Ann"] == -7


@pytest.mark.parametrize("line", ["it fell", "stop the game", "new game", "level four north-east"])
def test_undo_pressed_under_a_question_takes_back_what_was_asked_about(table, line):
    table.type("C3", line)
    give(table, Intent.UNDO, "page")
    assert (table.board, table.conversation.scene().text) == ({"C3": ["red"]}, "")
    give(table, Intent.UNDO, "page")
    assert table.board == {}


def test_undo_pressed_under_a_doubtful_fall_keeps_the_move(table):
    table.type("C3")
    assert table.mumble({"it fell": 0.7}) == "Did it fall?"
    give(table, Intent.UNDO, "page")
    assert table.board == {"C3": ["red"]}


def test_it_did_not_fall_offers_to_undo_the_fall(table):
    assert table.say("red in the center", "bob toppled it", "it didn't fall") == "Undo the fall?"
    table.say("yes")
    assert table.board == {"C3": ["red"]}


def test_the_last_piece_of_a_round_may_still_topple_it():
    table = talk.table(terms=Terms(pieces=1))
    table.type("A1", "A2", "A3", "Cara toppled it")
    assert (table.scores, table.state["round"]) == ({"Ann": 0, "Bob": 3, "Cara": -10}, 2)


def test_after_the_next_roll_a_fall_belongs_to_the_new_round():
    table = talk.table(terms=Terms(pieces=1))
    table.type("A1", "A2", "A3", "four", "Cara toppled it")
    assert (table.scores, table.state["round"]) == ({"Ann": 0, "Bob": 0, "Cara": -10}, 3)


def test_the_winning_piece_may_topple_it_and_then_the_game_goes_on():
    table = talk.table(players="Ann:red,Bob:blue", terms=Terms(target=2))
    table.type("C3", "C3", "C3", "C3")
    assert table.state["winner"] == "Bob"
    assert table.type("Ann bumped the table") == "The game is over. Say new game, or undo."
    table.type("Bob toppled it")
    assert (table.scores, table.state["winner"]) == ({"Ann": 3, "Bob": -10}, "Ann")


def test_little_players_go_out_one_by_one():
    table = talk.table(terms=Terms(mode="little"))
    assert table.type("C3", "Bob toppled it").startswith("It fell. Bob is out.")
    assert table.type("C3", "Bob bumped the table") == "Bob is out. Name someone who is still in."
    table.type("Ann bumped the table")
    assert (table.state["winner"], set(table.scores.values())) == ("Cara", {0})


def test_little_players_who_all_stay_in_try_to_beat_their_record():
    table = talk.table(terms=Terms(mode="little", keep_everyone_in=True))
    assert "Two pieces stood: your best!" in table.type("A1", "A2", "Cara toppled it")
    assert "One piece stood. Your record is two." in table.type("A1", "A2", "Bob toppled it")
    assert table.state["out"] == []


def test_i_is_whoever_spoke_if_the_voice_is_known(table):
    table.type("C3")
    give(table, Intent.FALL, "spoken", me=True, speaker=1)
    assert table.scores == {"Ann": 3, "Bob": -10, "Cara": 0}


def test_a_fall_that_was_nobodys_fault_costs_nothing_and_the_player_on_turn_starts(table):
    table.type("C3", "it fell")
    assert give(table, Intent.NOBODY).startswith("It fell, and it's nobody's fault.")
    assert (set(table.scores.values()), table.board, table.state["turn"]) == ({0}, {}, "Bob")


def test_another_culprit_replaces_the_first_and_the_piece_taken_back_returns(table):
    table.type("C3", "C3", "C3", "C3", "Ann toppled it")
    words = give(table, Intent.CORRECT_FALL, names=("Bob",))
    assert words.startswith("Changed. Bob loses ten, Ann gains three.")
    assert table.events == ["fell", "round_ended"]
    assert (table.scores, table.state["turn"]) == ({"Ann": 5, "Bob": -10, "Cara": 0}, "Cara")
    assert table.type("undo").startswith("Undone: Bob toppled it.")
    assert table.scores == {"Ann": -10, "Bob": 0, "Cara": 3}


def test_the_culprit_may_turn_out_to_be_nobody(table):
    table.type("C3", "Bob toppled it")
    give(table, Intent.NOBODY)
    assert (set(table.scores.values()), table.state["round"]) == ({0}, 2)


def test_a_second_name_that_is_no_second_fall_is_offered_as_the_culprit(table):
    assert table.type("C3", "Bob toppled it", "Cara toppled it", "no") == "So it was Cara?"
    table.type("yes")
    assert table.scores == {"Ann": 0, "Bob": 0, "Cara": -10}


def test_a_culprit_corrected_late_leaves_the_new_round_as_it_was_played(table):
    table.type("C3", "Bob toppled it", "A1", "A2")
    assert (
        give(table, Intent.CORRECT_FALL, "spoken", names=("Ann",))
        == "Change the last fall to: Ann toppled it?"
    )
    table.type("yes")
    assert (table.scores, table.board) == (
        {"Ann": -10, "Bob": 0, "Cara": 0},
        {"A1": ["green"], "A2": ["red"]},
    )


def test_the_right_culprit_may_change_the_winner():
    table = talk.table(players="Ann:red,Bob:blue", terms=Terms(rounds=1))
    table.type("A1", "A2", "C3", "Bob toppled it")
    give(table, Intent.CORRECT_FALL, names=("Ann",))
    assert table.state["winner"] == "Bob"


def test_the_wrong_little_player_comes_back_in_until_play_has_passed_them():
    table = talk.table(players="Ann:red,Bob:blue,Cara:green,Dan:pink", terms=Terms(mode="little"))
    table.type("C3", "Bob toppled it")
    give(table, Intent.CORRECT_FALL, names=("Dan",))
    assert table.state["out"] == ["Dan"]
    table.type("A1", "A2", "A3")
    give(table, Intent.CORRECT_FALL, names=("Cara",))
    assert table.reply.refusal == "too_late_to_correct"
