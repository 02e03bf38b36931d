import random
from dataclasses import replace

import pytest

from tests.support import talk
from tests.support.commands import give
from voice_balance.language.command import Spot
from voice_balance.language.intents import Intent
from voice_balance.rules import falls
from voice_balance.rules.actions import Fall, Place, Roll, Skip
from voice_balance.rules.board import CELLS, level
from voice_balance.rules.history import History
from voice_balance.rules.missed import MissedMove, WasItThen, WhichColour, insert
from voice_balance.rules.setup import Setup, Terms

PAIRS = "Ann:red+yellow,Bob:blue+pink"
WITHOUT_A1 = ("A3", "B3", "C3", "D3", "E3", "C3")


def test_it_asks_when_and_says_whose_pieces_and_scores_changed(table):
    assert table.type(*WITHOUT_A1, "missed move, red A1") == "When was it? Just now, as the last move?"
    assert table.type("no") == "Three moves ago, just before level two east?"
    assert table.type("yes") == (
        "Added: red, level five north-west. Level two east is now blue. Level three east is now green. "
        "Centre is now red. Cara five, Ann two, Bob zero. Bob's turn."
    )
    assert (table.events, table.scores) == (["placed"], {"Ann": 2, "Bob": 0, "Cara": 5})


def test_one_undo_takes_it_all_back(table):
    table.type(*WITHOUT_A1)
    before = table.state
    assert table.type("missed move, red A1", "no", "yes", "undo").startswith(
        "Undone: red, level five north-west."
    )
    assert table.state == before


def test_the_move_that_it_came_before_spares_the_question(table):
    table.type(*WITHOUT_A1)
    give(table, Intent.MISSED, colours=("red",), spot=Spot.at("A1"), to=Spot.at("D3"))
    assert table.scores == {"Ann": 2, "Bob": 0, "Cara": 5}


@pytest.mark.parametrize(("cell", "topic"), [("D3", None), ("C3", "after")])
def test_another_move_answers_when(table, cell, topic):
    table.type("A3", "B3", "C3", "D3", "E3", "B2", "missed move, red A1")
    give(table, Intent.MISSED, to=Spot.at(cell), topic=topic)
    assert (table.board["A1"], table.board["D3"]) == (["red"], ["blue"])


def test_a_time_that_was_not_that_players_turn_is_asked_about(table):
    table.type("A3", "B3")
    words = give(table, Intent.MISSED, colours=("red",), spot=Spot.at("A1"), to=Spot.at("B3"))
    assert (
        words
        == "It wasn't that player's turn then. When was it? Two moves ago, just before level three west?"
    )


def test_no_to_every_turn_changes_nothing(table):
    table.type(*WITHOUT_A1, "missed move, red A1", "no", "no", "no")
    assert (table.events, "A1" in table.board) == (["refused"], False)


def test_with_two_colours_each_it_asks_what_cannot_be_known():
    table = talk.table(players=PAIRS)
    table.type("red A3", "C3", "pink", "D3", "red", "missed move, Bob B3", "no")
    assert table.type("yes") == "Bob's piece at level two west: blue or pink?"
    assert table.type("blue") == table.type("pink") == "One move later, Ann's piece at centre: red or yellow?"
    table.type("yellow", "pink")
    assert table.board == {"A3": ["red"], "B3": ["blue"], "C3": ["yellow"], "D3": ["pink"]}


def test_a_skip_that_only_brought_the_turns_back_into_step_goes(table):
    table.type("red A3", "C3", "skip", "red D3")
    give(table, Intent.MISSED, colours=("blue",), spot=Spot.at("B3"), to=Spot.at("C3"))
    assert (table.board["C3"], table.board["D3"], table.state["turn"]) == (["green"], ["red"], "Bob")


def test_a_skip_that_may_have_been_real_is_asked_about(table):
    table.type("red A3", "C3", "skip", "D3")
    words = give(table, Intent.MISSED, colours=("blue",), spot=Spot.at("B3"), to=Spot.at("C3"))
    assert words == "Did Ann really skip a turn after that?"
    table.type("no")
    assert table.board["D3"] == ["red"]


def test_the_next_players_roll_stays_theirs(table):
    table.type("two", "missed move, red A1")
    assert (table.board, table.state["turn"], table.state["roll"]) == ({"A1": ["red"]}, "Bob", 2)


def test_a_fall_since_is_judged_again(table):
    table.type("red A3", "C3", "Ann toppled it")
    assert table.scores == {"Ann": -10, "Bob": 0, "Cara": 0}
    give(table, Intent.MISSED, colours=("blue",), spot=Spot.at("B3"), to=Spot.at("C3"))
    assert (table.scores, table.state["turn"]) == ({"Ann": -10, "Bob": 0, "Cara": 3}, "Bob")


def test_a_round_that_is_over_is_never_rewritten_unasked(table):
    table.type("A3", "C3", "Cara bumped the table", "B3")
    give(table, Intent.MISSED, colours=("blue",), spot=Spot.at("A1"), to=Spot.at("C3"))
    assert table.events == ["asked"]


def test_it_asks_whose_move_it_was(table):
    assert give(table, Intent.MISSED, spot=Spot.at("A1")) == "Whose move did I miss?"
    table.type("Ann")
    assert table.board == {"A1": ["red"]}


def test_in_russian():
    table = talk.table("ru")
    assert table.type(*WITHOUT_A1, "пропущенный ход, красный А1", "нет") == (
        "Три хода назад, перед ходом «второй уровень, восток»?"
    )
    assert table.type("да").endswith(
        "Центр — теперь красный. Счёт: Вика пять, Аня два, Боря ноль. Ходит Боря."
    )


HANDS = [
    (("red",), ("blue",)),
    (("red", "yellow"), ("blue", "pink")),
    (("red",), ("blue",), ("green",)),
    (("red",), ("blue",), ("green",), ("pink",)),
]


def tell(history, action):
    return history.push(falls.report(history, action) if isinstance(action, Fall) else history.plan(action))


def true_game(chance):
    """With its turns. Few cells and few pieces make lines and new rounds come soon."""
    terms = Terms(target=1000, pieces=chance.randint(2, 5), strict=chance.random() < 0.2)
    history, turns = History(Setup(chance.choice(HANDS), terms)), []
    for _ in range(chance.randint(2, 24)):
        game, cell, luck = history.game, chance.choice(CELLS[10:15]), chance.random()
        if luck < 0.08:
            actions = [Fall(chance.choice([*game.setup.players, None]), chance.choice(["topple", "bump"]))]
        else:
            roll = [Roll(chance.choice([level(cell), 6]))] if terms.strict or luck < 0.5 else []
            actions = [*roll, Place(cell, chance.choice(game.hand(game.turn)))]
        turns.append((game.turn, actions))
        for action in actions:
            history = tell(history, action)
    return history, turns


def as_heard(setup, turns, dropped):
    """A colour is known only if it was asked for, as one of the player who seemed on turn."""
    history = History(setup)
    for _, actions in turns[:dropped] + turns[dropped + 1 :]:
        for action in actions:
            if isinstance(action, Place):
                hand = history.game.hand(history.game.turn)
                colour = action.colour if action.colour in hand else hand[0]
                action = Place(action.cell, colour if len(setup.colours[0]) > 1 else None)
            history = tell(history, action)
    return history


def deeds(actions):
    return sum(isinstance(action, Place | Skip | Fall) for action in actions)


@pytest.mark.parametrize("seed", range(4))
def test_any_move_dropped_and_told_late_gives_the_true_game(seed):
    chance = random.Random(seed)
    for _ in range(15):
        truth, turns = true_game(chance)
        moves = [number for number, (_, actions) in enumerate(turns) if isinstance(actions[-1], Place)]
        if not moves:
            continue
        dropped = chance.choice(moves)
        player, (*_, place) = turns[dropped]
        heard, missed = as_heard(truth.setup, turns, dropped), MissedMove(player, place)
        later = [actions[-1] for _, actions in turns[dropped + 1 :] if isinstance(actions[-1], Place)]
        while True:
            match outcome := insert(heard, missed):
                case WasItThen(gap, number) if deeds(gap.since) == len(turns) - dropped - 1:
                    missed = replace(missed, ruled_out=number, is_dated=True)
                case WasItThen(_, number):
                    missed = replace(missed, ruled_out=number + 1)
                case WhichColour(_, cell, _, moves_later):
                    assert later[moves_later - 1].cell == cell
                    missed = replace(missed, colours=(*missed.colours, later[moves_later - 1].colour))
                case _:
                    break
        assert heard.push(outcome).game == truth.game
