"""A drill goes round a table, and the report tells what each pupil found hard."""

import io
from itertools import count

import pytest
from openpyxl import load_workbook

from tests.support.pupil import Sitting, replies, run
from tests.support.school import Computer
from tests.support.speech import save_recording
from voice_balance.folders import home
from voice_balance.language.language import load_language
from voice_balance.practice import groups
from voice_balance.practice.drill import QUESTIONS, QUESTIONS_AT_A_TABLE
from voice_balance.practice.menu import Menu
from voice_balance.practice.questions.kinds import DRILLS
from voice_balance.reports.exports import EXPORTS
from voice_balance.reports.report import report
from voice_balance.store import drills

ROOM = {"north": "window", "east": "door", "south": "cupboard", "west": "blackboard"}
OPPOSITE = {"left": "right", "right": "left", "near": "far", "far": "near"}


@pytest.fixture
def school():
    computer = Computer(home(), ("Ann Lee", "Bob Ray", "Cara Fox"), "3B")
    computer.seat()
    return computer


@pytest.fixture
def begin(school):
    seeds = count(1)

    def begin(kind, pupil=None, lang="en"):
        class_id = school.school_class.id
        group = (
            groups.alone(home(), class_id, school.pupil(pupil))
            if pupil
            else groups.at_table(home(), class_id, 1)
        )
        return Sitting(Menu(load_language(lang), group, next(seeds), kind))

    return begin


def on_turn(sitting):
    return sitting.scene.naming.party.people[0].name


def answer(sitting, questions, give=lambda sitting: sitting.question.answer):
    for _ in range(questions):
        given = give(sitting)
        is_wrong = given != sitting.question.answer
        sitting.type(sitting.words_for(given))
        if is_wrong:
            sitting.type("")


def kept(school, name):
    return [(each.asked, each.correct) for each in school.read(drills.results, school.pupil(name).id)]


def advice(school, name=None, lang="en"):
    progress = school.progress()
    return report(progress.of(school.pupil(name)) if name else progress, lang).sections[0]


def test_each_pupil_is_asked_in_turn_from_their_own_seat(begin):
    sitting = begin("hands")
    assert "Ann. Opposite you is the north." in sitting.opening
    assert sitting.scene.title == "Ann. Left and right. Question 1 of 5"
    assert "Bob. Opposite you is the east." in sitting.say(sitting.question.answer)
    assert "Cara. Opposite you is the west." in sitting.say("next pupil")
    assert "Ann. Find" in sitting.say(sitting.question.answer)
    assert sitting.scene.title == "Ann. Left and right. Question 2 of 5"


def test_with_no_pupil_the_page_says_that_nothing_is_kept(school):
    sitting = Sitting(Menu(load_language("en"), groups.alone(home(), school.school_class.id), first="level"))
    assert sitting.scene.title.endswith("Results are not kept")


@pytest.mark.parametrize("lang", ["en", "ru"])
@pytest.mark.parametrize("kind", DRILLS)
def test_a_whole_drill_by_landmarks_never_names_the_compass(school, begin, kind, lang):
    school.write(groups.choose_landmarks, school.school_class.id, ROOM)
    sitting = begin(kind, lang=lang)
    said = [sitting.opening]
    for _ in range(3 * QUESTIONS_AT_A_TABLE):
        said += [sitting.question.explanation, sitting.type(sitting.words_for(sitting.question.answer))]
    assert not [line for line in said for side in (*ROOM, "север", "юг", "запад", "восток") if side in line]
    assert [kept(school, name) for name in ("Ann", "Bob", "Cara")] == [[(5, 5)]] * 3


def test_a_landmark_may_be_any_word_that_the_class_chose(school, begin):
    school.write(groups.choose_landmarks, school.school_class.id, ROOM | {"north": "piano"})
    sitting = begin("cell")
    assert "Opposite you is the piano." in sitting.opening
    assert "level three, piano side" in sitting.say("level three by the piano")


def test_each_pupil_has_one_try_at_a_steady_hand(school, begin):
    sitting = begin("steadiness")
    assert "Take the pieces off. Now Bob." in sitting.say("done", "done", "it fell", "yes")
    assert "again" in sitting.say("done", "it fell", "yes", "it fell", "yes")
    assert [kept(school, name) for name in ("Ann", "Bob", "Cara")] == [[(1, 2)], [(1, 1)], [(1, 0)]]


def test_the_report_names_who_confuses_what_on_how_much_evidence_and_offers_the_drill(school, begin):
    def bob_turns_it_round(sitting):
        return OPPOSITE[sitting.question.answer] if on_turn(sitting) == "Bob" else sitting.question.answer

    answer(begin("hands"), 3 * QUESTIONS_AT_A_TABLE, bob_turns_it_round)
    section = advice(school)
    assert section.grid.rows == [
        ("Bob Ray: mixes up left and right", "5 of 5 questions, on 1 day", "Left and right")
    ]
    assert [(offer.pupil_id, offer.drill) for offer in section.offers] == [(school.pupil("Bob").id, "hands")]
    assert "not a diagnosis" in section.sentence
    assert advice(school, "Bob", "ru").grid.rows == [
        ("Путает лево и право", "5 раз из 5, за 1 день", "Лево и право")
    ]
    book = load_workbook(io.BytesIO(EXPORTS["xlsx"](school.progress(), "en")))
    assert list(book["What to practise"].values)[1:] == section.grid.rows


@pytest.mark.parametrize(
    ("kind", "mistake", "told"),
    [
        ("level", lambda q: 4 if q.answer == 3 else q.answer, "Mixes up levels 3 and 4"),
        ("depth", lambda q: OPPOSITE[q.answer], "Mixes up near and far"),
        ("clock", lambda q: {3: 9, 9: 3}.get(q.answer, q.answer), "Mixes up 3 and 9 on the clock face"),
        ("view", lambda q: OPPOSITE[q.answer], "Answers from their own seat, not the other person's"),
        ("touch", lambda q: 4 - q.answer, "Counts as if from the opposite cell"),
        (
            "cell",
            lambda q: "EDCBA"["ABCDE".index(q.answer[0])] + q.answer[1],
            "Mixes up the east and west sides",
        ),
        ("points", lambda q: q.answer - 1, "Leaves out the piece that is being placed"),
    ],
)
def test_each_drill_keeps_the_kind_of_its_mistakes(school, begin, kind, mistake, told):
    for _ in range(3):
        answer(begin(kind, "Ann"), QUESTIONS, lambda sitting: mistake(sitting.question))
    assert [row[0] for row in advice(school, "Ann").grid.rows] == [told]


def test_two_slips_are_no_confusion_and_one_that_is_outgrown_drops_out(school, begin):
    def wrong(sitting):
        return OPPOSITE[sitting.question.answer]

    answer(begin("hands", "Ann"), 2, wrong)
    assert not advice(school).grid.rows
    answer(begin("hands", "Ann"), 6, wrong)
    assert advice(school).grid.rows
    for _ in range(2):
        answer(begin("hands", "Ann"), QUESTIONS)
    assert not advice(school).grid.rows


def test_the_report_owns_up_to_questions_that_were_passed_over(school, begin):
    sitting = begin("level", "Ann")
    answer(sitting, 1)
    sitting.type(*["i don't know", "next"] * 7)
    assert report(school.progress(), "en").sections[-1].sentence.endswith("are not in these figures: 7.")


def test_a_table_practises_from_the_command_line(school):
    said = replies("practice", "hands", "--class", "3B", "--table", "1", "--lang", "en", lines=["next pupil"])
    assert said[-1]["say"].startswith("Now Bob.")
    assert "no table 2" in run("practice", "--class", "3B", "--table", "2", "--lang", "en").stderr


@pytest.mark.parametrize(
    ("lang", "spoken"),
    [("en", ["i think it's on the left", "yes", "next"]), ("ru", ["по-моему слева", "да", "дальше"])],
)
def test_a_spoken_answer_is_kept_for_the_pupil_on_turn(school, tmp_path, lang, spoken):
    """Right or wrong: "yes" and "next" mean nothing while a question is open."""
    parts = [part for words in spoken for part in (words, 1.5)]
    recording = save_recording(tmp_path / "table.wav", *parts, lang=lang)
    replies("practice", "hands", "--class", "3B", "--table", "1", "--lang", lang, "--audio", recording)
    [result] = school.read(drills.results, school.pupil("Ann").id)
    assert [each.given for each in result.answers] == ["left"]
    assert kept(school, "Bob") == []
