"""A tablet's page under Safari's rules, which a script lays over Chromium."""

from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, open_page, press
from tests.support.classroom import eventually
from voice_balance.classroom import tablet_line

IS_AWAKE = "() => ipad.locks.some((lock) => !lock.released)"


@pytest.fixture
def ipad(school, browser):
    with ExitStack() as stack:

        def join(**role):
            client, code = school.invite(**role)
            address = f"{client.base_url}/join?code={code}"
            page = stack.enter_context(open_page(browser, address, ignore_https_errors=True))
            page.add_init_script(path=Path(__file__).parents[1] / "support" / "fake_ipad.js")
            press(page, "Join")
            return page

        yield join


def teacher_reads(school, words):
    return words in school.teacher.get("/room").text


def test_a_tables_ipad_asks_for_one_tap_and_hears_again_after_a_call(school, ipad, monkeypatch):
    page = ipad(table=1)
    eventually(lambda: teacher_reads(school, "screen may lock"))
    expect(page.locator("#asks button:visible")).to_have_text(["Keep the screen on"])
    assert_accessible(page, schemes=["black"])
    press(page, "Keep the screen on")
    page.wait_for_function(IS_AWAKE)
    expect(page.locator("#asks")).to_be_hidden()
    eventually(lambda: not teacher_reads(school, "screen may lock"))

    monkeypatch.setattr(tablet_line, "LOST_SECONDS", 1)
    page.evaluate("ipad.takeCall(); ipad.locks[0].released = true")
    eventually(lambda: teacher_reads(school, "Turn the sound on"))
    expect(page.locator("#asks button:visible")).to_have_text(["Turn the sound on"])
    page.evaluate("ipad.isInACall = false")
    eventually(lambda: not school.room.lesson.wiring.lines[1].is_lost)
    page.wait_for_function(IS_AWAKE)
    assert page.evaluate("ipad.microphones.map(({ track }) => track.readyState)") == ["ended", "live"]


def test_a_pupils_ipad_that_refuses_even_after_a_tap_says_once_what_to_do(school, ipad):
    page = ipad(pupil=school.computer.pupil("Eve").id)
    expect(page.get_by_role("button", name="Keep the screen on")).to_be_visible()
    page.evaluate("ipad.savesBattery = true")
    press(page, "Keep the screen on")
    expect(page.locator("#asks :visible")).to_contain_text(["battery saver"])
    page.get_by_text("battery saver").click()
    expect(page.locator("#asks")).to_be_hidden()
