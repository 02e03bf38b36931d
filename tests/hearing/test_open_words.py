"""Names and landmarks that are on no list of ours, through the real recogniser."""

import pytest

from tests.support.listening import Players
from tests.support.talk import Talk
from voice_balance.game.activity import GameActivity
from voice_balance.game.setup.preparation import Preparation
from voice_balance.language.language import load_language


def setting_up(lang, *lines):
    talk = Talk(Preparation(load_language(lang), GameActivity), lang)
    talk.type(*lines)
    return Players(lang, talk)


def agree(players):
    if players.talk.conversation.question:
        players.talk.type({"en": "yes", "ru": "да"}[players.lang])


@pytest.mark.parametrize(("words", "name"), [("Зульфия, красный", None), ("Айгуль, синий", "Айгуль")])
def test_a_name_is_taken_only_if_the_whole_vocabulary_agrees(words, name):
    players = setting_up("ru", "нас трое")
    players.say(words)
    agree(players)
    assert [one.name for one in players.talk.conversation.activity.enrolment.entrants] == [name]


@pytest.mark.parametrize(
    ("lang", "before", "words", "landmark"),
    [
        ("en", ("red and blue", "yes"), "the telephone", "telephone"),
        ("ru", ("красный и синий", "да"), "холодильник", "холодильник"),
    ],
)
def test_any_thing_that_the_model_has_a_word_for_can_name_a_side(lang, before, words, landmark):
    players = setting_up(lang, *before)
    players.say(words)
    agree(players)
    assert players.talk.conversation.activity.party.landmarks == {"north": landmark}
