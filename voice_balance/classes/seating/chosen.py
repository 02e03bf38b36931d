"""Seats that the teacher chooses: checks them, and fills in what was left open."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import compress, count
from typing import TypeVar

from voice_balance.classes.seating.seat import SIDES_FOR, Seat
from voice_balance.errors import UserError
from voice_balance.rules.board import Colour
from voice_balance.rules.compass import SIDES, Side
from voice_balance.rules.setup import MAX_PLAYERS, MIN_PLAYERS
from voice_balance.store.pupils import Pupil

Option = TypeVar("Option", bound=str)


@dataclass(frozen=True)
class Wish:
    """Tables are numbered from 1."""

    pupil: Pupil
    table: int
    side: Side | None = None
    colour: Colour | None = None


def arrange(wishes: Sequence[Wish], box: Sequence[Colour]) -> list[list[Seat]]:
    """A table that nobody is at stays empty. Play goes clockwise from the south."""
    if not wishes:
        raise UserError("seats", "too_few_present")
    if twice := _repeated(wish.pupil.id for wish in wishes):
        name = next(wish.pupil.name for wish in wishes if wish.pupil.id == twice)
        raise UserError("seats", "seated_twice", name=name)
    numbers = range(1, max(wish.table for wish in wishes) + 1)
    return [_table(number, [wish for wish in wishes if wish.table == number], box) for number in numbers]


def making_way(wishes: Sequence[Wish], before: Mapping[str, Seat]) -> list[Wish]:
    """A side or colour that was only left as it stood gives way to one that was chosen anew."""
    settled = list(wishes)
    olds = {pupil_id: Wish(seat.pupil, 0, seat.side, seat.colours[0]) for pupil_id, seat in before.items()}
    for kind in ("side", "colour"):
        stood = [getattr(wish, kind) == getattr(olds.get(wish.pupil.id), kind, "") for wish in wishes]
        taken = {
            (wish.table, getattr(wish, kind)) for wish, left in zip(wishes, stood, strict=True) if not left
        }
        for index in compress(range(len(wishes)), stood):
            place = (wishes[index].table, getattr(wishes[index], kind))
            if place in taken:
                settled[index] = (
                    replace(settled[index], side=None)
                    if kind == "side"
                    else replace(settled[index], colour=None)
                )
            taken.add(place)
    return settled


def fitted(chosen: Sequence[Wish], present: Sequence[Pupil], size: int, box: Sequence[Colour]) -> list[Wish]:
    """Seats that were chosen before, for those who are here now, two or more. As few as can be are moved."""
    own = {wish.pupil.id: wish for wish in chosen}
    tables: dict[int, list[Wish]] = {}

    def move(pupil: Pupil, number: int) -> None:
        tables.setdefault(number, []).append(Wish(pupil, number))

    def emptiest(fewer_than: int) -> int | None:
        with_room = (number for number in tables if len(tables[number]) < fewer_than)
        return min(with_room, key=lambda number: len(tables[number]), default=None)

    for wish in (own[pupil.id] for pupil in present if pupil.id in own):
        tables.setdefault(wish.table, []).append(wish if wish.colour in box else replace(wish, colour=None))
    for pupil in (each for each in present if each.id not in own):
        move(pupil, emptiest(size) or next(number for number in count(1) if number not in tables))
    while lonely := emptiest(MIN_PLAYERS):
        (alone,) = tables.pop(lonely)
        if not (number := emptiest(MAX_PLAYERS)):
            tables[lonely] = [alone]
            alone, number = tables[max(tables, key=lambda n: len(tables[n]))].pop(), lonely
        move(alone.pupil, number)
    return [wish for table in tables.values() for wish in table]


def _table(number: int, wishes: Sequence[Wish], box: Sequence[Colour]) -> list[Seat]:
    if not wishes:
        return []
    if not MIN_PLAYERS <= len(wishes) <= MAX_PLAYERS:
        raise UserError("seats", "bad_table", number=number, count=len(wishes))
    sides, colours = [wish.side for wish in wishes], [wish.colour for wish in wishes]
    for kind, chosen in (("side", sides), ("colour", colours)):
        if clash := _repeated(chosen):
            names = [wish.pupil.spoken for wish in wishes if getattr(wish, kind) == clash]
            raise UserError("seats", f"same_{kind}", number=number, names=names)
    free_sides, free_colours = _free((*SIDES_FOR[len(wishes)], *SIDES), sides), _free(box, colours)
    hands = [[wish.colour or next(free_colours)] for wish in wishes]
    if len(hands) == MIN_PLAYERS:
        hands = [[*hand, next(free_colours)] for hand in hands]
    seats = [
        Seat(pupil=wish.pupil, side=wish.side or next(free_sides), colours=tuple(hand))
        for wish, hand in zip(wishes, hands, strict=True)
    ]
    return sorted(seats, key=lambda seat: SIDES_FOR[MAX_PLAYERS].index(seat.side))


def _repeated(values: Iterable[str | None]) -> str | None:
    return next((value for value, times in Counter(values).items() if value and times > 1), None)


def _free(options: Iterable[Option], taken: Sequence[Option | None]) -> Iterator[Option]:
    return (option for option in dict.fromkeys(options) if option not in taken)
