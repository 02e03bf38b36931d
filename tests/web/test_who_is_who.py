"""The teacher puts her records right: who played, one child listed twice, a trial game, an erased class."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import Product, assert_accessible, open_page, press
from tests.support.school import Computer
from voice_balance.classes.seating import arrangement
from voice_balance.folders import home
from voice_balance.store import erasure, saved


@pytest.fixture
def here():
    return Computer(home(), ("Ann Lee", "Ann Fox", "Bob Ray", "Daniel Hill"), "3B")


def test_the_form_keeps_the_pupils_a_newcomer_is_asked_about_and_the_open_game_is_deleted(browser, here):
    here.edit("Fox", spoken="Ann")
    here.write(arrangement.seat, here.school_class.id, [here.pupil(name).id for name in ("Fox", "Bob")], {})
    root = f"class/{here.school_class.id}"
    with Product(command="home") as product, open_page(browser, product.url + root) as page:
        press(page, "Play at table 1")
        expect(page).to_have_url(product.origin + "/")
        page.goto(product.url + "new-game")
        press(page, "Start the game")
        expect(page).to_have_url(product.origin + "/")
        product.type("red A1", "green A2", "Dan joins with pink")
        product.wait_for("joined")
        assert (here.games_of("Fox"), here.games_of("Bob"), here.games_of("Lee")) == (1, 1, 0)

        page.goto(f"{product.url}{root}/progress")
        page.get_by_role("link", name="Say who played. Unclear names: 1").click()
        expect(page.get_by_label("Who is “Dan”")).to_have_value(here.pupil("Daniel").id)
        assert_accessible(page, schemes=["black"])
        press(page, "Save the players")
        expect(page.get_by_text("It is clear who played")).to_be_visible()

        [game] = here.read(saved.listed)
        page.goto(f"{product.url}games/{game.id}")
        page.get_by_text("Say who played, or delete the game").click()
        assert_accessible(page, schemes=["black"])
        page.get_by_role("combobox", name="Ann", exact=True).select_option(label="Ann Lee")
        press(page, "Save the players")
        expect(page.get_by_role("status")).to_contain_text("Saved")
        assert (here.games_of("Fox"), here.games_of("Lee")) == (0, 1)
        page.get_by_text("Say who played, or delete the game").click()
        page.get_by_label("I understand").check()
        press(page, "Delete the game")
        expect(page.get_by_role("status")).to_contain_text("The game is deleted")
    assert here.games == {}


def test_records_are_joined_an_undo_stays_with_its_class_and_a_class_comes_back(browser, here):
    other = Computer(home(), ("Zoe Park",), "4A")
    file = {"name": "4A.balance", "mimeType": "text/plain", "buffer": other.export()}
    erasure.erase(home(), [other.school_class.id])
    address = f"pupil/{here.pupil('Lee').id}"
    with Product(command="home") as product, open_page(browser, product.url + address) as page:
        page.get_by_label("The other record").select_option(here.pupil("Fox").id)
        press(page, "Join the two records")
        expect(page.get_by_role("button", name="Undo the joining of two records in 3B")).to_be_visible()
        assert here.names == ["Ann Lee", "Bob Ray", "Daniel Hill"]

        page.goto(product.url + "class")
        page.get_by_label("Class files").set_input_files(file)
        press(page, "Add from the file")
        page.get_by_role("group", name="Bring it back").get_by_label("yes").check()
        press(page, "Continue")
        press(page, "Confirm")
        expect(page.get_by_text("Undoing it removes class 4A")).to_be_visible()
        assert other.names == ["Zoe Park"]
        page.goto(f"{product.url}class/{here.school_class.id}/pupils")
        expect(page.get_by_role("button", name="Undo")).to_have_count(0)
