from random import Random

import pytest

from tests.support.pupil import Sitting, enrolled
from voice_balance.dialogue.events import Answered
from voice_balance.language.command import Command, Spot
from voice_balance.language.intents import Intent
from voice_balance.language.language import load_language
from voice_balance.language.wording.naming import Naming
from voice_balance.practice import groups
from voice_balance.practice.drill import QUESTIONS
from voice_balance.practice.menu import Menu
from voice_balance.practice.questions.examiner import MOST_POINTS, Examiner
from voice_balance.practice.questions.kinds import DRILLS
from voice_balance.store import database, drills

WAYS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}


@pytest.fixture
def pupil(tmp_path):
    return enrolled(tmp_path, "3B", "Ann Lee")[0]


@pytest.fixture
def begin(tmp_path, pupil):
    seeds = iter(range(1, 99))

    def begin(kind, lang="en"):
        group = groups.alone(tmp_path, pupil.class_id, pupil)
        return Sitting(Menu(load_language(lang), group, next(seeds), kind))

    return begin


@pytest.fixture
def kept(tmp_path, pupil):
    def kept():
        with database.reading(tmp_path) as db:
            return [
                (each.kind, each.asked, each.correct, each.level) for each in drills.results(db, pupil.id)
            ]

    return kept


def right(sitting):
    return sitting.words_for(sitting.question.answer).replace("centre", "middle").replace(",", "")


def wrong_level(sitting):
    return "one" if sitting.question.answer == 5 else "five"


def questions(kind, difficulty, lang="en"):
    examiner = Examiner(Naming(load_language(lang)), "russian", Random(0))
    return [DRILLS[kind](examiner, difficulty) for _ in range(150)]


@pytest.mark.parametrize("difficulty", [1, 2, 3])
def test_following_the_words_of_a_question_leads_to_its_cell(difficulty):
    for question in questions("cell", difficulty):
        [start] = question.picture.marked
        column, row, words = (
            ord(start[0]),
            int(start[1]),
            question.text.replace(",", "").replace(".", "").split(),
        )
        for count, noun, way in zip(words, words[1:], words[2:], strict=False):
            if noun in ("step", "steps"):
                steps = ["one", "two"].index(count) + 1
                column, row = column + steps * WAYS[way][0], row + steps * WAYS[way][1]
        assert f"{chr(column)}{row}" == question.answer, question.text


@pytest.mark.parametrize("difficulty", [1, 2, 3])
def test_the_points_of_a_question_are_those_of_the_rule_sheet(difficulty):
    for question in questions("points", difficulty):
        [cell], stacks = question.picture.marked, question.picture.board.stacks
        stack, others = stacks.get(cell, ()), [stacks[other][-1] for other in stacks if other != cell]
        line = 1 + others.count("red") + (0 if stack else 3) if others else 0
        assert question.answer == line + (1 + stack.count("red") if len(stack) >= 3 else 0) <= MOST_POINTS


@pytest.mark.parametrize("kind", ["level", "cell", "points", "touch"])
@pytest.mark.parametrize("difficulty", [1, 2, 3])
def test_no_sitting_can_run_out_of_questions(kind, difficulty):
    assert len({question.text for question in questions(kind, difficulty, "ru")}) >= QUESTIONS


@pytest.mark.parametrize("lang", ["en", "ru"])
@pytest.mark.parametrize("kind", DRILLS)
def test_a_sitting_of_right_answers_rises_to_the_hardest(begin, kept, kind, lang):
    sitting = begin(kind, lang)
    for _ in range(QUESTIONS):
        sitting.say(right(sitting))
    assert sitting.reply.has(Answered)
    assert kept() == [(kind, QUESTIONS, QUESTIONS, 3)]


def test_a_wrong_answer_gets_the_explanation_and_an_easier_question(begin, kept):
    sitting = begin("level")
    for _ in range(2):
        sitting.type(right(sitting))
    assert kept() == [("level", 2, 2, 2)]
    answer = right(sitting)
    assert f"makes {answer}" in sitting.type(wrong_level(sitting))
    assert sitting.say(answer) == ""
    assert kept() == [("level", 3, 2, 1)]
    assert " and " not in sitting.type("next")


def test_the_next_sitting_begins_where_the_last_was_left(begin, kept):
    sitting = begin("level")
    for _ in range(4):
        sitting.type(right(sitting))
    assert "Find row" in begin("level").opening
    assert "Find row" in sitting.type("finish the exercise", "again")
    sitting.type(right(sitting))
    assert [asked for _, asked, _, _ in kept()] == [4, 1]


def test_a_misheard_answer_is_not_charged(begin, kept):
    sitting = begin("level")
    assert "Is that what you said?" in sitting.say(wrong_level(sitting))
    assert "Is that what you said?" in sitting.say(wrong_level(sitting))
    assert sitting.say("no").startswith("Sorry, my mistake")
    assert kept() == []
    sitting.say(right(sitting))
    assert kept() == [("level", 1, 1, 1)]


@pytest.mark.parametrize("sure", [True, False])
def test_a_wrong_spoken_answer_counts_after_one_yes(begin, kept, sure):
    sitting = begin("level")
    sitting.say(wrong_level(sitting), chance=1 if sure else 0.7)
    assert kept() == []
    assert sitting.say("yes").startswith("Not quite")
    assert kept() == [("level", 1, 0, 1)]


def test_neither_not_knowing_nor_an_unclear_cell_is_counted(begin, kept):
    sitting = begin("cell")
    assert "More than one cell" in sitting.say("level four north east")
    assert "can't find" in sitting.say("level two north east")
    assert "can't find" in sitting.say("level two to the window")
    assert "Its name is" in sitting.say("i don't know")
    assert kept() == [("cell", 0, 0, 1)]


@pytest.mark.parametrize(
    ("lang", "passing", "ending"),
    [
        ("en", ["skip", "next"], "You got one right out of eight."),
        ("ru", ["пропусти", "дальше"], "Верных ответов: один из восьми."),
    ],
)
def test_skipped_questions_are_not_right_answers(begin, lang, passing, ending):
    sitting = begin("level", lang)
    sitting.say(right(sitting))
    assert sitting.say(*passing * 7).startswith(ending)


def test_doubt_about_one_of_two_answers_does_not_earn_the_other(begin, kept):
    sitting = begin("hands")
    wrong = {"left": "right", "right": "left"}[sitting.question.answer]
    first = sitting.question
    assert "another" in sitting.say(wrong, "no")
    assert sitting.question.text != first.text
    assert "Question 1 of" in sitting.scene.title
    assert kept() == []


@pytest.mark.parametrize(
    ("lang", "kind", "said", "answer"),
    [
        ("en", "level", "i think it's three", 3),
        ("en", "level", "is it the fourth one", 4),
        ("en", "hands", "it's on my left", "left"),
        ("en", "hands", "right", "right"),
        ("en", "depth", "further away", "far"),
        ("en", "depth", "maybe closer to me", "near"),
        ("en", "clock", "it must be eleven o'clock", 11),
        ("en", "view", "on her right", "right"),
        ("en", "touch", "none", 0),
        ("ru", "level", "по-моему это третий", 3),
        ("ru", "hands", "она слева от меня", "left"),
        ("ru", "hands", "с правой стороны", "right"),
        ("ru", "depth", "дальше", "far"),
        ("ru", "depth", "наверное ближе ко мне", "near"),
        ("ru", "clock", "час", 1),
        ("ru", "clock", "на двенадцать часов", 12),
        ("ru", "view", "у него справа", "right"),
        ("ru", "touch", "я думаю три шага", 3),
    ],
)
def test_answers_in_a_childs_own_words(begin, lang, kind, said, answer):
    sitting = begin(kind, lang)
    heard = sitting.words_for(answer)
    assert heard in sitting.say(said)


def test_a_cell_can_be_pressed(begin):
    sitting = begin("cell")
    assert sitting.press(Command(Intent.MOVE, Spot.at(sitting.question.answer))).startswith("Correct")


def test_steadiness_keeps_only_a_count_that_the_pupil_agrees_with(begin, kept):
    sitting = begin("steadiness")
    assert "I counted two pieces" in sitting.say("done", "done", "done", "back", "it fell")
    assert sitting.say("nothing fell").startswith("That's two")
    assert "I counted five pieces" in sitting.say("it fell", "no", "five")
    assert "only forty-eight" in sitting.say("ninety")
    assert kept() == []
    assert "new record" in sitting.say("yes")
    assert "Your record is five" in begin("steadiness").say("done", "it fell", "yes")
    assert kept() == [("steadiness", 1, 5, 0), ("steadiness", 1, 1, 0)]


def test_steadiness_ends_when_the_box_is_empty_and_keeps_nothing_if_left(begin, kept):
    assert "сорок восемь фишек" in begin("steadiness", "ru").say(*["готово"] * 48)
    assert "Thank you" in begin("steadiness").say("done", "finish the exercise")
    assert kept() == []


def test_opening_again_keeps_the_question(begin):
    sitting = begin("level")
    assert sitting.begin(sitting.conversation.activity) in sitting.opening


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_each_exercise_is_chosen_by_its_title_and_every_button_answers(begin, lang):
    for choice in begin(None, lang).scene.choices:
        sitting = begin(None, lang)
        assert sitting.say(choice.label.lower())
        assert sitting.type("help" if lang == "en" else "помощь")
        for button in sitting.scene.choices:
            assert begin(choice.command.topic, lang).press(button.command)
