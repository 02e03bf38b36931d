from contextlib import ExitStack

import pytest

from tests.support.calendar import set_day
from tests.support.classroom import eventually, remotes
from tests.support.club import Club
from voice_balance.course.outline import PLANS
from voice_balance.course.script import script
from voice_balance.language.language import load_language
from voice_balance.practice.steadiness import Steadiness
from voice_balance.rules.setup import Terms
from voice_balance.web import course_tables


@pytest.fixture
def club(tmp_path):
    with ExitStack() as stack:
        yield Club(tmp_path, stack, pupils=6)


def at_the_games(club, lesson=5):
    club.begin(lesson)
    club.click_to("drill")
    club.host.type("skip").result()
    return club.start_games()


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_every_lesson_has_an_aim_a_warm_up_a_drill_a_game_and_an_ending(lang):
    for number in PLANS:
        steps = [page.step for page in script(load_language(lang), number, Terms(), ["Seats."], ()).pages]
        keys = [step.key for step in steps]
        assert [key for key in keys if key in ("aim", "warm_up", "drill", "game", "ending")] == [
            "aim", "warm_up", "drill", "game", "ending",
        ]  # fmt: skip
        assert len(set(keys)) == len(keys)


def test_the_place_outlasts_a_restart(club):
    club.begin(2)
    club.click_to("level_3")
    club.room.plan.change(gains={1: 0})  # So that there is a plan to outlast the kill.
    club.kill_and_restart()
    assert "Continue today" in club.teacher.get(club.root).text
    club.begin(2)
    assert club.now.step == "level_3"


def test_games_that_were_broken_off_go_on(club):
    at_the_games(club)[1].type("C3")
    club.kill_and_restart()
    club.begin(5)
    club.start_games()
    assert club.pieces() == [1, 0]


def test_a_drill_goes_round_the_class_and_comes_back(club):
    club.begin(5)
    club.click_to("game")
    assert club.asked == {name: ["hands"] * 3 for name in club.names}


def test_one_press_rings_the_bell_and_only_the_second_leaves_the_games(club):
    tables = at_the_games(club)
    assert "The tables are ready" in club.host.type("next").result().reply.say
    tables[1].type("C3")
    club.click()
    eventually(lambda: tables[1].runner.snapshot.scene.game.last_lap and not club.now.tables.is_busy)
    assert club.room.lesson
    club.click()
    eventually(lambda: club.now.step == "ending")
    assert club.room.lesson is None
    assert "Games to finish" in club.teacher.get(club.root).text


def test_with_nobody_at_the_computer_it_goes_on_after_the_last_game(club, monkeypatch):
    monkeypatch.setattr(course_tables, "QUIET_SECONDS", 0)
    at_the_games(club)
    club.room.lesson.order("stop")
    eventually(lambda: club.now.step == "ending")


def test_the_course_leaves_the_teachers_own_choices_alone(club):
    at_the_games(club)
    assert remotes(club.room)[1].runner.snapshot.scene.game.terms.kind == "together"
    assert "To finish" in club.press("/room/end")
    terms = club.serve()[1].runner.snapshot.scene.game.terms
    assert (terms.kind, terms.rounds) == ("scored", 2)


def test_the_winners_of_the_heats_meet_in_the_final(club):
    at_the_games(club, 16)
    club.go_on()
    assert club.now.step == "final"
    assert set(club.wins) < set(club.computer.tables[0])


def test_yesterdays_absentee_is_seated_today(club, monkeypatch):
    set_day(monkeypatch, "2026-09-01")
    club.begin(4, absent=["Ann"])
    set_day(monkeypatch, "2026-09-08")
    club.begin(5)
    assert any("Ann" in table for table in club.computer.tables)


def test_a_pupil_who_joins_late_gets_their_allowance(club):
    club.press(f"/pupil/{club.computer.pupil('Ann').id}/edit", spared="true", head_start="")
    club.begin(10, absent=["Ann"])
    table = next(each for each in club.serve().values() if len(each.runner.snapshot.scene.game.scores) == 3)
    table.type("Ann joins with pink")
    eventually(lambda: table.runner.snapshot.scene.game.setup.allowance(3).spared)


def test_a_record_is_kept_from_day_to_day(club):
    alone = f"/pupil/{club.computer.pupil('Ann').id}/alone"
    club.press(alone)
    for line in ("red C3", "red C2", "I rolled one", "it fell"):
        club.host.type(line).result()
    assert "Your record is two pieces." in club.press(alone)
    assert "Your record is" not in club.press(f"/pupil/{club.computer.pupil('Bob').id}/alone")


def test_a_holiday_that_cannot_be_read_is_named_and_the_notes_are_not_lost(club):
    note = {f"{club.computer.pupil('Ann').id}-note": "Works hard."}
    page = club.press(f"{club.root}/papers", school="", holidays="26-30 Oct", paper="all", **note)
    assert "I can't read the holiday “26-30 Oct”" in page
    assert "Works hard." in page


def test_the_next_lesson_asks_only_for_what_is_missing_of_an_assessment(club):
    club.begin(1)
    club.click_to("drill")
    while not isinstance(club.now, Steadiness):
        club.go_on()
    club.host.type("finish the exercise").result()
    club.begin(2)
    club.click_to("drill")
    assert {name: len(asked) for name, asked in club.asked.items()} == dict.fromkeys(club.names, 12)
    assert len(club.computer.progress().assessments) == 12
