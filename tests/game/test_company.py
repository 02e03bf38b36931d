"""Kind words, and the way from one game to the next."""

from dataclasses import replace

import pytest

from tests.support import talk
from voice_balance.dialogue.effects import StartGame
from voice_balance.rules.setup import Terms
from voice_balance.settings import Settings

BOB_COMPLETES_A_LINE = ("A3", "B3", "C3", "D3", "E3")
END = {"en": ("end the game", "yes"), "ru": ("закончить игру", "да")}


def test_first_points_are_marked_once_for_each_player_in_varied_words(table):
    said = [table.type(*BOB_COMPLETES_A_LINE), table.type("C3"), table.type("C3"), table.type("B3")]
    assert said == [
        "Blue, level three east. Line! Five points. First points for Bob! Cara next.",
        "Green, centre. One point. Good start, Cara! Ann next.",
        "Red, centre. Three points. Now you're scoring, Ann! Bob next.",
        "Blue, level two west. Two points; Bob has seven. Cara next.",
    ]


def test_a_change_of_lead_is_marked(table):
    table.type("give Ann two points")
    assert "Bob takes the lead!" in table.type(*BOB_COMPLETES_A_LINE)


def test_a_near_win_is_marked_once():
    table = talk.table(terms=Terms(target=10))
    assert "Only five to go, Bob!" in table.type(*BOB_COMPLETES_A_LINE)
    assert "Bob!" not in table.type("A1", "A1", "B3")


def test_the_best_move_so_far_is_marked(table):
    table.type(*BOB_COMPLETES_A_LINE, "C1", "C2", "C4", "A1", "A1", "C1")
    assert "Six points; Bob has eleven. That's the record for one move!" in table.type("A5", "A5", "C5")


def test_a_round_with_more_pieces_than_ever_is_marked(table):
    table.type("C3", "Bob toppled it")
    assert "Two pieces stood: your best!" in table.type("A1", "E5", "Bob toppled it")


@pytest.mark.parametrize(
    ("lang", "fall", "comfort"),
    [("en", "Bob toppled it", "Never mind, Bob"), ("ru", "Боря уронил", "Ничего, Боря")],
)
def test_whoever_topples_it_is_comforted_and_not_twice_alike(lang, fall, comfort):
    table = talk.table(lang)
    assert comfort in table.type("C3", fall)
    assert comfort not in table.type("C3", "A1", fall)


@pytest.mark.parametrize(
    ("lang", "fall", "ending"),
    [
        (
            "en",
            "Cara toppled it",
            "The game is over. Bob wins with eight! Bob made the best move: five points. "
            "Ann placed two pieces and never toppled the pyramid. Thank you all for playing! Again?",
        ),
        (
            "ru",
            "Вика уронила",
            "Игра окончена. Побеждает Боря: восемь очков! Лучший ход: Боря, пять очков. "
            "Аня: две фишки и ни одного падения. Спасибо всем за игру! Ещё раз?",
        ),
    ],
)
def test_a_game_that_ends_in_a_fall_ends_on_something_good_about_each(lang, fall, ending):
    assert talk.table(lang, terms=Terms(rounds=1)).type(*BOB_COMPLETES_A_LINE, fall).endswith(ending)


def test_saying_less_turns_it_all_off():
    table = talk.table(terms=Terms(rounds=1), verbosity="brief")
    assert table.type(*BOB_COMPLETES_A_LINE) == "Blue, level three east. Line! Five points. Cara next."
    assert table.type("Cara toppled it") == (
        "It fell. Cara loses ten, Bob gains three. The game is over. Bob wins! "
        "Bob eight, Ann zero, Cara minus ten. Again?"
    )


@pytest.mark.parametrize(
    ("lang", "words"),
    [
        *(
            ("en", it)
            for it in ("yes", "again", "one more time", "rematch", "oh please can we have another go")
        ),
        *(("ru", it) for it in ("да", "ещё раз", "ещё", "давай", "реванш", "а давайте ещё разочек сыграем")),
    ],
)
def test_any_way_of_asking_starts_another_game_with_the_next_starter(lang, words):
    table = talk.table(lang)
    table.type("C3", *END[lang], words)
    assert (table.events, table.board) == (["game_started"], {})
    assert table.state["turn"] == [*table.scores][1]


@pytest.mark.parametrize("words", [["again"], ["other players", "same as last time", "Ann starts"]])
def test_another_game_keeps_its_length_and_takes_the_present_rules(words):
    table = talk.table(terms=Terms(rounds=3))
    table.type("C3", *END["en"])
    table.conversation = replace(table.conversation, settings=Settings(strict=True, pieces=8))
    table.type(*words)
    [start] = (effect for effect in table.reply.effects if isinstance(effect, StartGame))
    assert start.setup.terms == Terms(rounds=3, strict=True, pieces=8)


def test_after_a_no_a_stray_yes_starts_nothing(table):
    assert table.type("C3", *END["en"], "no") == "Thank you for the game!"
    assert table.say("yes") == ""


def test_again_in_mid_game_is_only_a_repeat(table):
    assert table.type("C3") == table.type("again")


def test_the_next_player_never_sounds_like_the_piece():
    table = talk.table(players="red,blue")
    assert table.type("centre") == "Red, centre. Blue next."


@pytest.mark.parametrize(
    ("lang", "lines", "terms"),
    [
        ("en", ["yeah can we have another go but this time up to ten points"], Terms(target=10)),
        ("en", ["yes", "no we said two rounds"], Terms(rounds=2)),
        ("ru", ["а давай ещё разок сыграем только теперь один раунд"], Terms(rounds=1)),
    ],
)
def test_another_game_may_have_another_length(lang, lines, terms):
    table = talk.table(lang, terms=Terms(rounds=3))
    table.type("C3", *END[lang], *lines)
    assert table.conversation.scene().game.terms == terms
