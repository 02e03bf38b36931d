"""A term of nine pupils, from the first lesson to the parents' pages."""

import io
import subprocess
from contextlib import ExitStack
from datetime import date, timedelta
from zipfile import ZipFile

import docx
import pytest

from tests.support.calendar import set_day
from tests.support.club import Club
from voice_balance.course.outline import PLANS

FIRST_DAY = date(2026, 9, 3)
ABSENT = {1: ["Ivy"], 5: ["Bob", "Cara"], 12: ["Bob"]}
NOTE = "Ann <b>listens</b> & thinks before she moves."


def knows(name, lesson):
    """Ann learns, Dan never answers, and the others stay as they were."""
    return {"Ann": 2 + lesson // 2, "Dan": 0}.get(name, 5)


@pytest.fixture(scope="module")
def term(tmp_path_factory):
    with ExitStack() as stack, pytest.MonkeyPatch.context() as patch:
        club = Club(tmp_path_factory.mktemp("school"), stack)
        for lesson in PLANS:
            set_day(patch, FIRST_DAY + timedelta(weeks=lesson - 1))
            assert f"Lesson {lesson} of 16" in club.teacher.get(club.root).text
            club.knows = lambda name, lesson=lesson: knows(name, lesson)
            club.begin(lesson, ABSENT.get(lesson, ()))
            club.click_to("ending")
        club.last_words = club.host.snapshot().reply.say
        ann = club.computer.pupil("Ann").id
        form = {"school": "Hill School", "teacher": "", "holidays": "half term 26.10.2026 – 1.11.2026"}
        form |= {f"{ann}-note": NOTE, f"{ann}-goal": "Count her own points", "paper": "all"}
        club.files = {}
        for lang in ("en", "ru"):
            club.host.change_settings({"lang": lang}).result()
            packed = ZipFile(io.BytesIO(club.teacher.post(f"{club.root}/papers", data=form).content))
            club.files |= {name.removesuffix(".docx"): packed.read(name) for name in packed.namelist()}
        yield club


def tables(term, name):
    found = docx.Document(io.BytesIO(term.files[name])).tables
    return [[[cell.text for cell in row.cells] for row in table.rows] for table in found]


def text(term, name):
    return "\n".join(each.text for each in docx.Document(io.BytesIO(term.files[name])).paragraphs)


def test_the_course_ends_with_its_champion(term):
    assert "Our champion: " in term.last_words
    assert "Последнее занятие курса проведено" in term.teacher.get(term.root).text


def test_the_register_is_the_ticks(term):
    (_, *rows), held = tables(term, "Attendance register")
    absences = {row[1]: [at for at, mark in enumerate(row[2:-1], 1) if mark != "P"] for row in rows}
    assert {name: days for name, days in absences.items() if days} == {
        "Ivy": [1],
        "Bob": [5, 12],
        "Cara": [5],
    }
    assert held[5] == ["1 Oct 2026", "Left and right", "7", "2"]


def test_the_plan_skips_the_holiday_and_has_the_days_that_were_held(term):
    [plan] = tables(term, "Dated plan")
    assert [row[3:5] for row in plan[8:10]] == [["22 Oct 2026", "22 Oct 2026"], ["5 Nov 2026", "29 Oct 2026"]]


def test_a_child_who_improved_is_shown_to_have_and_no_other(term):
    marks = {row[0]: row[1:] for row in tables(term, "Start and end of term")[0]}
    assert marks["Ann"] == ["2 → 4", "0 → 4", "0 → 1", "2 → 9", "+7", "2 → 9", "+7"]
    assert marks["Dan"][3:5] == ["0 → 0", "0"]
    assert marks["Ivy"][3:5] == ["5 → 5", "0"]  # She took the first one a week late.


def test_the_standings_are_the_games_that_were_won(term):
    _, (_, *standings) = tables(term, "Start and end of term")
    assert {row[0]: int(row[2]) for row in standings if row[2] != "0"} == term.wins
    assert int(standings[0][2]) == max(term.wins.values())


def test_a_page_for_parents_tells_of_their_child_alone(term):
    page = text(term, "Pages for parents/1 Ann")
    assert f"Club days attended: 16 of 16. Games played: 17. Pieces placed: {term.placed['Ann']}." in page
    assert "2 at the start of term, and 9 at the end of term. That is an improvement of 7." in page
    assert NOTE in page
    assert not any(name in page for name in term.names[1:])


def test_every_document_opens_in_libreoffice_and_each_child_has_one_page(term, tmp_path):
    whole = [name for name in term.files if "/" not in name]
    for name in whole:
        (tmp_path / f"{name}.docx").write_bytes(term.files[name])
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "pdf", *tmp_path.glob("*.docx")]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    printed = {
        name: subprocess.check_output(["pdftotext", tmp_path / f"{name}.pdf", "-"], text=True)
        for name in whole
    }
    assert len(printed) == 10
    for name, plot in (
        ("Pages for parents", "Right answers, out of 12"),
        ("Для родителей", "Верных ответов из 12\n"),
    ):
        assert printed[name].count("\f") == printed[name].count(plot) == 9
    assert "Expanded Core Curriculum" in printed["Scheme of work"]
    assert "Пояснительная записка" in printed["Рабочая программа"]
