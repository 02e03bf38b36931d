"""Two cells of one level, told apart without the clock face: by a thing in the room, or by the hand."""

from voice_balance.dialogue.activity import Reply
from voice_balance.dialogue.scene import Choice
from voice_balance.game.memory import Placing, WhichPlacing
from voice_balance.game.responder import Responder
from voice_balance.language.command import Command, Spot
from voice_balance.language.intents import Intent
from voice_balance.language.reading.places import side_at
from voice_balance.language.texts import capitalised
from voice_balance.rules.board import Cell
from voice_balance.rules.compass import HOURS, SIDES, Side, nearer_side

_HANDS = ("left", "right", "near", "far")


def are_twins(x: Responder, placing: Placing) -> bool:
    """Whether only their hours would tell the cells in question apart."""
    return len(placing.cells) == 2 and set(placing.cells) <= HOURS.keys() and not x.naming.by_landmarks


def is_in_plain_words(spot: Spot) -> bool:
    """Whoever says "by the cupboard" or "top left" can't be expected to know the hours."""
    return bool(spot.lines or spot.steps or spot.pointer) or any(way not in SIDES for way in spot.ways)


def ask(x: Responder, placing: Placing) -> Reply:
    pair = placing.cells
    sides = {cell: nearer_side(cell, other) for cell, other in (pair, pair[::-1])}
    words = {cell: _towards(x, placing, side) for cell, side in sides.items()}
    choices = tuple(Choice(capitalised(words[cell]), Command(Intent.MOVE, Spot.at(cell))) for cell in pair)
    hours: dict[int, tuple[Cell, ...]] = {HOURS[cell]: (cell,) for cell in pair}
    return x.ask(x.naming.say("which", options=list(words.values())), WhichPlacing(placing, hours), choices)


def _towards(x: Responder, placing: Placing, side: Side) -> str:
    naming = x.naming
    if side in naming.party.landmarks:
        return naming.language.say("twin_nearer", landmark=naming.nearer(side))
    hand = next(hand for hand in _HANDS if side_at(hand, x.seat(placing.player), {}) == side)
    return naming.language.say(f"twin_{hand}")
