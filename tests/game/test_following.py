"""Short conversations, in which a line's meaning depends on what came before."""

import pytest

from tests.support import talk

TWO_COLOURS = "Ann:red+yellow,Bob:blue+green"


def position(lang, lines, players=None):
    table = talk.table(lang, players)
    table.type(*lines.split(" | "))
    return {key: table.state[key] for key in ("board", "scores", "turn", "roll", "round")}


@pytest.mark.parametrize(
    ("lang", "said", "same_as"),
    [
        ("en", "I wanted a six but I got a four", "4"),
        ("en", "2 | Bob always takes the best ones so I'm going south", "2 | C4"),
        ("ru", "хотела шестёрку а выпало четыре ну и ладно", "4"),
        ("ru", "2 | ставлю на юг а то на севере совсем шатко | да", "2 | C4"),
        ("en", "3 | halfway down the left hand side right on the edge", "3 | A3"),
        ("en", "f-f-four | level level four four o'clock", "4 | E4"),
        ("ru", "д-д-два | с-с-север | че-че-четыре", "2 | C2 | 4"),
        ("en", "2 | north and now it's my turn I rolled a five", "2 | C2 | 5"),
        ("ru", "2 | на север так теперь я у меня выпало пять", "2 | C2 | 5"),
        ("en", "red went in the centre and blue went in the top left corner", "C3 | A1"),
        ("ru", "красная в центр а синяя в левый верхний угол", "C3 | A1"),
        ("en", "C1 | D3 | 1 | no Ann went south not north | centre", "C5 | D3 | 1 | C3"),
        ("ru", "C1 | D3 | 1 | нет Аня не на север а на юг | да | центр", "C5 | D3 | 1 | C3"),
        ("en", "2 | north | no I rolled three", "3 | C1"),
        ("en", "3 | north west | wait the dice was a five so I'm in the north west corner | yes", "5 | A1"),
        ("en", "3 | north west | wait the dice was a five so north west | no | yes", "3 | B2 | 5 | A1"),
        ("en", "C2 | skip Bob | no don't skip him | yes", "C2"),
        ("ru", "C2 | пропусти ход | не пропускай его | да", "C2"),
        ("en", "3 | south west and mind my drink | yes", "3 | B4"),
        ("en", "4 | one o'clock is where I've put it", "4 | D1"),
        ("ru", "2 | восток | вообще-то Анина фишка на западе стоит", "2 | B3"),
        ("ru", "2 | у Ани три | да", "3"),
        ("en", "level four south west | erm the seven one", "B5"),
        ("ru", "четвёртый уровень юго-восток | ну та которая на пять | да", "D5"),
        ("ru", "четвёртый уровень юго-восток | выпало пять | нет", "5"),
        ("ru", "D5 | 3 | ой извини красная на самом деле на семь часов", "B5 | 3"),
        ("en", "3 | I'm going up in the north east bit", "3 | D2"),
        ("en", "C3 | 2 | mine's going right next to the red one | north", "C3 | 2 | C2"),
        ("en", "C5 | A1 | 3 | I'll plonk mine on the one Ann just put down", "C5 | A1 | 3 | C5"),
        ("ru", "C5 | A1 | 3 | а я на ту которую Аня только что поставила", "C5 | A1 | 3 | C5"),
        ("ru", "на одну клетку левее центра", "B3"),
        ("en", "level three | on the east side of it", "E3"),
        ("en", "4 | north east | the two one", "4 | E2"),
        ("ru", "4 | северо-восток | там где два", "4 | E2"),
        ("ru", "2 | север | 5 | у Ани выпало три а не два", "3 | C1 | 5"),
        ("en", "2 | north | Ann rolled five not two | north east", "5 | E1"),
        ("en", "3 | Bob has a two | you missed Ann's move south", "3 | C5 | 2"),
        ("en", "A1 | it fell | it was Bob with his big elbow", "A1 | Bob toppled it"),
        ("ru", "A1 | упало | да никто её не трогал это сквозняк", "A1 | упало | никто"),
        ("en", "A1 | it fell | just kidding", "A1"),
        ("en", "A1 | it fell | undo", "A1"),
        ("ru", "A1 | Боря уронил | шучу", "A1"),
        ("en", "A1 | E5 | undo | leave it", "A1 | E5"),
        ("ru", "A1 | E5 | отмени | верни как было", "A1 | E5"),
        ("ru", "A1 | E5 | отмени ход | нет постой оставь как было", "A1 | E5"),
        ("ru", "Аня, один, центр | три юг", "C3 | C5"),
        ("en", "A1 | my piece fell on the floor | 2", "A1 | 2"),
        ("ru", "A1 | у меня фишка упала на пол | 2", "A1 | 2"),
    ],
)
def test_it_ends_as_the_plain_commands_would(lang, said, same_as):
    assert position(lang, said) == position(lang, same_as) != position(lang, "help")


def test_an_earlier_piece_can_get_its_right_colour():
    said = "red C1 | blue D3 | red A1 | no the piece on level three north was yellow"
    assert position("en", said, TWO_COLOURS) == position("en", "yellow C1 | blue D3 | red A1", TWO_COLOURS)


def test_a_correction_that_would_also_be_a_legal_move_is_asked_about(table):
    assert "change" in table.type("C2", "2", "hang on you wrote it down wrong that one was on the south")
    assert table.board == {"C2": ["red"]}
    table.type("yes")
    assert (table.board, table.state["roll"]) == ({"C4": ["red"]}, 2)


def test_a_spoken_correction_of_an_earlier_piece_needs_a_yes(table):
    table.type("C1", "D3")
    assert table.say("no ann went south not north") == "Red, level three south?"
    table.say("yes")
    assert table.board == {"C5": ["red"], "D3": ["blue"]}


def test_undo_takes_back_only_the_second_of_two_things(table):
    table.type("2", "north and now it's my turn I rolled a five", "undo")
    assert (table.board, table.state["roll"]) == ({"C2": ["red"]}, None)


@pytest.mark.parametrize(
    ("lang", "lines", "opening"),
    [
        ("en", "C2 | 4 | where's that", "Level four is on the rim"),
        ("ru", "A3 | B3 | C3 | D3 | E3 | какой ряд", "Строка три"),
        ("ru", "дай Вике три очка | дай Ане два очка | закончить игру | да | а кто второй", "Аня: два очка."),
        ("en", "give Ann two points | give Bob one point | who is last", "Cara, with zero points."),
        ("ru", "а можно трогать пирамиду", "Нет."),
        ("ru", "а чё делать", "Бросай кубик, Аня"),
        ("ru", "A3 | B3 | C3 | D3 | а где можно очки получить", "Синий, третий уровень, восток — будет"),
        ("en", "am I allowed to put mine on top of somebody else's piece", "Yes."),
        ("ru", "2 | ну вот сюда вот же куда я показываю", "Второй уровень: в какую сторону?"),
        ("ru", "2ой уровень", "Второй уровень: в какую сторону?"),
        ("ru", ",3", "Может быть, так: б 3?"),
        ("en", "C3 | Bob toppled it | do we take the pieces off now", "The round is over"),
        ("ru", "пауза | продолжаем игру", "Слушаю."),
        ("en", "3 | nort west", "Did you mean"),
    ],
)
def test_the_plain_answer_comes_first(lang, lines, opening):
    assert talk.table(lang).type(*lines.split(" | ")).startswith(opening)


def test_a_side_and_a_nearer_landmark_name_one_cell(table):
    table.type("north is the window", "east is the door", "4", "by the window nearer the door")
    assert table.board == {"D1": ["red"]}


def test_a_level_that_trails_its_move_is_no_move_of_the_next_players():
    table = talk.table()
    table.say("i rolled three", "east")
    assert table.say("level three") == ""
    assert table.say("level three") == "Level three: which way?"
