"""A teacher's whole day in the browser, with no terminal."""

import csv
import io

import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect

from tests.support.browser import Product, assert_accessible, open_page, press
from tests.support.class_lists import delimited
from tests.support.school import Computer
from voice_balance.folders import home
from voice_balance.language.texts import texts
from voice_balance.store import backups, database

# Anna Ivanova (red), Boris (yellow) and Anna Rimskaya-Korsakova (green) fill row 3. Boris completes it with
# two of its tops, 3 + 2; then green and red each add to it, for 2 each. A move is misheard and undone.
# Boris topples on a roll of 5, which ends the only round.
GAME = [
    *("красный А3", "жёлтый Б3", "зелёный В3", "красный Г3", "жёлтый Д3", "зелёный А3"),
    *("красный В3", "жёлтый А1", "отмени ход", "выпало пять", "жёлтый уронил"),
]
# Games, moves, points, points per move, pieces, falls, pieces per fall, and falls at level 5.
FIGURES = {
    "Иванова Анна Петровна": [1, 3, 2, 0.67, 3, 0, None, 0],
    "Ёлкин Борис Ильич": [1, 2, 5, 2.5, 2, 1, 2, 1],
    "Римская-Корсакова Анна": [1, 2, 2, 1, 2, 0, None, 0],
    "Ким Лев Юрьевич": [0, 0, 0, None, 0, 0, None, 0],
}


@pytest.fixture
def folder():
    return home()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def upload(page, label, name, data):
    page.get_by_label(label).set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})


def downloaded(page, name, role="link"):
    with page.expect_download() as download:
        page.get_by_role(role, name=name, exact=True).click()
    return download.value.path().read_bytes()


def say(page, command):
    """Types it on the game page, and waits for the product to take it."""
    with page.expect_response(lambda response: response.request.method == "POST"):
        page.get_by_role("textbox").fill(command)
        page.get_by_role("textbox").press("Enter")


def import_and_seat(page):
    page.get_by_label("Название класса").fill("3Б")
    upload(page, "Файл со списком", "список.csv", "Аня;Боря\nВера;Гена".encode("cp1251"))
    press(page, "Добавить класс")
    expect(page.get_by_text("на имена похожи несколько столбцов")).to_be_visible()
    press(page, "Не добавлять")
    page.get_by_label("Название класса").fill("3Б")
    upload(page, "Файл со списком", "список.csv", delimited().encode("cp1251"))
    press(page, "Добавить класс")
    press(page, "Подтвердить")
    expect(page.get_by_role("status")).to_contain_text("Добавлено учеников: 4")
    follow(page, "Столы")
    page.get_by_label("Ким Лев Юрьевич").uncheck()
    page.get_by_label("Раундов в игре").fill("1")
    press(page, "Рассадить")
    expect(page.get_by_text("Анна Иванова: красный, южная сторона.")).to_be_visible()


def test_from_a_messy_list_to_the_report(browser):
    with Product(lang="ru", command="home") as product, open_page(browser, product.url + "class") as page:
        import_and_seat(page)
        tables = page.url
        with page.expect_response("**/read"):
            press(page, "Прочитать места вслух")
        page.goto(product.url)
        expect(page.get_by_text("Стол номер один. Анна Иванова: красный").first).to_be_visible()

        page.goto(tables)
        follow(page, "Правила и упражнения")
        press(page, texts("ru", "learn")("begin"))
        page.wait_for_url(f"{product.origin}/")
        say(page, "дальше")
        page.goto(tables)
        follow(page, "Правила и упражнения")
        expect(page.get_by_role("button", name=texts("ru", "learn")("go_on"))).to_be_visible()

        page.goto(tables)
        press(page, "Играть за столом 1")
        page.wait_for_url(f"{product.origin}/")
        for command in GAME:
            say(page, command)
        assert product.wait_for("game_ended")["winner"] == "Анна Иванова"

        page.goto(product.url + "games")
        page.get_by_role("link", name="Таблица счёта").click()
        expect(page.get_by_role("row", name="Всего").get_by_role("cell")).to_have_text(["5", "-5", "2"])

        page.goto(tables)
        follow(page, "Успехи")
        expect(page.get_by_role("row", name="Ёлкин").first.get_by_role("cell")).to_have_text(
            ["1", "2,5", "2"]
        )
        expect(page.get_by_text("Судить об изменениях рано").first).to_be_visible()
        sheet = load_workbook(io.BytesIO(downloaded(page, "Сохранить для Excel", "button")))["Ученики"]
        rows = {row[0]: [*row[1:8], row[12]] for row in sheet.iter_rows(min_row=2, values_only=True)}
        assert rows == FIGURES
        lines = downloaded(page, "Сохранить как CSV", "button").decode("utf-8-sig").splitlines()
        assert list(csv.reader(lines, delimiter=";"))[2][:5] == ["Ёлкин Борис Ильич", "1", "2", "5", "2,50"]


def test_a_game_is_put_aside_and_a_tables_file_is_merged(browser, folder, tmp_path):
    Computer(folder).seat()
    table = Computer(tmp_path)
    table.add_game()
    with Product(command="home") as product, open_page(browser, product.url + "class") as page:
        for news in ("New or continued games: 1", "no new pupils, games or drills"):
            upload(page, "Class files", "table.balance", table.export())
            press(page, "Add from the file")
            press(page, "Confirm")
            expect(page.get_by_role("status")).to_contain_text(news)
        follow(page, "3Б: 3 pupils")
        tables = page.url
        press(page, "Change seats")
        expect(page.get_by_text("Борис: red, south side.")).to_be_visible()
        press(page, "Play at table 1")
        page.wait_for_url(f"{product.origin}/")
        for command in ("red C3", "put the game aside"):
            say(page, command)
        page.goto(tables)
        press(page, "Continue this game")
        page.wait_for_url(f"{product.origin}/")
        product.type("C2")
        assert [product.wait_for("placed")["player"] for _ in range(2)] == ["Борис", "Вера"]
        page.goto(tables)
        assert downloaded(page, "Save the class file").count(b"\n") == 3


def test_a_pupil_is_renamed_and_erased(browser, folder):
    anna = Computer(folder).pupil("Анна")
    with Product(command="home") as product, open_page(browser, f"{product.url}pupil/{anna.id}") as page:
        page.get_by_label("Name in the list").fill("<b>Аня</b>")
        page.get_by_label("Speech rate").fill("0,8")
        page.get_by_label("Colours on the screen").select_option(label="White on black")
        page.get_by_role("main").get_by_label("Text size").select_option("200")
        press(page, "Save")
        follow(page, "<b>Аня</b>")
        expect(page.get_by_label("Speech rate")).to_have_value("0.8")
        kept = Computer(folder, names=()).pupil("Аня")
        assert (kept.scheme, kept.size) == ("black", 200)
        press(page, "Erase the pupil")
        expect(page.get_by_role("alert")).to_contain_text("tick the box")
        page.get_by_label("I understand").check()
        press(page, "Erase the pupil")
        expect(page.get_by_role("heading", level=1)).to_have_text("3Б: 2 pupils")


def test_a_damaged_database_is_restored_from_the_page(browser, folder):
    Computer(folder).add_game()
    backups.make(folder)
    (folder / database.FILE_NAME).write_bytes(b"rubbish" * 100)
    with Product(command="home") as product, open_page(browser, product.url + "games") as page:
        press(page, "Restore from the backup")
        expect(page.get_by_role("link", name="Score table")).to_be_visible()


@pytest.mark.parametrize(("lang", "scheme"), [("ru", "beige"), ("en", "black")])
def test_every_page_is_accessible(browser, folder, lang, scheme):
    computer = Computer(folder, ["Константинопольская Александра Вячеславовна", "Ким Лев", "Орлов Ян"])
    computer.seat()
    game = computer.add_game()
    computer.add_game(game.entries[:4], day="2026-09-08")
    computer.add_drill("Лев")
    root = f"class/{computer.school_class.id}"
    pages = ["class", root, f"{root}/pupils", f"{root}/progress", f"pupil/{computer.pupils[0].id}"]
    with Product(lang=lang, command="home") as product, open_page(browser, product.url + "home") as page:
        for address in (*pages, "games", f"games/{game.id}"):
            assert page.goto(product.url + address).ok
            assert_accessible(page, schemes=[scheme])
