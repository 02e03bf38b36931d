"""The home page, the set-up form, the settings and the look."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import Product, open_page, press, settle
from voice_balance.folders import home
from voice_balance.settings import Settings
from voice_balance.store.settings import load_settings
from voice_balance.web.views.appearance import FILE_NAME, Appearance, load_appearance

PLAYERS = ("--players", "Ann:red,Bob:blue")


def test_the_home_page_leads_to_play_learn_and_class_in_either_language(table):
    product, page = table(command="home")
    for name in ("Learn", "Class", "Saved games"):
        page.goto(product.url + "home")
        with page.expect_navigation() as navigation:
            page.get_by_role("main").get_by_role("link", name=name).click()
        assert navigation.value.ok
    page.goto(product.url + "home")
    press(page, "Русский")
    expect(page).to_have_title("Главная · Голосовой Баланс")
    expect(page.locator("h1")).to_have_text("Голосовой Баланс")
    press(page, "Играть", exact=False)
    expect(page.locator("h1")).to_have_text("Новая игра")
    expect(page.locator("html")).to_have_attribute("lang", "ru")


def test_a_game_is_set_up_in_one_form_and_a_refusal_loses_nothing(table):
    _, page = table(lang="ru")
    page.get_by_role("link", name="Ввести игроков и начать").click()
    first, second = (page.get_by_role("group", name=f"Игрок {number}") for number in (1, 2))
    first.get_by_label("Имя").fill("  Аня ")
    first.get_by_label("Второй цвет").select_option("жёлтый")
    second.get_by_label("Имя").fill("аня")
    second.locator("[name$=colour]").select_option("голубой")
    second.get_by_label("Где сидит").select_option("На севере")
    page.get_by_label("По числу раундов").check()
    page.get_by_label("Сколько раундов").fill("3")
    page.get_by_label("Кто начинает").select_option("Игрок 2")
    page.get_by_role("heading", name="Ориентиры").click()
    page.locator("[name=north]").select_option("Окно")
    press(page, "Начать игру")
    expect(page.get_by_role("alert")).to_contain_text("Аня")

    second.get_by_label("Имя").fill("Боря")
    press(page, "Начать игру")
    expect(page.locator(".whose")).to_have_text("Ходит Боря Раунд 1 из 3")
    expect(page.locator(".name")).to_have_text(["Аня", "Боря"])
    expect(page.locator(".player .piece")).to_have_text(["К", "Ж", "Г"])
    expect(page.locator(".edge-far")).to_contain_text("Окно")
    page.get_by_label("Напечатать команду").fill("второй уровень сверху")
    press(page, "Отправить")
    expect(page.locator("[data-cell=C4]")).to_contain_text("Голубой")


def test_the_form_says_what_is_wrong(table):
    product, page = table(*PLAYERS)
    page.goto(product.url + "new-game")
    for label, wrong, right, words in (
        ("Points to reach", "0", "50", "target"),
        ("Name", "Cara", "", "Choose a colour for Cara"),
    ):
        page.get_by_label(label).last.fill(wrong)
        press(page, "Start the game")
        expect(page.get_by_role("alert")).to_contain_text(words)
        page.get_by_label(label).last.fill(right)
    page.get_by_label("Little players").check()
    press(page, "Start the game")
    expect(page.locator(".state")).to_have_text(["in", "in"])


def test_a_refused_form_keeps_its_mode_even_with_no_script(table):
    product, page = table(command="home", java_script_enabled=False)
    page.goto(product.url + "new-game")
    expect(page.get_by_label("Against the clock")).to_be_checked()
    page.get_by_label("Little players").check()
    page.get_by_label("Name").last.fill("Cara")
    press(page, "Start the game")
    expect(page.get_by_role("alert")).to_contain_text("Choose a colour for Cara")
    expect(page.get_by_label("Little players")).to_be_checked()
    expect(page.get_by_label("Name").last).to_have_value("Cara")
    assert "need JavaScript" in page.locator("noscript p").inner_text()


def test_the_set_up_has_a_way_out_and_a_die_for_the_opening_roll(table):
    product, page = table()
    press(page, "Leave the set-up")
    press(page, "Play", exact=False)
    expect(page.locator("#text")).to_contain_text("How many")
    product.type("Ann red and Bob blue", "one round", "skip")
    press(page, "Rolled 2")
    expect(page.locator("#text")).to_contain_text("Bob")
    settle(page)
    page.keyboard.press("5")
    expect(page.locator("h1")).to_have_text("Bob’s turn")


def test_every_setting_is_on_the_page_and_only_changes_are_saved(table):
    product, page = table(*PLAYERS)
    page.goto(product.url + "settings")
    controls = page.locator("select, input:not([type=hidden])").all()
    assert {control.get_attribute("name") for control in controls} == set(vars(Settings()))

    product.type("faster")
    product.wait_for("answered")
    page.get_by_label("Allow hints").uncheck()
    page.get_by_label("Warn of a strong lean").check()
    page.get_by_label("Volume").select_option("50%")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_role("status")).to_have_text("The settings are saved.")
    settings, _ = load_settings(home())
    assert settings.rate > 1
    assert settings == Settings(hints=False, lean_warning=True, volume=0.5, rate=settings.rate)
    page.goto(product.url)
    expect(page.get_by_role("button", name="Hint")).to_have_count(0)


def test_the_look_is_remembered_on_another_port(browser):
    with Product(*PLAYERS) as first, open_page(browser, first.url + "look") as page:
        for name in ("White on black", "200%", "At the west", "Use the digit keys"):
            press(page, name)
        expect(page.get_by_role("button", name="Use the digit keys", pressed=False)).to_be_visible()
        with Product(*PLAYERS) as second, open_page(browser, second.url) as other:
            assert second.url != first.url
            expect(other.locator("html")).to_have_css("background-color", "rgb(0, 0, 0)")
            expect(other.locator("html")).to_have_css("font-size", "48px")
            expect(other.locator("[data-cell]").first).to_have_attribute("data-cell", "E1")
            other.keyboard.press("2")
            press(other, "Menu")
            press(other, "Turn the board")
            expect(other.locator("[data-cell]").first).to_have_attribute("data-cell", "E5")
            expect(other.locator("#roll")).to_have_count(0)


@pytest.mark.parametrize("content", [b"", b"\xff\xfe", b'{"size": 9000}', b'{"format": 2}', b"[" * 10_000])
def test_a_broken_file_gives_the_usual_look(tmp_path, content):
    (tmp_path / FILE_NAME).write_bytes(content)
    assert load_appearance(tmp_path) == Appearance()
