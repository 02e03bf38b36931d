"""A change of mind within one breath: "north, no wait, south"."""

from dataclasses import replace

from voice_balance.language.command import Command, Pointer, Spot
from voice_balance.language.intents import Intent

_TAKING_BACK = frozenset({Intent.HOLD_ON, Intent.NO, Intent.CANCEL, Intent.UNDO, Intent.NO_FALL})
_ROLLS = frozenset({Intent.ROLL, Intent.NUMBER, Intent.CORRECT_ROLL})
_MOVES = frozenset({Intent.MOVE, Intent.CORRECT})
_FALLS = frozenset({Intent.FALL, Intent.BUMP})


def can_be_mended(command: Command) -> bool:
    """Whether it tells a fact. "Oh no" and "hang on" don't, so what follows them is no change of mind."""
    return bool(command.spot or command.colours or command.roll or command.number) or command.intent in _FALLS


def can_mend(command: Command) -> bool:
    return can_be_mended(command) or bool(command.names) or command.intent in _TAKING_BACK


def only_rules_out(said: Command, meant: Command) -> bool:
    """ "North-east, not north-west" names one place. "North, not north, west" takes one back."""
    parts = {name: value for name, value in vars(meant.denied).items() if value}
    return bool(said.spot) and any(value != getattr(said.spot, name) for name, value in parts.items())


def mended(said: Command, meant: Command) -> Command:
    """What was `said`, with each part that the speaker then changed."""
    number = meant.roll or meant.number
    if meant.intent in _TAKING_BACK:
        return Command(Intent.HOLD_ON)
    if said.intent in _ROLLS and meant.intent in _ROLLS:
        return replace(said, roll=number) if said.roll else replace(said, number=number)
    if said.intent in _ROLLS and meant.intent in _MOVES:
        return replace(
            meant, intent=Intent.MOVE, roll=number or said.roll or said.number, number=None, mends=False
        )
    if said.intent in _MOVES and meant.intent in _MOVES | _ROLLS | {Intent.PLAYER}:
        return _mended_move(said, meant)
    if said.intent in _FALLS and not meant.spot and (meant.names or meant.colours):
        intent = meant.intent if meant.intent in _FALLS else said.intent
        return replace(said, intent=intent, names=meant.names, colours=meant.colours, me=False)
    if meant.intent == Intent.NUMBER:
        return replace(said, number=number)
    return replace(
        meant, intent=Intent.MOVE if meant.intent == Intent.CORRECT else meant.intent, mends=said.mends
    )


def _mended_move(said: Command, meant: Command) -> Command:
    old, new, number = said.spot, meant.spot, meant.number
    if old.pointer and meant.colours and not new:  # "On the red, I mean the blue."
        return replace(
            said, spot=replace(old, pointer=Pointer(old.pointer.relation, meant.colours, way=old.pointer.way))
        )
    move = replace(said, colours=meant.colours or said.colours, roll=meant.roll or said.roll)
    if number is None and not new:
        return move
    if number is not None:
        # A bare number stands for the last number that was said.
        slots = ("level",) if new else ("hour", "column", "row", "level")
        slot = next((slot for slot in slots if getattr(old, slot)), None)
        if slot is None:
            return replace(move, spot=new or old, roll=None, number=number)
        if not new:
            return replace(move, spot=replace(old, along=None, **{slot: number}))  # type: ignore[arg-type]
        new = replace(new, level=number)
    if new == Spot(level=new.level, along=new.along) and new.level != 1:
        kept = replace(old, along=new.along) if old.has_line else replace(old, level=new.level, along=None)
        return replace(move, spot=kept)
    if old.row and old.column and bool(new.row) != bool(new.column) and not new.letter:
        return replace(move, spot=Spot(row=new.row or old.row, column=new.column or old.column))
    keeps_level = new.level is None and old.level != 1 and not new.has_line and not new.pointer
    return replace(move, spot=replace(new, level=old.level) if keeps_level else new)
