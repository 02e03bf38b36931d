"""The report as a teacher opens, saves and prints it."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, press
from tests.support.school import Computer
from voice_balance.folders import home
from voice_balance.practice.mistakes import Kind, told_apart
from voice_balance.reports.exports import EXPORTS
from voice_balance.store import drills

# 210 mm, less the margins.
A4_WIDTH = {"width": 680, "height": 1000}
BROKEN_WORDS = """() => {
  const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT), broken = [];
  while (texts.nextNode()) {
    for (const word of texts.currentNode.data.matchAll(/\\p{L}+/gu)) {
      const range = new Range();
      range.setStart(texts.currentNode, word.index);
      range.setEnd(texts.currentNode, word.index + word[0].length);
      if (range.getClientRects().length > 1) broken.push(word[0]);
    }
  }
  return broken;
}"""


@pytest.fixture
def school():
    computer = Computer(home(), ("Константинопольская Александра Владиславовна", "Петров Борис"))
    for day in ("2026-09-01", "2026-10-01"):
        computer.add_game(day=day)
    answers = (told_apart(Kind.HAND, "left", "right"),) * 4
    result = drills.DrillResult(
        pupil_id=computer.pupils[0].id, kind="hands", asked=4, correct=0, answers=answers
    )
    computer.write(drills.record, result)
    return computer


@pytest.fixture
def page(school, table):
    product, page = table(lang="ru", command="home")
    page.goto(f"{product.url}class/{school.school_class.id}/progress")
    return page


def test_an_export_and_a_print_follow_dates_that_were_only_typed(page):
    page.locator("[name=first]").fill("2026-09-15")
    with page.expect_download() as saved:
        page.locator("[formaction$=html]").click()
    assert "С 15 сентября 2026 года: 1 игра" in saved.value.path().read_text(encoding="utf-8")
    page.add_init_script("window.print = () => { window.printed = document.body.innerText; }")
    page.locator("#print-report").click()
    expect(page.locator("main")).to_contain_text("С 15 сентября")
    page.wait_for_load_state()
    assert "С 15 сентября 2026 года: 1 игра" in page.evaluate("window.printed")


def test_reversed_dates_are_named_beside_the_form_that_keeps_them(page):
    page.locator("[name=first]").fill("2026-10-01")
    page.locator("[name=last]").fill("2026-09-01")
    page.locator("[formaction$=xlsx]").click()
    expect(page.get_by_role("alert")).to_contain_text("Даты стоят в обратном порядке")
    expect(page.locator("[name=first]")).to_have_value("2026-10-01")


def test_the_report_starts_the_drill_that_it_offers(page):
    expect(page.locator("main")).to_contain_text("путает лево и право")
    assert_accessible(page, schemes=["beige"])
    press(page, "Александра: начать «Лево и право»")
    expect(page.locator("main")).to_contain_text("Александра. Лево и право")


def test_no_word_is_broken_or_cut_off_in_print(school, page, tmp_path):
    page.emulate_media(media="print")
    page.set_viewport_size(A4_WIDTH)
    saved = tmp_path / "report.html"
    saved.write_bytes(EXPORTS["html"](school.progress(), "ru"))
    for address in (page.url, f"{page.url}?pupil={school.pupils[0].id}", saved.as_uri()):
        page.goto(address)
        assert page.evaluate(BROKEN_WORDS) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= A4_WIDTH["width"]
