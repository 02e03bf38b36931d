import re

import pytest

from voice_balance.hearing.transcription.recogniser import Recogniser
from voice_balance.language.language import load_language
from voice_balance.language.texts import read_data
from voice_balance.lessons.rules import rules_lesson
from voice_balance.models.library import find_model
from voice_balance.rules.setup import Terms


def steps(lang="en", **terms):
    return {page.step.key: page.step for page in rules_lesson(load_language(lang), Terms(**terms)).pages}


@pytest.mark.parametrize(
    ("key", "english", "russian"),
    [
        ("completing_example", "three plus three: six points", "получает шесть очков"),
        ("adding_example", "Blue gets two points", "получает два очка"),
        ("stack_example", "Red gets three points", "получает три очка"),
        ("low_stack", "zero points", "ноль очков"),
        ("together_example", "Together, that is five points", "получается пять очков"),
        ("fall_example", "Blue has five points, and Red has fifteen", "пять очков, а у красного пятнадцать"),
        ("winning_example", "reaches one hundred seven", "набирает сто семь"),
        ("two_example", "three plus two: five points", "получаешь пять очков"),
    ],
)
def test_an_example_has_the_figures_of_the_rule_sheet(key, english, russian):
    assert english in steps("en")[key].text
    assert russian in steps("ru")[key].text


def test_the_lesson_follows_the_settings_of_the_table():
    other = steps(edition="english", finish="round", pieces=10)
    assert "two plus three: five points" in other["completing_example"].text
    assert "end of the round" in other["winning"].text
    assert "ten pieces" in other["colours"].text


def test_an_example_shows_the_piece_and_the_line_that_scored():
    picture = steps()["completing_example"].picture
    assert (picture.last.cell, picture.board.stack("C3")) == ("C3", ("red",))
    assert picture.marked == ("A3", "B3", "C3", "D3", "E3")


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_every_step_is_short_and_has_no_digits_for_a_voice_to_misread(lang):
    for step in steps(lang).values():
        assert len(step.text.split()) <= 36, step.text
        assert not re.search(r"[\d{}]", step.text), step.text


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_each_topic_can_be_asked_for_by_its_title(lang):
    language = load_language(lang)
    grammar = language.grammar(("lesson",), area="lesson")
    for topic in rules_lesson(language, Terms()).topics[1:]:
        assert grammar.parse(topic.title).topic == topic.key, topic.title


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_every_word_of_a_lesson_or_drill_is_in_the_model(lang):
    recogniser = Recogniser(find_model(lang), lang)
    for area in ("lesson", "practice"):
        groups = tuple(read_data(f"{lang}/{area}")["commands"])
        words = load_language(lang).grammar(groups, area=area).words
        assert [word for word in words if not recogniser.knows(word)] == []
