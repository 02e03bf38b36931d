"""Each view, as a player with low vision needs it."""

import itertools
import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, assert_no_sideways_scroll, wear
from voice_balance.language.texts import languages
from voice_balance.rules.board import COLOURS
from voice_balance.web.views.appearance import SCHEMES, SIZES

PLAYERS = ("--players", "Анастасия Константиновна:red,Bob:blue,Cara:yellow,Daniel:green")
MOVES = ("A3", "B3", "D3", "E3", "C2", "C2", "C2", "C3", "2")
PAIRS = {
    "white": ("000000", "FFFFFF"),
    "black": ("FFFFFF", "000000"),
    "blue": ("063462", "9DD1FF"),
    "beige": ("4D4B43", "F7F3D6"),
    "brown": ("A9E44D", "3B2716"),
}

# The colour of each piece of text, and of the nearest thing behind it that is painted.
TEXT_ON_GROUND = """elements => elements.map((element) => {
  let ground = element;
  while (getComputedStyle(ground).backgroundColor === "rgba(0, 0, 0, 0)") ground = ground.parentElement;
  return [getComputedStyle(element).color, getComputedStyle(ground).backgroundColor];
})"""
# A sheet, since each update from the product would wipe a style off the element itself.
RESTYLE_HEADING = """(style) => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`h1 { ${style} !important }`);
  document.adoptedStyleSheets = [sheet];
}"""


def channels(colour):
    return [int(part) for part in re.findall(r"\d+", colour)[:3]]


def contrast(*colours):
    """WCAG's ratio."""

    def luminance(colour):
        parts = [part / 255 for part in channels(colour)]
        red, green, blue = (p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts)
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue

    darker, lighter = sorted(map(luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


def least_contrast(page, selector):
    return min(itertools.starmap(contrast, page.locator(selector).evaluate_all(TEXT_ON_GROUND)))


@pytest.fixture
def mid_game(table):
    def start(**options):
        product, page = table(*PLAYERS, **options)
        product.type(*MOVES)
        expect(page.locator("#roll")).to_be_visible()
        return product, page

    return start


@pytest.mark.parametrize("lang", languages())
def test_each_view_of_a_game_is_accessible_in_each_scheme(mid_game, lang):
    product, page = mid_game(lang=lang)
    page.locator("#do-fall").click()
    expect(page.locator("#choices")).to_be_focused()
    for section in page.locator("summary").all():
        section.click()
    page.locator("[data-tool=relocate]").click()
    assert_accessible(page)
    for path in ("scores", "moves", "look", "home", "new-game", "settings", "nowhere"):
        page.goto(product.url + path)
        assert_accessible(page)


@pytest.mark.parametrize("lang", languages())
@pytest.mark.parametrize("command", ["play", "lesson"])
def test_the_set_up_and_a_lesson_are_accessible(table, lang, command):
    _, page = table(lang=lang, command=command)
    assert_accessible(page)


def test_the_schemes_are_the_schools_own_and_the_board_has_seven_to_one_in_each(mid_game):
    """axe-core passes over text that overlaps a drawing, and asks only 4.5 to 1 of large print."""
    product, page = mid_game()
    for path, selector in (
        ("", ".level, .height, .piece b, .name, .score, #said, button"),
        ("look", ".piece b"),
    ):
        page.goto(product.url + path)
        for scheme in SCHEMES:
            wear(page, scheme=scheme)
            [pair] = page.locator("html").evaluate_all(TEXT_ON_GROUND)
            assert tuple(bytes(channels(colour)).hex().upper() for colour in pair) == PAIRS[scheme]
            assert least_contrast(page, selector) >= 7, scheme


def test_the_checks_notice_a_bad_page(table):
    product, page = table(*PLAYERS)
    page.goto(product.url + "settings")  # On a live page, an update may replace the heading during a check.
    for style, words in (
        ("color: #888", "contrast"),
        ("font-size: 20px", "<h1"),
        ("width: 900px", "px wide"),
    ):
        page.evaluate(RESTYLE_HEADING, style)
        with pytest.raises(AssertionError, match=words):
            assert_accessible(page, schemes=["white"])


def test_each_colour_has_a_shape_of_its_own(table):
    product, page = table(*PLAYERS)
    page.goto(product.url + "look")
    shapes = {shape.get_attribute("d") for shape in page.locator(".legend .halo").all()}
    assert len(shapes) == len(COLOURS)


def test_text_grows_to_four_times_its_size_and_nothing_scrolls_sideways(mid_game):
    product, page = mid_game(lang="ru")
    for path in ("", "scores", "moves", "look", "home", "new-game", "settings"):
        page.goto(product.url + path)
        for size in SIZES:
            wear(page, size=size)
            if path != "scores":  # They are as large as the screen allows.
                expect(page.locator("body")).to_have_css("font-size", f"{24 * size // 100}px")
            assert_no_sideways_scroll(page)


def test_the_scores_fill_a_projector_without_scrolling(mid_game):
    product, page = mid_game()
    page.goto(product.url + "scores")
    for width, height in ((1024, 768), (1280, 720), (1920, 1080)):
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate("document.documentElement.scrollHeight") == height
        assert page.locator(".score").first.bounding_box()["height"] > height / 10


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_forced_colours_and_reduced_motion_are_respected(mid_game, theme):
    _, page = mid_game(forced_colors="active", color_scheme=theme, reduced_motion="reduce")
    wear(page, scheme="blue")
    [system] = page.locator("html").evaluate_all(TEXT_ON_GROUND)
    assert system[1] == {"light": "rgb(255, 255, 255)", "dark": "rgb(0, 0, 0)"}[theme]
    assert page.locator("[data-cell=A1]").evaluate_all(TEXT_ON_GROUND) == [system]
    assert page.locator("[data-cell=C4]").evaluate_all(TEXT_ON_GROUND) == [system[::-1]]
    expect(page.locator(".last .piece")).to_have_css("animation-name", "none")
