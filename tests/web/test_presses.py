"""A press counts once, and only for what its user saw."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import NARROW, press
from tests.support.school import Computer
from voice_balance.folders import home
from voice_balance.store import drills

PLAYERS = ("--players", "Ann:red,Bob:blue")
UNSTEADY_MS = 450
# The page's timers are stopped, so that a busy computer can't stretch the time between two taps.
STOP_TIME = """() => {
  const { setTimeout: later, clearTimeout: forget } = window;
  const timers = new Map();
  let now = 0;
  window.setTimeout = (run, ms) => {
    const id = later(() => {});
    timers.set(id, { run, at: now + ms });
    return id;
  };
  window.clearTimeout = (id) => [timers.delete(id), forget(id)];
  window.pass = (ms) => {
    now += ms;
    for (const [id, { run, at }] of [...timers]) if (at <= now && timers.delete(id)) run();
  };
}"""


class Hand:
    """Taps where a thing was, whatever has come there since."""

    def __init__(self, page):
        self._page = page
        page.evaluate(STOP_TIME)

    def spot(self, selector):
        self._page.locator(selector).scroll_into_view_if_needed()
        box = self._page.locator(selector).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def tap(self, target):
        x, y = self.spot(target) if isinstance(target, str) else target
        self._page.mouse.click(x, y)
        return x, y

    def wait(self, ms):
        """From when the answer is shown."""
        expect(self._page.locator("html")).not_to_have_attribute("data-press", "waiting")
        self._page.evaluate("ms => pass(ms)", ms)


def moves(product, count):
    return [(move["player"], move["cell"]) for move in (product.wait_for("placed") for _ in range(count))]


def test_a_press_that_is_held_up_shows_at_once_and_no_other_is_taken(table):
    product, page = table(*PLAYERS)
    held, hand = [], Hand(page)
    page.route("**/press", lambda route: held.append(route))
    for _ in range(2):
        for target in ("[data-roll='2']", "[data-cell=C2]"):
            hand.tap(target)
            expect(page.locator("[data-pressed]")).to_have_attribute("data-roll", "2")
            page.evaluate("pass(1750)")
            expect(page.locator("#waiting")).to_be_in_viewport()
        page.keyboard.press("3")
    expect(page.get_by_role("status")).to_have_text("Pressed. Please wait…")
    [roll] = held
    roll.continue_()
    page.unroute("**/press")
    expect(page.locator("#roll")).to_have_text("Rolled 2")
    expect(page.locator("#waiting")).to_be_hidden()
    hand.wait(1000)
    hand.tap("[data-cell=C2]")
    expect(page.locator("h1")).to_have_text("Bob’s turn")
    product.type("E5")
    assert moves(product, 2) == [("Ann", "C2"), ("Bob", "E5")]


def test_a_press_that_gets_no_answer_lets_the_page_go_on(table):
    product, page = table(*PLAYERS)
    held, hand = [], Hand(page)
    page.route("**/press", lambda route: route.continue_() if held else held.append(route))
    with page.expect_request("**/press"):
        hand.tap("[data-cell=A1]")
    page.evaluate("pass(10000)")
    expect(page.locator("#trouble")).to_contain_text("hasn't answered")
    hand.wait(1000)
    hand.tap("[data-cell=C3]")
    expect(page.locator("h1")).to_have_text("Bob’s turn")
    assert moves(product, 1) == [("Ann", "C3")]


def test_an_unsteady_hand_places_one_piece_and_a_quick_one_loses_nothing(table):
    product, page = table(*PLAYERS)
    hand = Hand(page)
    for target in ("C3", "C3", "C3", "C2"):
        hand.tap(f"[data-cell={target}]")
        hand.wait(UNSTEADY_MS)
    for target in ("[data-roll='5']", "[data-cell=A1]", "[data-roll='5']", "[data-cell=A1]"):
        hand.tap(target)
        hand.wait(0)
    assert moves(product, 3) == [("Ann", "C3"), ("Bob", "A1"), ("Ann", "A1")]


def test_a_second_tap_does_not_press_what_the_first_brought_under_the_finger(table):
    product, page = table(*PLAYERS, viewport=NARROW)
    hand = Hand(page)
    for target, result in (("[data-roll='6']", ".levels"), ("[data-open-level='3']", "[data-place=C1]")):
        spot = hand.tap(target)
        hand.wait(UNSTEADY_MS)
        hand.tap(spot)
        hand.wait(1000)
        expect(page.locator(result)).to_be_visible()
    hand.tap("[data-place=C1]")
    assert moves(product, 1) == [("Ann", "C1")]


def test_undo_under_who_toppled_it_takes_back_only_the_fall_even_if_tapped_twice(table):
    product, page = table(*PLAYERS)
    product.type("C3", "it fell")
    expect(page.locator("#text")).to_contain_text("Who toppled it?")
    hand = Hand(page)
    for _ in range(2):
        hand.tap("#do-undo")
        hand.wait(UNSTEADY_MS)
    expect(page.locator("#said")).to_have_text("No fall, then. Bob's turn.")
    product.type("E5")
    assert moves(product, 2) == [("Ann", "C3"), ("Bob", "E5")]


def test_a_finger_that_is_slow_to_lift_does_not_play_the_next_turn(table):
    product, page = table(*PLAYERS)
    page.locator("[data-cell=C3]").hover()
    page.mouse.down()
    product.type("C3")
    expect(page.locator("h1")).to_have_text("Bob’s turn")
    page.mouse.up()
    expect(page.locator("#trouble")).to_contain_text("nothing was changed")


@pytest.mark.parametrize("apart_ms", [None, UNSTEADY_MS])
def test_two_digits_hit_together_in_a_drill_are_one_answer(table, apart_ms):
    school = Computer(home(), ["Ann", "Bob"], "3B")
    school.seat(size=2)
    _, page = table("level", "--class", "3B", "--table", 1, command="practice")
    hand = Hand(page)
    page.keyboard.press(page.locator(".marked").get_attribute("class").split("level-")[1][0])
    if apart_ms:
        hand.wait(apart_ms)
    page.keyboard.press("9")
    page.keyboard.press("1")
    hand.wait(1000)
    expect(page.locator("h1")).to_contain_text("Bob")
    expect(page.locator("[data-means=number]").first).to_be_visible()
    results = [each for pupil in school.pupils for each in school.read(drills.results, pupil.id)]
    assert [(each.asked, each.correct) for each in results] == [(1, 1)]


def test_a_second_tap_on_the_teachers_page_is_passed_over_though_the_page_is_new(table):
    school = Computer(home(), ["Ann", "Bob"], "3B")
    school.seat(size=2)
    product, page = table(command="home")
    page.goto(f"{product.url}class/{school.school_class.id}")
    press(page, "Start all tables")
    page.wait_for_url("**/room")
    page.clock.set_fixed_time(0)
    sent = []
    page.on("request", lambda request: request.method == "POST" and sent.append(request.post_data))
    with page.expect_navigation():
        press(page, "Last round for all")
    press(page, "Last round for all")
    with page.expect_navigation():
        press(page, "Pause all")
    assert sent == ["order=last_round", "order=pause"]
