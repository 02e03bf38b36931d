import random

import pytest

from tests.support import talk
from tests.support.commands import give, wait
from voice_balance.dialogue.effects import Record, StartGame
from voice_balance.language.command import Command, Spot
from voice_balance.language.intents import Intent
from voice_balance.rules.board import CELLS, COLOURS
from voice_balance.rules.history import History
from voice_balance.rules.setup import Terms

INTENTS = [
    *(intent for intent in Intent if intent not in (Intent.PAUSE, Intent.PUT_ASIDE, Intent.NEW_GAME)),
    *[Intent.MOVE] * 25,
    *[Intent.YES, Intent.PLAYER, Intent.MISSED, Intent.UNDO, Intent.JOIN, Intent.CORRECT_FALL] * 4,
]
TERMS = (Terms(pieces=3, target=30), Terms(pieces=2, minutes=2), Terms(pieces=2, mode="little", rounds=9))


def any_slots(chance, names):
    slots = {
        "spot": chance.choice([Spot.at(chance.choice(CELLS[10:15]))] * 3 + [Spot(ways=("left",))]),
        "to": Spot.at(chance.choice(CELLS[10:15])),
        "colours": (chance.choice(COLOURS[:5]),),
        "names": (chance.choice([*names, "Zoe", "Max"]),),
        "roll": chance.randint(0, 7),
        "number": chance.randint(0, 7),
        "topic": chance.choice(["all", "round", "now", "after", "bump", "nobody", "correction", "retold"]),
        "mends": True,
        "then": Command(Intent.ROLL, roll=chance.randint(1, 6)),
        "me": True,
        "speaker": chance.randint(0, 4),
    }
    return {key: value for key, value in slots.items() if chance.random() < (0.7 if key == "spot" else 0.2)}


@pytest.mark.parametrize("lang", ["en", "ru"])
@pytest.mark.parametrize("terms", TERMS)
@pytest.mark.parametrize("players", [None, "red+yellow,blue+pink"])
def test_whatever_is_asked_the_game_is_what_was_recorded(lang, terms, players):
    chance = random.Random(f"{lang}{terms.pieces}{terms.mode}{players}")
    for _ in range(3):
        table = talk.table(lang, players, terms)
        saved = History(table.conversation.scene().history.setup)
        for _ in range(80):
            wait(table, chance.randint(0, 6))
            source = chance.choice(["typed", "spoken"])
            give(table, chance.choice(INTENTS), source, **any_slots(chance, table.scores))
            if table.state["activity"] == "setup":
                break
            for effect in table.reply.effects:
                saved = History(effect.setup) if isinstance(effect, StartGame) else saved
                saved = saved.push(effect.entry) if isinstance(effect, Record) else saved
            assert saved.game == table.conversation.scene().game
            assert len(table.state["scores"]) == len(saved.game.scores)
