"""Seeded games, played by the rules engine and put into a store."""

import random

from voice_balance.rules.actions import Fall, Place, Roll
from voice_balance.rules.history import History
from voice_balance.rules.party import Party, Person
from voice_balance.rules.setup import Setup, Terms

SETUP = Setup((("red",), ("blue",), ("green",)), Terms(rounds=2))
PARTY = Party((Person("Аня", "south"), Person("Боря"), Person()), {"north": "window"})


def random_entries(setup=SETUP, seed=0, fall_chance=0.04):
    """Each entry of a whole game, with whether it ends the game."""
    chance, history = random.Random(seed), History(setup)
    while not (game := history.game).over:
        if game.roll is None:
            action = Roll(chance.randint(1, 6))
        elif chance.random() < fall_chance:
            action = Fall(game.turn, "topple")
        else:
            action = Place(chance.choice(game.legal_cells), chance.choice(game.hand(game.turn)))
        change = history.plan(action)
        history = history.push(change)
        yield change, history.game.over


def play(store, entries, game_id=None, setup=SETUP, party=PARTY, class_id=None):
    game_id = game_id or store.create("ru", setup, party, class_id)
    for entry, over in entries:
        store.append(game_id, entry, "typed", over)
    return game_id
