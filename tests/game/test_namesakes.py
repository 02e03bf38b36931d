import pytest

from tests.support import talk
from tests.support.classroom import classroom, start
from tests.support.school import Computer
from voice_balance.classes.seating import arrangement


@pytest.fixture
def table():
    table = talk.table("ru", "Аня:красный,Маша Иванова:синий,Маша Петрова:зелёный")
    table.type("в центр")
    return table


@pytest.mark.parametrize("lines", [["упало", "Маша"], ["Маша уронила"]])
def test_a_shared_first_name_is_asked_about(table, lines):
    assert table.say(*lines) == "Маша Иванова или Маша Петрова?"
    table.say("Петрова")
    assert table.scores["Маша Петрова"] == -10


def test_a_roll_is_hers_whose_turn_it_is_and_a_call_is_talk(table):
    assert table.say("Маша") == ""
    table.type("у Маши выпало два")
    assert (table.state["turn"], table.state["roll"]) == ("Маша Иванова", 2)


def test_a_pupil_with_a_rare_name_can_join_aloud(tmp_path):
    computer = Computer(tmp_path, ("Ann", "Bob", "Cara", "Ottoline"), "3B")
    computer.write(arrangement.seat, computer.school_class.id, [each.id for each in computer.pupils[:3]], {})
    with classroom(tmp_path) as room:
        table = start(room, computer)[1]
        table.enter("C3")
        grammar = table.snapshot().conversation.activity.grammar()
    assert "ottoline" in grammar.words
    assert grammar.match(["ottoline", "joins", "with", "pink"]).commands[0].names == ("Ottoline",)
