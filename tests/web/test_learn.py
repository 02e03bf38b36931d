"""The learn page and all that it leads to, with no terminal."""

import re
import zipfile

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, press, settle
from tests.support.pupil import enrolled
from tests.support.saved_games import play, random_entries
from tests.support.school import Computer
from voice_balance.folders import home
from voice_balance.lessons.sheets.pages import NAMES
from voice_balance.store import database, drills
from voice_balance.store.games import GameStore
from voice_balance.web.views.appearance import SCHEMES


@pytest.fixture
def learn(table):
    def start(lang="en"):
        product, page = table(lang=lang, command="home")
        page.goto(f"{product.url}learn")
        return product, page

    return start


def shows(page, text):
    expect(page.locator("main")).to_contain_text(text)


def add_text(page, name, data):
    page.locator("[type=file]").set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})
    page.locator("[action='/learn/texts'] button").click()


def test_a_class_follows_the_lesson_by_clicker_and_comes_back_to_its_place(learn):
    _, class_id = (enrolled(home(), name, "Ann Lee")[0].class_id for name in ("3A", "3B"))
    product, page = learn()
    page.get_by_role("link", name="3B").click()
    page.wait_for_url(f"**/learn?class={class_id}")
    page.get_by_text("Topics").click()
    press(page, "5. Points for lines")
    page.wait_for_url(f"{product.origin}/")  # Keys work once the page has loaded.
    shows(page, "A line is five cells")
    for key, step in [("PageDown", 20), ("PageDown", 21), ("PageDown", 22), ("PageUp", 21)]:
        settle(page)
        page.keyboard.press(key)
        shows(page, f"Step {step} of")
    shows(page, "three plus three: six points")
    assert_accessible(page, schemes=["beige"])
    page.goto(f"{product.url}learn?class={class_id}")
    shows(page, "Stopped at step 21")
    press(page, "Continue the lesson")
    shows(page, "three plus three: six points")


def test_a_pupil_answers_a_drill_by_touch_and_the_result_is_kept(learn):
    [pupil] = enrolled(home(), "3B", "Ann Lee")
    _, page = learn()
    page.get_by_role("combobox", name="Pupil").select_option(label="Ann Lee")
    press(page, "Name the level")
    shows(page, "Ann. Name the level")
    assert_accessible(page, schemes=["beige"])
    press(page, "5")  # The first question never leads to a corner.
    shows(page, "each step goes one level down")
    with database.reading(home()) as db:
        assert [(each.kind, each.asked, each.correct) for each in drills.results(db, pupil.id)] == [
            ("level", 1, 0)
        ]


def test_the_page_remembers_its_class(learn):
    _, class_id = (enrolled(home(), name, "Ann Lee")[0].class_id for name in ("3A", "3B"))
    product, page = learn()
    page.goto(f"{product.url}learn?class={class_id}")
    page.goto(f"{product.origin}/learn")
    expect(page.get_by_role("link", name="3B")).to_have_attribute("aria-current", "true")


def test_a_drill_goes_round_a_table_by_the_landmarks_of_the_room(learn):
    Computer(home(), ("Ann Lee", "Bob Ray"), "3B").seat()
    _, page = learn()
    page.get_by_text("Landmarks of the room").click()
    for side, landmark in [("North", "window"), ("East", "door"), ("South", "cupboard")]:
        page.get_by_role("combobox", name=side).select_option(landmark)
    press(page, "Save the landmarks")
    expect(page.get_by_role("alert")).to_contain_text("four different landmarks")
    page.get_by_role("combobox", name="West").select_option("blackboard")
    press(page, "Save the landmarks")
    shows(page, "The landmarks are saved.")
    page.get_by_role("combobox", name="Pupil").select_option(label="Table 1: Ann, Bob")
    press(page, "Near and far")
    shows(page, "Ann. Near and far")
    shows(page, re.compile("(window|cupboard) side"))
    press(page, "Next pupil")
    shows(page, "Bob. Near and far")


def test_a_guided_round_that_is_set_up_by_the_form_keeps_its_guide(learn):
    product, page = learn()
    press(page, "First round")
    page.wait_for_url(f"{product.origin}/")
    form = {"player1.name": "Ann", "player1.colour": "red", "player2.colour": "blue", "target": 50}
    assert page.request.post(f"{product.url}new-game", form=form, headers={"Origin": product.origin}).ok
    product.type("I rolled two")
    shows(page, "Gently put one piece")


def test_the_clicker_works_on_the_list_of_topics(learn):
    product, page = learn()
    press(page, "Start the lesson")
    page.wait_for_url(f"{product.origin}/")
    product.type("topics")
    shows(page, "Which topic?")
    page.keyboard.press("PageDown")
    shows(page, "Getting ready. Step 3 of")


def test_a_double_click_is_one_step(learn):
    product, page = learn()
    press(page, "Start the lesson")
    page.wait_for_url(f"{product.origin}/")
    page.get_by_role("button", name="Next", exact=True).dblclick()
    shows(page, "Step 2 of")
    press(page, "Pause")
    shows(page, re.compile(r"Pause.*Step 2 of"))


def test_a_file_of_the_same_name_replaces_a_text_only_when_asked(learn):
    _, page = learn()
    add_text(page, "Story.txt", b"One.")
    shows(page, "“Story” is added")
    for answer, added in [
        ("Keep both", "“Story (2)” is added: 2"),
        ("Replace the old text", "“Story” is added: 2"),
    ]:
        add_text(page, "Story.md", b"One.\nTwo.")
        shows(page, "already another text called “Story”")
        press(page, answer)
        shows(page, added)


def test_a_text_is_added_saved_as_sound_read_and_removed(learn):
    product, page = learn("ru")
    add_text(page, "scan.txt", b"%PDF-1.7")
    expect(page.get_by_role("alert")).to_contain_text("не читается как текст")
    add_text(page, "<i>Кот.txt", "Кот <b>спит</b>.\nКот ест.".encode("cp1251"))
    shows(page, "Текст «<i>Кот» добавлен: 2 шага.")
    card = page.get_by_role("region", name="<i>Кот")
    card.get_by_text("Сохранить как звук").click()
    with page.expect_download() as saved:
        card.get_by_role("link").click()
    with zipfile.ZipFile(saved.value.path()) as archive:
        assert archive.namelist() == ["01 i Кот.mp3"]
    press(card, "Начать урок")
    shows(page, "Кот <b>спит</b>.")
    page.goto(f"{product.url}learn")
    press(card, "Убрать из списка")
    expect(card).to_have_count(0)


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_the_page_and_each_sheet_are_accessible(learn, lang):
    [pupil] = enrolled(home(), "3B", "Ann Lee")
    store = GameStore(home(), notify=pytest.fail)
    game_id = play(store, random_entries())
    store.close()
    product, page = learn(lang)
    add_text(page, "Story.txt", b"Morning\nOne.\nEvening\nTwo.")
    expect(page.get_by_role("heading", name="Story")).to_be_visible()
    page.goto(f"{product.url}learn?class={pupil.class_id}")
    for summary in page.locator("summary").all():
        summary.click()
    assert_accessible(page, schemes=SCHEMES if lang == "ru" else ["beige"])
    links = page.locator("a[href^='/print/']").evaluate_all("links => links.map(link => link.href)")
    assert len(links) == len(NAMES)
    for address in [*links, f"{product.url}print/score?game={game_id}"]:
        assert page.goto(address).ok
        assert_accessible(page, schemes=["beige"])
    shows(page, "Боря")
