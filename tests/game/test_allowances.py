import pytest

from tests.support import talk
from voice_balance.game.activity import GameActivity
from voice_balance.game.setup.preparation import Preparation
from voice_balance.language.language import load_language
from voice_balance.rules.setup import Terms
from voice_balance.store.summary import summarise

TOGETHER = Terms().of_kind("together")


@pytest.fixture
def table():
    return talk.table()


def shares(table):
    return summarise(table.conversation.scene().history).shares


@pytest.mark.parametrize(
    "lines",
    [
        ["Артём уронил, без штрафа"],
        ["Артём уронил", "без штрафа"],
        ["Артём уронил", "не снимай очки"],
        ["упало, без штрафа", "Артём"],
        ["упало", "Артём, без штрафа"],
        ["упало", "без штрафа", "Артём"],
        ["Артём играет без штрафа", "Артём уронил"],
        ["Артём уронил", "Артём всегда без штрафа"],
        ["Вика уронила", "нет, Артём уронил, без штрафа"],
        ["ну вот, Артём у нас уронил пирамиду, но давайте без штрафа"],
    ],
)
def test_a_spared_fall_is_in_the_record_and_changes_no_score(lines):
    table = talk.table("ru", "Аня:красный,Артём:синий,Вика:зелёный")
    table.type("в центр", *lines)
    if table.conversation.question:
        table.type("да")
    assert (table.scores, table.state["round"]) == ({"Аня": 0, "Артём": 0, "Вика": 0}, 2)
    assert len(shares(table)[1].topples) == 1


def test_a_fall_is_spared_once_unless_it_is_for_always(table):
    assert "No penalty." in table.say("red in the centre", "Bob toppled it no penalty")
    table.type("C3", "Bob bumped the table")
    assert table.scores["Bob"] == -10
    table.type("Bob plays with no penalty", "C3", "Bob bumped the table")
    assert table.scores["Bob"] == 0
    table.type("Bob plays as usual", "C3", "Bob bumped the table")
    assert table.scores["Bob"] == -10


def test_sparing_can_be_undone(table):
    table.type("C3", "Bob toppled it", "no penalty", "undo")
    assert table.scores == {"Ann": 3, "Bob": -10, "Cara": 0}


def test_no_penalty_with_no_fall_and_no_name_is_talk(table):
    assert table.say("red in the centre", "no penalty") == ""


def test_a_spared_little_player_stays_in():
    table = talk.table(terms=Terms(mode="little"))
    table.type("C3", "Bob toppled it, no penalty")
    assert table.state["out"] == []


def test_a_head_start_is_given_once_and_lasts_into_the_next_game(table):
    table.type("give Bob a head start of five", "Bob gets a head start of seven points")
    assert table.scores["Bob"] == 7
    assert "Bob has a head start of seven." in table.type("C3", "new game", "yes")
    assert table.scores == {"Ann": 0, "Bob": 7, "Cara": 0}


@pytest.mark.parametrize(
    "lines", [["red in the centre with help"], ["C3", "that was with help"], ["Ann plays with help", "C3"]]
)
def test_a_move_made_with_help_counts_and_is_marked(table, lines):
    table.type(*lines, "A1")
    assert table.board == {"C3": ["red"], "A1": ["blue"]}
    assert [share.helped for share in shares(table)] == [1, 0, 0]


def test_a_whole_turn_by_yes_and_no_however_much_the_table_talks(table):
    assert table.type("Bob plays by yes and no", "C3").endswith("When you have rolled, say yes.")
    table.hear([], talk=9)
    assert table.say("yes") == "A roll of one?"
    assert table.say("no", "yes").count("say yes") == 1
    assert "say yes" not in table.say("yes", "no", "yes")
    assert table.board == {"C3": ["red"], "D3": ["blue"]}


def test_a_game_of_one_round_goes_on_until_everyone_has_had_a_turn():
    table = talk.table(terms=Terms(rounds=1))
    assert "Not everyone has had a turn" in table.type("C3", "Bob toppled it")
    table.type("C3", "Ann toppled it")
    assert table.state["winner"] == "Cara"


def test_one_child_plays_with_the_whole_box_against_their_own_record():
    table = talk.table(players="Ann:red", terms=TOGETHER)
    assert table.type(*["red C3"] * 12, "blue in the centre") == "Centre. That's thirteen."
    assert "Thirteen pieces stood: your best!" in table.type("I rolled two", "it fell")
    assert "Your record is thirteen pieces." in table.type("new game", "yes")
    assert table.type(*["red C3"] * 14).endswith("A new record!")


@pytest.mark.parametrize(
    ("lang", "lines"),
    [("en", ["just me", "Ann, red", "skip"]), ("ru", ["я одна", "Аня, красный", "пропусти"])],
)
def test_a_game_alone_is_set_up_in_three_answers(lang, lines):
    table = talk.Talk(Preparation(load_language(lang), GameActivity), lang)
    table.type(*lines)
    assert table.conversation.scene().game.setup.is_alone
