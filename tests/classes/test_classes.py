import pytest

from tests.support.saved_games import play, random_entries
from tests.support.school import THREE, Computer
from voice_balance.classes import register
from voice_balance.classes.names import parse
from voice_balance.errors import UserError
from voice_balance.language.texts import explain
from voice_balance.store import backups, database, erasure, pupils, recovery, saved
from voice_balance.store.games import GameStore


@pytest.fixture
def computer(tmp_path):
    return Computer(tmp_path)


def test_importing_again_adds_only_the_new_and_takes_the_new_order(computer):
    assert computer.enrol(*THREE).added == 0
    enrolment = computer.enrol("Ёлкин Лев", "ВЕРА ОРЛОВА", "анна иванова", "Пeтров  Борис")
    assert (enrolment.added, enrolment.known) == (1, 3)
    assert computer.names == ["Ёлкин Лев", "Орлова Вера", "Иванова Анна", "Петров Борис"]
    assert computer.enrol("Елкин Лев").added == 0


def test_a_name_that_is_typed_on_purpose_joins_only_the_same_name(computer):
    assert computer.enrol("Иванова Анна Петровна").added == 1


def test_a_few_more_pupils_go_to_the_end(computer):
    computer.enrol("Абрамов Лев")
    assert computer.names == [*THREE, "Абрамов Лев"]


def test_namesakes_stay_apart_and_get_their_own_spoken_names(tmp_path):
    listed = ["Иванова Анна", "ПЕТРОВА АННА", "Ким Лев", "Ким Лев", "Орлов Ян"]
    computer = Computer(tmp_path, listed)
    assert computer.enrol(*listed, "Сидоров Ян").added == 1
    spoken = ["Анна Иванова", "Анна Петрова", "Лев Ким", "Лев Ким 2", "Ян", "Ян Сидоров"]
    assert [pupil.spoken for pupil in computer.pupils] == spoken


@pytest.mark.parametrize(
    ("full", "given"),
    [
        ("Иванова Марина", "Марина"),
        ("Марина Иванова", "Марина"),
        ("Гульнара Сафина", "Гульнара"),
        ("Цой Эрик", "Эрик"),
        ("Анна Петровна Иванова", "Анна"),
        ("Мицкевич Адам Петрович", "Адам"),
        ("Иванова А. П.", "Иванова"),
        ("Priya Patel", "Priya"),
        ("Patel, Priya", "Priya"),
    ],
)
def test_the_given_name_is_found(full, given):
    assert parse(full).given == given


@pytest.mark.parametrize("typed", ["3б", "3 Б", "3-«Б» класс"])
def test_a_class_is_found_however_it_is_typed(computer, typed):
    assert computer.read(register.find_class, typed).name == "3Б"


def test_a_renamed_pupil_is_renamed_in_games_and_not_imported_twice(computer):
    game = computer.add_game()
    computer.edit("Анна", name="Смирнова Анна", spoken="Нюра")
    assert computer.read(saved.load, game.id).party.people[0].name == "Нюра"
    assert computer.import_list(*THREE).added == 0
    assert computer.names[0] == "Смирнова Анна"


def test_a_game_in_play_follows_a_rename_and_counts_for_its_pupils_class(computer):
    model, store = computer.add_game(), GameStore(computer.folder, pytest.fail)
    game_id = store.create("ru", model.setup, model.party)
    computer.edit("Анна", spoken="Нюра")
    play(store, [(model.entries[0], False)], game_id)
    store.close()
    game = computer.read(saved.load, game_id)
    assert (game.party.people[0].name, game.class_id) == ("Нюра", computer.school_class.id)


def test_own_settings_are_kept_and_cleared(computer):
    pupil = computer.edit("2", rate="0,8", patience="2", verbosity="brief")
    kept = computer.read(pupils.pupil, pupil.id)
    assert (kept.spoken, kept.rate, kept.patience, kept.verbosity) == ("Борис", 0.8, 2, "brief")
    assert computer.edit("Борис", rate="-").rate is None


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"rate": "9"}, "bad_rate"),
        ({"rate": "nan"}, "bad_rate"),
        ({"patience": "долго"}, "bad_patience"),
        ({"verbosity": "loud"}, "bad_verbosity"),
        ({"scheme": "pink"}, "bad_own_scheme"),
        ({"size": "50"}, "bad_own_size"),
        ({"name": " "}, "bad_name"),
        ({"spoken": "Я" * 61}, "bad_spoken"),
        ({"spoken": "вера"}, "spoken_taken"),
    ],
)
def test_a_bad_edit_changes_nothing(computer, changes, reason):
    before = computer.dump()
    with pytest.raises(UserError, match=reason) as caught:
        computer.edit("Анна", **changes)
    assert explain(caught.value, "ru")
    assert computer.dump() == before


def test_an_erased_name_is_in_no_file_even_while_a_game_is_open(computer):
    game, anna = computer.add_game(), computer.pupil("Анна")
    computer.add_drill("Анна")
    backups.make(computer.folder)
    store = GameStore(computer.folder, pytest.fail)
    entries = list(random_entries(game.setup))
    playing = play(store, entries[:2], setup=game.setup, party=game.party)
    assert erasure.erase(computer.folder, [anna.id]) == []
    play(store, entries[2:4], playing)
    assert computer.files_with("Анна") == computer.files_with("Иванова") == []
    assert len(computer.files_with("Борис")) >= 2
    store.close()
    assert [person.name for person in computer.read(saved.load, game.id).party.people] == [
        None,
        "Борис",
        "Вера",
    ]
    assert computer.progress().drills == []


def test_a_restore_does_not_bring_an_erased_pupil_back(computer):
    backups.make(computer.folder)
    erasure.erase(computer.folder, [computer.pupil("Анна").id])
    (computer.folder / database.FILE_NAME).write_bytes(b"rubbish" * 100)
    recovery.restore(computer.folder)
    assert computer.names == list(THREE[1:])


def test_erasing_a_class_erases_its_pupils_and_keeps_its_games(computer):
    game = computer.add_game()
    erasure.erase(computer.folder, [computer.school_class.id])
    assert computer.read(pupils.classes) == []
    assert computer.files_with("Борис") == []
    assert computer.read(saved.load, game.id).entries == game.entries
