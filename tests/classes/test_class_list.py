import io
import zipfile
from itertools import product
from pathlib import Path

import pytest

from tests.support.class_lists import NAMES, ROWS, delimited, xlsx
from voice_balance.classes.errors import MAX_LIST_BYTES, ClassError
from voice_balance.classes.lists.class_list import read_list
from voice_balance.language.texts import explain

FILES = Path(__file__).parent / "class_lists"
TWO = ["Иванова Анна", "Петров Борис"]
ENGLISH = ["Ann Smith", "Bob O'Neil"]


def names(data, class_name="3Б"):
    return [
        name.full for name in read_list(data.encode() if isinstance(data, str) else data, class_name).names
    ]


def refusal(data, class_name="3Б"):
    with pytest.raises(ClassError) as caught:
        names(data, class_name)
    assert explain(caught.value, "ru") != explain(caught.value, "en")
    return caught.value.key


@pytest.mark.parametrize("separator", [";", ",", "\t", "|"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
def test_any_usual_encoding_and_separator(encoding, separator):
    assert names(delimited(separator=separator).encode(encoding)) == NAMES


@pytest.mark.parametrize("encoding", ["utf-16", "cp1251", "cp866"])
@pytest.mark.parametrize("listed", [NAMES, ["Аня", "Боря"], ["Яна"]])
def test_code_pages_are_told_apart_on_little_text(encoding, listed):
    assert names("\n".join(listed).encode(encoding)) == listed


@pytest.mark.parametrize(
    ("encoding", "listed"),
    [
        ("cp1251", ["ИВАНОВА АННА", "ПЕТРОВ БОРИС"]),
        ("cp1251", ["аня", "боря"]),
        ("utf-8", ["José García", "Zoë Müller", "Bob O’Neil"]),
        ("cp1251", ["Ann Smith", "Bob O’Neil"]),
    ],
)
def test_unusual_names_survive_their_code_page(encoding, listed):
    assert names("\n".join(listed).encode(encoding)) == listed


@pytest.mark.parametrize("encoding", ["utf-16", "cp1251"])
@pytest.mark.parametrize("row", ["{}", "1\t{}\t12.03.2018\r\n"])
def test_a_list_of_one_name_is_read_rightly(encoding, row):
    for given in ("Ия", "Яна", "Лёша", "Марат", "Эдуард", "Юля"):
        for name in (given, f"Ким {given}", f"ХАБИБУЛЛИН {given.upper()}", f"юсупова {given.lower()}"):
            assert names(row.format(name).encode(encoding)) == [name]


@pytest.mark.parametrize(
    ("encoding", "listed"),
    [
        *product(["koi8-r", "mac-cyrillic", "utf-16-le", "utf-32"], [NAMES, ["Аня", "Боря"]]),
        *product(["cp1252"], [["José García"], ["Ann Smith", "Zoë Lee"], ["Léa Roy"], ["Émile Roy"]]),
    ],
)
def test_another_encoding_is_refused_and_not_misread(encoding, listed):
    assert refusal("\n".join(listed).encode(encoding)) in ("garbled", "unknown_format")


@pytest.mark.parametrize("file", ["class.xls", "class.ods"])
def test_older_and_open_spreadsheets(file):
    assert names((FILES / file).read_bytes()) == NAMES


def test_titles_and_totals_are_reported_as_left_out():
    found = read_list(xlsx({"Лист1": ROWS, "Лист2": []}), "3Б")
    assert [name.full for name in found.names] == NAMES
    assert [(row.line, row.text) for row in found.left_out] == [(1, ROWS[0][0]), (10, "Итого: 4")]


@pytest.mark.parametrize(
    "text",
    [
        "Иванова Анна\nПетров Борис",
        "\n\n  Иванова\u00a0 Анна\u200b \n\n\ufeffПетров Борис\r\r",
        "1. Иванова Анна\n2) Петров Борис",
        "- Иванова Анна,\n- Петров Борис;",
        "3Б\n1 Иванова Анна 12.03.2018\n2 Петров Борис, +7 900 123-45-67",
        "Список 3Б класса\n2026/2027 учебный год\nИванова Анна\nПетров Борис\nВсего 2 человека",
        "Кружок по вторникам\nИванова Анна\nПетров Борис",
        "Иванова;Анна\nПетров;Борис",
        "Анна;Иванова\nБорис;Петров",
        "Иванова, Анна\nПетров, Борис",
        "1;Иванова;Анна;ж;12.03.2018\n2;Петров;Борис;м;01.11.2018",
        "1;Иванова Анна;Миопия\n2;Петров Борис;Нистагм",
        "1;Иванова;Анна;Миопия\n2;Петров;Борис;Нистагм",
        "Школа 5\nСписок класса\n3Б\n1;Иванова Анна\n2;Петров Борис",
        "ФИО\nИванова Анна\nПетров Борис",
        "Ученики\n№ п/п;Ф. И. О.\n1;Иванова Анна\n2;Петров Борис\n3;\n4;",
        "№;Ф.И.О. обучающегося (полностью)\n1;Иванова Анна\n2;Петров Борис",
        "№;Фамилия, имя\n1;Иванова Анна\n2;Петров Борис",
        "№,Фамилия Имя\n1,Иванова Анна\n2,Петров Борис",
        "Фамилия, имя\nИванова Анна\nПетров Борис",
        "Имя;Фамилия\nАнна;Иванова\nБорис;Петров",
        "ФИО родителя;ФИО по договору\nИванова Ольга;Иванова Анна\nПетров Олег;Петров Борис",
        "№;ФИО;;Диагноз\n;Фамилия;Имя;\n1;Иванова;Анна;миопия\n2;Петров;Борис;",
        "№;ФИО\n1;2\n1;Иванова Анна\n№;ФИО\n2;Петров Борис\nКлассный руководитель:;Орлова Мария",
        "ФИО;Адрес\nИванова Анна;\x1b[0m\nПетров Борис;",
        "Иванова Анна;ученица\nПетров Борис;ученик",
        "ФИО;Примечание\nИванова Анна;староста\nПетров Борис;ученик",
        "ФИО;Примечание\nИванова Анна;\nПетров Борис;сменил имя",
        "ФИО\nДевочки\nИванова Анна\nМальчики\nПетров Борис",
        "ФИО;Класс\nОрлов Лев;3А\nИванова Анна;3 б\nПетров Борис;",
        'sep=;\n"ФИО";"Адрес"\n"Иванова\nАнна";"ул. Мира; 1"\n"Петров Борис";""',
        '№;ФИО\n1;"Иванова Анна\n2;Петров Борис',
    ],
)
def test_the_same_two_pupils(text):
    assert names(text) == TWO


@pytest.mark.parametrize(
    "text",
    [
        "Class 3B register\nAnn Smith\nBob O'Neil\nTotal: 2",
        "No,Name,Parent's name\n1,Ann Smith,Jo Smith\n2,Bob O'Neil,Pat O'Neil",
        "last_name,first_name,class\nSmith,Ann,3B\nO'Neil,Bob,3B",
        "Surname,Name\nSmith,Ann\nO'Neil,Bob",
        "Student ID,Student,Teacher\n7,Ann Smith,Mrs Green\n8,Bob O'Neil,Mrs Green",
        "Smith, Ann\nO'Neil, Bob",
        "Ann\tSmith\nBob\tO'Neil",
    ],
)
def test_english_lists(text):
    assert names(text) == ENGLISH


@pytest.mark.parametrize(
    "listed",
    [
        ["Аня", "Аня", "Аня 2"],
        ["Школа Иван", "Ли Ян", "Иванова А. П.", "Алиев Эльдар Рашид оглы", "Нгуен Тхи Май"],
        ["Ann List", "Jimmy Page", "Emma Child", "Maria de la Cruz", "李明", "Null"],
        ["<b>Аня</b>", "=1+1", "@Боря", "Вера (новенькая)", "'; DROP TABLE pupils; --"],
    ],
)
def test_unusual_pupils_are_kept_as_written(listed):
    assert names("\n".join(listed)) == listed
    assert names(xlsx({"A": [["ФИО"], *([f" {name}"] for name in listed)]})) == listed


def test_a_registers_web_page_is_a_list():
    page = "<html><table><tr><th>№<th>ФИО"
    page += "<tr><td>1<td><b>Иванова</b>&nbsp;Анна<tr><td>2<td>Петров<br>Борис</table>"
    assert names(page) == ["Иванова Анна", "Петров Борис"]


def test_a_surname_is_kept_beside_a_name_and_patronymic():
    assert names("Ким;Анна Петровна\nЦой;Лев Ильич") == ["Ким Анна Петровна", "Цой Лев Ильич"]


def test_under_one_heading_a_comma_is_part_of_the_name():
    assert names("Name\nSmith, Ann\nO'Neil, Bob") == ["Smith, Ann", "O'Neil, Bob"]


def test_the_class_name_picks_its_sheet():
    book = xlsx({"3 А": [["Орлов Лев"]], "3 Б": [[name] for name in TWO]})
    assert names(book) == TWO
    assert refusal(book, "4В") == "which_sheet"


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        ("", "no_pupils"),
        ("№;ФИО\n1;\n2;", "no_pupils"),
        ("Иванова Анна;Иванова Ольга\nПетров Борис;Петров Олег", "which_column"),
        ("Аня;Боря\nВера;Гена", "which_column"),
        ("ФИО;ФИО\nИванова Анна;Петров Борис", "two_name_columns"),
        ("ФИО;Класс\nИванова Анна;1А\nПетров Борис;2А", "which_class"),
        ("3А класс\nИванова Анна\n4А класс\nПетров Борис", "which_class"),
        ("Иванова Анна\nперевести до 15 мая\nПетров Борис", "unclear_row"),
        ("No,Name\n1,Smith, Ann\n2,Bob", "extra_cells"),
        ("Иванова Анна\nПетров Борис, Орлов Лев\nКим Ян", "several_names"),
        ("Аня\nБоря;Вера\nГена\nДаша", "several_names"),
        ("1;3Б\n2;3Б", "no_pupils"),
        ("Иванова Анна с 15 мая\nПетров Борис", "unclear_row"),
        ("Иванова\x00Анна\nПетров Борис", "garbled"),
        ("Иванова Анна, Петров Борис", "which_column"),
        ("Аня;Миопия\nБоря;Нистагм", "which_column"),
        ("Ann,Boston,Smith\nBob,York,Jones", "which_column"),
        ("Аня, Боря, Вера", "which_column"),
        ("ФИО\n" + "Я" * 121, "long_name_in_list"),
        ("1;??????? ????\n2;?????? ?????", "garbled"),
        ("ФИО\nИванова Анна\n#REF!", "garbled"),
        ("Иванова Анна".encode().decode("cp1251", "ignore"), "garbled"),
        ("Иванова Анна".encode("cp1251").decode("cp1252"), "garbled"),
        ("Иванова Анна\n".encode() + "Петров Борис".encode("cp1251"), "unknown_format"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "unknown_format"),
        (b"%PDF-1.4\nAnn", "unknown_format"),
        (b"PK\x03\x04 cut short", "unknown_format"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "unknown_format"),
    ],
)
def test_what_is_unclear_is_refused_with_its_reason(data, reason):
    assert refusal(data) == reason


def test_limits():
    assert refusal(b"a" * (MAX_LIST_BYTES + 1)) == "list_too_large"
    assert refusal(("Аня;" * 100 + "\n") * 501) == "too_many_cells"
    assert refusal("Аня\n" * 501) == "too_many_pupils"
    assert refusal("Аня\n" * 5001) == refusal("Аня;" * 501) == refusal("a" * 10_001) == "too_many_cells"


@pytest.mark.parametrize("cell", ["XFD1048576", "ZZ40000", "A6000"])
def test_a_stray_cell_in_a_far_corner_is_refused_and_kills_nothing(cell):
    assert refusal(xlsx({"Лист1": ROWS}, stray_cell=cell)) == "too_many_cells"


def test_a_zip_bomb_is_refused_unopened():
    file = io.BytesIO(xlsx({"Лист1": ROWS}))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet2.xml", bytes(60_000_000))
    assert refusal(file.getvalue()) == "list_too_large"


@pytest.mark.parametrize("number", ["", "4. "])
@pytest.mark.parametrize("name", ["Jose Garcia", "Anna May", "May Lee", "Цой Ян", "Ким Майя", "Ким Марта"])
def test_a_date_in_words_is_no_part_of_a_name(number, name):
    english = ("5 May 2017", "5th of June", "May 5, 2017", "(05-Sep-17)", "12.05.2017")
    for date in (*english, "5 мая 2017 г.", "— 1 ИЮНЯ 2017", "«5» марта 2017 года", "3-го янв."):
        assert names(f"{number}Ann Smith\n{number}{name} {date}\n{number}Tom Lee")[1] == name, date


@pytest.mark.parametrize(
    "line",
    ["Anna May 2017", "Jose Garcia May 5", "5 мая Цой Ян", "Цой Ян 2017 г.р.", "Цой Ян 5 мамыр 2017"],
)
def test_a_date_that_cannot_be_cut_off_stops_the_import(line):
    assert refusal(f"1. Ann Smith\n2. {line}") == "unclear_row"


@pytest.mark.parametrize("title", ["Monday 5 May 2026", "As of May 5 2026", "Составлен 1 сентября 2026 г."])
def test_a_dated_title_is_no_pupil_and_a_month_may_be_a_name(title):
    listed = ["Anna May", "Anna May 2", "June March", "Иванова Майя"]
    assert names("\n".join([title, *listed])) == listed
