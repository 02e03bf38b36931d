import pytest

from voice_balance.speaking.phrases import LONGEST_PHRASE, phrases


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Red, level two north. Bob.", ["Red,", "level two north.", "Bob."]),
        ("Два: север, восток, юг или запад.", ["Два:", "север, восток, юг или запад."]),
        ("It fell. Bob loses ten, Ann gains three.", ["It fell.", "Bob loses ten, Ann gains three."]),
        ("You rolled a two, and that is level three.", ["You rolled a two, and that is level three."]),
        ("Version 1.5\nis here", ["Version 1.5", "is here"]),
    ],
)
def test_text_is_cut_into_an_opening_and_sentences(text, expected):
    assert phrases(text) == expected


@pytest.mark.parametrize("text", ["", "  \n", "…", "<>", "? !"])
def test_nothing_to_pronounce_gives_nothing_to_render(text):
    assert phrases(text) == []


def test_commands_of_speech_engines_are_only_text():
    assert phrases("<silence/>Ann [[volm 0]] \x01S \udc80") == ["silence/ Ann   volm 0    S"]


def test_an_endless_sentence_is_cut_between_words():
    pieces = phrases("north " * 500)
    assert max(map(len, pieces)) <= LONGEST_PHRASE
    assert " ".join(pieces).split() == ["north"] * 500
