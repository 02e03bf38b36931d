import pytest

from tests.support.pupil import Sitting, enrolled
from voice_balance.dialogue.effects import Control
from voice_balance.language.command import Command, Spot
from voice_balance.language.intents import Intent
from voice_balance.language.language import load_language
from voice_balance.lessons.opening import open_lesson
from voice_balance.lessons.own_text import own_lesson
from voice_balance.lessons.rules import rules_lesson
from voice_balance.rules.setup import Terms
from voice_balance.store import database, notes
from voice_balance.store.database import FILE_NAME


@pytest.fixture
def begin(tmp_path):
    def begin(lang="en", class_id=None, topic=None, lesson=None):
        language = load_language(lang)
        lesson = lesson or rules_lesson(language, Terms())
        return Sitting(open_lesson(language, lesson, tmp_path, class_id, topic))

    return begin


@pytest.mark.parametrize(("lang", "words"), [("en", "next back repeat"), ("ru", "дальше назад повтори")])
def test_next_back_and_repeat(begin, lang, words):
    forward, back, repeat = words.split()
    lesson = begin(lang)
    second, third = lesson.say(forward), lesson.say(forward)
    assert len({lesson.opening, second, third}) == 3
    assert lesson.say(repeat) == third
    assert lesson.say(back) == second
    assert lesson.say(back) == lesson.say(back) == lesson.opening


def test_an_empty_line_goes_on(begin):
    assert begin().type("").startswith("In this game")


def test_slower_reads_the_step_again(begin):
    lesson = begin()
    assert lesson.say("next") == lesson.say("slower")
    assert lesson.reply.effects[0] == Control("slower")


def test_in_a_pause_only_continue_is_heard(begin):
    lesson = begin()
    step = lesson.say("next")
    assert lesson.say("pause").startswith("Paused")
    assert lesson.say("next") == lesson.say("back") == lesson.say("go to falls") == ""
    assert lesson.say("continue") == step


def test_the_controls_of_the_game_pause_a_lesson_too(begin):
    lesson = begin("ru")
    lesson.say("баланс пауза")
    assert lesson.say("дальше") == ""
    assert lesson.say("баланс играем") == lesson.opening


def test_a_clicker_works_in_a_pause(begin):
    lesson = begin()
    lesson.say("pause")
    assert lesson.press(Command(Intent.NEXT)).startswith("In this game")


def test_a_jump_by_name_by_number_and_from_the_list(begin):
    lesson = begin()
    assert lesson.say("tell me about falls").startswith("Falls.")
    assert lesson.say("topic three").startswith("The board.")
    assert "9: Winning" in lesson.say("topics")
    assert lesson.say("nine").startswith("Winning.")
    assert lesson.type("2").startswith("Getting ready.")
    assert "no such topic" in lesson.type("40")


def test_a_clicker_goes_through_the_list_of_topics(begin):
    lesson = begin()
    lesson.type("topics")
    assert lesson.conversation.offers(Intent.NEXT) and lesson.conversation.offers(Intent.BACK)
    assert lesson.press(Command(Intent.NEXT)).startswith("Getting ready.")
    lesson.type("topic 9", "topics")
    assert lesson.press(Command(Intent.BACK)).startswith("Falls.")


def test_talk_in_the_room_gets_silence(begin):
    lesson = begin()
    assert [lesson.say(words) for words in ("three", "yes", "no", "falls", "faster")] == [""] * 5


def test_a_doubtful_word_is_asked_about(begin):
    lesson = begin()
    assert "next" in lesson.say("next", chance=0.7).lower()
    assert "Step 1 " in lesson.scene.title
    assert lesson.say("yes").startswith("In this game")


def test_a_touched_cell_is_named(begin):
    assert begin(topic="board").press(Command(Intent.MOVE, Spot.at("C2"))) == "Level two north."


def test_each_class_goes_on_where_it_stopped_in_either_language(begin, tmp_path):
    first, second = (enrolled(tmp_path, name, "Ann")[0].class_id for name in ("3A", "3B"))
    begin(class_id=first).type("go to falls", "next")
    assert "ты теряешь десять очков" in begin("ru", first).opening
    assert begin(class_id=first).opening.startswith("Let's go on")
    assert begin(class_id=second).opening == begin().opening == begin(topic="1").opening


def test_the_end_offers_practice_and_clears_the_bookmark(begin):
    lesson = begin(topic="little")
    last = lesson.type("next")
    assert "end of the lesson" in lesson.type("next") == lesson.type("next")
    assert begin().opening.startswith("Hello")
    assert lesson.type("back") == last
    assert lesson.type("next", "practice").startswith("What shall we practise")


def test_a_text_of_ones_own_has_its_own_bookmark(begin):
    story = own_lesson("Story", "One.\nTwo.\nThree.")
    begin(lesson=story).type("next")
    assert begin(lesson=story).opening.endswith("Two.")
    assert begin().opening.startswith("Hello")


@pytest.mark.parametrize(
    ("later", "position"),
    [
        ("Red. Blue. Three. Green.", 0),
        ("One. Two. Three, mended. Four.", 2),
        ("First. One. Two. Three. Four.", 3),
        ("One. Two. Four.", 2),
        ("One. Two.", 1),
    ],
)
def test_a_bookmark_follows_a_mended_text_and_not_a_new_one(begin, tmp_path, later, position):
    begin(lesson=own_lesson("Story", "One.\nTwo.\nThree.\nFour.")).type("next", "next")
    story = own_lesson("Story", later.replace(". ", ".\n"))
    assert open_lesson(load_language("en"), story, tmp_path, None).position == position


def test_a_bookmark_of_an_earlier_release_still_holds(begin, tmp_path):
    story = own_lesson("Story", "One.\nTwo.\nThree.")
    with database.writing(tmp_path) as db:
        notes.set_note(db, None, f"lesson:{story.key}", "1")
    assert begin(lesson=story).opening.endswith("Two.")


def test_a_lesson_can_be_opened_when_the_saved_data_is_damaged(tmp_path):
    (tmp_path / FILE_NAME).write_bytes(b"not a database" * 100)
    language = load_language("en")
    assert open_lesson(language, rules_lesson(language, Terms()), tmp_path, None).position == 0
