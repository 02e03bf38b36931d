import pytest

from tests.support import talk
from voice_balance.rules.board import CELLS
from voice_balance.rules.setup import Terms

PAIRS = "Ann:red+yellow,Bob:blue+pink"
ALMOST_A_ROW = ("A3", "B3", "E3", "D3", "C2", "E2")


def test_a_roll_is_answered_with_the_legal_cells(table):
    assert table.type("I rolled two") == "Two: north, east, south or west."
    assert table.type("north") == "Red, level two north. Bob."


def test_a_scoring_move_tells_the_points_and_the_next_player(table):
    table.type(*ALMOST_A_ROW)
    assert table.type("red in the centre") == "Red, centre. Line! Six points. First points for Ann! Bob next."
    assert table.reply.cue == "scored"


def test_a_scoring_move_in_russian():
    table = talk.table("ru")
    table.type(*ALMOST_A_ROW)
    assert (
        table.type("красный в центр") == "Красный, центр. Ряд! Шесть очков. Начало положено, Аня! Ходит Боря."
    )


@pytest.mark.parametrize("lang", ["en", "ru"])
@pytest.mark.parametrize("players", ["Ann:red,Bob:blue", PAIRS])
def test_a_plain_move_is_answered_in_six_words_at_most(lang, players):
    red = {"en": "red", "ru": "красный"}[lang]
    for cell in CELLS:
        table = talk.table(lang, players)
        assert len(table.type(f"{red} {cell}").split()) <= 6
        assert table.board == {cell: ["red"]}


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        (["two", "level three north"], "wrong_level"),
        (["two", "north-east"], "wrong_way"),
        (["level two north-east"], "no_such_cell"),
        (["what a nice day"], "not_understood"),
        (["blue in the centre"], "out_of_turn"),
        (["black in the centre"], "colour_not_in_game"),
        (["I rolled seven"], "bad_roll"),
        (["I rolled two, level three north"], "wrong_level"),
        (["level two, window"], "unknown_landmark"),
        (["no"], "no_question"),
        (["x" * 501], "too_long"),
    ],
)
def test_a_refusal_changes_nothing(table, lines, reason):
    table.type(*lines[:-1])
    before = table.state
    assert table.type(lines[-1])
    assert table.reports == [{"type": "refused", "reason": reason}]
    assert table.state == before


def test_the_strict_setting_demands_the_roll():
    table = talk.table(terms=Terms(strict=True))
    assert table.type("centre") == "Tell me the roll first."
    table.type("six", "centre")
    assert table.board == {"C3": ["red"]}


@pytest.mark.parametrize("words", ["I rolled four, two o'clock", "four two o'clock", "red four two o'clock"])
def test_the_roll_and_the_move_in_one_breath(table, words):
    table.say(words)
    assert (table.events, table.board) == (["rolled", "placed"], {"E2": ["red"]})


def test_a_second_roll_asks_where_the_player_went(table):
    words = table.type("two", "I rolled five")
    assert words == "Ann rolled two, and I heard no move. Ann, where's your piece? Or say: I rolled again."
    table.type("south")
    assert (table.board, table.state["turn"]) == ({"C4": ["red"]}, "Bob")


def test_the_same_roll_again_only_repeats_the_answer(table):
    assert table.type("two") == table.say("I rolled two") == table.type("roll for me")
    assert table.events == ["answered"]


def test_our_die_gives_each_number():
    rolls = set()
    for _ in range(200):
        table = talk.table()
        table.type("roll for me")
        rolls.add(table.state["roll"])
    assert rolls == {1, 2, 3, 4, 5, 6}


def test_a_number_answers_the_open_question_and_is_no_roll(table):
    assert table.type("level four, north-east") == "One o'clock or two o'clock?"
    table.say("two")
    assert (table.events, table.board) == (["placed"], {"E2": ["red"]})


def test_another_command_drops_the_question(table):
    table.type("level four, north-east", "what's the score", "two")
    assert (table.events, table.board) == (["rolled"], {})


def test_a_player_with_two_colours_is_asked_which():
    table = talk.table(players=PAIRS)
    assert table.type("centre") == "Red or yellow?"
    table.say("yellow")
    assert table.board == {"C3": ["yellow"]}


def test_a_colour_that_has_run_out_is_refused_and_the_other_needs_no_naming():
    table = talk.table(players=PAIRS, terms=Terms(pieces=1))
    assert table.type("red A1", "blue A2", "red A3") == "Red has no pieces left. Take your other colour."
    table.type("A3")
    assert table.board["A3"] == ["yellow"]


def test_a_skip_keeps_the_piece_and_a_player_with_none_is_passed_over():
    table = talk.table(terms=Terms(pieces=1))
    table.type("A1", "four", "skip")
    assert (table.state["roll"], table.state["turn"]) == (None, "Cara")
    table.type("A2")
    assert table.state["turn"] == "Bob"
    table.type("A3")
    assert (table.events, table.state["turn"], table.board) == (["placed", "round_ended"], "Cara", {})


@pytest.mark.parametrize("lines", [["level two north"] * 2, ["two", "north", "north"], ["two north"] * 2])
def test_a_move_said_twice_is_asked_about(table, lines):
    assert table.say(*lines) == "I have that move. Did Bob go there too?"
    assert table.board == {"C2": ["red"]}
    table.say("yes")
    assert table.board == {"C2": ["red", "blue"]}


def test_a_move_said_twice_with_its_colour_is_not_played_again(table):
    assert table.say("red in the center", "red in the center") == "I have that move. It's Bob's turn."


def test_counting_aloud_after_the_roll_is_ignored(table):
    table.say("one")
    assert [table.say(number) for number in ("two", "three", "seven")] == ["", "", ""]
    assert table.state["roll"] == 1


def test_while_the_pieces_are_picked_up_a_number_counts_only_when_said_again(table):
    table.type("centre", "Ann toppled it")
    assert table.say("one") == table.say("two") == table.say("five") == ""
    assert table.state["roll"] is None
    table.say("five")
    assert table.state["roll"] == 5


def test_after_ready_a_number_is_a_roll_again(table):
    table.type("centre", "Ann toppled it")
    table.say("ready", "five")
    assert table.state["roll"] == 5


@pytest.mark.parametrize("words", ["two o'clock", "a four"])
def test_a_cell_that_sounds_like_talk_is_asked_about(table, words):
    table.say(words)
    assert (table.events, table.board) == (["asked"], {})


def test_left_and_far_belong_to_the_player_on_turn(table):
    table.type("Bob sits at the east", "level two, left", "level two, left", "top left corner")
    assert table.board == {"B3": ["red"], "C4": ["blue"], "A1": ["green"]}


def test_landmarks_work_in_moves_and_replies():
    table = talk.table("ru")
    table.type("на севере окно", "на востоке дверь", "на юге доска", "на западе шкаф")
    assert table.type("два") == "Два: к окну, к двери, к доске или к шкафу."
    table.type("к двери", "пятый уровень между окном и шкафом", "четвёртый уровень к доске ближе к двери")
    assert table.board == {"D3": ["red"], "A1": ["blue"], "D5": ["green"]}


@pytest.mark.parametrize(
    ("lang", "way", "question", "answer", "cell"),
    [
        ("ru", "к двери", "Ближе к окну или к доске?", "ближе к окну", "E2"),
        ("ru", "к двери", "Ближе к окну или к доске?", "к доске", "E4"),
        ("ru", "между окном и шкафом", "Ближе к шкафу или к окну?", "к окну", "B1"),
        ("ru", "к доске", "Ближе к двери или к шкафу?", "к доске ближе к шкафу", "B5"),
        ("en", "window", "Nearer the door or cupboard?", "nearer the cupboard", "B1"),
        ("en", "window and door", "Nearer the window or door?", "door", "E2"),
    ],
)
def test_a_landmark_tells_two_cells_of_level_four_apart(lang, way, question, answer, cell):
    table = talk.table(lang)
    sides = {
        "ru": "на севере окно, на востоке дверь, на юге доска, на западе шкаф",
        "en": "north is the window, east is the door, south is the blackboard, west is the cupboard",
    }
    table.type(*sides[lang].split(","), "4")
    assert table.say(way) == question
    table.say(answer)
    assert table.board == {cell: ["red"]}


def test_light_blue_is_said_back_as_the_player_chose_it():
    table = talk.table("ru", "Аня:голубой,Боря:red")
    assert table.type("синий в центр") == "Голубой, центр. Ходит Боря."
    assert table.board == {"C3": ["blue"]}


def test_a_place_before_the_roll_is_asked_about(table):
    assert table.type("north I rolled two") == "Red, level two north?"
    assert table.board == {}


def test_a_stray_number_does_not_replace_the_roll_in_the_same_breath(table):
    table.type("I rolled five, three south")
    assert (table.events, table.board) == (["refused"], {})


def test_a_place_that_contradicts_itself_is_asked_about(table):
    table.type("level three, north south")
    assert (table.events, table.board) == (["asked"], {})
