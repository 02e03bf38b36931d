import pytest

from tests.support import talk
from tests.support.commands import give
from voice_balance.language.command import Spot
from voice_balance.language.intents import Intent
from voice_balance.rules.setup import Terms


def join(table, name="Dan", colour="yellow", **slots):
    return give(
        table, Intent.JOIN, names=(name,) if name else (), colours=(colour,) if colour else (), **slots
    )


def turns(table, count):
    order = []
    for _ in range(count):
        order.append(table.state["turn"])
        table.type("skip")
    return order


def test_a_newcomer_sits_last_with_no_points(table):
    table.type("C3")
    assert join(table) == "Dan joins with yellow, and goes after Cara. Bob's turn."
    assert table.reports == [{"type": "joined", "player": "Dan", "colour": "yellow", "after": "Cara"}]
    assert (turns(table, 4), table.scores["Dan"]) == (["Bob", "Cara", "Dan", "Ann"], 0)


def test_a_newcomer_may_name_a_neighbour(table):
    join(table, topic="Ann")
    assert turns(table, 4) == ["Ann", "Dan", "Bob", "Cara"]


def test_a_newcomer_may_name_a_side(table):
    table.type("Ann sits at the south", "Bob sits at the west", "Cara sits at the east")
    join(table, spot=Spot(ways=("north",)))
    assert turns(table, 4) == ["Ann", "Bob", "Dan", "Cara"]


def test_a_newcomer_is_asked_for_a_colour_and_may_go_by_it(table):
    assert join(table, None, None) == "Which colour does the new player take?"
    table.type("pink")
    assert list(table.scores) == ["Ann", "Bob", "Cara", "Pink"]


@pytest.mark.parametrize(
    ("name", "colour", "reason"), [("Dan", "red", "colour_taken"), ("Ann", "pink", "name_taken")]
)
def test_a_newcomer_needs_a_colour_and_a_name_of_their_own(table, name, colour, reason):
    join(table, name, colour)
    assert (table.reply.refusal, len(table.scores)) == (reason, 3)


@pytest.mark.parametrize(
    ("lang", "way_out", "yes"), [("en", "other players", "yes"), ("ru", "другие игроки", "да")]
)
def test_a_newcomer_at_a_table_of_two_with_all_colours_is_told_what_to_do(lang, way_out, yes):
    table = talk.table(lang, "Ann:red+yellow,Bob:green+blue")
    give(table, Intent.SKIP)
    assert way_out in join(table, colour="blue")
    table.type(way_out, yes)
    assert table.conversation.scene().kind == "setup"


def test_a_fifth_joins_only_when_someone_has_left(table):
    join(table)
    assert join(table, "Eve", "pink") == "Four are playing already. Someone must leave first."
    give(table, Intent.LEAVE, names=("Bob",))
    assert join(table, "Eve", "blue").startswith("Blue is still Bob's.")
    join(table, "Eve", "pink")
    assert turns(table, 4) == ["Ann", "Cara", "Dan", "Eve"]
    give(table, Intent.COME_BACK)
    assert table.reply.refusal == "table_full"


def test_joining_is_undone_and_redone(table):
    join(table)
    assert table.type("undo") == "Undone: Dan joins. Ann's turn."
    assert list(table.scores) == ["Ann", "Bob", "Cara"]
    assert table.type("redo") == "Restored: Dan joins. Ann's turn."


def test_one_who_has_left_is_passed_over_and_keeps_points_and_pieces(table):
    table.type("C3", "Bob plus five", "four")
    assert give(table, Intent.LEAVE, names=("Bob",)) == "Bob has left. Cara next."
    assert (table.state["roll"], turns(table, 3)) == (None, ["Cara", "Ann", "Cara"])
    assert table.type("score") == "Ann zero, Cara zero. No longer playing: Bob five."
    assert table.type("blue C3") == "Bob has left. If not, say: Bob is back."


def test_a_child_who_has_gone_home_cannot_win():
    table = talk.table(terms=Terms(target=10))
    table.type("Bob plus twenty", "Ann plus one")
    give(table, Intent.LEAVE, names=("Bob",))
    table.type("skip", "skip")
    assert table.state["turn"] == "Ann"
    table.type("end the game", "yes")
    assert table.state["winner"] == "Ann"


@pytest.mark.parametrize("intent", [Intent.COME_BACK, Intent.JOIN])
def test_one_who_comes_back_has_their_seat_and_can_win_again(intent):
    table = talk.table(terms=Terms(target=10))
    table.type("Bob plus twenty")
    give(table, Intent.LEAVE, names=("Bob",))
    assert give(table, intent, names=("Bob",)) == "Bob is back. Ann's turn."
    assert (turns(table, 3), table.state["winner"]) == (["Ann", "Bob", "Cara"], "Bob")


def test_it_asks_who_is_leaving_unless_it_knows_the_voice(table):
    assert give(table, Intent.LEAVE, me=True) == "Who is leaving?"
    table.type("green")
    give(table, Intent.LEAVE, "spoken", me=True, speaker=1)
    assert table.state["away"] == ["Cara", "Bob"]
    give(table, Intent.LEAVE, names=("Ann",))
    assert table.reply.refusal == "last_player"


def test_the_last_little_player_still_at_the_table_wins():
    table = talk.table(terms=Terms(mode="little"))
    table.type("Ann toppled it")
    give(table, Intent.LEAVE, names=("Bob",))
    assert table.state["winner"] == "Cara"


def test_new_names_are_undone_and_redone_one_by_one(table):
    assert give(table, Intent.RENAME, names=("Bob", "Rob")) == "Bob is now Rob."
    give(table, Intent.RENAME, colours=("blue",), names=("Robert",))
    names = []
    for line in ("undo", "undo", "redo", "redo"):
        table.type(line)
        names.append(list(table.scores)[1])
    assert names == ["Rob", "Bob", "Rob", "Robert"]
    table.type("Robert plus two")
    assert table.scores["Robert"] == 2


def test_a_new_name_must_not_be_anothers(table):
    give(table, Intent.RENAME, names=("Bob", "ann"))
    assert table.reply.refusal == "name_taken"


def test_the_next_game_is_offered_to_those_who_are_there(table):
    join(table, topic="Ann")
    give(table, Intent.LEAVE, names=("Cara",))
    assert table.type("other players", "yes", "same as last time").startswith("Ann, Dan and Bob.")
