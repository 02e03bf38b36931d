"""The table that was read, and the teacher's marks on it."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, press
from tests.support.class_lists import xlsx
from tests.support.school import Computer
from voice_balance.folders import home

FAMILIES = [
    ["Иванова Ольга", "Иванова Анна"],
    ["Петров Олег", "<b>Петров Борис</b>"],
    ["Ким Вера", "Ким Лев"],
]


@pytest.fixture
def preview(table):
    def preview(sheets):
        product, page = table(command="home")
        page.goto(f"{product.url}class")
        form = page.locator("[action='/class/import']")
        form.locator("[name=name]").fill("3Б")
        file = {"name": "list.xlsx", "mimeType": "application/octet-stream", "buffer": xlsx(sheets)}
        form.locator("[type=file]").set_input_files(file)
        page.wait_for_load_state()
        form.locator("button").click()
        return page

    return preview


def test_an_unclear_list_is_settled_by_marking_its_sheet_column_and_rows(preview):
    page = preview({"Кружок": [["Орлов Ян"]], "Семьи": FAMILIES})
    expect(page.locator("main .problem")).to_contain_text("Several sheets")
    page.get_by_role("combobox", name="Sheet").select_option("Семьи")
    press(page, "Show again")
    expect(page.locator("main .problem")).to_contain_text("several columns look like names")
    expect(page.get_by_role("button", name="Confirm")).to_have_count(0)
    page.get_by_role("combobox", name="Column 2").select_option(label="Full name")
    press(page, "Show again")
    expect(page.locator("mark")).to_have_text([child for _, child in FAMILIES])
    assert_accessible(page, schemes=["beige", "black"])
    page.get_by_role("checkbox", name="Петров Борис").uncheck()
    press(page, "Confirm")  # The marks have changed, so it shows them first.
    expect(page.locator("mark")).to_have_count(2)
    press(page, "Confirm")
    expect(page.get_by_role("status")).to_contain_text("2")
    assert Computer(home(), names=()).names == ["Иванова Анна", "Ким Лев"]


def test_a_school_list_with_a_title_fits_a_laptops_screen(preview):
    rows = [
        ["Список учащихся 3 «Б» класса школы-интерната № 2"],
        ["№ п/п", "ФИО учащегося", "Дата рождения", "Пол"],
        [1, "Смирнова Мария Олеговна", "01.02.2017", "ж"],
        [2, "Кузнецов Артём Павлович", "03.04.2017", "м"],
    ]
    page = preview({"A": rows})
    expect(page.locator("mark")).to_have_count(2)
    assert page.locator(".wide").evaluate("box => box.scrollWidth - box.clientWidth") == 0


def test_a_row_that_was_left_out_can_be_taken(preview):
    page = preview({"A": [["Name"], ["Ann Smith"], ["Mark Mean"]]})
    page.get_by_role("checkbox", name="Line 3").check()
    press(page, "Show again")
    expect(page.locator("mark")).to_have_text(["Ann Smith", "Mark Mean"])


def test_a_pupil_who_has_left_is_unticked_with_the_reason(preview):
    page = preview({"A": [["Name", "Status"], ["Ann Smith", ""], ["Bob Jones", "Left"]]})
    expect(page.get_by_role("checkbox", name="Line 3: marked as having left")).not_to_be_checked()
    expect(page.locator("mark")).to_have_text(["Ann Smith"])
