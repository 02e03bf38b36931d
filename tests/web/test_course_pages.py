"""The course and its papers in a real browser."""

import re
from zipfile import ZipFile

from playwright.sync_api import expect

from tests.support.browser import assert_accessible, press
from tests.support.classroom import NAMES, eventually
from tests.support.school import Computer
from voice_balance.folders import home
from voice_balance.store.journal import PupilPage


def at_the_class(table, path=""):
    computer = Computer(home(), NAMES["en"][:4], "3B")
    product, page = table(command="home")
    page.goto(f"{product.origin}/class/{computer.school_class.id}{path}")
    return computer, page


def test_a_lesson_goes_on_by_the_clicker_alone(table):
    _, page = at_the_class(table)
    page.get_by_text("All the lessons").click()
    assert_accessible(page, schemes=["white"])
    press(page, "5. Left and right")
    for words in ("Today we find cells", "Table one", "Raise your right hand", "I will ask each of you"):
        expect(page.locator("#text")).to_contain_text(words)
        page.wait_for_timeout(900)  # A sooner press is a second tap.
        page.keyboard.press("PageDown")
    expect(page.locator("#title")).to_contain_text("Question 1 of 3")


def test_a_note_outlasts_a_link_and_one_press_saves_the_papers(table):
    computer, page = at_the_class(table, "/papers")
    assert_accessible(page, schemes=["white"])
    page.get_by_label("Your note").first.fill("Works hard.")
    page.get_by_role("link", name="Progress").click()
    eventually(lambda: computer.read(PupilPage.load, computer.pupil("Ann").id).note == "Works hard.")
    page.get_by_role("link", name="Paperwork").click()
    page.get_by_label("Holidays").fill("1 to 10 January")
    press(page, "Keep my changes")
    expect(page.get_by_role("alert").last).to_have_text(re.compile("^I can't read the holiday “1 to 10"))
    page.get_by_label("Holidays").fill("")
    with page.expect_download() as saving:
        page.get_by_role("button", name="Save all the documents").first.click()
    assert len(ZipFile(saving.value.path()).namelist()) == 5 + 4
