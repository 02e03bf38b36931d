import pytest

from tests.support import talk
from tests.support.commands import give
from voice_balance.language.command import Spot
from voice_balance.language.intents import Intent
from voice_balance.language.wording.commentary import commentary
from voice_balance.language.wording.portions import MOST_CHARACTERS
from voice_balance.rules.board import CELLS
from voice_balance.rules.setup import Terms

OPENING = ("A3", "B3", "E3", "D3", "B3", "E2", "C3")


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("what's the score", "Ann six, Bob zero, Cara zero."),
        ("whose turn is it", "Bob's turn."),
        ("what's on level two west", "Level two west: blue, and blue on top."),
        ("what's on row two", "Level four, at two o'clock: green."),
        ("what's on level five", "No pieces there."),
        ("where are the green pieces", "Green: level three east; level four, at two o'clock."),
        ("how many pieces left", "Blue: ten pieces left."),
        ("what was the last move", "The last move was red, centre. That makes six points."),
        ("why", "Row three is completed: three, plus three for red on top. That makes six points."),
        ("where is that", "The centre is the very top of the pyramid."),
        ("repeat", "Red, centre. Line! Six points. First points for Ann! Bob next."),
    ],
)
def test_a_question_is_answered_and_changes_nothing(table, question, answer):
    table.type(*OPENING)
    before = table.state
    assert table.type(question) == answer
    assert (table.events, table.state) == (["answered"], before)


def test_many_cells_are_listed_on_request(table):
    assert table.type("five") == "Five: any corner."
    assert table.type("where can I go") == "Five: north-east, south-east, south-west or north-west."


def test_help_fits_the_moment(table):
    assert "roll for me" in table.type("help")
    assert "Say your move, like this: red, level five" in table.type("five", "help")
    assert table.type("it fell", "help") == "Who toppled it? Say a name, or: nobody. You can also say cancel."


def test_the_lean_is_an_estimate_with_the_legal_cell_that_would_balance_it(table):
    assert table.type("which way does it lean") == "By my estimate, it's level."
    words = table.type("E3", "E3", "two", "which way does it lean")
    assert words == "By my estimate, it leans clearly to the east. Best for balance: level two west."


def test_a_setting_warns_of_a_strong_lean():
    table = talk.table(lean_warning=True)
    assert "lean" not in table.type("A1", "A1")
    assert table.type("A1").endswith("Careful: it probably leans hard to the north-west.")


def test_a_hint_names_the_best_legal_cell_and_the_lines_that_lack_one_piece(table):
    table.type(*OPENING[:-1])
    assert table.type("hint") == "Red, centre scores six points."
    words = table.type("five", "hint")
    assert words.startswith("Nothing scores now.")
    assert words.endswith("A line needs just one piece at: centre.")


def test_the_coach_can_switch_hints_off():
    assert talk.table(hints=False).type("hint") == "Hints are switched off."


def test_the_way_to_a_cell_is_told_from_the_seat_of_the_player_on_turn():
    table = talk.table("ru")
    words = table.type("Аня сидит на севере", "где четвёртый уровень, час")
    assert words == "Четвёртый уровень, один час: от вершины вниз, два шага к тебе и один шаг влево."


def test_the_board_is_checked_one_level_at_a_time(table):
    assert table.type("C3", "A1", "check the board") == "Centre: red. More?"
    assert table.type("next").startswith("Level five north-west: blue. That's all.")


def test_a_rule_is_told_and_play_goes_on(table):
    assert "loses ten points" in table.type("two", "what happens if it falls")
    table.type("north")
    assert table.board == {"C2": ["red"]}


def test_verbosity_sets_how_much_is_said():
    lengths = [len(talk.table(verbosity=v).type(*OPENING)) for v in ("brief", "normal", "teaching")]
    assert lengths[0] < lengths[1] < lengths[2]


@pytest.mark.parametrize(
    ("intent", "slots", "answer"),
    [
        (Intent.NEXT_PLAYER, {}, "Bob's turn, then Cara."),
        (Intent.MY_COLOUR, {"me": True}, "Bob plays blue."),
        (Intent.MY_COLOUR, {"me": True, "speaker": 2}, "Cara plays green."),
        (Intent.SCORE, {"me": True, "speaker": 0}, "Ann has six points."),
        (Intent.SCORE, {"me": True}, "Ann six, Bob zero, Cara zero."),
        (Intent.TO_WIN, {"names": ("Ann",)}, "We play to one hundred. Ann needs ninety-four more."),
        (Intent.WINNER, {}, "Nobody has won yet. Ann leads with six points."),
        (Intent.CAN_I, {"spot": Spot(ways=("north",))}, "Yes, if you roll two, three or six."),
        (Intent.WHAT_IF, {"spot": Spot.at("A3")}, "Blue, level three west scores two points."),
        (Intent.WHAT_IF, {"spot": Spot.at("A1")}, "That would score no points."),
        (Intent.LAST_MOVE, {"names": ("Bob",)}, "The last move was blue, level two west."),
        (Intent.WHERE, {"spot": Spot(ways=("west",))}, "West is on your left."),
        (Intent.WHERE, {"spot": Spot(level=5)}, "Level five is the lowest: the four corners."),
    ],
)
def test_more_questions(table, intent, slots, answer):
    table.type(*OPENING)
    before = table.state
    assert give(table, intent, **slots) == answer
    assert (table.events, table.state) == (["answered"], before)


def test_can_i_goes_by_the_roll(table):
    table.type("two")
    assert give(table, Intent.CAN_I, spot=Spot(ways=("north",))) == "Yes, you can: level two north."
    assert give(table, Intent.CAN_I, spot=Spot(level=1)).startswith(
        "No. You rolled two, and that is level one."
    )


def test_why_no_points_is_about_the_askers_own_move(table):
    table.type(*OPENING)
    assert give(table, Intent.WHY, me=True, speaker=2).startswith("No points")


def test_in_a_game_of_rounds_the_way_to_win_is_to_catch_the_leader():
    table = talk.table(terms=Terms(rounds=2))
    table.type(*OPENING)
    assert give(table, Intent.TO_WIN) == "We play two rounds. Bob is six points behind the leader."


def test_the_last_moves_have_their_reasons_on_request(table):
    table.type(*OPENING)
    assert (
        give(table, Intent.HISTORY, number=2)
        == "Cara, level four, at two o'clock. Ann, centre: six points. Shall I explain the points?"
    )
    assert "Row three is completed: three, plus three" in table.type("yes")


def test_the_commentary_has_each_move_with_its_points_and_the_totals(table):
    table.type(*OPENING, "four", "Bob toppled it")
    scene = table.conversation.scene()
    *_, move, fall = commentary(scene.history, scene.naming)
    assert (move.number, move.points, move.scores, move.text) == (7, 6, (6, 0, 0), "Ann, centre: six points.")
    assert (fall.number, fall.player, fall.points, fall.scores) == (None, 1, -10, (9, -10, 0))


@pytest.mark.parametrize("lang", ["en", "ru"])
@pytest.mark.parametrize(
    ("intent", "topic"), [(Intent.BOARD, None), (Intent.CHECK, None), (Intent.HISTORY, "all")]
)
def test_a_long_answer_comes_in_portions_that_leave_nothing_out(lang, intent, topic):
    table = talk.table(lang)
    table.type(*CELLS, "C3", "C3")
    parts = [give(table, intent, topic=topic)]
    while table.conversation.offers(Intent.MORE):
        parts.append(give(table, Intent.MORE))
    naming = table.conversation.scene().naming
    assert all(naming.cell(cell) in " ".join(parts).lower() for cell in CELLS)
    assert max(map(len, parts)) <= MOST_CHARACTERS + len(" Дальше?")


def test_a_full_board_begins_with_its_gist_and_play_goes_on_at_any_time(table):
    words = table.type(*OPENING, "describe the board")
    assert words.startswith(
        "Seven pieces on the board. Complete lines: one. The tallest stack is at level two west"
    )
    table.type("two", "north")
    assert table.board["C2"] == ["blue"]
    assert give(table, Intent.MORE) == "That was all."


def test_the_cells_of_a_four_are_told_corner_by_corner_on_request(table):
    assert table.type("four", "where can I go").endswith(
        "one on either side of each corner. Shall I list them?"
    )
    assert table.type("yes").startswith("By the north-east corner: one o'clock or two o'clock.")
