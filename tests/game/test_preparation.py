import pytest

from tests.support.talk import Talk
from voice_balance.dialogue.effects import StartGame
from voice_balance.game.activity import GameActivity
from voice_balance.game.players import parse_players, seat_players
from voice_balance.game.setup.preparation import Preparation
from voice_balance.language.language import load_language
from voice_balance.rules.refusal import Refusal
from voice_balance.rules.setup import Terms


def set_up(lang="en"):
    return Talk(Preparation(load_language(lang), GameActivity), lang)


def started(talk):
    [start] = [effect for effect in talk.reply.effects if isinstance(effect, StartGame)]
    return start


def test_a_whole_set_up_by_voice():
    talk = set_up()
    talk.say("three", "ann red", "blue", "cara", "green", "play to fifty")
    talk.say("window", "door", "blackboard", "cupboard", "blue sits by the door")
    assert talk.say("four", "i rolled six", "six") == "Six. A tie. Blue, roll."
    assert talk.say("one", "two") == "Two. Cara starts. Roll the die."
    start = started(talk)
    assert (start.setup.colours, start.setup.terms.target) == ((("red",), ("blue",), ("green",)), 50)
    assert [(one.name, one.seat) for one in start.party.people] == [
        ("Ann", None),
        (None, "east"),
        ("Cara", None),
    ]
    assert start.party.landmarks["west"] == "cupboard"


def test_two_russian_players_take_two_colours_each():
    talk = set_up("ru")
    talk.say(
        "нас двое", "аня красный и жёлтый", "голубой и розовый", "три раунда", "дальше", "начинает голубой"
    )
    assert started(talk).setup.colours == (("red", "yellow"), ("blue", "pink"))
    assert (started(talk).setup.terms.rounds, talk.state["turn"]) == (3, "Голубой")


def test_any_name_can_be_typed():
    talk = set_up()
    talk.type("Mary Jane: red, O'Neil: blue, Зарина green", "little players", "skip", "O'Neil")
    assert (list(talk.scores), talk.state["turn"]) == (["Mary Jane", "O'Neil", "Зарина"], "O'Neil")


def test_a_colour_or_a_name_that_is_taken_is_refused_and_asked_again():
    talk = set_up()
    assert (
        talk.type("3", "Ann red", "Bob red")
        == "Two players can't both have red. Choose another colour. Bob, your colour?"
    )
    assert talk.type("ann blue").startswith("The name Ann would fit two players.")


def test_back_undoes_a_step():
    talk = set_up()
    assert talk.say("three", "red", "blue", "back") == "Second player?"


def test_talk_that_answers_nothing_gets_silence():
    assert set_up().say("window") == ""


@pytest.mark.parametrize(
    ("players", "reason"),
    [
        ("Ann:red", "bad_player_count"),
        ("red,blue,green,pink,white", "bad_player_count"),
        ("Ann:red,Bob:красный", "colour_taken"),
        ("Алёна:red,алена:blue", "name_taken"),
        ("Blue:red,blue", "name_taken"),
        ("Ann:red+pink,Bob:blue,Cara:green", "bad_colour_count"),
        ("Ann:red,Bob:beige", "unknown_colour"),
        ("Ann,Bob", "unknown_colour"),
        (f"{'A' * 61}:red,blue", "name_too_long"),
    ],
)
def test_a_bad_list_of_players(players, reason):
    english = load_language("en")
    with pytest.raises(Refusal, match=reason):
        seat_players(english, parse_players(english, players), Terms())


@pytest.mark.parametrize(
    ("lang", "lines", "players"),
    [
        (
            "en",
            ["there are three of us", "I'm red", "Priya's blue", "I'm Zed", "green please"],
            "Red Priya Zed",
        ),
        ("en", ["hi, we're Ann and Bob", "red", "no, yellow", "I'll be blue", "that's all"], "Ann Bob"),
        ("en", ["two of us, red and blue"], "Red Blue"),
        ("en", ["I'm red and Bob's blue"], "Red Bob"),
        (
            "ru",
            ["нас трое", "я красный", "Айгуль синяя", "меня зовут Зульфия", "зелёный"],
            "Красный Айгуль Зульфия",
        ),
        ("ru", ["Аня и Вика", "красный", "у Вики зелёный", "всё"], "Аня Вика"),
    ],
)
def test_players_introduce_themselves_in_their_own_words(lang, lines, players):
    talk = set_up(lang)
    talk.type(
        *lines, *{"en": ["yes", "skip"], "ru": ["да", "не знаю"]}[lang], *"6123"[: len(players.split())]
    )
    assert list(talk.scores) == players.split()


def test_a_spoken_name_that_is_not_known_is_never_swapped_for_another():
    talk = set_up("ru")
    assert talk.say("нас двое", "я [unk] красный").startswith(
        "Такого имени я не знаю, буду называть по цвету."
    )
    talk.say("зульфия синий", "да", "дальше", "начинает красный")
    assert list(talk.scores) == ["Красный", "Синий"]


def test_a_name_from_a_class_list_can_be_spoken():
    talk = Talk(Preparation(load_language("ru"), GameActivity, pupils=("Зульфия Ахметова",)), "ru")
    assert talk.say("нас двое", "зульфия синий").startswith("Зульфия Ахметова: синий.")


@pytest.mark.parametrize(
    ("answer", "terms"),
    [
        ("yes", Terms(minutes=15)),
        ("let's play for twenty minutes", Terms(minutes=20)),
        ("ten", Terms(minutes=10)),
        ("just two rounds", Terms(rounds=2)),
        ("two", Terms(rounds=2)),
        ("first to sixty", Terms(target=60)),
    ],
)
def test_a_game_that_fits_a_lesson_is_offered_first(answer, terms):
    talk = set_up()
    assert "A game of fifteen minutes?" in talk.say("red and blue")
    talk.say(answer, "skip", "red starts")
    assert started(talk).setup.terms == terms


@pytest.mark.parametrize(("words", "players"), [("мы с мамой", 2), ("я с Петей и с бабушкой", 3)])
def test_whoever_is_named_after_a_preposition_is_counted_and_not_called_so(words, players):
    talk = set_up("ru")
    talk.type(words, *["красный", "синий", "зелёный"][:players], "да", "дальше", "начинает красный")
    assert [one.name for one in started(talk).party.people] == [None] * players


def test_i_is_whoever_was_asked_and_a_length_may_come_with_its_reason():
    talk = set_up("ru")
    talk.type(
        "Маша и Петя", "я буду красными, Петя синими", "давай до десяти очков, а то скоро звонок", "дальше"
    )
    talk.type("начинает Маша")
    assert [one.name for one in started(talk).party.people] == ["Маша", "Петя"]
    assert started(talk).setup.terms.target == 10


def test_a_child_who_says_only_yes_and_no_gets_a_colour_and_is_never_left_out():
    talk = set_up()
    talk.type("three", "Lily green", "Tom blue", "Ava", "no")
    assert talk.type("yes") == "Ava: red?"
    assert talk.type("no", "yes").startswith("Ava: yellow. A game of")
