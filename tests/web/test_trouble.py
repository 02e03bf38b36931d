"""Pages that have fallen behind the game, and programs and browsers that can't keep up."""

import psutil
import pytest
from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect

from tests.support.browser import Product, open_page, press, settle

PLAYERS = ("--players", "Ann:red,Bob:blue")
# The page goes on showing what it shows now, as when its stream is held up.
FALL_BEHIND = """() => {
  Object.defineProperty(EventSource.prototype, "onmessage", { set() {} });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_a_yes_left_on_a_page_does_not_answer_a_later_question(table):
    product, page = table(*PLAYERS)
    product.type("C3", "stop the game")
    expect(page.locator("[data-means=yes]")).to_be_visible()
    page.evaluate(FALL_BEHIND)
    product.type("no", "new game")
    for event in ("placed", "asked", "asked"):
        product.wait_for(event)
    press(page, "Yes")
    expect(page.locator("#trouble")).to_contain_text("nothing was changed")
    product.type("no", "C2")
    assert product.wait_for("placed")["player"] == "Bob"


def test_a_press_waits_until_its_answer_is_on_the_page(table):
    product, page = table(*PLAYERS)
    page.evaluate(FALL_BEHIND)
    with page.expect_response("**/press"):
        page.locator("[data-cell=C3]").click()
    expect(page.locator("#waiting")).to_be_visible()
    page.locator("[data-cell=C2]").click()
    product.type("E5")
    placed = [product.wait_for("placed") for _ in range(2)]
    assert [(move["player"], move["cell"]) for move in placed] == [("Ann", "C3"), ("Bob", "E5")]


def test_a_question_does_not_bring_a_page_up_to_date(table):
    product, page = table(*PLAYERS)
    page.evaluate(FALL_BEHIND)
    product.type("E5")
    product.wait_for("placed")
    press(page, "Tilt")
    product.wait_for("answered")
    settle(page)
    page.locator("[data-cell=C3]").click()
    expect(page.locator("#trouble")).to_contain_text("nothing was changed")


def test_after_a_restart_the_board_page_shows_the_waiting_game(browser):
    with Product(*PLAYERS, lang="ru") as first:
        first.type("C3")
        first.wait_for("placed")
    with Product(command="home", lang="ru") as second, open_page(browser, second.url) as page:
        page.goto(second.url.removesuffix("home"))
        expect(page.locator("h1")).to_have_text("Игра ждёт")
        expect(page.locator("#text")).to_contain_text("Ann и Bob")
        page.locator("[data-means=resume]").click()
        expect(page.locator("h1")).to_have_text("Ходит Bob")


def test_a_page_says_when_its_program_has_frozen_and_holds_back_presses(table):
    product, page = table(*PLAYERS)
    program = psutil.Process(product.process.pid)
    program.suspend()
    expect(page.locator("#trouble")).to_contain_text("stopped answering")
    page.locator("[data-cell=A1]").click()
    program.resume()
    expect(page.locator("#trouble")).to_be_hidden()
    page.locator("[data-cell=C3]").click()
    assert product.wait_for("placed")["cell"] == "C3"


def test_a_browser_that_is_too_old_is_told_so(table):
    product, page = table(*PLAYERS)
    expect(page.locator("#too-old")).to_be_hidden()
    style = page.request.get(product.url + "static/base.css").text()
    as_an_old_one_reads_it = style.replace("@supports (aspect-ratio", "@supports (never-heard-of")
    page.route(
        "**/base.css", lambda route: route.fulfill(body=as_an_old_one_reads_it, content_type="text/css")
    )
    page.reload()
    expect(page.get_by_text("This browser is too old")).to_be_in_viewport()


def test_a_double_click_turns_one_step_and_the_clicker_works_on_a_russian_layout(table):
    _, page = table(command="lesson", lang="ru")
    page.locator("[data-means=next]").click()
    expect(page.locator("h1")).to_contain_text("Шаг 2 ")
    settle(page)
    page.locator("[data-means=next]").hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    settle(page)
    keyboard = page.context.new_cdp_session(page)
    keyboard.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": "ю", "code": "Period", "text": "ю"})
    expect(page.locator("[data-means=resume]")).to_be_visible()
    expect(page.locator("h1")).to_contain_text("аг 2 ")


def test_nothing_can_be_pressed_before_the_scripts_have_loaded(table):
    product, page = table("--players", "Ann:red,Bob:blue")
    held = []
    page.route("**/press.js", lambda route: held.append(route))
    page.goto(product.url, wait_until="commit")
    centre = page.locator("[data-cell=C3]")
    centre.wait_for(state="attached")
    with pytest.raises(PlaywrightTimeout):
        centre.click(timeout=1000)
    while not held:
        page.wait_for_timeout(50)
    held[0].continue_()
    centre.click()
    expect(page.locator("h1")).to_contain_text("Bob")
