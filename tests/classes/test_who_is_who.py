"""What a teacher does on two computers, and what she expects of it."""

import shutil
from datetime import UTC, datetime

import pytest

from tests.support.saved_games import play, random_entries
from tests.support.school import THREE, Computer
from voice_balance.classes.exchange import class_file, class_news, importing, merging
from voice_balance.classes.names import parse
from voice_balance.classes.seating import arrangement
from voice_balance.errors import UserError
from voice_balance.reports.exports import EXPORTS
from voice_balance.store import (
    backups,
    clock,
    database,
    drills,
    erasure,
    habits,
    notes,
    pupils,
    recovery,
    saved,
)
from voice_balance.store.games import GameStore

NEXT_YEAR = ("Ким Лев", "Сафина Гульнара")


@pytest.fixture
def here(tmp_path):
    return Computer(tmp_path / "here")


@pytest.fixture
def there(tmp_path, here):
    """It got the class in a file."""
    computer = Computer(tmp_path / "there", names=())
    computer.merge(here.export())
    return computer


@pytest.fixture
def apart(tmp_path):
    """It imported the same list for itself."""
    return Computer(tmp_path / "apart")


@pytest.fixture
def flat_battery(monkeypatch):
    class Of1970(datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime(1970, 1, 1, 0, 5, tzinfo=UTC)

    return lambda: [monkeypatch.setattr(module, "datetime", Of1970) for module in (clock, database)]


def school(computer):
    return {
        each.name: [pupil.name for pupil in computer.read(pupils.pupils, each.id)]
        for each in computer.read(pupils.classes)
    }


def previewed(computer, data, lang="en"):
    outcome = merging.preview(computer.folder, [class_file.read(data)], {})
    questions = [class_news.asked(each, lang) for each in outcome.questions.asked.values()]
    return "\n".join([*questions, *class_news.of_merge(outcome, lang, is_done=False)])


@pytest.mark.parametrize("children", [NEXT_YEAR, (THREE[0], THREE[1])], ids=["new", "kept down a year"])
def test_next_years_class_of_the_same_name_is_another_class(here, there, children):
    here.rename("4Б")
    there.merge(Computer(here.folder, children).export())
    assert school(there) == {"3Б": list(children), "4Б": list(THREE)}


def test_two_classes_of_one_name_that_never_met_are_asked_about_and_told_apart(here, tmp_path):
    data = Computer(tmp_path / "other", NEXT_YEAR).export()
    assert "Are they the same class?" in previewed(here, data)
    here.merge(data)
    assert school(here) == {"3Б": list(THREE), "3Б (2)": list(NEXT_YEAR)}


def test_edits_of_different_fields_are_both_kept_and_told(here, there):
    there.edit("Анна", rate="0,8")
    there.edit("Анна", rate="0,7")
    here.edit("Анна", name="Иванова Анна Петровна")
    told = previewed(here, there.export(), "ru")
    assert "темп речи меняется с «как у всех» на «0,7»" in told
    assert "в файле нет" not in told
    here.merge(there.export())
    there.merge(here.export())
    assert (here.pupils[0].name, here.pupils[0].rate) == ("Иванова Анна Петровна", 0.7)
    assert there.pupils == here.pupils


@pytest.mark.parametrize(("takes_theirs", "rate"), [(True, 0.8), (False, 2)])
def test_edits_of_one_field_on_both_are_asked_about_once(here, there, takes_theirs, rate):
    here.edit("Анна", rate="2")
    there.edit("Анна", rate="0,8")
    assert "Here it is “2”, and in the file “0.8”" in previewed(here, there.export())
    here.merge(there.export(), edit=takes_theirs)
    assert "both computers" not in previewed(here, there.export()) + previewed(there, here.export())
    there.merge(here.export())
    assert here.pupils[0].rate == there.pupils[0].rate == rate


def test_an_import_made_later_does_not_undo_an_edit(here, tmp_path):
    here.edit("Анна", name="Смирнова Анна", spoken="Нюра")
    here.merge(Computer(tmp_path / "later").export())
    assert (here.names, here.pupils[0].spoken) == (["Смирнова Анна", *THREE[1:]], "Нюра")


def test_two_newcomers_with_one_given_name_are_told_apart_alike(here, there):
    here.enrol("Ким Лев")
    there.enrol("Орлов Лев")
    here.merge(there.export())
    there.merge(here.export())
    assert here.pupils == there.pupils
    assert [pupil.spoken for pupil in here.pupils[3:]] == ["Лев", "Орлов Лев"]


@pytest.mark.parametrize("listed_there", ["Иванова Анна", "АННА ИВАНОВА", "Иванова Анна Петровна"])
def test_a_pupil_erased_here_stays_erased_though_both_imported_the_list(here, tmp_path, listed_there):
    apart = Computer(tmp_path / "apart", (listed_there, *THREE[1:]))
    apart.add_game()
    apart.add_drill("Анна")
    here.erase("Анна")
    here.merge(apart.export())
    assert (here.names, len(here.games)) == (list(THREE[1:]), 1)
    assert here.files_with(apart.pupils[0].spoken) == []


def test_the_old_list_does_not_bring_an_erased_pupil_back_unless_the_teacher_says_so(here):
    here.erase("Анна")
    assert here.import_list(*THREE).left_out == ["Иванова Анна"]
    assert here.import_list(*THREE, erased_pupil=False).newcomers == ["Иванова Анна"]


@pytest.mark.parametrize("other", ["there", "apart"])
def test_an_erasure_that_arrives_is_named_and_needs_a_yes(here, other, request):
    other = request.getfixturevalue(other)
    other.erase("Анна")
    assert "Иванова Анна was erased on the other computer" in previewed(here, other.export())
    with pytest.raises(UserError, match="answer_first"):
        here.merge(other.export())
    here.merge(other.export(), erase_pupil=False)
    assert here.names == list(THREE)
    here.merge(other.export(), erase_pupil=True)
    assert (here.names, here.files_with("Анна")) == (list(THREE[1:]), [])


def test_that_an_erasure_cannot_be_undone_is_said_only_beforehand(here, there):
    there.erase("Анна")
    files = [class_file.read(there.export())]
    outcome = merging.apply(
        here.folder, files, dict.fromkeys(merging.questions_of(here.folder, files, {}).asked, True)
    )
    assert "can't be undone" in class_news.of_merge(outcome, "en", is_done=False)[-1]
    assert class_news.of_merge(outcome, "en")[-1] == "Erased here too, for good: Иванова Анна."


@pytest.mark.parametrize(("name", "start"), [("3 «А»", "3 А 2"), ('../3/"Б"?', "3 Б 2"), ("3-Б", "3-Б 2")])
def test_a_class_file_is_named_plainly(name, start):
    assert class_news.file_name(name, ".balance").startswith(start)


def test_the_erasure_of_a_class_arrives_with_the_next_class(here, there):
    erasure.erase(here.folder, [here.school_class.id])
    there.merge(Computer(here.folder, NEXT_YEAR).export(), erase_class=True)
    assert school(there) == {"3Б": list(NEXT_YEAR)}
    assert there.files_with("Борис") == []


def test_an_erased_class_stays_erased_though_both_imported_the_list(here, apart):
    erasure.erase(here.folder, [here.school_class.id])
    assert "is left out" in previewed(here, apart.export())
    here.merge(apart.export())
    assert school(here) == {}


@pytest.mark.parametrize("mended", ["Иванова Ана", "Ивонова Анна", "Иваонва Анна", "Смирнова Анна"])
def test_a_mended_spelling_is_asked_about(here, mended):
    here.add_drill("Анна")
    listed = [mended, *THREE[1:]]
    [question] = importing.preview(here.folder, "3Б", list(map(parse, listed)), {})[1].open
    assert (
        class_news.asked(question, "ru")
        == f"В классе уже есть «Иванова Анна». «{mended}» — это тот же ребёнок?"
    )
    with pytest.raises(UserError, match="answer_first"):
        here.import_list(*listed)
    here.import_list(*listed, same_pupil=True)
    assert here.names == listed
    assert len(here.read(drills.results, here.pupils[0].id)) == 1


@pytest.mark.parametrize(
    ("known", "arriving", "suggested"),
    [
        (["Иванова Анна"], ["АННА ИВАНОВА"], []),
        (["Иванова Анна"], ["Иванова Анна Петровна"], [True]),
        (["Иванова Анна Петровна"], ["Анна Иванова"], [True]),
        (["Иванова Анна"], ["Иванова-Ким Анна"], [None]),
        (["Maria Lopez"], ["Anna Maria Lopez"], [None]),
        (["Иванова Анна"], ["Иванова Анна Петровна", "Иванова Анна Ильинична"], [None, None]),
        (["Иванова Анна Петровна", "Иванова Анна Ильинична"], ["Иванова Анна"], [None, None]),
        (["Иванова Анна"], ["Иванова Инна"], [None]),
        (["Иванова Анна"], ["Смирнова Анна"], [None]),
        (["Иванова Анна"], ["Иванова Дарья"], []),
        (["Петрова Наталья"], ["Петрова Наталия Олеговна"], [None]),
        (["Наталия Олеговна Петрова"], ["Петрова Наталья"], [None]),
        (["Jon Smith"], ["John Paul Smith"], [None]),
        (["Петрова Наталья"], ["Петрова Дарья Олеговна"], []),
    ],
)
def test_a_list_and_a_class_file_ask_the_same_and_end_the_same(tmp_path, known, arriving, suggested):
    rest = [*THREE[1:], *NEXT_YEAR]
    by_list, by_file = (Computer(tmp_path / each, [*known, *rest]) for each in ("list", "file"))
    listed = [*arriving, *rest]
    data = Computer(tmp_path / "other", listed).export()
    of_list, of_file = (
        [(each.here, each.name, each.usual) for each in questions.asked.values() if each.kind == "same_pupil"]
        for questions in (
            importing.preview(by_list.folder, "3Б", list(map(parse, listed)), {})[1],
            merging.questions_of(by_file.folder, [class_file.read(data)], {}),
        )
    )
    assert of_list == of_file
    assert [usual for *_, usual in of_list] == suggested
    by_list.import_list(*listed, same_pupil=False)
    by_file.merge(data, same_pupil=False)
    assert sorted(by_list.names) == sorted(by_file.names)


def test_a_former_name_is_asked_about_on_both_ways_and_undoes_no_edit(here, apart):
    here.edit("Анна", name="Смирнова Анна")
    [question] = importing.preview(here.folder, "3Б", list(map(parse, THREE)), {})[1].asked.values()
    assert class_news.asked(question, "en") in previewed(here, apart.export())
    here.import_list(*THREE)
    here.merge(apart.export())
    assert here.names == ["Смирнова Анна", *THREE[1:]]


def test_a_child_with_a_like_name_can_be_another_child(here):
    here.import_list("Иванова Инна", same_pupil=False)
    assert here.import_list("Иванова Инна", "Иванов Иван", *THREE).newcomers == ["Иванов Иван"]


def test_a_spelling_that_differs_in_a_file_is_asked_about(here, tmp_path):
    data = Computer(tmp_path / "other", ("Иванова Ана", *THREE[1:])).export()
    with pytest.raises(UserError, match="answer_first"):
        here.merge(data)
    here.merge(data, same_pupil=True)
    assert here.names == list(THREE)


def test_an_erased_name_leaves_the_open_game_and_same_as_last_time(here):
    model, store = here.add_game(), GameStore(here.folder, pytest.fail)
    game_id = play(store, list(random_entries(model.setup))[:2], setup=model.setup, party=model.party)
    other_table = GameStore(here.folder, pytest.fail)
    offers = [store.last_players(), other_table.last_players()]
    here.erase("Анна")
    parties = [store.as_enrolled(model.party), store.load(game_id).party, *(offer()[1] for offer in offers)]
    assert {tuple(person.name for person in party.people) for party in parties} == {(None, "Борис", "Вера")}
    store.close()
    other_table.close()


@pytest.mark.parametrize("erases_first", [False, True])
def test_a_backup_restored_over_a_class_made_again_gives_one_class(here, erases_first):
    here.add_game()
    backups.make(here.folder)
    (here.folder / database.FILE_NAME).unlink()
    here.enrol(*THREE)
    here.add_game()
    steps = [lambda: recovery.restore(here.folder), lambda: here.erase("Анна")]
    for step in reversed(steps) if erases_first else steps:
        step()
        assert not erases_first or here.files_with("Анна") == []
    assert school(here) == {"3Б": list(THREE[1:])}
    assert here.files_with("Анна") == []
    assert len(here.progress().of(here.pupil("Борис")).plays) == 2


def test_order_is_kept_when_the_clock_goes_back(here, there, flat_battery):
    here.seat()
    earlier, first = here.add_game(), here.add_drill("Анна")
    there.merge(here.export())
    flat_battery()
    there.write(arrangement.rotate, there.school_class.id)
    later, second = there.add_game(day="1970-01-01"), there.add_drill("Анна", day="1970-01-01")
    there.edit("Анна", rate="2")
    here.merge(there.export())
    assert here.tables == there.tables != [["Анна", "Борис", "Вера"]]
    assert list(here.games) == list(there.games) == [later.id, earlier.id]
    assert here.read(drills.results, here.pupil("Анна").id) == [first, second]
    assert here.pupil("Анна").rate == 2
    assert all(export(here.progress(), "ru") for export in EXPORTS.values())


def test_a_class_file_of_2800_games_merges(here, there):
    """Short games keep it quick. As many long ones are far within the limits; a benchmark merges them."""
    long = here.add_game(rounds=6)
    size = len(here.export().splitlines()[1])
    assert 2800 * size < class_file.MAX_FILE_BYTES / 10
    assert 2800 * len(long.entries) < class_file.MAX_ENTRIES / 2
    here.add_game(long.entries[:1], game_id="0" * 24)
    cover, *_, line = here.export().decode().splitlines()
    lines = (line.replace("0" * 24, f"{number:024x}") for number in range(2800))
    data = "\n".join([cover.replace('"games":2', '"games":2800'), *lines]).encode()
    assert there.merge(data).games == {"added": 2800}


def test_a_game_put_aside_waits_however_many_follow(here):
    whole = here.add_game()
    aside = here.add_game(whole.entries[:4])
    for _ in range(31):
        here.add_game(whole.entries)
    assert [game.id for game in here.read(saved.waiting, here.school_class.id)] == [aside.id]


def test_colours_and_drill_answers_travel_but_habits_and_notes_stay(here, there):
    anna, answers = (
        here.edit("Анна", scheme="black", size="200%"),
        (drills.Answer(kind="side", given="left"),),
    )
    here.write(
        drills.record, drills.DrillResult(pupil_id=anna.id, kind="sides", asked=1, correct=0, answers=answers)
    )
    here.write(habits.save, anna.id, "a lisp")
    here.write(notes.set_note, anna.class_id, "devices", "a headset")
    there.merge(here.export())
    assert (there.pupils[0].scheme, there.pupils[0].size) == ("black", 200)
    assert there.read(drills.results, anna.id)[0].answers == answers
    assert b"lisp" not in here.export() and b"headset" not in here.export()
    assert here.read(habits.load, anna.id) == "a lisp"
    backups.make(here.folder)
    here.erase("Анна")
    assert here.files_with("a lisp") == []


def test_a_copied_data_folder_merges_like_any_other_computer(here, tmp_path):
    copy = Computer(shutil.copytree(here.folder, tmp_path / "copy"), names=())
    copy.edit("Анна", rate="2")
    here.edit("Анна", patience="3")
    here.merge(copy.export())
    assert (here.pupils[0].rate, here.pupils[0].patience) == (2, 3)
