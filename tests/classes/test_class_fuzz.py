"""Seeded damage to good files. Each is read, or refused in words; a refusal changes nothing."""

import random
import re
from pathlib import Path

import pytest

from tests.support.class_lists import ROWS, delimited, xlsx
from tests.support.school import Computer
from voice_balance.classes import register
from voice_balance.classes.errors import ClassError
from voice_balance.classes.lists.class_list import read_list
from voice_balance.classes.seating import arrangement
from voice_balance.language.texts import explain
from voice_balance.reports import records
from voice_balance.reports.report import report
from voice_balance.store import pupils, saved

FILES = Path(__file__).parent / "class_lists"
PIECES = [
    *[
        ";",
        ",",
        '"',
        "'",
        "(",
        ")",
        ".",
        "1",
        "2.",
        "-",
        "=",
        "?",
        "№",
        "ФИО",
        "Имя",
        "Фамилия",
        "Отчество",
        "Класс",
        "3Б",
        "Итого",
        "Анна",
        "Иванова",
        "Ann",
        "sep=;",
        "²",
        "٣",
        "İ",
    ],
    *[
        "\n",
        "\n",
        "\n",
        "\r",
        "\t",
        " ",
        " ",
        "\x00",
        "\u0301",
        "<table>",
        "<tr>",
        "<td colspan=9>",
        "<![",
        "&#0;",
    ],
]
VALUES = ["null", "-1", "0", "3", "1e400", "9" * 30, '""', '"C3"', '"red"', '"\\u0000"', "[]", "{}", "true"]


def damaged(data, chance):
    data = bytearray(data)
    for _ in range(chance.randint(1, 4)):
        start = chance.randrange(len(data) + 1)
        data[start : start + chance.choice([0, 1, 1, 20])] = chance.randbytes(chance.choice([0, 1, 1, 3]))
    return bytes(data)


def read_or_refuse(data, computer):
    """Whether it was read."""
    try:
        found = read_list(data, "3Б")
    except ClassError as error:
        assert explain(error, "ru") != explain(error, "en")
        return False

    def enrol_twice_and_forget(db):
        assert register.enrol(db, "3Б", found.names).added == len(found.names)
        assert register.enrol(db, "3Б", found.names).added == 0

    computer.read(enrol_twice_and_forget)  # With no database on disk, this one is in memory.
    return True


@pytest.mark.parametrize("encoding", ["utf-8", "cp1251", "utf-16"])
def test_damaged_text_lists(tmp_path, encoding):
    chance, computer = random.Random(1), Computer(tmp_path, names=())
    outcomes = {read_or_refuse(damaged(delimited().encode(encoding), chance), computer) for _ in range(200)}
    assert outcomes == {True, False}


def test_lists_of_random_pieces(tmp_path):
    chance, computer = random.Random(2), Computer(tmp_path, names=())
    texts = ("".join(chance.choices(PIECES, k=chance.randint(1, 25))) for _ in range(1500))
    assert {read_or_refuse(text.encode(), computer) for text in texts} == {True, False}


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_damaged_spreadsheets(tmp_path, kind):
    chance, computer = random.Random(3), Computer(tmp_path, names=())
    data = xlsx({"Лист1": ROWS}) if kind == "xlsx" else (FILES / f"class.{kind}").read_bytes()
    assert False in [read_or_refuse(damaged(data, chance), computer) for _ in range(12)]


def test_class_files_with_a_wrong_value(tmp_path):
    chance, text = random.Random(4), (FILES / "format-1.balance").read_text(encoding="utf-8")
    spots = [found.span(1) for found in re.finditer(r'[:\[,]("[^"]*"(?!:)|-?[\d.]+|null|false|true)', text)]
    outcomes = set()
    for number in range(120):
        start, end = chance.choice(spots[:100] if number % 2 else spots)
        computer = Computer(tmp_path / str(number), names=())
        before = computer.dump()
        try:
            merged = computer.merge(f"{text[:start]}{chance.choice(VALUES)}{text[end:]}".encode())
        except ClassError:
            assert computer.read(pupils.classes) == []
            assert computer.dump() == before
            outcomes.add("refused")
            continue
        computer.class_name = merged.school_class.name
        assert report(computer.progress(), "ru").sections
        arrangement.announcement(computer.read(arrangement.seats, merged.school_class.id), "ru")
        for game in computer.read(saved.listed):
            assert records.score_table(computer.read(saved.load, game.id), "ru").rows
        outcomes.add("merged")
    assert outcomes == {"refused", "merged"}
