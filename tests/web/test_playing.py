"""Games played on the page, against the real product."""

import re

import numpy as np
import pytest
import soundfile
from playwright.sync_api import expect

from tests.support.browser import NARROW, Product, answered, open_page, press, settle
from tests.support.room import AUDIBLE, Room
from tests.support.speech import RATE, recording
from voice_balance.folders import home
from voice_balance.store.settings import change_settings

PLAYERS = ("--players", "Ann:red,Bob:blue")
# Each roll and its cell. Ann's third move completes row 3, with three cells of her own: 3 + 3.
# Bob's third covers one of them, and has three cells of that row too.
ROUND = [(3, "A3"), (2, "B3"), (2, "D3"), (3, "E3"), (1, "C3"), (6, "A3")]


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def cell(page, name):
    return page.locator(f"[data-cell={name}]")


def expect_scores(page, *scores):
    expect(page.locator(".score")).to_have_text([str(score).replace("-", "−") for score in scores])


def tab_to(page, target):
    expect(target).to_be_visible()
    for _ in range(80):
        if target.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {target}")


def arrows_to(page, wanted):
    here = page.evaluate("document.activeElement.dataset.cell")
    right, down = (ord(there) - ord(now) for there, now in zip(wanted, here, strict=True))
    for key, times in {"Right": right, "Left": -right, "Down": down, "Up": -down}.items():
        for _ in range(times):
            page.keyboard.press(f"Arrow{key}")


def test_a_whole_game_by_keys_alone(table):
    change_settings(home(), {"pieces": 3})
    _, page = table()

    def choose(name):
        tab_to(page, button(page, name))
        settle(page)
        page.keyboard.press("Enter")
        answered(page)

    tab_to(page, page.get_by_label("Type a command"))
    page.keyboard.type("Ann red and Bob blue\n")
    for name in ("1 round", "Skip", "Ann starts"):
        choose(name)
    expect(page.locator("h1")).to_have_text("Ann’s turn")
    for roll, target in ROUND:
        page.keyboard.press(str(roll))
        answered(page)
        arrows_to(page, target)
        page.keyboard.press("Enter")
        answered(page)
    expect(page.locator("h1")).to_have_text("Ann wins!")
    expect_scores(page, 6, 3)

    choose("Undo")
    choose("It fell")
    expect(page.locator("#choices")).to_be_focused()
    choose("Cancel")
    expect(button(page, "It fell")).to_be_focused()
    choose("It fell")
    choose("Bob")
    expect_scores(page, 9, -10)


def test_a_whole_round_by_touch_alone_on_a_phone_sized_screen(table):
    change_settings(home(), {"pieces": 3})
    _, page = table(lang="ru", has_touch=True, viewport=NARROW)

    def tap(target):
        serial = page.locator("main").get_attribute("data-serial")
        target.tap()
        expect(page.locator("main")).not_to_have_attribute("data-serial", serial)
        settle(page)

    for name in ("2", "Красный", "Синий", "Да", "Пропустить", "Начинает Красный"):
        tap(button(page, name))
    for roll, target in ROUND:
        tap(button(page, f"Выпало {roll}"))
        if roll == 6:
            button(page, "Уровень 3").tap()
            settle(page)
        tap(page.locator(f"[data-place={target}]"))
    expect(page.locator(".whose")).to_contain_text("Раунд 2")
    expect_scores(page, 6, 3)

    centre, blue = page.locator("[data-place=C3]"), page.locator("#choices button").nth(1)
    for target in (button(page, "Выпало 1"), centre, button(page, "Упало"), blue):
        tap(target)
    expect_scores(page, 9, -7)
    tap(button(page, "Отмени"))
    expect_scores(page, 6, 3)


@pytest.mark.parametrize(
    ("lang", "words", "label"),
    [
        ("en", "red on level two north", "Level two,? north. Red. Last move."),
        ("ru", "красный на уровень два север", "Второй уровень,? север. Красный. Последний ход."),
    ],
)
def test_a_spoken_move_appears(table, tmp_path, lang, words, label):
    # The product ends with its recording, so hours of silence keep it running while the page is looked at.
    with soundfile.SoundFile(tmp_path / "move.flac", "w", RATE, channels=1) as file:
        file.write(recording(words, lang=lang))
        for _ in range(180):
            file.write(np.zeros(60 * RATE, np.int16))
    _, page = table(*PLAYERS, "--audio", tmp_path / "move.flac", lang=lang)
    expect(cell(page, "C2")).to_have_accessible_name(re.compile(label))
    expect(page.locator("#heard")).to_contain_text(words.split()[-1])
    expect(page.locator("#microphone")).to_have_text({"en": "Listening", "ru": "Слушаю"}[lang])


def test_the_page_shows_the_roll_the_legal_cells_and_the_line_that_scored(table):
    product, page = table(*PLAYERS)
    product.type("A3", "B3", "D3", "E3", "C3", "I rolled two")
    expect(page.locator("#roll")).to_have_text("Rolled 2")
    legal = page.get_by_role("grid").get_by_role("button", name="You can go here")
    assert [one.get_attribute("data-cell") for one in legal.all()] == ["C2", "B3", "D3", "C4"]
    expect(page.locator(".lines .bar")).to_have_attribute("d", "M0 2 4 2")
    expect(page.locator("#heard")).to_contain_text("I rolled two")
    expect(page.locator("#microphone")).to_have_text("Microphone off")

    cell(page, "A1").click()
    expect(page.locator("#said")).to_contain_text("You rolled two")
    expect(cell(page, "A1")).to_have_accessible_name(re.compile("Empty"))


def test_a_double_click_or_a_held_key_plays_once(table):
    product, page = table(*PLAYERS)
    cell(page, "C3").dblclick()
    settle(page)
    page.keyboard.press("ArrowUp")
    for _ in range(3):
        page.keyboard.down("Enter")
        settle(page)
    page.keyboard.up("Enter")
    cell(page, "E5").click()
    assert [product.wait_for("placed")["cell"] for _ in range(3)] == ["C3", "C2", "E5"]


def test_each_question_has_its_button(table):
    product, page = table(*PLAYERS)
    product.type("E5", "E4")
    expect(cell(page, "E4")).to_have_accessible_name(re.compile("Blue"))
    page.get_by_text("More questions").click()
    buttons = {"Tilt": "lean", "Hint": "hint", "Where is that?": "where", "Check the board": "check"}
    for name, topic in buttons.items():
        press(page, name)
        assert product.wait_for("answered")["topic"] == topic
    expect(button(page, "More")).to_be_visible()
    settle(page)
    page.keyboard.press("PageDown")
    expect(page.locator("#said")).to_contain_text("Level five")

    press(page, "Find a cell")
    cell(page, "A1").click()
    expect(page.locator("#said")).to_contain_text("left")
    expect(cell(page, "A1")).to_have_accessible_name(re.compile("Empty. This is the one"))


def test_a_piece_is_corrected_and_the_scores_follow(table):
    product, page = table(*PLAYERS)
    product.type("A3", "B3", "D2", "E3", "C3")
    expect(cell(page, "C3")).to_have_accessible_name(re.compile("Red"))
    page.get_by_text("Put something right").click()
    press(page, "Correct a piece")
    page.keyboard.press("Escape")
    expect(page.locator("#tool")).to_be_hidden()

    press(page, "Correct a piece")
    cell(page, "D2").click()
    expect(page.get_by_role("status")).to_have_text("Now press the cell where it really is.")
    cell(page, "D3").click()
    expect_scores(page, 6, 0)

    page.locator("#adjust").get_by_label("Player").select_option("Bob")
    page.get_by_label("Points").fill("4")
    press(page, "Take away")
    expect_scores(page, 6, -4)
    press(page, "Blue")
    cell(page, "A1").click()
    press(page, "Yes")
    expect(cell(page, "A1")).to_have_accessible_name(re.compile("Blue"))


def test_a_name_stays_text(table):
    name = "<b>Аня</b><img src=x>"
    product, page = table("--players", f'{name}:red,"{{{{7*7}}}}":blue', lang="ru")
    expect(page.locator("h1")).to_have_text(f"Ходит {name}")
    assert "Аня" not in page.title()
    product.type("упало")
    expect(page.locator("#choices button").first).to_have_text(name)
    for path in ("", "scores"):
        page.goto(product.url + path)
        expect(page.locator(".name")).to_have_text([name, '"{{7*7}}"'])
        assert page.locator("img").count() == 0


def test_the_page_finds_the_game_again_after_a_restart(browser):
    with Product(*PLAYERS) as first, open_page(browser, first.url) as page:
        cell(page, "C3").click()
        expect(page.locator("h1")).to_have_text("Bob’s turn")
        first.process.kill()
        expect(page.locator("#trouble")).to_contain_text("isn't running")
        page.get_by_label("Type a command").fill("blue C2")
        press(page, "Send")
        expect(page.get_by_label("Type a command")).to_have_value("blue C2")
        with Product("--resume"):
            expect(page.locator("#trouble")).to_be_hidden()
            press(page, "Send")
            expect(page.locator("h1")).to_have_text("Ann’s turn")


def test_a_screen_reader_has_one_live_region_which_tells_each_reply(table):
    product, page = table(*PLAYERS)
    live = page.locator("[aria-live], [role=status], [role=alert], [role=log]")
    product.type("whose turn")
    expect(live).to_contain_text("Ann")
    live.locator("p").evaluate("told => told.id = 'first-time'")
    product.type("whose turn")
    expect(live.locator("p:not(#first-time)")).to_contain_text("Ann")
    assert live.count() == 1


@pytest.fixture
def room(monkeypatch):
    with Room() as room:
        for name, value in room.env.items():
            monkeypatch.setenv(name, value)
        yield room


def test_with_the_voice_on_nothing_is_said_twice_and_any_key_hushes(room, table):
    change_settings(home(), {"rate": 0.5})
    product, page = table(*PLAYERS, mute=False)
    room.wait_for_sound(0)
    room.wait_for_quiet()
    began = room.now()
    product.type("help")  # Half a minute of speech at this rate.
    expect(page.locator("#heard")).to_contain_text("help")
    room.wait_for_sound(began)
    with page.expect_response("**/hush"):
        page.keyboard.press("Shift")
    hushed = room.now()
    room.wait_for_quiet(3)
    assert np.count_nonzero(np.abs(room.since(hushed)) > AUDIBLE) < 2 * RATE
    expect(page.get_by_role("status")).to_be_empty()


def test_the_page_has_the_talk_key_and_the_pause(room, table):
    change_settings(home(), {"push_to_talk": True, "patience": 4})
    _, page = table(*PLAYERS, microphone=True)
    microphone = page.locator("#microphone")
    expect(microphone).to_have_text("Waiting for the talk key")
    expect(button(page, "Talk")).to_be_visible()
    page.keyboard.press("PageDown")
    expect(microphone).to_have_text("Listening")
    press(page, "Pause")
    expect(microphone).to_contain_text("Paused")
    press(page, "Listen")
    expect(microphone).not_to_contain_text("Paused")


def test_a_gap_is_shown_until_its_cell_is_pressed(table):
    _, page = table(*PLAYERS)
    for line in ("I rolled two", "I rolled five", "blue E1"):
        page.get_by_label("Type a command").fill(line)
        serial = page.locator("main").get_attribute("data-serial")
        page.keyboard.press("Enter")
        expect(page.locator("main")).not_to_have_attribute("data-serial", serial)
        answered(page)
    expect(page.locator(".gap")).to_have_text("A piece is missing: Ann")
    expect(page.locator("main")).to_have_attribute("data-next", "die")
    cell(page, "C2").click()
    expect(page.locator(".gap")).to_have_count(0)


def test_one_key_rolls(table):
    _, page = table(*PLAYERS)
    page.keyboard.press("PageDown")
    expect(button(page, "Yes")).to_be_visible()
    page.wait_for_timeout(2500)
    page.keyboard.press("PageDown")
    expect(page.locator("#roll")).to_contain_text("1")
