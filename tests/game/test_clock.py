import pytest

from tests.support import talk
from tests.support.commands import give, wait
from voice_balance.language.intents import Intent
from voice_balance.rules.setup import Terms


@pytest.fixture
def timed():
    """Ten minutes, of which none has passed. Ann leads, and Bob is on turn."""
    table = talk.table(terms=Terms(minutes=10, target=1))
    table.type("C3", "Ann plus two")
    return table


def test_the_clock_starts_with_the_first_command():
    table = talk.table(terms=Terms(minutes=10))
    wait(table, 100)
    table.type("four")
    wait(table, 100)
    assert table.state["seconds_left"] == 500


def test_it_warns_at_five_minutes_and_at_one(timed):
    said = [wait(timed, 30) for _ in range(21)]
    assert [words for words in said if words] == [
        "Five minutes left.",
        "One minute left.",
        "Time is up. Last to move: Bob and Cara.",
    ]


def test_time_stands_still_during_a_pause(timed):
    timed.type("pause")
    wait(timed, 100)
    assert timed.state["seconds_left"] == 600


def test_the_target_is_ignored_and_the_lap_is_finished(timed):
    timed.type("A1", "A2", "A3", "four")
    wait(timed, 600)
    timed.type("two o'clock")
    assert timed.state["winner"] is None
    assert "The game is over. Ann wins with two!" in timed.type("A4")


def test_undo_after_time_is_up_takes_back_the_move_and_not_the_time(timed):
    timed.type("A1")
    wait(timed, 600)
    timed.type("undo")
    assert (timed.board, timed.state["seconds_left"]) == ({"C3": ["red"]}, 0)


def test_a_fall_after_time_is_up_ends_the_game(timed):
    timed.type("A1", "A2", "A3", "I rolled one")
    wait(timed, 600)
    timed.type("Ann toppled it", "undo", "Cara plus one", "Ann toppled it")
    assert timed.state["winner"] == "Cara"


def test_a_tie_plays_another_lap(timed):
    timed.type("Bob plus two")
    wait(timed, 600)
    assert timed.type("A1", "A2").endswith("A tie, so one more turn each.")
    timed.type("Bob plus one", "A3", "A4", "B1")
    assert timed.state["winner"] == "Bob"


def test_an_open_question_outlasts_a_warning(timed):
    timed.type("it fell")
    wait(timed, 300)
    timed.type("Bob")
    assert timed.scores["Bob"] == -10


def test_more_minutes_are_added_and_can_be_undone(timed):
    wait(timed, 480)
    assert give(timed, Intent.MORE_MINUTES, number=5) == "Seven minutes left."
    assert give(timed, Intent.MINUTES, number=3) == give(timed, Intent.TIME_LEFT) == "Three minutes left."
    timed.type("undo", "undo")
    assert timed.state["seconds_left"] == 120


def test_more_minutes_reopen_a_game_that_time_has_just_ended(timed):
    wait(timed, 600)
    timed.type("A1", "A2")
    assert give(timed, Intent.MORE_MINUTES, number=5) == "Five minutes left. Ann's turn."
    assert (len(timed.board), timed.state["seconds_left"]) == (3, 300)


@pytest.mark.parametrize("minutes", [0, 181])
def test_a_time_out_of_range_is_refused(timed, minutes):
    assert give(timed, Intent.MINUTES, number=minutes) == "The number of minutes must be from 1 to 180."


def test_the_bell_finishes_the_lap_of_any_game(table):
    table.type("C3", "Ann plus two")
    assert give(table, Intent.BELL) == "Last to move: Bob and Cara. To stop now, say: end the game."
    table.type("A1", "A2")
    assert table.state["winner"] == "Ann"


def test_the_bell_between_laps_offers_to_end_at_once(table):
    table.type("C3", "A1", "A2")
    assert give(table, Intent.BELL) == "End the game now?"


def test_a_round_after_a_tie_is_an_extra_one():
    table = talk.table("ru", terms=Terms(rounds=1))
    assert give(table, Intent.ROUND) == "Первый раунд из одного."
    assert "Поровну, поэтому ещё один раунд." in table.type(*["пропусти ход"] * 3, "Аня уронила")
    assert give(table, Intent.ROUND) == "Идёт дополнительный раунд."
