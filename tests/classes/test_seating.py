import random
from datetime import timedelta
from itertools import combinations

import pytest

from tests.support.school import Computer
from voice_balance.classes.seating import arrangement
from voice_balance.classes.seating.chosen import Wish, arrange, fitted
from voice_balance.errors import UserError
from voice_balance.language.texts import explain
from voice_balance.rules.compass import SIDES
from voice_balance.settings import Settings
from voice_balance.store import erasure
from voice_balance.store.database import now

NAMES = ["Аня", "Боря", "Вера", "Гена", "Даша", "Егор", "Женя", "Зоя", "Илья", "Катя", "Лев", "Маша", "Нина"]


def rotate(computer):
    computer.write(arrangement.rotate, computer.school_class.id)
    return computer.tables


def pairs(tables):
    return {frozenset(pair) for table in tables for pair in combinations(table, 2)}


@pytest.mark.parametrize(
    ("present", "size", "sizes"),
    [(2, 4, [2]), (5, 4, [3, 2]), (9, 4, [3, 3, 3]), (13, 4, [4, 3, 3, 3]), (4, 3, [2, 2]), (5, 2, [3, 2])],
)
def test_everyone_gets_one_seat_at_tables_as_even_as_can_be(tmp_path, present, size, sizes):
    computer = Computer(tmp_path, NAMES[:present])
    computer.seat(size=size)
    for tables in (computer.tables, rotate(computer)):
        assert list(map(len, tables)) == sizes
        assert sorted(name for table in tables for name in table) == NAMES[:present]


def test_rotation_brings_new_partners(tmp_path):
    computer = Computer(tmp_path, NAMES[:9])
    computer.seat(size=3)
    first = computer.tables
    assert pairs(first).isdisjoint(pairs(rotate(computer)))


def test_in_six_rotations_a_class_of_eight_has_all_met(tmp_path):
    computer = Computer(tmp_path, NAMES[:8])
    computer.seat()
    assert pairs(computer.tables).union(*(pairs(rotate(computer)) for _ in range(6))) == pairs([NAMES[:8]])


def test_at_one_table_each_starts_in_turn(tmp_path):
    computer = Computer(tmp_path, NAMES[:4])
    computer.seat()
    assert sorted([computer.tables[0][0], *(rotate(computer)[0][0] for _ in range(3))]) == NAMES[:4]


def test_changing_the_rounds_moves_nobody(tmp_path):
    computer = Computer(tmp_path, NAMES[:8])
    computer.seat()
    tables = rotate(computer)
    computer.seat(rounds=3)
    assert computer.tables == tables


def test_a_tables_game_goes_by_rounds_with_the_seats_that_were_read_out(tmp_path):
    computer = Computer(tmp_path, NAMES[:5])
    computer.seat(colours=["pink", "white", "green", "blue"])
    class_id = computer.school_class.id
    setup, party = computer.read(arrangement.game_at, class_id, 2, Settings(pieces=10).terms)
    assert (setup.colours, setup.terms.rounds, setup.terms.pieces) == (
        (("pink", "white"), ("green", "blue")),
        2,
        10,
    )
    assert [(person.name, person.seat) for person in party.people] == [("Гена", "south"), ("Даша", "north")]
    assert arrangement.announcement(computer.read(arrangement.seats, class_id), "ru")[1] == (
        "Стол номер два. Гена: розовый и белый, южная сторона. Даша: зелёный и синий, северная сторона."
    )


def test_an_erased_pupil_leaves_the_table(tmp_path):
    computer = Computer(tmp_path, NAMES[:3])
    computer.seat()
    erasure.erase(tmp_path, [computer.pupil("Боря").id])
    assert computer.tables == [["Аня", "Вера"]]


@pytest.mark.parametrize(
    ("present", "choices", "reason"),
    [
        (1, {}, "too_few_present"),
        (4, {"size": 5}, "bad_size"),
        (4, {"rounds": "0"}, "bad_rounds"),
        (4, {"minutes": "999"}, "bad_minutes"),
        (4, {"colours": ["red", "red", "blue", "green"]}, "bad_colours"),
    ],
)
def test_refusals(tmp_path, present, choices, reason):
    with pytest.raises(UserError, match=reason):
        Computer(tmp_path, NAMES[:present]).seat(**choices)


def choose(computer, *wishes):
    chosen = [Wish(computer.pupil(name), *wish) for name, *wish in wishes]
    computer.write(
        arrangement.keep_chosen, computer.school_class.id, arrange(chosen, ("red", "yellow", "green", "blue"))
    )
    tables = computer.read(arrangement.seats, computer.school_class.id)
    return [[(seat.pupil.spoken, seat.side, *seat.colours) for seat in table] for table in tables]


def test_the_teacher_chooses_seats_and_what_is_left_open_is_filled_in(tmp_path):
    computer = Computer(tmp_path, NAMES[:6])
    wishes = [
        ("Аня", 1, "north"),
        ("Боря", 1, None, "red"),
        ("Вера", 1),
        ("Гена", 3, None, "blue"),
        ("Даша", 3),
    ]
    assert choose(computer, *wishes) == [
        [("Боря", "south", "red"), ("Вера", "west", "green"), ("Аня", "north", "yellow")],
        [],
        [("Гена", "south", "blue", "yellow"), ("Даша", "north", "red", "green")],
    ]


@pytest.mark.parametrize(
    ("wishes", "reason"),
    [
        ([("Аня", 1)], "bad_table"),
        ([("Аня", 1, "east"), ("Боря", 1, "east")], "same_side"),
        ([("Аня", 1, None, "red"), ("Боря", 1, None, "red")], "same_colour"),
        ([("Аня", 1), ("Аня", 1)], "seated_twice"),
    ],
)
def test_chosen_seats_that_cannot_be_are_refused(tmp_path, wishes, reason):
    with pytest.raises(UserError, match=reason) as refusal:
        choose(Computer(tmp_path, NAMES[:2]), *wishes)
    assert explain(refusal.value, "ru") != explain(refusal.value, "en")


def test_erasing_one_of_a_pair_renumbers_no_table(tmp_path):
    computer = Computer(tmp_path, NAMES[:4])
    computer.seat(size=2)
    erasure.erase(tmp_path, [computer.pupil("Боря").id])
    assert computer.tables == [[], ["Вера", "Гена"]]


def test_a_timed_game_counts_no_rounds(tmp_path):
    computer = Computer(tmp_path, NAMES[:3])
    computer.seat(minutes=20)
    terms = computer.read(arrangement.game_at, computer.school_class.id, 1, Settings().terms)[0].terms
    assert (terms.minutes, terms.rounds) == (20, None)


def test_chosen_seats_are_there_on_another_day(tmp_path, monkeypatch):
    computer = Computer(tmp_path, NAMES[:4])
    choose(computer, ("Аня", 1), ("Гена", 1, None, "blue"), ("Боря", 2), ("Вера", 2))
    before, tomorrow = computer.read(arrangement.seats, computer.school_class.id), now() + timedelta(days=1)
    monkeypatch.setattr(arrangement, "now", lambda: tomorrow)
    computer.seat(minutes=15)
    assert computer.read(arrangement.seats, computer.school_class.id) == before


def test_chosen_seats_are_fitted_to_whoever_is_here(tmp_path):
    chance, everyone, box = (
        random.Random(0),
        Computer(tmp_path, NAMES).pupils,
        ("red", "pink", "green", "blue"),
    )
    chosen = [
        Wish(pupil, index // 4 + 1, SIDES[index % 4], "yellow") for index, pupil in enumerate(everyone[:10])
    ]
    for _ in range(200):
        present = chance.sample(everyone, chance.randint(2, len(everyone)))
        tables = arrange(fitted(chosen, present, chance.randint(2, 4), box), box)
        seats = [(seat.pupil, number, seat.side) for number, table in enumerate(tables, 1) for seat in table]
        assert sorted(pupil.id for pupil, *_ in seats) == sorted(pupil.id for pupil in present)
        here = [wish for wish in chosen if wish.pupil in present]
        moved = [wish for wish in here if (wish.pupil, wish.table, wish.side) not in seats]
        alone = [wish for wish in here if sum(other.table == wish.table for other in here) == 1]
        assert len(moved) <= len(alone) + (len(here) < len(present))
