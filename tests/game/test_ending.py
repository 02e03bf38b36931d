from tests.support import talk
from voice_balance.dialogue.effects import PutAside
from voice_balance.rules.setup import Terms


def test_the_game_ends_when_everyone_has_had_equally_many_turns():
    table = talk.table(terms=Terms(target=2))
    assert "That's the target!" in table.type("C3", "C3", "C3", "C3")
    table.type("skip")
    assert table.state["winner"] is None
    assert "The game is over. Ann wins with two!" in table.type("A1")
    assert table.state["turn"] is None


def test_a_tie_for_the_highest_score_plays_on():
    table = talk.table(terms=Terms(target=2))
    table.type(*["C3"] * 6)
    assert (table.scores, table.state["winner"]) == ({"Ann": 2, "Bob": 2, "Cara": 2}, None)
    table.type("A1", "C3", "A1")
    assert table.state["winner"] == "Bob"


def test_finishing_the_round_waits_for_its_end():
    table = talk.table(terms=Terms(target=2, finish="round"))
    table.type("C3", "C3", "C3", "C3", "A1", "A1")
    assert table.state["winner"] is None
    table.type("Bob bumped the table")
    assert table.state["winner"] == "Ann"


def test_a_game_of_rounds_ignores_the_target():
    table = talk.table(terms=Terms(target=2, rounds=2))
    table.type("C3", "Bob toppled it", "C3", "C3", "C3")
    assert table.state["winner"] is None
    table.type("Cara bumped the table")
    assert table.state["winner"] == "Ann"


def test_last_round_ends_the_game_with_this_round(table):
    table.type("C3", "A1", "last round", "Cara toppled it")
    assert table.events == ["fell", "round_ended", "game_ended"]


def test_ending_the_game_early_is_asked_about_and_may_be_a_draw(table):
    assert table.type("C3", "end the game") == "End the game now?"
    assert table.type("yes").startswith("The game is over. It's a draw.")


def test_undo_goes_back_past_the_end(table):
    table.type("C3", "last round", "Bob toppled it", "undo")
    assert (table.state["winner"], table.state["turn"], table.board) == (None, "Bob", {"C3": ["red"]})


def test_a_new_game_in_mid_play_keeps_the_old_one_and_its_players(table):
    assert table.type("C3", "new game") == "Put this game aside and start a new one?"
    assert table.type("yes") == "Here we go again! Playing to one hundred. Bob starts. Roll the die."
    assert PutAside() in table.reply.effects
    assert (table.state["turn"], table.board) == ("Bob", {})
