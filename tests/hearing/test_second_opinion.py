"""Whisper, asked about rival wordings."""

import numpy as np
import pytest

from tests.support.listening import Players, recogniser
from tests.support.speech import speech
from voice_balance.hearing.second_opinion import opinion
from voice_balance.hearing.second_opinion.tokens import Tokens
from voice_balance.models.library import find_second_model


def totals(lang, said, *wordings):
    sound = np.pad(speech(said, lang), 3200)
    scored = recogniser(lang).second_opinion.on(sound, [tuple(words.split()) for words in wordings])
    return [each.total for each in scored.values()]


@pytest.mark.parametrize(
    ("lang", "said", "right", "rivals"),
    [
        (
            "en",
            "level three, north-east",
            "level three north east",
            ["level three north", "level two north east"],
        ),
        ("en", "wow", "wow", ["one"]),
        ("en", "one", "one", ["wow", "two"]),
        ("ru", "третий уровень, юг", "третий уровень юг", ["третий уровень", "пятый уровень юг"]),
        ("ru", "смотри", "смотри", ["три"]),
        ("ru", "пять", "пять", ["опять", "да"]),
    ],
)
def test_what_was_said_is_likelier_than_its_rivals(lang, said, right, rivals):
    first, *others = totals(lang, said, right, *rivals)
    assert first > max(others)


def test_a_wording_scores_the_same_whatever_its_rivals_are():
    [alone] = totals("en", "red north", "red north")
    assert totals("en", "red north", "red south", "red north", "blue")[1] == pytest.approx(alone, abs=0.3)


def test_words_are_cut_into_the_tokens_that_whisper_was_taught():
    tokens = Tokens(find_second_model() / "tokenizer.json")
    assert [tokens.of(word) for word in (" the", " Hello", ".")] == [(264,), (2425,), (13,)]


@pytest.mark.parametrize("trouble", ["damaged", "slow"])
def test_without_it_the_game_is_heard_by_vosk_alone(trouble, tmp_path, monkeypatch):
    monkeypatch.setattr(recogniser("en"), "second_opinion", None)
    monkeypatch.setattr(opinion, "MOST_SECONDS", 0)
    for name in ("tokenizer.json", "model.safetensors"):
        (tmp_path / name).write_bytes(bytes(100))
    recogniser("en").consult(tmp_path if trouble == "damaged" else find_second_model())
    assert recogniser("en").second_opinion is None
    assert Players().say("I rolled two", 1.0, "red on level two, north") == ["rolled 2", "placed C2"]


def test_every_letter_is_a_rival_whatever_vosk_listed(monkeypatch):
    second, asked = recogniser("en").second_opinion, []
    scoring = second.on
    monkeypatch.setattr(
        second, "on", lambda sound, wordings: asked.extend(wordings) or scoring(sound, wordings)
    )
    assert Players().say("red on C two") == ["placed C2"]
    assert {words[-2] for words in asked if words[-1] == "two"} >= set("abcde")


def test_a_clear_move_does_not_wait_for_it(monkeypatch):
    monkeypatch.setattr(recogniser("en").second_opinion, "on", lambda *_: pytest.fail("Whisper was asked"))
    assert Players().say("red on level five north east") == ["placed E1"]
