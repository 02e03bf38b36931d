import io
import json

import pytest

from tests.support import command_line
from tests.support.class_lists import NAMES, delimited
from tests.support.school import THREE, Computer
from voice_balance.cli.main import main


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "список.csv").write_bytes(delimited().encode("cp1251"))

    def run(*arguments, status=0):
        assert main([*arguments, "--lang", "ru"]) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return run


def test_import_twice_and_show(run):
    assert "Строка 10 пропущена" in run("class", "import", "список.csv", "--name", "3B")
    assert "Добавлено учеников: 0. Уже были в классе: 4." in run(
        "class", "import", "список.csv", "--name", "3b"
    )
    assert [pupil["name"] for pupil in json.loads(run("class", "show", "3B", "--json"))["pupils"]] == NAMES
    assert run("class") == "Класс 3B: 4 ученика\n"


def test_edit_rename_and_erase(run):
    run("class", "add", "3Б", "Иванова Анна", "Петрова Анна")
    assert "Укажите номер" in run("class", "edit", "3Б", "Анна", "--rate", "2", status=1)
    assert "(в игре: Нюра). Темп речи: 0,8." in run(
        "class", "edit", "3Б", "2", "--spoken", "Нюра", "--rate", "0,8"
    )
    assert "белым по чёрному. Размер текста: 200 %." in run(
        "class", "edit", "3Б", "2", "--scheme", "black", "--size", "200"
    )
    run("class", "rename", "3Б", "4Б")
    assert "--yes" in run("class", "erase", "4Б", "Нюра", status=1)
    run("class", "erase", "4Б", "Нюра", "--yes")
    assert run("class", "show", "4Б").splitlines()[1:] == ["1. Иванова Анна (в игре: Анна Иванова)."]
    assert "Есть такие: 4Б" in run("class", "show", "3Б", status=1)


def test_a_mended_spelling_is_asked_about_previewed_and_undone(run, tmp_path, monkeypatch):
    run("class", "add", "3Б", "Иванова Ана", "Ким Лев")
    (tmp_path / "3Б.txt").write_text("Иванова Анна\nКим Лев", encoding="utf-8")
    assert "тот же ребёнок? Пока ничего не изменено" in run("class", "import", "3Б.txt", status=1)
    assert "Будет добавлено учеников: 1" in run("class", "import", "3Б.txt", "--different", "--preview")
    assert "«Иванова Ана» изменено на «Иванова Анна»" in run("class", "import", "3Б.txt", "--same")
    run("class", "undo")
    assert "1. Иванова Ана " in run("class", "show", "3Б")
    monkeypatch.setattr("sys.stdin", keyboard := io.StringIO("что?\nДа\n"))
    keyboard.isatty = lambda: True
    assert "Уже были в классе: 2" in run("class", "import", "3Б.txt")


def test_an_arriving_erasure_is_named_and_needs_a_yes(run, tmp_path):
    run("class", "add", "3Б", *THREE)
    there = Computer(tmp_path / "there")
    there.erase("Анна")
    (tmp_path / "стол.balance").write_bytes(there.export())
    assert "«Иванова Анна» удалена, а здесь остаётся" in run("class", "merge", "стол.balance")
    assert "навсегда: Иванова Анна" in run("class", "merge", "стол.balance", "--yes")
    assert run("class") == "Класс 3Б: 2 ученика\n"


def test_who_played_is_asked_records_are_joined_and_a_class_is_brought_back(run):
    run("class", "add", "3Б", *THREE, "Иванова Нюра")
    run("class", "seat", "3Б", "--absent", "Анна", "Нюра")
    typed = ["Аня играет белым"]
    command_line.run("class", "play", "3Б", *command_line.QUIET, "--lang", "ru", typed=typed)
    run("class", "join", "3Б", "Анна", "Нюра")
    assert "Возможно, Иванова Анна." in run("class", "players", "3Б")
    assert "Укажите номер" in run("class", "players", "3Б", "2", "--guest", status=1)
    assert "ясно, кто играл" in run("class", "players", "3Б", "1", "--is", "Анна")
    run("class", "export", "3Б", "3Б.balance")
    run("class", "erase", "3Б", "--yes")
    assert "--bring-back" in run("class", "merge", "3Б.balance", status=1)
    run("class", "merge", "3Б.balance", "--bring-back")
    assert "Анна 0" in run("games")
    assert "--yes" in run("games", "delete", "1", status=1)
    run("games", "delete", "1", "--yes")
    assert run("games") == "Сохранённых игр пока нет.\n"


def test_a_lesson_on_two_computers(run, tmp_path, monkeypatch):
    run("class", "import", "список.csv", "--name", "3Б")
    colours = ["белый", "pink", "синий", "green"]
    seats = run("class", "seat", "3Б", "--absent", "Лев", "--rounds", "1", "--colours", *colours)
    assert seats.startswith("Стол номер один. Анна Иванова: белый, южная сторона. Борис: розовый")
    assert run("class", "rotate", "3Б").startswith("Стол номер один. Борис: белый")
    typed = ["в центр", "розовый уронил"]
    command_line.run("class", "play", "3Б", *command_line.QUIET, "--lang", "ru", typed=typed)
    run("class", "export", "3Б", "стол.balance")

    monkeypatch.setenv("VOICE_BALANCE_HOME", str(tmp_path / "teacher"))
    assert "Новых или продолженных игр: 1" in run("class", "merge", "стол.balance")
    assert "1 игра, 0 поставленных фишек, 1 падение" in run("class", "report", "3Б", "--pupil", "Римская")
    assert "игр нет" in run("class", "report", "3Б", "--to", "1.1.2020")
    run("class", "report", "3Б", "--out", "отчёт.XLSX")
    assert (tmp_path / "отчёт.XLSX").read_bytes().startswith(b"PK")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["import", "нет.csv"], "Файла нет.csv нет"),
        (["import", "."], "Не удалось прочитать"),
        (["import", "список.csv", "--name", " "], "Дайте классу название"),
        (["merge", "список.csv"], "Это не файл класса"),
        (["report", "3Б", "--out", "отчёт.pdf"], ".xlsx, .csv или .html"),
        (["export", "3Б", "нет/папки"], "Не удалось записать"),
        (["play", "3Б"], "ещё не рассажен"),
        (["seat", "3Б", "--colours", "red", "red", "blue", "green"], "четыре разных цвета"),
    ],
)
def test_refusals_name_the_cause(run, arguments, cause):
    run("class", "add", "3Б", "Аня", "Боря")
    assert cause in run("class", *arguments, status=1)
