"""An import or a merge is shown before it is done, and can be undone."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import Product, assert_accessible, open_page, press
from tests.support.school import THREE, Computer
from voice_balance.folders import home


@pytest.fixture
def here():
    return Computer(home())


def test_a_mended_spelling_is_asked_about_shown_and_undone(browser, here):
    address = f"class/{here.school_class.id}/pupils"
    with Product(lang="ru", command="home") as product, open_page(browser, product.url + address) as page:
        page.get_by_label("Или наберите имена").fill("Иванова Ана\nПетров Борис\nОрлова Вера\nКим Лев")
        press(page, "Добавить учеников")
        press(page, "Дальше")
        expect(page.get_by_text("Сначала ответьте")).to_be_visible()
        page.get_by_role("group", name="это тот же ребёнок?").get_by_label("да").check()
        press(page, "Дальше")
        expect(page.get_by_text("Имя «Иванова Анна» изменится на «Иванова Ана».")).to_be_visible()
        assert_accessible(page, schemes=["black"])
        assert here.names == list(THREE)
        press(page, "Подтвердить")
        expect(page.get_by_role("status")).to_contain_text("Добавлено учеников: 1")
        assert here.names == ["Иванова Ана", *THREE[1:], "Ким Лев"]
        press(page, "Отменить последнее добавление списка: 3Б")
        expect(page.get_by_role("status")).to_contain_text("Отменено")
        assert here.names == list(THREE)


def test_an_arriving_erasure_waits_for_a_yes_and_a_game_is_told_move_by_move(browser, here, tmp_path):
    there = Computer(tmp_path / "there")
    game = there.add_game()
    there.erase("Анна")
    files = [
        {"name": name, "mimeType": "text/plain", "buffer": data}
        for name, data in (("table.balance", there.export()), ("notes.balance", b"notes"))
    ]
    with Product(command="home") as product, open_page(browser, product.url + "class") as page:
        page.get_by_label("Class files").set_input_files(files)
        press(page, "Add from the file")
        page.get_by_role("group", name="Иванова Анна was erased").get_by_label("yes").check()
        preview = page.url
        press(page, "Continue")
        expect(page.get_by_text("Erased here too, for good: Иванова Анна.")).to_be_visible()
        expect(page.get_by_text("notes.balance: This is not a class file")).to_be_visible()
        assert (here.names, here.games) == (list(THREE), {})
        press(page, "Confirm")
        expect(page.get_by_role("link", name="3Б: 2 pupils")).to_be_visible()
        page.goto(preview)
        expect(page.get_by_text("no longer waiting")).to_be_visible()
        page.goto(f"{product.url}games/{game.id}")
        expect(page.get_by_role("listitem").filter(has_text="1. Red").first).to_be_visible()
        expect(page.get_by_text("Score: Red").first).to_be_visible()
