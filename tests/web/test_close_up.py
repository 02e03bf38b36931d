"""The close-up: at every size, what matters now is on the screen."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import LAPTOP, assert_accessible, press, settle, wear
from voice_balance.folders import home
from voice_balance.web.views.appearance import SIZES, Appearance, save_appearance

PHONE = {"width": 390, "height": 664}
TABLET = {"width": 800, "height": 1180}
PLAYERS = {
    "en": "Alexandra:red,Bob:blue,Cara:yellow,Daniel:green",
    "ru": "Анастасия:red,Боря:blue,Вера:yellow,Гриша:green",
}
# What is wrong with the things that these selectors find, of which each must find one at least.
OUT_OF_VIEW = """(selectors) => selectors.flatMap((selector) => {
  const shown = [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility());
  if (!shown.length) return [`no ${selector}`];
  return shown.filter((element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    const edges = [[left + 3, y], [right - 3, y], [x, top + 3], [x, bottom - 3]];
    const isWhole = edges.every((point) => element.contains(document.elementFromPoint(...point)));
    const isTooSmall = element.matches("button") && Math.min(right - left, bottom - top) < 44;
    return !isWhole || isTooSmall || parseFloat(getComputedStyle(element).fontSize) < 24;
  }).map((element) => `${selector}: ${element.textContent.trim()}`);
})"""


def assert_in_view_at_every_size(page, *selectors):
    for viewport in (LAPTOP, PHONE, TABLET):
        page.set_viewport_size(viewport)
        for size in SIZES:
            wear(page, size=size)
            page.evaluate("scrollTo(0, 0); new Promise(requestAnimationFrame)")
            assert not (faults := page.evaluate(OUT_OF_VIEW, selectors)), (viewport, size, faults)


def enter(product, page, *lines):
    for line in lines:
        serial = page.locator("main").get_attribute("data-serial")
        product.type(line)
        expect(page.locator("main")).not_to_have_attribute("data-serial", serial)


@pytest.mark.parametrize(("lang", "fall"), [("en", "it fell"), ("ru", "упало")])
def test_the_turn_the_roll_the_answer_and_the_next_press_need_no_scrolling(table, lang, fall):
    product, page = table("--players", PLAYERS[lang], lang=lang)
    enter(product, page, "A3", "B3", "D3", "E3", "C2", "C2", "C1", "C3")
    assert_in_view_at_every_size(page, "h1", "#said", "#dice button")
    for roll, cell in ("4", "B1"), ("6", "A1"):
        enter(product, page, roll)
        assert_in_view_at_every_size(page, "h1", "#roll", "#said", ".marked, #legal button")
        enter(product, page, cell)
    enter(product, page, fall)
    assert_in_view_at_every_size(page, "h1", "#text", "#choices button")


def test_a_lessons_step_needs_no_scrolling(table):
    product, page = table(command="lesson", lang="ru")
    assert_in_view_at_every_size(page, "h1", "#text", "[data-means=next]")
    while not page.locator("#board").count():
        enter(product, page, "дальше")
    assert_in_view_at_every_size(page, "h1", "#text", "[data-means=next]", ".square")


def test_the_check_notices_what_is_out_of_view(table):
    _, page = table("--players", PLAYERS["en"])
    with pytest.raises(AssertionError, match="Scores only"):
        assert_in_view_at_every_size(page, "#to-scores")


def test_at_four_times_the_size_a_turn_is_played_by_keys_and_the_rest_is_under_the_menu(table):
    save_appearance(home(), Appearance(size=400, seat="west"))
    product, page = table("--players", PLAYERS["en"])
    expect(page.get_by_role("grid")).to_be_hidden()
    page.keyboard.press("2")
    offered = page.get_by_role("group", name="Where you can go").get_by_role("button")
    expect(offered).to_have_count(4)
    assert [one.get_attribute("data-place") for one in offered.all()] == ["D3", "C2", "C4", "B3"]
    assert_accessible(page, schemes=["beige"])
    settle(page)
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    assert product.wait_for("placed")["cell"] == "C2"

    press(page, "Menu")
    expect(page.get_by_role("link", name="Look")).to_be_in_viewport()
    assert page.get_by_role("grid").bounding_box()["height"] <= LAPTOP["height"]
    press(page, "Hint")
    expect(page.get_by_role("grid")).to_be_hidden()
    expect(page.locator("#said")).to_be_in_viewport()
