import pytest

from voice_balance.dialogue.scene import Scene
from voice_balance.language.language import load_language
from voice_balance.language.texts import languages, texts
from voice_balance.language.wording.naming import Naming
from voice_balance.rules.board import COLOURS, Board
from voice_balance.rules.events import Placed
from voice_balance.rules.party import Party
from voice_balance.rules.scoring import Award
from voice_balance.web.views.board_view import view_board

NAMING = Naming(load_language("en"))
TOP_ROW = ("A1", "B1", "C1", "D1", "E1")
LINE = Placed(0, "red", "E1", (Award("line_completed", TOP_ROW, 5, 3),))
FULL_TOP_ROW = Board(dict.fromkeys(TOP_ROW, ("red",)))


@pytest.mark.parametrize(
    ("seat", "far_left", "left", "columns", "line"),
    [
        ("south", "A1", "West", "ABCDE", ((0, 0), (4, 0))),
        ("west", "E1", "North", "12345", ((0, 4), (0, 0))),
        ("north", "E5", "East", "EDCBA", ((4, 4), (0, 4))),
        ("east", "A5", "South", "54321", ((4, 0), (4, 4))),
    ],
)
def test_the_board_turns_to_the_seat(seat, far_left, left, columns, line):
    view = view_board(Scene("lesson", NAMING, board=FULL_TOP_ROW, last=LINE), seat)
    assert view.rows[0][0].cell == far_left
    assert (view.edges["near"], view.edges["left"]) == (seat.title(), left)
    assert "".join(view.column_names) == columns
    assert view.lines == [line]


def test_a_side_with_a_landmark_is_called_by_it():
    naming = Naming(load_language("ru"), Party((), {"north": "window"}))
    edges = view_board(Scene("lesson", naming, board=Board()), "south").edges
    assert (edges["far"], edges["near"]) == ("Окно", "Юг")


def test_a_cleared_board_shows_no_last_move():
    view = view_board(Scene("lesson", NAMING, board=Board(), last=LINE), "south")
    assert not view.lines
    assert not any(square.is_last for row in view.rows for square in row)


def test_a_square_says_all_that_it_shows():
    scene = Scene("lesson", NAMING, board=Board({"C2": ("red", "blue")}), marked=("C2",))
    label = view_board(scene, "south").rows[1][2].label
    assert label == f"{NAMING.cell('C2').capitalize()}. Blue on top, 2 pieces. Marked."


def test_a_drill_does_not_give_the_level_away():
    view = view_board(Scene("practice", NAMING, board=Board(), marked=("C2",)), "south")
    assert view.is_drill
    assert view.rows[1][2].label == "C2. Empty. Marked."


@pytest.mark.parametrize("lang", languages())
def test_each_colour_has_a_letter_of_its_own(lang):
    assert len({texts(lang, "display")(f"letter_{colour}") for colour in COLOURS}) == len(COLOURS)
