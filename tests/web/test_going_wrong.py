"""Games that go wrong, put right on the page."""

import re

from playwright.sync_api import expect

from tests.support.browser import press

PLAYERS = ("--players", "Ann:red,Bob:blue,Cara:green")


def cell(page, name):
    return page.locator(f"[data-cell={name}]")


def expect_on(page, name, words):
    expect(cell(page, name)).to_have_accessible_name(re.compile(words))


def expect_scores(page, *scores):
    expect(page.locator(".score")).to_have_text([str(score).replace("-", "−") for score in scores])


def test_a_missed_move_is_told_late_and_the_game_is_seen_move_by_move(table):
    product, page = table(*PLAYERS)
    product.type("A3", "B3", "C3", "D3", "E3", "C3")
    expect_on(page, "C3", "2 pieces")
    page.get_by_text("Put something right").click()
    press(page.locator("#missed"), "Red")
    cell(page, "A1").click()
    expect(page.locator("#choices")).to_be_focused()
    while "level two east" not in (question := page.locator("#text").inner_text()).lower():
        press(page, "No")
        expect(page.locator("#text")).not_to_have_text(question)
    press(page, "Yes")
    expect_scores(page, 2, 0, 5)

    page.get_by_role("link", name="Move by move").click()
    expect(page.locator(".move-number")).to_have_text(list("7654321"))
    expect(page.locator(".moves li").nth(1)).to_contain_text(re.compile("Cara.*five points", re.I | re.S))
    expect(page.locator(".why")).to_have_count(2)
    expect(page.locator(".totals").first.locator("span > b:only-of-type:not(.piece b)")).to_have_text(
        ["2", "0", "5"]
    )


def test_a_wrong_die_is_replaced_and_a_covered_piece_is_moved(table):
    product, page = table(*PLAYERS)
    for value in (3, 2):
        press(page, f"Rolled {value}")
        expect(page.locator("#roll")).to_have_text(f"Rolled {value}")
    expect(page.locator("#choices")).to_have_count(0)
    product.type("C2", "C2", "C2", "C2")
    expect_on(page, "C2", "4 pieces")
    expect_scores(page, 2, 0, 0)
    page.get_by_text("Put something right").click()
    press(page, "Correct a piece")
    cell(page, "C2").click()
    press(page, "Red, at the bottom")
    cell(page, "C4").click()
    expect_on(page, "C4", "Red")
    expect_on(page, "C2", "Red on top, 3 pieces")
    expect_scores(page, 0, 0, 0)


def test_a_fall_is_nobodys_and_then_somebodys(table):
    product, page = table(*PLAYERS)
    product.type("A3", "B3")
    expect_on(page, "B3", "Blue")
    press(page, "It fell")
    press(page, "Nobody")
    expect(page.locator(".whose")).to_contain_text("Round 2")
    expect_scores(page, 0, 0, 0)
    page.get_by_text("Someone else toppled it").click()
    for culprit, scores in (("Bob", (3, -10, 0)), ("Cara", (0, 3, -10)), ("Nobody", (0, 0, 0))):
        press(page.locator("#last-fall"), culprit)
        expect_scores(page, *scores)


def test_players_join_leave_come_back_and_are_renamed(table):
    _, page = table(*PLAYERS)
    page.get_by_text("Change the players").click()
    join, rename = page.locator("#join"), page.locator("#rename")
    join.get_by_label("Name").fill(" Dan ")
    join.get_by_label("Colour").select_option("pink")
    join.get_by_label("Goes after").select_option("Ann")
    press(page, "Join the game")
    expect(page.locator(".name")).to_have_text(["Ann", "Dan", "Bob", "Cara"])
    press(page.locator("#leave"), "Ann")
    expect(page.locator("h1")).to_have_text("Dan’s turn")
    expect(page.locator(".player.out")).to_contain_text("away")
    press(page.locator("#come_back"), "Ann")
    expect(page.locator(".player.out")).to_have_count(0)
    rename.get_by_label("Player").select_option("Bob")
    rename.get_by_label("New name").fill("Robert")
    press(page, "Rename")
    expect(page.locator(".name")).to_have_text(["Ann", "Dan", "Robert", "Cara"])


def test_a_game_against_the_clock_with_the_bell_and_five_more_minutes(table):
    product, page = table(command="home")
    page.goto(product.url.removesuffix("home") + "new-game")
    page.get_by_label("Minutes").fill("30")
    press(page, "Start the game")
    expect(page.locator(".whose p")).to_have_text(re.compile(r"Round 1,\s+(30|29) minutes left"))
    cell(page, "C3").click()
    expect(page.locator("h1")).to_have_text("Blue’s turn")
    page.get_by_text("Time and ending").click()
    press(page, "The bell")
    expect(page.locator("#clock")).to_have_text("last turns")
    press(page, "Five more minutes")
    expect(page.locator("#clock")).to_have_text(re.compile("[45] minutes left"))


def test_a_tie_after_the_last_round_is_an_extra_round(table):
    product, page = table(*PLAYERS, "--rounds", 1, lang="ru")
    expect(page.locator(".whose p")).to_have_text("Раунд 1 из 1")
    product.type("C3", "упало", "никто")
    expect(page.locator(".whose p")).to_have_text("Дополнительный раунд")
