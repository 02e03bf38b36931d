import pytest

from tests.support.cutting_off import cut_off
from tests.support.saved_games import random_entries
from tests.support.school import THREE, Computer
from voice_balance.classes.exchange import class_file, class_news, importing, merging
from voice_balance.classes.exchange.last_deed import last_deed, take_back
from voice_balance.classes.names import parse
from voice_balance.store import undo
from voice_balance.store.errors import StoreError


@pytest.fixture
def here(tmp_path):
    return Computer(tmp_path / "here")


@pytest.fixture
def busy_file(here, tmp_path):
    """It adds a pupil, a drill and a game, edits, reseats, continues one game and forks another."""
    whole = here.add_game()
    begun, forked = here.add_game(whole.entries[:4]), here.add_game()
    there = Computer(tmp_path / "there")
    there.add_game(whole.entries, game_id=begun.id)
    there.add_game([entry for entry, _ in random_entries(whole.setup, seed=1)], game_id=forked.id)
    there.add_game()
    there.enrol("Ким Лев")
    there.edit("Анна", spoken="Нюра", rate="2")
    there.add_drill("Лев")
    there.seat()
    return there.export()


def records(computer):
    return [line for line in computer.dump() if not line.startswith('INSERT INTO "clock"')]


def test_a_preview_changes_nothing_and_tells_just_what_is_then_done(here, busy_file):
    before = here.dump()
    shown = merging.preview(here.folder, [class_file.read(busy_file)], {}).files[0]
    importing.preview(here.folder, "3Б", [parse("Орлов Ян")], {})
    assert here.dump() == before
    assert shown.games == {"added": 1, "continued": 1, "forked": 1}
    assert here.merge(busy_file) == shown


def test_a_merge_is_undone_to_the_last_row_and_can_be_done_again(here, busy_file):
    before = records(here)
    merged = here.merge(busy_file)
    here.merge(busy_file)  # It changes nothing, so the first one is still the one to undo.
    undo.take_back(here.folder)
    assert records(here) == before
    assert here.merge(busy_file) == merged


def test_an_import_is_undone_with_its_class_order_and_spellings(here):
    before = records(here)
    here.import_list("Ким Лев", "Орлова Вера", "Петров Борис", "Иванова Ана", same_pupil=True)
    undo.take_back(here.folder)
    assert records(here) == before
    Computer(here.folder, names=(), class_name="4А").import_list("Орлов Ян")
    undo.take_back(here.folder)
    assert records(here) == before
    with pytest.raises(StoreError, match="nothing_to_undo"):
        undo.take_back(here.folder)


def test_an_undo_names_its_class_once(here):
    here.import_list("Ким Лев")
    assert class_news.of_undo(take_back(here.folder), "ru") == "Отменено: 3Б."
    Computer(here.folder, names=(), class_name="4А").import_list("Орлов Ян")
    assert class_news.of_undo(take_back(here.folder), "ru") == "Отменено. Класс 4А убран."


def test_later_edits_and_games_outlast_an_undo(here, busy_file):
    here.merge(busy_file)
    here.edit("Нюра", rate="3")
    here.edit("Лев", rate="3")
    drill = here.add_drill("Борис")
    undo.take_back(here.folder)
    assert here.names == list(THREE)
    assert (here.pupils[0].spoken, here.pupils[0].rate, here.progress().drills) == ("Анна", 3, [drill])
    assert not any("Лев" in line for line in here.dump())


@pytest.mark.parametrize("use", [Computer.add_game, lambda computer: computer.add_drill("Лев")])
def test_an_undo_that_would_lose_a_result_is_refused(here, use):
    here.import_list("Ким Лев")
    use(here)
    before = here.dump()
    with pytest.raises(StoreError, match="used_since"):
        undo.take_back(here.folder)
    assert here.dump() == before


@pytest.mark.parametrize("is_run_again", [False, True])
def test_a_merge_that_was_killed_is_undone_whole(here, busy_file, is_run_again):
    here.import_list("Цой Эрик")
    before = [line for line in records(here) if not line.startswith('INSERT INTO "undo"')]
    assert cut_off(lambda: here.merge(busy_file), 1, "INSERT INTO games")
    assert "Ким Лев" in here.names
    assert "broken off" in class_news.of_deed(here.read(last_deed), "en")[1]
    if is_run_again:
        here.merge(busy_file)
        assert not here.read(last_deed).is_broken_off
    undo.take_back(here.folder)
    assert records(here) == before


def test_an_undo_names_the_class_that_it_would_change(here):
    other = Computer(here.folder, names=(), class_name="4А")
    other.import_list("Орлов Ян", "Ким Лев")
    label, about = class_news.of_deed(here.read(last_deed), "en")
    assert label == "Undo the last import into 4А"
    assert about.startswith("Undoing it removes class 4А. Pupils to be removed: 2. Games: 0.")
    here.import_list("Иванова Ана", same_pupil=True)
    assert here.read(last_deed).classes == {here.school_class.id: "3Б"}


def test_a_stale_button_does_not_undo_a_later_import(here):
    here.import_list("Ким Лев")
    seen = here.read(undo.latest)
    here.import_list("Сафина Гульнара")
    with pytest.raises(StoreError, match="nothing_to_undo"):
        undo.take_back(here.folder, seen)


def test_an_undo_cannot_bring_back_an_erased_name(here, busy_file):
    here.merge(busy_file)
    here.erase("Нюра")
    assert here.files_with("Анна") == here.files_with("Нюра") == []
    with pytest.raises(StoreError, match="nothing_to_undo"):
        undo.take_back(here.folder)
