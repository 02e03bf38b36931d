"""Names as teachers type them: look-alike letters, particles, and surnames that begin like a post."""

import pytest

from tests.support.class_lists import xlsx
from voice_balance.classes import register
from voice_balance.classes.lists.class_list import examine, read_list, typed_name
from voice_balance.classes.names import Name, spoken_names
from voice_balance.folders import home
from voice_balance.game.players import parse_players
from voice_balance.language.language import load_language
from voice_balance.language.reading.names import plain_forms
from voice_balance.speaking.pronunciation import respelled
from voice_balance.store import database, pupils, table_names
from voice_balance.store.merge.questions import Questionnaire
from voice_balance.store.merge.same_child import Child, match
from voice_balance.store.names import mark, pupil_key

SOFYA, MARIA, OSCAR = "\N{LATIN CAPITAL LETTER C}офья", "\N{LATIN CAPITAL LETTER M}ария", "Os\u0441ar"


def read(text):
    return read_list(text.encode(), "3Б").names


def called(text):
    return spoken_names(read(text), ())


@pytest.mark.parametrize(
    "data",
    [
        f"Ким {SOFYA}\n{MARIA} Цой\n{OSCAR} Brandt".encode(),
        f"Ким {SOFYA}\n{MARIA} Цой\n{OSCAR} Brandt".encode("utf-16"),
        f"Фамилия;Имя\nКим;{SOFYA}\nЦой;{MARIA}\nBrandt;{OSCAR}".encode(),
        xlsx({"A": [["ФИО", "Как называть"], ["Ким С.", SOFYA], ["Цой М.", MARIA], ["Brandt O.", OSCAR]]}),
    ],
    ids=["lines", "utf-16", "columns", "preferred"],
)
def test_look_alike_letters_in_a_list_are_mended(data):
    assert spoken_names(read_list(data, "3Б").names, ()) == ["Софья", "Мария", "Oscar"]


def test_in_a_one_byte_file_a_russian_name_is_mended_but_an_accent_is_not_taken_for_a_twin():
    assert read_list(f"Иванова {SOFYA}\nПетров Борис".encode("cp1251"), "3Б").names[0].full == "Иванова Софья"
    for name in ("Ana Muñoz", "Ana López", "Téo Roy"):
        assert examine(f"Ann Smith\n{name}".encode("cp1252"), "3B").problem.key == "garbled"


def test_look_alike_letters_in_a_form_or_a_flag_are_mended():
    assert parse_players(load_language("ru"), f"{SOFYA}:красный")[0].name == "Софья"
    with database.writing(home()) as db:
        school_class = register.enrol(db, "3Б", [typed_name(f"Цой {MARIA}")]).school_class
        pupil = register.find_pupil(db, school_class, MARIA)
        assert (pupil.name, pupil.spoken) == ("Цой Мария", "Мария")
        assert register.edit(db, pupil, {"spoken": SOFYA}).spoken == "Софья"


def test_a_pupil_stored_with_a_look_alike_is_shown_mended_and_stays_one_child():
    with database.writing(home()) as db:
        school_class = register.enrol(db, "3Б", []).school_class
        old = {"id": database.new_id(), "class_id": school_class.id, "name": f"Цой {MARIA}", "spoken": MARIA}
        pupils.save_pupil(db, pupils.Pupil.model_construct(**old))
        assert table_names.living(db)[0].spoken == MARIA
        assert table_names.living(db)[0].answers_to("Мария")
        assert register.enrol(db, "3Б", read(f"Цой {MARIA}")).added == 0
        assert [(each.name, each.spoken) for each in pupils.pupils(db, school_class.id)] == [
            ("Цой Мария", "Мария")
        ]


def test_a_pupil_who_was_erased_with_a_look_alike_stays_erased():
    erased = Child("id", "", (), frozenset({mark(pupil_key(f"Цой {MARIA}"))}), frozenset())
    [name] = read(f"Цой {MARIA}")
    listed = Child.listed(0, name.full, name.given, name.typed)
    assert match([erased], [listed], Questionnaire({}))[listed.id].own is erased


def test_a_name_saved_in_a_game_with_a_look_alike_is_heard_and_said():
    assert load_language("ru").spoken(SOFYA) == "софья"
    assert plain_forms([SOFYA]) == {("софья",): [SOFYA]}
    assert respelled(f"{SOFYA}, ходи.", "ru", "") == "Софья, ходи."


@pytest.mark.parametrize(
    ("full", "given", "surname"),
    [
        ("Асан уулу Бакыт", "Бакыт", "Асан уулу"),
        ("Бакыт Асан уулу", "Бакыт", "Асан уулу"),
        ("Бакыт Асан Уулу", "Бакыт", "Асан Уулу"),
        ("АСАН УУЛУ БАКЫТ", "БАКЫТ", "АСАН УУЛУ"),
        ("Марат кызы Тахмина", "Тахмина", "Марат кызы"),
        ("Асанұлы Бакыт", "Бакыт", "Асанұлы"),
        ("Asan uulu Bakyt", "Bakyt", "Asan uulu"),
        ("Алиев Эльдар Рашид оглы", "Эльдар", "Алиев"),
        ("Эльдар Рашид оглы Алиев", "Эльдар", "Алиев"),
        ("Karimov Botir Anvar o'g'li", "Botir", "Karimov"),
        ("Oscar Brandt, Jr.", "Oscar", "Brandt"),
        ("Zed Brandt jr", "Zed", "Brandt"),
        ("Oscar Brandt III", "Oscar", "Brandt"),
        ("Brandt, Jr., Oscar", "Oscar", "Brandt"),
        ("Brandt Jr., Oscar", "Oscar", "Brandt"),
        ("Иванов мл. Пётр", "Пётр", "Иванов"),
        ("Anna van der Berg", "Anna", "van der Berg"),
        ("van Dijk Pieter", "Pieter", "van Dijk"),
        ("De La Cruz Ximena", "Ximena", "De La Cruz"),
        ("Berg, Anna van der", "Anna", "Berg"),
        ("фон Берг Эрих", "Эрих", "фон Берг"),
        ("Эрих фон Берг", "Эрих", "фон Берг"),
        ("Van Nguyen", "Van", "Nguyen"),
        ("Al Green", "Al", "Green"),
        ("Ван Лэй", "Лэй", "Ван"),
        ("Ван Глафира Петровна", "Глафира", "Ван"),
        ("Мамедов Али оглы", "Али", "Мамедов"),
        ("Тахмина Асан кызы", "Тахмина", "Асан кызы"),
        ("Ди Анна", "Анна", "Ди"),
    ],
)
def test_a_particle_or_suffix_is_never_what_a_child_is_called(full, given, surname):
    first, _, _, _, last = read(f"{full}\nКим Лев\nЦой Ян\nПак Вера\n{full}")
    assert first == last == typed_name(full) == Name(full, given, surname)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Oscar Brandt, Jr.", ["Oscar"]),
        ("Oscar Brandt, Jr.\nOscar Lee, III", ["Oscar Brandt", "Oscar Lee"]),
        (
            "Фамилия;Имя\nАсан уулу;Бакыт\nАсан;кызы Айгуль\nАлиев;Эльдар Рашид оглы",
            ["Бакыт", "Айгуль", "Эльдар"],
        ),
        (
            "Surname;First name\nBrandt;Oscar Jr.\nBerg;Anna van der\nLee;Mary Jane",
            ["Oscar", "Anna", "Mary Jane"],
        ),
        ("Асан уулу;Нурлан\nМарат кызы;Айгуль", ["Нурлан", "Айгуль"]),
    ],
)
def test_particles_and_suffixes_among_commas_and_columns(text, names):
    assert called(text) == names


def test_a_particle_alone_names_no_player():
    assert set(plain_forms(["Anna ten Brink"])) == {("anna", "ten", "brink"), ("anna",), ("brink",)}


@pytest.mark.parametrize(
    "name",
    [
        *("Кураторова Маша", "Кураторов Глеб Ильич", "КУРАТОРОВА МАША", "Мария Ивановна Учителева"),
        *("Директоренко Устин", "Секретарюк Аня", "Завучев", "Ученикова", "Опекунов", "Выбылов Ян"),
    ],
)
def test_a_surname_that_begins_like_a_post_is_a_pupils(name):
    found = read(f"Список кураторов и учеников\nКим Лев\n{name}\nЦой Ян\nКуратор Орлова Анна")
    assert [each.full for each in found] == ["Ким Лев", name, "Цой Ян"]
