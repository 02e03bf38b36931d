"""The sheets as a browser prints them."""

import re
import subprocess
from datetime import datetime
from xml.etree import ElementTree

import pytest

from tests.support.browser import chromium
from voice_balance.language.language import load_language
from voice_balance.language.texts import read_data
from voice_balance.lessons.sheets.pages import NAMES, document, sheet
from voice_balance.rules.actions import Fall, Place
from voice_balance.rules.history import History
from voice_balance.rules.party import Party, Person
from voice_balance.rules.setup import Setup, Terms
from voice_balance.store.saved import SavedGame


@pytest.fixture(scope="module")
def page():
    with chromium() as browser:
        yield browser.new_page()


def show(page, name, lang, game=None):
    page.set_content(document([sheet(name, load_language(lang), Terms(), game)], lang))


def played(**terms):
    setup = Setup((("red",), ("blue",)), Terms(rounds=2, **terms))
    history, entries = History(setup), []
    line = [Place(cell) for cell in ("A3", "B3", "D3", "E3", "C3")]
    for action in [*line, Fall(1, "topple"), Fall(0, "bump")]:
        if not history.game.over:
            entries.append(history.plan(action))
            history = history.push(entries[-1])
    party = Party((Person("<b>Аня</b>"), Person("Боря")))
    return SavedGame("id", "ru", setup, party, None, datetime(2025, 9, 1), False, tuple(entries))


@pytest.mark.parametrize("lang", ["en", "ru"])
@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_no_type_on_paper_is_under_18_points(page, tmp_path, name, lang, paper):
    show(page, name, lang)
    page.pdf(path=tmp_path / "sheet.pdf", format=paper)
    command = ["pdftohtml", "-xml", "-stdout", "-i", "-zoom", "3", tmp_path / "sheet.pdf"]
    printed = ElementTree.fromstring(subprocess.run(command, check=True, capture_output=True).stdout)
    assert min(int(font.get("size")) for font in printed.iter("fontspec")) >= 18 * 3
    assert name == "rules" or len(printed.findall("page")) == 1


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_all_that_the_card_suggests_can_be_said(lang):
    grammar = load_language(lang).grammar(("game", "room"))
    for phrases in read_data(f"{lang}/sheets")["card"].values():
        assert [phrase for phrase in phrases if not grammar.match(phrase.split()).commands] == []


def test_the_map_names_each_cell_in_its_place(page):
    show(page, "map", "ru")
    cells = [re.sub(r"\s+", " ", text).strip() for text in page.locator("td").all_text_contents()]
    assert cells[:5] == [
        "5 северо-запад А1",
        "4 11 часов Б1",
        "3 север В1",
        "4 1 час Г1",
        "5 северо-восток Д1",
    ]
    assert (cells[12], len(cells)) == ("1 центр В3", 25)


def test_a_filled_table_has_each_round_and_names_stay_text(page):
    show(page, "score", "ru", played())
    rows = [row.locator("th, td").all_inner_texts() for row in page.locator("tr").all()]
    assert rows == [
        ["Раунд", "<b>Аня</b>", "Боря"],
        ["1", "9", "−10"],
        ["2", "−10", "0"],
        ["Всего", "−1", "−10"],
    ]
    assert "Победитель: <b>Аня</b>" in page.inner_text("article")


def test_little_players_get_no_table_of_zeros(page):
    show(page, "score", "en", played(mode="little"))
    assert "The most that stood: 5 pieces" in page.inner_text("article")
    assert page.locator("table").count() == 0
