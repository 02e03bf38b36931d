import shutil
from datetime import date

import pytest

from tests.support.calendar import set_day
from tests.support.school import Computer
from voice_balance.classes.seating import arrangement
from voice_balance.rules.setup import Allowance, Terms
from voice_balance.store import backups, database
from voice_balance.store.journal import MAX_NOTE, ClassPage, PupilPage

NOTE = 'Любит "углы" и думает долго.'


@pytest.fixture
def computer(tmp_path):
    return Computer(tmp_path / "a")


def write(computer, who, **changes):
    computer.write(lambda db: PupilPage.change(db, computer.pupil(who).id, **changes))


def page(computer, who):
    return computer.read(PupilPage.load, computer.pupil(who).id)


def seat(computer, *present):
    computer.write(
        arrangement.seat, computer.school_class.id, [computer.pupil(each).id for each in present], {}
    )


def meet(computer, monkeypatch, day, *present):
    set_day(monkeypatch, day)
    seat(computer, *present)
    arrangement.take_attendance(computer.folder, computer.school_class.id)


def test_seats_made_ahead_are_no_lesson_and_a_latecomer_is_present(computer, monkeypatch):
    set_day(monkeypatch, "2026-09-01")
    seat(computer, "Анна", "Борис")
    meet(computer, monkeypatch, "2026-09-02", "Анна", "Борис")
    assert page(computer, "Вера").days == {date(2026, 9, 2): False}
    computer.write(arrangement.seat_latecomer, computer.school_class.id, computer.pupil("Вера").id, 1)
    assert page(computer, "Вера").days == {date(2026, 9, 2): True}


def test_two_computers_days_and_notes_add_up(computer, tmp_path, monkeypatch):
    other = Computer(tmp_path / "b", ())
    other.merge(computer.export())
    meet(computer, monkeypatch, "2026-09-02", "Анна", "Борис")
    meet(other, monkeypatch, "2026-09-09", "Борис", "Вера")
    write(computer, "Анна", note=NOTE)
    write(other, "Анна", goal="Считать очки", spared=True)
    assert computer.merge(other.export()).changes.has_journal_entries
    other.merge(computer.export())
    days = {date(2026, 9, 2): True, date(2026, 9, 9): False}
    whole = PupilPage(days=days, note=NOTE, goal="Считать очки", spared=True)
    assert page(computer, "Анна") == page(other, "Анна") == whole
    assert list(other.read(ClassPage.load, other.school_class.id).days) == list(days)


def test_the_teacher_chooses_between_two_notes(computer, tmp_path):
    other = Computer(tmp_path / "b", ())
    other.merge(computer.export())
    write(computer, "Анна", note="ours")
    write(other, "Анна", note="theirs")
    computer.merge(other.export(), edit=False)
    assert page(computer, "Анна").note == "ours"


def test_a_note_is_erased_with_its_pupil_from_every_file(computer):
    write(computer, "Анна", note=(NOTE * 20)[:MAX_NOTE], goal="Не спешить")
    write(computer, "Борис", note="Остаётся")
    backups.make(computer.folder)
    (aside := computer.folder / "damaged" / "1").mkdir(parents=True)
    shutil.copy(computer.folder / database.FILE_NAME, aside)
    assert len(computer.files_with("думает")) == 3
    computer.erase("Анна")
    assert computer.files_with("думает") == computer.files_with("спешить") == []
    assert len(computer.files_with("Остаётся")) == 3


def test_a_pupils_allowance_comes_to_the_table(computer):
    write(computer, "Анна", spared=True, head_start=5)
    computer.seat()
    setup, party = computer.read(arrangement.game_at, computer.school_class.id, 1, Terms())
    given = {person.name: setup.allowance(player) for player, person in enumerate(party.people)}
    assert given == {"Анна": Allowance(spared=True, head_start=5), "Борис": Allowance(), "Вера": Allowance()}
