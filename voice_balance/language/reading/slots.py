"""From the slots that a line's phrases filled to one command, unless they contradict each other."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, cast

from voice_balance.language.command import UNHEARD_NAME, Command, Look, Pointer, Relation, Spot
from voice_balance.language.intents import Intent
from voice_balance.language.reading.patterns import DENIAL, Slots
from voice_balance.rules.compass import SIDES

_OF_THE_COMMAND = frozenset(
    {"colour", "name", "roll", "number", "topic", "me", "mends", "doubt", "allow", "withdraw"}
)
_WITH_MANY_PLAYERS = frozenset({Intent.PLAYERS, Intent.COUNT, Intent.RENAME, Intent.MISSED})
_OPPOSITES = ({"north", "south"}, {"east", "west"}, {"left", "right"}, {"near", "far"})
_MIDDLE = 3


class _ContradictionError(Exception):
    pass


@dataclass
class _Told:
    """Each slot's values, phrase by phrase. A phrase that is said again adds nothing."""

    values: dict[str, list[tuple[str, ...]]] = field(default_factory=dict)

    def add(self, slots: Iterable[tuple[str, str]]) -> None:
        phrase: dict[str, tuple[str, ...]] = {}
        for slot, value in slots:
            phrase[slot] = (*phrase.get(slot, ()), value)
        for counted in phrase.keys() & {"from", "step"}:
            phrase[counted] = tuple(f"{way} {phrase.get('nth', '1')[0]}" for way in phrase[counted])
        if "level" in phrase and "way" not in self.values:
            self.values.pop("level", None)  # A fresh start: "level three, level two north".
        for slot, values in phrase.items():
            if values not in self.values.setdefault(slot, []) or values == ("",):
                self.values[slot].append(values)

    def all(self, slot: str) -> tuple[str, ...]:
        return tuple(value for values in self.values.get(slot, ()) for value in values)

    def one(self, slot: str) -> str | None:
        values = self.values.get(slot)
        if values and len(values) > 1:
            raise _ContradictionError
        return " ".join(values[0]) if values else None

    def number(self, slot: str) -> int | None:
        if len(values := set(self.all(slot))) > 1:
            raise _ContradictionError
        return int(values.pop()) if values else None

    def counts(self, slot: str) -> tuple[tuple[str, int], ...]:
        return tuple((way, int(count)) for way, _, count in (each.rpartition(" ") for each in self.all(slot)))


def command_of(intent: Intent, phrases: Iterable[Slots]) -> Command | None:
    """The slot `to` marks where the description of a second place begins."""
    told, places, denied = _Told(), [_Told()], _Told()
    for slots, denials in map(_affirmed_and_denied, phrases):
        denied.add(denials)
        told.add(pair for pair in slots if pair[0] in _OF_THE_COMMAND)
        turn = next((at for at, (slot, _) in enumerate(slots) if slot == "to"), len(slots))
        places[-1].add(slots[:turn])
        if turn < len(slots):
            places.append(_Told())
            places[-1].add(slots[turn:])
    colours, names = told.all("colour"), told.all("name")
    if intent not in _WITH_MANY_PLAYERS and max(len(set(colours)), len(set(names))) > 1:
        return None
    if intent == Intent.PLAYERS and not colours and not set(names) - {UNHEARD_NAME, ""}:
        return None  # A word that we don't know, and nothing to show that it is a name.
    try:
        return Command(
            intent,
            _spot(places[0]),
            _spot(places[-1]) if len(places) > 1 else Spot(),
            colours,
            names,
            told.number("roll"),
            told.number("number"),
            told.one("topic"),
            me=bool(told.all("me")) and not names and not colours,
            mends=bool(told.all("mends")),
            denied=_spot_if_any(denied),
            allowed=frozenset(told.all("allow")),
            withdrawn=frozenset(told.all("withdraw")),
        )
    except _ContradictionError:
        return None


def _affirmed_and_denied(slots: Slots) -> tuple[Slots, Slots]:
    sides: tuple[list[tuple[str, str]], ...] = [], []
    is_denied = False
    for pair in slots:
        if pair[0] == DENIAL:
            is_denied = not is_denied
        else:
            sides[is_denied].append(pair)
    return tuple(sides[False]), tuple(sides[True])


def _spot_if_any(told: _Told) -> Spot:
    try:
        return _spot(told) if told.values else Spot()
    except _ContradictionError:
        return Spot()


def _spot(told: _Told) -> Spot:
    ways = tuple(way for value in told.all("way") for way in _ways(value))
    if any(pair <= set(ways) for pair in _OPPOSITES):
        raise _ContradictionError
    if len(set(ways) & set(SIDES)) > 1:  # "Up in the north-east" only says it twice.
        ways = tuple(way for way in ways if way in SIDES)
    fields: dict[str, Any] = {slot: told.number(slot) for slot in ("level", "hour", "row", "column", "along")}
    fields |= {"beside": told.one("beside"), "letter": told.one("letter"), "lines": told.counts("from")}
    has_line = any(fields[slot] for slot in ("row", "column", "letter", "lines"))
    # "The second" and "the middle" count along a row, if there is one. Else they are levels.
    if told.all("middle") and has_line:
        fields["along"] = fields["along"] or _MIDDLE
    elif told.all("middle") and not ways and not told.all("relation"):
        fields["level"] = fields["level"] or 1
    elif not has_line:
        fields["level"] = fields["level"] or fields["along"]
    look = cast(Look | None, next(iter(told.all("look")), None))
    return Spot(ways=ways, steps=told.counts("step"), look=look, pointer=_pointer(told), **fields)


def _ways(value: str) -> list[str]:
    """A list's key such as "north+east" is two ways."""
    return value.split("+")


def _pointer(told: _Told) -> Pointer | None:
    relations = [relation for relation in told.all("relation") if relation != "on"] or told.all("relation")
    if not relations:
        return None
    return Pointer(
        cast(Relation, relations[0]),
        told.all("mark_colour"),
        told.all("mark_name"),
        bool(told.all("mine")),
        bool(told.all("others")),
        bool(told.all("last")),
        told.one("aside"),
    )
