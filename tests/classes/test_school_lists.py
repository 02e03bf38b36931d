"""Class lists as schools keep them: registers, grade books, and other languages."""

import json

import pytest

from tests.support.class_lists import xlsx
from tests.support.pupil import run
from voice_balance.classes.lists.account import account
from voice_balance.classes.lists.class_list import Marks, examine, read_list
from voice_balance.classes.names import spoken_names

TWO = ["Иванова Анна", "Петров Борис"]
ENGLISH = ["Ann Smith", "Bob Jones"]
WITH_PARENTS = """№;ФИО ученика;Сведения о родителях;
;;ФИО;Телефон
1;Иванова Анна;Иванова Ольга;89001234567
2;Петров Борис;Петров Олег;89007654321"""
TWO_CLASSES = "Класс;Литера;ФИО\n3;А;Орлов Лев\n3;Б;Иванова Анна\n3;Б;Петров Борис\n4;Б;Ким Ян"


def read(text, class_name="3Б"):
    return read_list(text.encode(), class_name)


def full(found):
    return [name.full for name in found.names]


@pytest.mark.parametrize(
    "text",
    [
        WITH_PARENTS,
        "№;ФИО;Кто забирает;\n;;ФИО;Телефон\n1;Иванова Анна;Иванова Ольга;1\n2;Петров Борис;Петров Олег;2",
        "ФИО;Семья;\n;Мать;Отец\n;ФИО;ФИО\nИванова Анна;Иванова Ольга;\nПетров Борис;;Петров Олег",
        "ФИО;ФИО обучающегося\nИванова Ольга;Иванова Анна\nПетров Олег;Петров Борис",
        "ФИО\nИванова Анна\nПетров Борис\nСведения о родителях\nФИО\nИванова Ольга\nПетров Олег",
        "Иванова Анна\nПетров Борис\n\nВыбыли:\nОрлов Лев",
    ],
)
def test_the_pupils_are_taken_and_not_their_parents(text):
    assert full(read(text)) == TWO


@pytest.mark.parametrize(
    ("header", "column"),
    [
        ("№;Родители;Ребёнок\n;ФИО;ФИО", 2),
        ("№;Родители;Ребёнок\n;ФИО;Имя", 2),
        (";;Законный представитель\n№;ФИО;ФИО", 1),
    ],
)
def test_a_heading_that_pupils_and_parents_share_is_left_to_the_teacher(header, column):
    families = [["1", "Иванова Ольга"], ["2", "Петров Олег"]]
    rows = (";".join([*row[:column], name, *row[column:]]) for row, name in zip(families, TWO, strict=True))
    data = "\n".join([header, *rows]).encode()
    assert examine(data, "3Б").problem.values["line"] == 2
    assert full(examine(data, "3Б", Marks(parts={column: "full"}))) == TWO


@pytest.mark.parametrize("header", ["№;Родители;\n;ФИО;Телефон", "№;ФИО родителя;Телефон"])
def test_a_list_of_parents_alone_is_refused(header):
    assert (
        examine(f"{header}\n1;Иванова Ольга;1\n2;Петров Олег;2".encode(), "3Б").problem.key == "only_parents"
    )


def test_what_an_export_leaves_in_a_cell():
    assert full(read("Grade,Section,Name\n3.0,A,Ann Smith\n3.0,B,Bob O&#39;Neil", "3B")) == ["Bob O'Neil"]


def test_merged_headings_in_a_workbook():
    rows = [line.split(";") for line in WITH_PARENTS.splitlines()]
    assert full(read_list(xlsx({"Лист1": rows}, merged=["A1:A2", "B1:B2", "C1:D1"]), "3Б")) == TWO


@pytest.mark.parametrize("pupils", ["Иванова Анна\nПетров Борис", "№;ФИО\n1;Иванова Анна\n2;Петров Борис"])
@pytest.mark.parametrize(
    "last_line",
    [
        "Тифлопедагог Смирнова А. П.",
        "Учитель-дефектолог Смирнова Анна Петровна",
        "Логопед: Анна Смирнова",
        "Библиотекарь А.П. Смирнова",
        "Старшая вожатая Смирнова Анна Петровна",
        "Библиотекарь Шмидт А. П.",
        "Музыкальный работник Шмидт Анна Петровна",
        "Prepared by Jo Green",
        "__________ /Смирнова А. П./",
        "\nСмирнова А. П.",
    ],
)
def test_whoever_signs_the_list_is_left_out(pupils, last_line):
    found = read(f"{pupils}\n{last_line}" if ";" not in pupils else f"{pupils}\n;{last_line.strip()}")
    assert full(found) == TWO
    assert found.left_out[-1].text == last_line.strip()


@pytest.mark.parametrize("word", ["Библиотекарь", "NaN"])
def test_a_word_where_the_numbers_stand_is_left_to_the_teacher(word):
    text = f"№;ФИО\n1;Иванова Анна\n2;Петров Борис\n{word};Смирнова Анна"
    assert examine(text.encode(), "3Б").problem.values["line"] == 4
    assert full(read(text.replace(word, "Учитель"))) == TWO


@pytest.mark.parametrize("name", ["Maria de la Cruz", "Juan van der Berg", "Sam Staff", "Цой Анна новенькая"])
def test_a_long_name_at_the_end_is_a_pupil(name):
    assert full(read("\n".join([*TWO, name]))) == [*TWO, name]


def test_a_newcomer_with_no_number_is_a_pupil():
    assert full(read("№;ФИО\n1;Иванова Анна\n2;Петров Борис\n\n;Орлов Лев")) == [*TWO, "Орлов Лев"]


def test_a_pupil_who_sees_a_therapist_is_a_pupil():
    assert full(read("ФИО;Занятия\nИванова Анна;логопед\nПетров Борис;тифлопедагог")) == TWO


@pytest.mark.parametrize("class_name", ["3Б", "3 б", "3B"])
@pytest.mark.parametrize(
    "text",
    [
        TWO_CLASSES,
        "ФИО;Буква;Параллель\nОрлов Лев;А;3\nИванова Анна;«Б»;\nПетров Борис;;",
        "Класс;;ФИО\n3;А;Орлов Лев\n3;Б;Иванова Анна\n3;Б;Петров Борис",
        "3А;Орлов Лев\n3Б;Иванова Анна\n3Б;Петров Борис",
        "3 «А» класс\nОрлов Лев\n3 «Б» класс\nИванова Анна\nПетров Борис\n4 «А» класс\nКим Ян",
    ],
)
def test_only_the_named_class_is_taken(text, class_name):
    assert full(read(text, class_name)) == TWO
    assert examine(text.encode(), "5Д").problem.key == "which_class"


def test_of_classes_side_by_side_the_teacher_marks_one():
    data = "3А;3Б\nОрлов Лев;Иванова Анна\nКим Ян;Петров Борис\nЯшин Пётр;".encode()
    assert examine(data, "3Б").problem.key == "which_column"
    assert full(examine(data, "3Б", Marks(parts={1: "full"}))) == TWO


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            'Student,ID,Quiz\n,,Manual Posting\n    Points Possible,,10\n"Smith, Ann",1,9\n"Student, Test",2',
            ["Smith, Ann"],
        ),
        ("Name,Quiz\nMax points,10\nAnn Smith,9\nTest Student,1\nBob Jones,8\nClass Average,8.5", ENGLISH),
        ("Last Name,First Name,Quiz\nSmith,Ann,9\nJones,Bob,8\nStudent,Test,0", ENGLISH),
        ("Name,Grade\nAnn Smith,A\nBob Jones,B+", ENGLISH),
        ("Name,Role\nAnn Smith,Student\nJo Green,Teacher\nBob Jones,Student", ENGLISH),
        ("ФИО;Диктант\nБаллы;10\nИванова Анна;9\nПетров Борис;8\nСредний балл;8,5", TWO),
        ("ФИО;Диктант\nИванова Анна;9\nПетров Борис;8\nПропущено уроков;3", TWO),
        ("Name,Quiz\nMax,9\nMark,8\nMax Mark,10", ["Max", "Mark"]),
    ],
)
def test_a_grade_books_own_rows_are_left_out(text, expected):
    assert full(read(text)) == expected


@pytest.mark.parametrize(
    ("text", "called"),
    [
        ('Student,ID\n"Garcia Lopez, Maria Elena",7', ["Maria"]),
        ('Student,ID\n"Okafor Eze, Chidi Obi",7\n"James, Oliver",8', ["Chidi", "Oliver"]),
        ("Ann Smith\nGarcia Lopez, Maria Elena\nBob Jones", ["Ann", "Maria", "Bob"]),
    ],
)
def test_a_double_surname_before_a_comma_is_one_pupil(text, called):
    assert spoken_names(read(text).names, ()) == called


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Тегі;Аты\nСерікова;Іңкәр\nОмаров;Ернар", ["Серікова Іңкәр", "Омаров Ернар"]),
        ("Тегі;Аты;Әкесінің аты\nОмаров;Ернар;Серікұлы", ["Омаров Ернар Серікұлы"]),
        ("№;Оқушының аты-жөні;Ата-анасының аты-жөні\n1;Омаров Ернар;Омарова Дана", ["Омаров Ернар"]),
        ("Ism,Familiya\nGʻayrat,Karimov\nO‘g‘iloy,Yusupova", ["Gʻayrat Karimov", "O‘g‘iloy Yusupova"]),
        ("T/r,F.I.Sh.\n1,Karimov Aziz", ["Karimov Aziz"]),
        ("Прізвище;Ім’я;По батькові\nКоваль;Олена;Петрівна", ["Коваль Олена Петрівна"]),
        ("Name;Vorname\nMüller;Jonas", ["Jonas Müller"]),
        ("Фамилия;Имя, отчество\nИванова;Анна Петровна", ["Иванова Анна Петровна"]),
        ("Ann Fish\nOmar Sharif", ["Ann Fish", "Omar Sharif"]),
    ],
)
def test_headings_in_other_languages_give_full_names(text, expected):
    assert full(read(text)) == expected


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Овог;Нэр\nИванова;Анна\nПетров;Борис", "maybe_heading"),
        ("Nr;Eesnimi;Perenimi\n1;Anna;Tamm\n2;Mark;Saar", "maybe_heading"),
        ("Омаров;Ернар\nСерікова;Іңкәр", "which_column"),
    ],
)
def test_unknown_words_never_give_half_a_name_or_a_heading_as_a_pupil(text, reason):
    assert examine(text.encode(), "3Б").problem.key == reason


@pytest.mark.parametrize(
    ("text", "called"),
    [
        ("Name,Preferred Name\nAnn Smith,Annie\nBob Jones,", ["Annie", "Bob"]),
        (
            "Surname,Forename,Preferred Surname,Known as\nSmith,Ann,Lee,Annie Smith\nJones,Bob,,n/a",
            ["Annie", "Bob"],
        ),
        ("Name,Preferred language\nAnn Smith,Polish", ["Ann"]),
        ("Name,Nickname\nAnn Smith,Sam\nBob Jones,Sam", ["Sam Smith", "Sam Jones"]),
        ("ФИО;Как называть\nИванова Анна;Нюра\nПетров Борис;-", ["Нюра", "Борис"]),
    ],
)
def test_a_preferred_name_is_the_spoken_one(text, called):
    found = read(text)
    assert spoken_names(found.names, ()) == called
    assert set(full(found)) <= {*ENGLISH, *TWO}


def test_the_account_names_what_was_taken_and_what_was_left_out():
    assert account(read(f"{TWO_CLASSES}\n;;Тифлопедагог Смирнова А. П."), "en").splitlines() == [
        "Names are from column 3, “ФИО”.",
        "Columns not kept: Класс, Литера.",
        "Pupils: Иванова Анна; Петров Борис.",
        "Line 6 was left out: “Тифлопедагог Смирнова А. П.”.",
        "Left out as pupils of other classes: 2.",
    ]


def test_the_teachers_marks_settle_what_the_words_cannot():
    data = "Иванова Ольга;Иванова Анна\nПетров Олег;Петров Борис\nОрлова Вера;Орлов Лев".encode()
    assert examine(data, "3Б").problem.key == "which_column"
    assert full(examine(data, "3Б", Marks(parts={1: "full"}))) == [*TWO, "Орлов Лев"]
    found = examine(data, "3Б", Marks(parts={1: "full"}, rows=frozenset({0, 1})))
    assert (full(found), found.problem) == (TWO, None)


@pytest.mark.parametrize(
    ("marks", "reason"),
    [
        (Marks(parts={}), "no_column"),
        (Marks(parts={1: "full", 2: "surname"}), "one_column_each"),
        (Marks(rows=frozenset()), "no_rows"),
        (Marks(rows=frozenset({1, 2})), "no_name_in_row"),
    ],
)
def test_marks_that_make_no_sense_are_named(marks, reason):
    assert examine(WITH_PARENTS.encode(), "3Б", marks).problem.key == reason


def test_a_sheet_can_be_chosen():
    book = xlsx({"Утро": [["Орлов Лев"]], "Вечер": [[name] for name in TWO]})
    assert examine(book, "3Б").sheets == ["Утро", "Вечер"]
    found = examine(book, "3Б", Marks("Вечер"))
    assert (full(found), found.problem) == (TWO, None)


def test_the_command_line_names_what_it_took_and_shows_it_in_order(tmp_path):
    file = tmp_path / "list.csv"
    file.write_bytes(f"{WITH_PARENTS}\n;Тифлопедагог Смирнова А. П.".encode("cp1251"))
    told = run("class", "import", file, "--name", "3Б", "--lang", "ru").stdout
    assert "столбец 2, «ФИО ученика»" in told
    assert "Ученики: Иванова Анна; Петров Борис." in told
    assert "Строка 5 пропущена: «Тифлопедагог Смирнова А. П.»" in told
    assert [each["name"] for each in json.loads(run("class", "show", "3Б", "--json").stdout)["pupils"]] == TWO


def test_a_second_import_asks_line_by_line_and_names_the_pupils_as_they_are_kept(tmp_path):
    def imported(*listed):
        (file := tmp_path / "list.txt").write_text("\n".join(listed), encoding="utf-8")
        return run("class", "import", file, "--name", "3Б", "--lang", "ru")

    imported(*TWO)
    told = imported("Иванова Анна Сергеевна", "Петров Борис Ильич", "Цой Ян Ильич").stdout
    assert told.count("тот же ребёнок? Считаем, что да.\n") == 2
    assert "Ученики: Иванова Анна; Петров Борис; Цой Ян Ильич." in told
    questions = imported("Иванова Ана", "Петров Барис").stderr.splitlines()
    assert [line.count("?") for line in questions] == [1, 1]
