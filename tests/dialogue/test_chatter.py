import pytest

from tests.support import talk
from voice_balance.language.command import Command
from voice_balance.language.heard import Reading
from voice_balance.language.intents import Intent


@pytest.fixture
def table():
    return talk.table()


@pytest.fixture
def chatting(table):
    for _ in range(10):
        table.hear([], talk=10)
    return table


def test_a_remark_or_two_between_moves_changes_nothing(table):
    table.hear([], talk=6)
    table.mumble({"red in the centre": 0.9})
    assert table.board == {"C3": ["red"]}


@pytest.mark.parametrize("words", ["two", "whose turn is it", "red in the centre"])
def test_after_long_talk_a_likely_command_is_more_likely_talk(chatting, words):
    assert chatting.mumble({words: 0.85}) == ""


def test_whoever_says_it_again_is_heard(chatting):
    chatting.mumble({"I rolled two": 0.85})
    assert chatting.mumble({"I rolled two": 0.85}).startswith("Two")


def test_the_same_word_much_later_is_no_second_try(chatting):
    for _ in range(3):
        assert chatting.mumble({"two": 0.85}) == ""
        chatting.hear([], talk=20)


def test_the_wake_word_is_heard_as_well_as_ever(chatting):
    assert chatting.mumble({"balance whose turn is it": 0.85}) == "Ann's turn."


def test_a_prompt_answer_is_taken_and_then_the_table_is_in_play_again(chatting):
    assert chatting.mumble({"red in the centre": 0.97}) == "Red, centre?"
    chatting.mumble({"yes": 0.8})
    chatting.mumble({"blue A1": 0.9})
    assert chatting.board == {"C3": ["red"], "A1": ["blue"]}


@pytest.mark.parametrize(("is_a_guess", "reply"), [(False, "A skip by Ann?"), (True, "")])
def test_a_guess_picked_out_of_long_talk_is_doubted_more_than_a_command(chatting, is_a_guess, reply):
    assert chatting.hear([Reading("skip", Command(Intent.SKIP), 0.99, is_a_guess)]) == reply
