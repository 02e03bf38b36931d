import pytest

from tests.support import talk
from voice_balance.game.activity import GameActivity
from voice_balance.game.setup.preparation import Preparation
from voice_balance.language.language import load_language
from voice_balance.rules.setup import Allowance, Terms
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
    assert table.type("Bob plays by yes and no", "C3").endswith("After your roll, say yes.")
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
    assert table.type("what's my record") == "Fourteen pieces on the board. Your record is thirteen pieces."
    assert "Your record is fourteen pieces." in table.type("end the game", "yes")
    assert table.state["winner"] is None


@pytest.mark.parametrize(
    ("lang", "lines"),
    [("en", ["just me", "Ann, red", "skip"]), ("ru", ["я одна", "Аня, красный", "пропусти"])],
)
def test_a_game_alone_is_set_up_in_three_answers(lang, lines):
    table = talk.Talk(Preparation(load_language(lang), GameActivity), lang)
    table.type(*lines)
    assert table.conversation.scene().game.setup.is_alone


def agreed(lang, *lines):
    """Each line is confirmed if it is asked about."""
    table = talk.table(lang)
    for line in lines:
        table.type(line)
        if table.conversation.question:
            table.type({"en": "yes", "ru": "да"}[lang])
    return table


@pytest.mark.parametrize(
    ("lang", "words"),
    [
        *(
            ("en", each)
            for each in (
                "let Bob off",
                "let Bob off just this once",
                "forgive him",
                "waive the penalty",
                "he's only little, let him off",
                "don't take his points",
                "let's not take points off this time",
            )
        ),
        *(
            ("ru", each)
            for each in (
                "прости Борю",
                "ладно, прощаем",
                "на первый раз без штрафа",
                "прости его на этот раз",
                "не снимай с него очки",
                "давай не будем снимать очки, он нечаянно",
            )
        ),
    ],
)
def test_ways_to_forgive_a_fall(lang, words):
    table = agreed(lang, "C3", {"en": "Bob toppled it", "ru": "Боря уронил"}[lang], words)
    assert (set(table.scores.values()), len(shares(table)[1].topples)) == ({0}, 1)


@pytest.mark.parametrize(
    ("lang", "lines", "allowance"),
    [
        ("en", ["let Bob play without penalties"], Allowance(spared=True)),
        ("en", ["Bob is only little, no penalty for him"], Allowance(spared=True)),
        ("en", ["don't count Bob's falls"], Allowance(spared=True)),
        ("en", ["don't take points off Bob if he knocks it over"], Allowance(spared=True)),
        (
            "en",
            ["Bob plays with no penalty", "give Bob a head start of five", "Bob gets penalties again"],
            Allowance(head_start=5),
        ),
        ("en", ["give Bob a head start of five", "no, make it three"], Allowance(head_start=3)),
        ("en", ["give Bob a head start of five", "take away Bob's head start"], Allowance()),
        ("en", ["give Bob a head start of five", "no head start for Bob"], Allowance()),
        ("en", ["turn on yes no mode", "Bob"], Allowance(by_yes_and_no=True)),
        ("en", ["Bob plays by yes and no", "Bob can talk now"], Allowance()),
        ("ru", ["Боре падения не считаем"], Allowance(spared=True)),
        ("ru", ["не снимай с Бори очки, если уронит"], Allowance(spared=True)),
        ("ru", ["Боря ещё маленький, давай без штрафа для него"], Allowance(spared=True)),
        (
            "ru",
            ["Боря играет без штрафа", "Боре фора пять", "Боря играет со штрафом"],
            Allowance(head_start=5),
        ),
        ("ru", ["Боре фора пять", "нет, три"], Allowance(head_start=3)),
        ("ru", ["Боре фора пять", "убери фору у Бори"], Allowance()),
        ("ru", ["Боре фора пять", "Боря играет без форы"], Allowance()),
        ("ru", ["включи режим да нет", "Боря"], Allowance(by_yes_and_no=True)),
    ],
)
def test_ways_to_give_and_take_back_an_allowance(lang, lines, allowance):
    game = agreed(lang, *lines).conversation.scene().game
    assert (game.setup.allowance(1), game.scores[1], game.away, game.roll) == (
        allowance,
        allowance.head_start,
        (),
        None,
    )


@pytest.mark.parametrize(
    ("lang", "lines", "helped"),
    [
        ("en", ["mum helped"], 1),
        ("en", ["I guided her hand"], 1),
        ("en", ["Ann had help with that one"], 1),
        ("en", ["with help", "no she did it herself"], 0),
        ("ru", ["мама помогла"], 1),
        ("ru", ["отметь, что ход был с помощью"], 1),
        ("ru", ["с помощью", "это было без помощи"], 0),
    ],
)
def test_ways_to_tell_of_help(lang, lines, helped):
    table = agreed(lang, "C3", *lines)
    assert (table.board, shares(table)[0].helped) == ({"C3": ["red"]}, helped)


@pytest.mark.parametrize(
    ("lang", "words"),
    [
        ("en", "my mum helped me with my homework"),
        ("en", "that was a penalty in football"),
        ("en", "we'll have a rest after the game"),
        ("ru", "на перерыве пойдём во двор"),
        ("ru", "мама помогла мне собрать портфель"),
        ("ru", "да нет"),
    ],
)
def test_talk_that_only_mentions_them_gets_silence(lang, words):
    table = talk.table(lang)
    table.type("C3")
    assert table.say(words) == ""
