"""The class's page and the lesson's questions, in a real browser."""

import os
from pathlib import Path

from playwright.sync_api import expect

from tests.support.browser import Product, assert_accessible, chromium, open_page, press
from tests.support.classroom import NAMES, seated_class
from tests.support.school import Computer


def test_typed_minutes_reach_the_game_and_nothing_under_way_is_cut_short_unasked():
    home = Path(os.environ["VOICE_BALANCE_HOME"])
    computer, other = seated_class(home, 1), Computer(home, NAMES["en"][6:9], "4A")
    other.seat()
    with (
        chromium() as browser,
        Product(command="home") as product,
        open_page(browser, f"{product.url}class/{computer.school_class.id}") as teacher,
    ):
        minutes = teacher.get_by_label("Minutes for a game")
        minutes.fill("12")
        minutes.press("Enter")
        expect(teacher.get_by_role("status")).to_have_text("The class is seated.")
        minutes.fill("17")
        press(teacher, "Start all tables")
        expect(teacher.locator("#table-1")).to_contain_text("17 minutes")

        teacher.goto(product.url)
        press(teacher, "Go to the game")
        teacher.locator("[data-cell=C3]").first.click()
        product.wait_for("placed")

        teacher.goto(f"{product.url}class/{other.school_class.id}")
        press(teacher, "Start all tables")
        expect(teacher.get_by_role("heading", level=1)).to_have_text("Start 4A's lesson?")
        assert_accessible(teacher, schemes=["white"])
        press(teacher, "End it, and start class 4A")
        expect(teacher.locator("#table-1")).to_contain_text("Gina")
