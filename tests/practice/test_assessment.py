from random import Random

import pytest

from tests.support.pupil import Sitting
from tests.support.school import Computer
from voice_balance.language.command import Command
from voice_balance.language.intents import Intent
from voice_balance.language.language import load_language
from voice_balance.language.wording.naming import Naming
from voice_balance.practice import groups
from voice_balance.practice.menu import Menu
from voice_balance.practice.questions import fixed
from voice_balance.practice.questions.examiner import Examiner
from voice_balance.reports.assessments import Marks
from voice_balance.reports.report import report
from voice_balance.store.journal import PupilPage


@pytest.fixture
def computer(tmp_path):
    computer = Computer(tmp_path)
    computer.seat()
    return computer


def begin(computer, kind, lang="en", who=None):
    folder, class_id = computer.folder, computer.school_class.id
    group = (
        groups.alone(folder, class_id, computer.pupil(who)) if who else groups.at_table(folder, class_id, 1)
    )
    return Sitting(Menu(load_language(lang), group, first=kind))


def own(computer, who="Анна"):
    return computer.progress().of(computer.pupil(who))


def paper(form):
    return [each for _, each in fixed.paper(Examiner(Naming(load_language("en")), "russian", Random()), form)]


def test_the_answers_of_the_first_form():
    assert [each.answer for each in paper(fixed.START)] == [
        2,
        3,
        4,
        "B4",
        "left",
        "near",
        1,
        "left",
        2,
        3,
        5,
        6,
    ]


@pytest.mark.parametrize("form", [fixed.MIDDLE, fixed.END])
def test_each_form_asks_as_much_as_the_first_in_other_directions(form):
    pairs = list(zip(paper(fixed.START), paper(form), strict=True))
    assert all((one.form, one.options) == (other.form, other.options) for one, other in pairs)
    assert all(one.answer == other.answer for one, other in pairs if one.form in ("level", "points"))
    assert sum(one.text != other.text for one, other in pairs) >= 9


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_it_tells_nothing_of_right_and_wrong_and_keeps_every_answer(computer, lang):
    sitting, yes = begin(computer, "start", lang, "Анна"), {"en": "yes", "ru": "да"}[lang]
    for number in range(fixed.LENGTH - 1):
        wrong = next((each for each in sitting.question.options if each != sitting.question.answer), "A1")
        sitting.say(sitting.words_for(wrong if number < 4 else sitting.question.answer).replace(",", ""))
        assert sitting.say(yes) == sitting.question.text
    assert Marks.of(own(computer).assessments).right == {}
    sitting.press(Command(Intent.PASS))
    for intent in (Intent.NEXT, Intent.NEXT, Intent.FALL, Intent.YES):
        sitting.press(Command(intent))
    marks = Marks.of(own(computer).assessments)
    assert [marks.right_in(part)[1] for part in fixed.PARTS] == [0, 4, 3]
    assert (marks.right, marks.hand, own(computer).drills) == ({1: 7}, {1: 2}, [])


def test_a_pupil_can_be_passed_over_and_the_whole_left(computer):
    sitting = begin(computer, "end")
    first = sitting.scene.title
    sitting.type("next pupil")
    assert sitting.scene.title != first
    assert "What shall we practise?" in sitting.type("finish the exercise")


def test_the_report_shows_the_tier_that_a_pupil_rose_to(computer):
    for right in (1, 2):
        sitting = begin(computer, "level", who="Анна")
        for _ in range(right):
            sitting.type(str(sitting.question.answer))
    assert "went from the easy tier to the middle one" in report(own(computer), "en").sections[-1].sentence


def test_the_report_shows_a_child_who_only_says_i_dont_know(computer):
    begin(computer, "level", who="Анна").type("I don't know", "next", "I don't know")
    tiers = next(each for each in report(computer.progress(), "en").sections if "Tiers" in each.title)
    assert tiers.grid.rows[0] == ("Иванова Анна", "easy", 2)
    assert report(own(computer), "en").sections[-1].sentence.startswith("No question has been answered")


def test_steady_hand_calls_the_same_levels_for_everyone_and_can_pass_a_pupil_over(computer):
    sitting = begin(computer, "steadiness", "ru")
    first = [sitting.say(words) for words in ("поставил", "я поставила", "готово")]
    sitting.press(next(each.command for each in sitting.scene.choices if each.label == "Следующий ученик"))
    assert [sitting.say("поставил") for _ in first] == first
    assert computer.progress().drills == []


def test_after_a_no_in_steady_hand_the_count_can_be_pressed_or_tried_again(computer):
    sitting = begin(computer, "steadiness", who="Анна")
    assert "try again" in sitting.type("done", "it fell", "no", "I don't know")
    sitting.type("done", "done", "it fell", "no")
    sitting.press(next(each.command for each in sitting.scene.choices if each.label == "3"))
    sitting.type("yes")
    assert [each.correct for each in own(computer).drills] == [3]


def test_an_answer_can_be_taken_back(computer):
    sitting = begin(computer, "start", who="Анна")
    first = sitting.question.text
    assert sitting.type("5", "go back") == first
    sitting.type("2", "dunno")
    assert [(each.asked, each.correct) for each in own(computer).assessments] == [(2, 1)]


def test_a_pupil_who_says_only_yes_and_no_can_do_all_of_it(computer):
    computer.write(lambda db: PupilPage.change(db, computer.pupil("Анна").id, by_yes_and_no=True))
    sitting = begin(computer, "start", who="Анна")
    for _ in range(fixed.LENGTH):
        while not sitting.reply.say.lower().endswith(f"{sitting.words_for(sitting.question.answer)}?"):
            sitting.say("no")
        sitting.say("yes")
    sitting.say("yes", "yes", "yes", "no", "yes")
    marks = Marks.of(own(computer).assessments)
    assert (marks.right, marks.hand) == ({1: 12}, {1: 3})


@pytest.mark.parametrize(
    ("lang", "stands", "fell"),
    [
        ("ru", "получилось", "ой упала"),
        ("ru", "держится", "всё рассыпалось"),
        ("en", "it stayed", "I knocked it over"),
    ],
)
def test_steady_hand_in_a_childs_own_words(computer, lang, stands, fell):
    sitting = begin(computer, "steadiness", lang, "Анна")
    sitting.say(stands, fell)
    assert (sitting.conversation.activity.standing, sitting.conversation.activity.stage) == (1, "checking")
