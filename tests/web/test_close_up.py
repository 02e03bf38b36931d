"""The close-up: at every size, what matters now is on the screen."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import LAPTOP, assert_accessible, press, settle, wear
from voice_balance.folders import home
from voice_balance.web.views.appearance import SIZES, Appearance, save_appearance

PHONE = {"width": 390, "height": 664}
TABLET = {"width": 800, "height": 1180}
# Each is a screen, the size chosen under Look, and the browser's own zoom.
EVERY_LOOK = [(viewport, size, 1) for viewport in (LAPTOP, PHONE, TABLET) for size in SIZES]
BROWSER_ZOOMS = [
    (LAPTOP, 100, 3),
    (LAPTOP, 100, 4),
    (LAPTOP, 200, 3),
    ({"width": 1366, "height": 768}, 100, 3),
]
ENLARGED = [(PHONE, 200, 1), (LAPTOP, 300, 1), (LAPTOP, 400, 1), *BROWSER_ZOOMS]
PLAYERS = {
    "en": "Alexandra:red,Bob:blue,Cara:yellow,Daniel:green",
    "ru": "Анастасия:red,Боря:blue,Вера:yellow,Гриша:green",
}
# What is wrong with the things that these selectors find, of which each must find one at least.
OUT_OF_VIEW = """([selectors, zoom]) => selectors.flatMap((selector) => {
  const shown = [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility());
  if (!shown.length) return [`no ${selector}`];
  return shown.filter((element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    const edges = [[left + 2, y], [right - 2, y], [x, top + 2], [x, bottom - 2]];
    const isWhole = edges.every((point) => element.contains(document.elementFromPoint(...point)));
    const isTooSmall = element.matches("button") && Math.min(right - left, bottom - top) * zoom < 43.5;
    return !isWhole || isTooSmall || parseFloat(getComputedStyle(element).fontSize) * zoom < 23.5;
  }).map((element) => `${selector}: ${element.textContent.trim()}`);
})"""

# The controls of the menu that the browser can't bring wholly into sight.
CUT_OFF_WHEN_FOCUSED = """() =>
  [...document.querySelectorAll("#controls :is(a, button, input, select, summary)")]
  .filter((element) => {
    if (!element.checkVisibility()) return false;
    element.scrollIntoView({ block: "nearest" });
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const above = document.getElementById("less").getBoundingClientRect().bottom;
    return left < 0 || right > innerWidth + 1 || top < above - 1 || bottom > innerHeight + 1;
  }).map((element) => element.textContent.trim())"""


def assert_in_view_at_every_size(page, *selectors):
    assert_in_view(page, [*EVERY_LOOK, *BROWSER_ZOOMS], *selectors)


def assert_in_view(page, screens, *selectors):
    for screen in screens:
        zoom = put_on(page, *screen)
        assert not (faults := page.evaluate(OUT_OF_VIEW, [selectors, zoom])), (screen, faults)


def put_on(page, viewport, size, zoom):
    """To a page, the browser's zoom is a smaller window with larger pixels."""
    page.set_viewport_size({side: length // zoom for side, length in viewport.items()})
    wear(page, size=size)
    page.evaluate("scrollTo(0, 0); new Promise(requestAnimationFrame)")
    # As the last piece drops, it covers its neighbours.
    page.evaluate("document.getAnimations().forEach((each) => each.finish())")
    return zoom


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
    assert_in_view(page, ENLARGED, "#at-hand button")
    for roll, cell in ("4", "B1"), ("6", "A1"):
        enter(product, page, roll)
        assert_in_view_at_every_size(page, "h1", "#roll", "#said", ".marked, #legal button")
        enter(product, page, cell)
    enter(product, page, fall)
    assert_in_view_at_every_size(page, "h1", "#text", "#choices button")


@pytest.mark.parametrize("lang", PLAYERS)
def test_each_step_of_mending_fits_in_both_kinds_of_zoom(table, lang):
    product, page = table("--players", PLAYERS[lang], lang=lang)
    enter(product, page, "A3", "B3", *["C2"] * 6)
    put_on(page, *ENLARGED[-1])

    def tap(*selectors):
        for selector in selectors:
            settle(page)
            page.locator(selector).first.click()

    tap("#more", "#mend summary", "[data-tool=relocate]", "[data-drop-tool]")
    expect(page.locator("[data-tool=relocate]")).to_be_focused()
    expect(page.locator("[data-tool=relocate]")).to_be_in_viewport()
    for pressed, offered in (
        ("[data-tool=relocate]", "[data-cell]"),
        ("[data-cell=C2]", "[data-piece]"),
        ("[data-piece]", "[data-cell]"),
    ):
        tap(pressed)
        assert_in_view(page, ENLARGED, "#tool-prompt", offered, "[data-drop-tool]")
    tap("[data-cell=C4]")
    assert product.wait_for("placed")
    settle(page)
    assert_in_view(page, ENLARGED, "h1", "#said", "#at-hand button")
    tap("#more", "[data-tool=missed]")
    assert_in_view(page, ENLARGED, "#tool-prompt", "[data-cell]", "[data-drop-tool]")
    tap("[data-cell=A1]")
    settle(page)
    assert_in_view(page, ENLARGED, "#caption p:not(#heard)", "#choices button", "#at-hand button")

    tap("#more")
    page.locator("details").evaluate_all("all => all.forEach((section) => { section.open = true; })")
    for screen in ENLARGED:
        put_on(page, *screen)
        assert not (faults := page.evaluate(CUT_OFF_WHEN_FOCUSED)), (screen, faults)


@pytest.mark.parametrize(
    ("lang", "lines"),
    [
        ("en", ["two", "five", "blue E1", "level four north-east", "stop the game", "yes", "other players"]),
        (
            "ru",
            [
                "два",
                "пять",
                "синий Д1",
                "уровень четыре северо-восток",
                "закончить игру",
                "да",
                "другие игроки",
            ],
        ),
    ],
)
def test_a_gap_a_question_the_end_and_the_set_up_fit_in_both_kinds_of_zoom(table, lang, lines):
    product, page = table("--players", PLAYERS[lang], lang=lang)
    for line in lines:
        enter(product, page, line)
        next_press = "#dice button, #legal button, #choices button"
        assert_in_view(page, ENLARGED[1:], "h1", "#caption p:not(#heard)", next_press, "#at-hand button")


@pytest.mark.parametrize("lang", PLAYERS)
def test_the_scores_alone_fit_in_both_kinds_of_zoom(table, lang):
    product, page = table("--players", PLAYERS[lang], lang=lang)
    enter(product, page, "A3", "2", "5", "yellow E1" if lang == "en" else "жёлтый Д1", "4")
    page.goto(product.url + "scores")
    assert_in_view(page, ENLARGED[1:], "h1", "#roll", ".gap", ".name", ".score", "#elsewhere :is(a, button)")


def test_a_lessons_step_needs_no_scrolling(table):
    product, page = table(command="lesson", lang="ru")
    assert_in_view_at_every_size(page, "h1", "#text", "[data-means=next]")
    while not page.locator("#board").count():
        enter(product, page, "дальше")
    assert_in_view_at_every_size(page, "h1", "#text", "[data-means=next]", ".square")


def test_a_drill_fits_in_both_kinds_of_zoom(table):
    _, page = table("level", command="practice", lang="ru")
    assert_in_view(page, ENLARGED[1:], "#text", "#choices button", ".square", "#more")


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
