"""A teacher's lesson from the pages alone, with a real browser as a tablet across a poor network."""

import os
import shlex
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import Error, expect

from tests.support.browser import Product, assert_accessible, chromium, open_page, press
from tests.support.classroom import NAMES
from tests.support.far_network import LAPTOP, poor_link, ran_in_its_own_namespace
from tests.support.school import Computer
from tests.support.speech import save_recording
from voice_balance.store import saved

COUNT_SOUNDS = """
  window.sounds = 0;
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function (when) { window.sounds++; start.call(this, when); };
"""


@contextmanager
def tablet_browser(browser, link, folder):
    """Its microphone says two moves over and over. They name their colours, since one voice says both."""
    moves = "red on level two, north", 5, "yellow on level five, south-east"
    sound = save_recording(folder / "microphone.wav", 2, *moves, 3, lang="en")
    program = folder / "browser"
    program.write_text(f'#!/bin/sh\nexec {shlex.join([*link.enter, shutil.which("chromium")])} "$@"\n')
    program.chmod(0o700)
    microphone = ["--use-fake-device-for-media-stream", f"--use-file-for-fake-audio-capture={sound}"]
    flags = ["--disable-gpu", "--use-fake-ui-for-media-stream", *microphone]
    tablet = browser.browser_type.launch(executable_path=program, args=flags)
    try:
        page = tablet.new_page(viewport={"width": 800, "height": 1100})
        page.add_init_script(COUNT_SOUNDS)
        page.set_default_timeout(60_000)
        yield page
    finally:
        tablet.close()


def join(teacher, tablet):
    teacher.get_by_role("link", name="Tablets").click()
    press(teacher, "Turn the network on")
    press(teacher, "Table 3")
    address, code = (teacher.locator(f"#invitation .{name}").inner_text() for name in ("address", "code"))
    assert address.startswith(f"https://{LAPTOP}:")
    assert_accessible(teacher, schemes=["black"])
    with pytest.raises(Error, match="ERR_CERT_AUTHORITY_INVALID"):
        tablet.goto(f"{address}/join?code={code}")
    tablet.get_by_role("button", name="Advanced").click()
    tablet.get_by_role("link", name="Proceed to").click()
    press(tablet, "Join")
    expect(teacher.locator("#joined")).to_contain_text("In touch")
    teacher.get_by_role("link", name="All tables").click()


def play_at(teacher, number, *lines):
    """From the table's own page on the laptop."""
    press(teacher, f"Open table {number}")
    teacher.wait_for_url(lambda url: "/room" not in url)
    for line in lines:
        with teacher.expect_response("**/type"):
            teacher.locator("[name=text]").fill(line)
            teacher.keyboard.press("Enter")
    teacher.get_by_role("link", name="All tables").click()


def test_nine_pupils_play_a_timed_game_at_three_tables_one_of_them_by_tablet(request, tmp_path):
    if ran_in_its_own_namespace(request):
        return
    computer = Computer(Path(os.environ["VOICE_BALANCE_HOME"]), NAMES["en"][:9], "3B")
    with (
        poor_link() as link,
        chromium() as browser,
        Product(command="home", mute=False) as product,
        open_page(browser, f"{product.url}class/{computer.school_class.id}") as teacher,
        tablet_browser(browser, link, tmp_path) as tablet,
    ):
        teacher.get_by_label("Minutes for a game").fill("20")
        press(teacher, "Seat the class")
        press(teacher, "Start all tables")
        join(teacher, tablet)
        third = teacher.locator("#table-3")

        assert product.wait_for("placed")["cell"] in ("C2", "E5")
        tablet.wait_for_function("() => window.sounds > 0")
        expect(third).to_contain_text("minutes left")

        usual_loss, link.loss = link.loss, 1
        while product.wait_for("notice")["topic"] != "tablet_lost":
            pass
        expect(third).to_contain_text("The tablet is out of touch")
        before = computer.read(saved.length, computer.read(saved.latest_id))
        link.loss = usual_loss
        assert product.wait_for("placed")["cell"] in ("C2", "E5")
        assert computer.read(saved.length, computer.read(saved.latest_id)) == before + 1
        expect(third).not_to_contain_text("out of touch")

        press(teacher, "Pause all")
        expect(third).to_contain_text("Paused")
        assert_accessible(teacher, schemes=["white"])
        teacher.get_by_role("link", name="Microphones").click()
        assert_accessible(teacher, schemes=["white"])
        teacher.get_by_role("link", name="All tables").click()
        for number in (1, 2):
            play_at(teacher, number, "C3")
        press(teacher, "The bell: last turns")
        press(teacher, "End all games now")
        expect(teacher.locator("#table-1")).not_to_contain_text("Last turns")
        teacher.get_by_role("link", name="Tablets").click()
        press(teacher, "Remove", exact=False)
        expect(tablet.get_by_role("button", name="Join")).to_be_visible()
        teacher.get_by_role("link", name="All tables").click()
        press(teacher, "End the lesson")
        teacher.wait_for_url("**/class/*")
    assert link.lost
    assert [game.summary.over for game in computer.read(saved.listed, computer.school_class.id)] == [True] * 3


def test_after_a_crash_one_press_resumes_all_tables_and_seats_can_be_chosen():
    computer = Computer(Path(os.environ["VOICE_BALANCE_HOME"]), NAMES["ru"][:5], "3Б")
    with chromium() as browser:
        with (
            Product(command="home", lang="ru") as product,
            open_page(browser, f"{product.url}class/{computer.school_class.id}") as teacher,
        ):
            press(teacher, "Рассадить")
            press(teacher, "Выбрать места и цвета")
            vera = teacher.get_by_role("group", name="Вера")
            vera.get_by_label("Стол").select_option("2")
            vera.get_by_label("Сторона").select_option("east")
            vera.get_by_label("Цвет").select_option("red")
            dasha = teacher.get_by_role("group", name="Даша")
            dasha.get_by_label("Цвет").select_option("red")
            press(teacher, "Сохранить места")
            expect(teacher.get_by_role("alert")).to_contain_text("Вера и Даша играют одним цветом")
            assert_accessible(teacher, schemes=["white"])
            assert vera.get_by_label("Сторона").bounding_box()["width"] > 200
            dasha.get_by_label("Цвет").select_option("blue")
            press(teacher, "Сохранить места")
            press(teacher, "Начать за всеми столами")
            press(teacher, "Открыть стол 2")
            teacher.wait_for_url(lambda url: "/room" not in url)
            teacher.locator("[data-cell=C3]").first.click()
            product.wait_for("placed")
        with (
            Product(command="home", lang="ru") as product,
            open_page(browser, f"{product.url}room") as teacher,
        ):
            press(teacher, "Продолжить за всеми столами")
            expect(teacher.locator("#table-2")).to_contain_text("Ходит Даша")
            expect(teacher.locator("#table-1")).to_contain_text("Ходит Аня")
