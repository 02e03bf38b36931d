"""People's own words, letters, lisps, and requests that can't be made out."""

import threading

import pytest

from tests.support.listening import Players
from tests.support.talk import Talk
from tests.support.wordings import YES
from voice_balance.game.activity import GameActivity
from voice_balance.game.setup.preparation import Preparation
from voice_balance.language.language import load_language


@pytest.mark.parametrize(
    ("lang", "roll", "words", "event"),
    [
        ("en", "", "oh good, I got a five", "rolled 5"),
        ("en", "I rolled five", "I'll take the bottom left corner", "placed A5"),
        ("en", "I rolled two", "wed on level two, norf", "placed C2"),
        ("ru", "", "ура, пятёрка", "rolled 5"),
        ("ru", "выпало два", "тогда я пойду на восток", "placed D3"),
        ("ru", "выпало два", "класный на втолой уловень, севел", "placed C2"),
    ],
)
def test_a_player_need_not_speak_by_the_book(lang, roll, words, event):
    players = Players(lang)
    players.talk.type(roll)
    assert players.say(words) == [event]


@pytest.mark.parametrize(
    ("lang", "words", "cell"),
    [
        ("en", "red on E. four", "E4"),
        ("en", "red B. four", "B4"),
        ("ru", "дэ три", "E3"),
        ("ru", "красный вэ два", "C2"),
    ],
)
def test_a_letter_is_placed_as_it_was_said_or_after_a_yes(lang, words, cell):
    players = Players(lang)
    if players.say(words) == ["asked"]:
        players.talk.type(YES[lang])
    assert players.talk.board == {cell: ["red"]}


@pytest.mark.parametrize(
    ("lang", "roll", "words"),
    [
        ("en", "I rolled two", "I'll put mine on the level two cushion"),
        ("ru", "выпало два", "я ставлю фишку на второй бугорок"),
    ],
)
def test_a_request_that_makes_no_sense_is_asked_about_but_not_twice_in_the_same_words(lang, roll, words):
    players = Players(lang)
    players.talk.type(roll)
    questions = [players.talk.conversation.reply.say for _ in range(3) if players.say(words) == ["asked"]]
    assert len(set(questions)) == len(questions) > 0
    assert players.talk.board == {}


@pytest.mark.parametrize(
    ("lang", "pause", "talk", "play"),
    [
        ("en", "pause", ["we are playing balance", "keep your balance, play carefully"], "Balance, play"),
        ("ru", "пауза", ["мы в баланс играем", "в баланс играем"], "Баланс, играем"),
    ],
)
def test_talk_that_holds_the_wake_word_does_not_end_a_pause(lang, pause, talk, play):
    players = Players(lang)
    players.talk.type(pause)
    assert [players.say(words) for words in talk] == [[], []]
    assert players.say(play) == ["answered listen"]


@pytest.mark.parametrize(
    ("lang", "words", "name"),
    [("ru", "Айгуль красный", "Айгуль"), ("ru", "Гульнара синий", "Гульнара"), ("en", "Priya blue", "Priya")],
)
def test_a_rare_name_is_never_swapped_for_a_common_one(lang, words, name):
    players = Players(lang, Talk(Preparation(load_language(lang), GameActivity), lang))
    players.say(words)
    assert {person.name for person in players.talk.conversation.activity.party.people} <= {name, "", None}


def test_four_tables_share_one_recogniser():
    tables = {number: Players() for number in ("two", "three", "four", "five")}
    heard = {}
    threads = [
        threading.Thread(
            target=lambda said=said, table=table: heard.update({said: table.say(f"I rolled {said}")})
        )
        for said, table in tables.items()
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert heard == {said: [f"rolled {number}"] for number, said in enumerate(tables, 2)}
