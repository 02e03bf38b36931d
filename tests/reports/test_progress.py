import csv
import io
import random
from datetime import date, timedelta

import pytest
from openpyxl import load_workbook

from tests.support.school import Computer
from voice_balance.errors import UserError
from voice_balance.language.texts import explain
from voice_balance.reports import dates
from voice_balance.reports.exports import EXPORTS
from voice_balance.reports.figures import Totals
from voice_balance.reports.report import report
from voice_balance.reports.trend import Sample, trend
from voice_balance.rules import amendments, falls
from voice_balance.rules.actions import Adjust, Fall, Join, Leave, Place, Roll
from voice_balance.rules.history import History, Undo

ANNA, BORIS, VERA = range(3)
ROW = [Place(cell) for cell in ("A3", "B3", "C3", "D3", "E3")]


@pytest.fixture
def computer(tmp_path):
    return Computer(tmp_path)


def add(computer, *steps, day="2026-09-01", **terms):
    """Each step is an action, an undo, or a function from the history to a correction."""
    terms = {"rounds": 5, **terms}
    history, entries = History(computer.setup(**terms)), []
    for step in steps:
        entries.append(step(history) if callable(step) else step if step == Undo() else history.plan(step))
        history = history.push(entries[-1])
    computer.add_game(entries, day, **terms)


def totals(computer, name, *period):
    return Totals.of(computer.progress(*period).of(computer.pupil(name)).plays)


def sentences(progress, lang="en"):
    return {section.title: section.sentence for section in report(progress, lang).sections}


def test_figures_match_a_game_worked_out_by_hand(computer):
    # Boris completes the row with two of its tops: 3 + 2. Vera topples on a roll of 4. Then Boris bumps.
    add(computer, *ROW, Roll(4), Fall(VERA, "topple"), Place("C3"), Fall(BORIS, "bump"), Adjust(ANNA, 7))
    assert totals(computer, "Анна") == Totals(1, 3, 0, (1, 1, 1, 0, 0), (0,) * 6, 0)
    assert totals(computer, "Борис") == Totals(1, 2, 5, (0, 1, 1, 0, 0), (0,) * 6, 1)
    assert totals(computer, "Вера") == Totals(1, 1, 0, (1, 0, 0, 0, 0), (0, 0, 0, 1, 0, 0), 0)
    assert (totals(computer, "Борис").points_per_move, totals(computer, "Борис").pieces_per_fall) == (2.5, 2)
    assert totals(computer, "Анна").pieces_per_fall is None


def test_what_was_undone_or_corrected_is_charged_to_nobody(computer):
    add(
        computer,
        *(Place("A1"), lambda history: amendments.replace_placement(history, "C3", None)),
        *(Fall(BORIS, "topple"), Undo(), Place("E5"), Undo()),
    )
    assert totals(computer, "Анна").pieces_by_level == (1, 0, 0, 0, 0)
    assert (totals(computer, "Борис").pieces, totals(computer, "Борис").falls) == (0, 0)


def test_a_piece_that_toppled_the_pyramid_is_a_fall_at_its_level_and_not_a_piece(computer):
    add(computer, Place("A1"), lambda history: falls.report(history, Fall(ANNA, "topple")))
    assert (totals(computer, "Анна").pieces, totals(computer, "Анна").topples_by_level) == (
        0,
        (0, 0, 0, 0, 1, 0),
    )


def test_a_single_fall_is_not_called_most_falls(computer):
    add(computer, Roll(1), Fall(0, "topple"))
    assert "The one fall was on level 1." in sentences(computer.progress()).values()
    assert "Единственное падение — на первом уровне." in sentences(computer.progress(), "ru").values()


def test_games_with_no_score_do_not_lower_points_per_move(computer):
    add(computer, *ROW)
    add(computer, *ROW, mode="little")
    boris = totals(computer, "Борис")
    assert (boris.games, boris.pieces, boris.points_per_move) == (2, 4, 2.5)


def test_one_who_leaves_keeps_their_moves_and_one_who_never_moved_played_no_game(computer):
    add(computer, *ROW[:2], Join("yellow"), Leave(VERA), Leave(BORIS), *ROW[2:])
    assert [totals(computer, name).games for name in ("Анна", "Борис", "Вера")] == [1, 1, 0]
    assert totals(computer, "Борис").pieces == 1
    assert report(computer.progress(), "ru").sections


def test_a_game_against_the_clock_counts_as_any_other(computer):
    add(computer, *ROW, minutes=10, rounds=None)
    assert totals(computer, "Борис").points_per_move == 2.5


def test_pieces_per_fall_are_not_plotted_before_the_first_fall(computer):
    computer.add_game()
    sections = {section.title: section for section in report(computer.progress(), "en").sections}
    assert sections["Pieces per fall"].bars
    add(computer, Place("C3"), day="2026-10-01")
    sections = {each.title: each for each in report(computer.progress(date(2026, 10, 1)), "en").sections}
    assert not sections["Pieces per fall"].bars


def test_the_table_of_pupils_has_their_right_answers_once_there_are_any(computer):
    def pupils():
        return next(
            each.grid for each in report(computer.progress(), "en").sections if each.title == "Pupils"
        )

    computer.add_drill("Вера", "steadiness", asked=1, correct=20)
    assert pupils().headings[-1] == "Pieces per fall"
    computer.add_drill("Анна", "level", asked=5, correct=4)
    computer.add_drill("Анна", "hands", asked=5, correct=1)
    assert [row[-1] for row in pupils().rows] == [50, None, None]


def test_a_period_includes_both_its_days(computer):
    for day in range(1, 5):
        add(computer, *ROW, day=f"2026-09-0{day}")
        computer.add_drill("Анна", day=f"2026-09-0{day}")
    period = dates.period("2.9.26", "2026-09-03")
    progress = computer.progress(period.first, period.last)
    assert (Totals.of(progress.plays).games, len(progress.drills)) == (2, 2)


@pytest.mark.parametrize(
    ("first", "last", "cause"),
    [
        ("01/02/2026", "", "not a date that I can be sure of"),
        ("31.2.2026", "", "not a date that I can be sure of"),
        ("2.9.2026", "1.9.2026", "wrong way round: 02.09.2026 is later than 01.09.2026"),
        ("2026-25-09", "", "the day and the month seem to be the wrong way round. Write it as 25.09.2026"),
    ],
)
def test_unclear_dates_are_refused_with_the_cause(first, last, cause):
    with pytest.raises(UserError) as refusal:
        dates.period(first, last)
    assert cause in explain(refusal.value, "en")


def test_a_trend_waits_for_enough_days(computer):
    for day in range(1, 7):
        assert day == 1 or "too little play" in sentences(computer.progress())["Drill: Name the level"]
        computer.add_drill("Анна", asked=10, correct=3 if day < 4 else 9, day=f"2026-09-0{day}")
    assert "rose from 30% to 90%" in sentences(computer.progress())["Drill: Name the level"]
    assert "было 30%, стало 90%" in sentences(computer.progress(), "ru")["Упражнение «Назови уровень»"]


def test_a_clock_that_went_back_does_not_turn_a_trend_round(computer, monkeypatch):
    for day in range(1, 7):
        when = f"2026-09-0{day}" if day < 4 else f"1970-01-0{day}"
        computer.add_drill("Анна", asked=10, correct=3 if day < 4 else 9, day=when)
    assert "rose from 30% to 90%" in sentences(computer.progress())["Drill: Name the level"]
    monkeypatch.setattr("time.time", lambda: 500_000.0)
    book = load_workbook(io.BytesIO(EXPORTS["xlsx"](computer.progress(), "en")))
    assert [row[1].year for row in list(book["By day"].values)[1:]] == [1970] * 3 + [2026] * 3


def test_fewer_falls_are_told_as_such(computer):
    for day in range(1, 9):
        bumps = [Fall(ANNA, "bump")] * (4 if day < 5 else 0)
        add(computer, *ROW, *ROW, *ROW[:2], *bumps, day=f"2026-09-0{day}")
    told = sentences(computer.progress().of(computer.pupil("Анна")))
    assert "Falls became rarer: from 50 to 0 in a hundred tries" in told["Pieces per fall"]
    assert "no more than chance" in told["Points per move"]


@pytest.mark.parametrize("days", [6, 20])
def test_chance_alone_is_seldom_called_a_trend(days):
    chance = random.Random(1)

    def steady_pupil():
        counts = (sum(chance.random() < 0.06 for _ in range(20)) for _ in range(days))
        return [Sample(date(2026, 9, 1) + timedelta(day), fell, 20) for day, fell in enumerate(counts)]

    assert sum(trend(steady_pupil()).direction != "level" for _ in range(1000)) < 50


def test_a_long_period_is_plotted_by_months(computer):
    for week in range(20):
        computer.add_drill("Анна", day=str(date(2026, 9, 1) + timedelta(weeks=week)))
    labels = [bar.label for bar in report(computer.progress(), "ru").sections[-1].bars]
    assert labels == ["сентябрь 2026", "октябрь 2026", "ноябрь 2026", "декабрь 2026", "январь 2027"]


@pytest.mark.parametrize(("lang", "separator", "figure"), [("ru", ";", "2,50"), ("en", ",", "2.50")])
def test_csv_opens_in_excel_and_holds_no_formula(computer, lang, separator, figure):
    add(computer, *ROW)
    computer.edit("Борис", name='=HYPERLINK("x";"y")')
    data = EXPORTS["csv"](computer.progress(), lang)
    rows = list(csv.reader(io.StringIO(data.decode("utf-8-sig")), delimiter=separator))
    assert data.startswith(b"\xef\xbb\xbf")
    assert rows[2][:5] == ['\'=HYPERLINK("x";"y")', "1", "2", "5", figure]


def test_xlsx_has_real_numbers_and_dates_and_no_formula(computer):
    add(computer, *ROW)
    computer.add_drill("Борис", "steadiness", asked=1, correct=17)
    computer.edit("Борис", name="=1+1")
    book = load_workbook(io.BytesIO(EXPORTS["xlsx"](computer.progress().of(computer.pupil("2")), "ru")))
    row = [cell.value for cell in book["По дням"][2]]
    assert (row[0], row[1].date(), row[2:6], row[-1]) == ("=1+1", date(2026, 9, 1), [1, 2, 5, 2.5], 17)
    assert not [cell for sheet in book for row in sheet.rows for cell in row if cell.data_type == "f"]


def test_xlsx_goes_by_month_past_a_school_year_of_days(computer):
    for day in range(71):
        add(computer, ROW[0], day=str(date(2026, 9, 1) + timedelta(day)))
    sheet = load_workbook(io.BytesIO(EXPORTS["xlsx"](computer.progress().of(computer.pupil("1")), "en")))[
        "By month"
    ]
    assert [(row[1].month, row[2]) for row in list(sheet.values)[1:]] == [(9, 30), (10, 31), (11, 10)]


def test_the_printable_page_keeps_a_name_as_text(computer):
    add(computer, *ROW)
    computer.edit("Анна", name="<b>Аня</b>")
    page = EXPORTS["html"](computer.progress(), "ru").decode()
    assert "&lt;b&gt;Аня" in page
    assert "<b>" not in page
    assert "не являются медицинской" in page


@pytest.mark.parametrize("suffix", EXPORTS)
def test_a_class_with_no_games_has_a_report(computer, suffix):
    assert "no games" in report(computer.progress(), "en").summary
    assert EXPORTS[suffix](computer.progress(), "en")
