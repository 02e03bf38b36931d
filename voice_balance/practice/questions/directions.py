"""Left and right, near and far, the clock face, and another person's point of view."""

from dataclasses import replace
from itertools import permutations

from voice_balance.language.wording.naming import Naming
from voice_balance.language.wording.narration import sentences
from voice_balance.practice.mistakes import Kind, slip, told_apart
from voice_balance.practice.questions.examiner import (
    BENT,
    DEPTHS,
    EASIEST,
    HANDS,
    HARDEST,
    STRAIGHT,
    WAYS,
    Examiner,
    Question,
    Way,
    distance,
    marking,
)
from voice_balance.rules.board import CENTRE, Cell
from voice_balance.rules.compass import HOURS, Side
from voice_balance.rules.party import Party, Person

# The game's own clock face: twelve is at the north, wherever one sits.
RIM: dict[Cell, int] = HOURS | {"C1": 12, "E3": 3, "C5": 6, "A3": 9}


def left_and_right(examiner: Examiner, difficulty: int) -> Question:
    return _which_way(examiner, difficulty, Kind.HAND, HANDS)


def near_and_far(examiner: Examiner, difficulty: int) -> Question:
    return _which_way(examiner, difficulty, Kind.DEPTH, DEPTHS)


def _which_way(examiner: Examiner, difficulty: int, kind: Kind, pair: tuple[Way, ...]) -> Question:
    """From the top to a cell in line with it, then to any cell, then from one cell to another."""
    words, name = examiner.words, examiner.naming.cell
    to_cells = [(CENTRE, cell) for cell in (STRAIGHT if difficulty == EASIEST else BENT)]
    routes = to_cells if difficulty < HARDEST else permutations(STRAIGHT, 2)
    start, cell, way = examiner.dice.choice(
        [(start, cell, way) for start, cell in routes for _, way in examiner.legs(start, cell) if way in pair]
    )
    where = words("find" if start == CENTRE else "find_both", start=name(start), cell=name(cell))
    question = words(f"which_{kind}" if start == CENTRE else f"which_{kind}_of_two")
    way_there = words(
        "way_from_top" if start == CENTRE else "way_between", walk=examiner.walk(start, cell, "by_hand")
    )
    return Question(
        sentences(where, question),
        "way",
        way,
        pair,
        sentences(examiner.where_is(examiner.side(way)), way_there),
        None,  # A board that is turned to the pupil would give the answer away.
        marking(cell) if start == CENTRE else marking(start, cell),
        lambda given: [told_apart(kind, way, given)],
    )


def clock_face(examiner: Examiner, difficulty: int) -> Question:
    """Twelve, three, six and nine, then the hours between them, then from one hour to another."""
    words, dice = examiner.words, examiner.dice
    if difficulty < HARDEST:
        start, cell = CENTRE, dice.choice([cell for cell in RIM if (cell in HOURS) == (difficulty > EASIEST)])
        where = words("from_top", walk=examiner.walk(start, cell, "by_hand"))
    else:
        start, cell = dice.choice([route for route in permutations(RIM, 2) if distance(*route) <= 3])
        where = words(
            "from_cell",
            cell=hour_name(examiner.naming, RIM[start]),
            walk=examiner.walk(start, cell, "by_hand"),
        )
    twelve = words("twelve_is", place=words(f"lies_{examiner.way('north')}"))
    return Question(
        sentences(twelve if difficulty < HARDEST else "", where, words("which_hour")),
        "hour",
        RIM[cell],
        range(1, 13),
        sentences(twelve, _quarters(examiner), words("its_hour", hour=hour_name(examiner.naming, RIM[cell]))),
        marking(start),
        marking(cell),
        lambda given: [told_apart(Kind.HOUR, RIM[cell], given)],
    )


def hour_name(naming: Naming, hour: int) -> str:
    say = naming.language.say
    return say(f"hour_{hour}" if f"hour_{hour}" in say else "hour", hour=hour)


def _quarters(examiner: Examiner) -> str:
    sides: tuple[Side, ...] = ("east", "south", "west")
    three, six, nine = (examiner.words(f"lies_{examiner.way(side)}") for side in sides)
    return examiner.words("quarters", three=three, six=six, nine=nine)


def point_of_view(examiner: Examiner, difficulty: int) -> Question:
    """Someone opposite, then someone at the side, then anyone, with the cell given by its name."""
    words, dice = examiner.words, examiner.dice
    places: tuple[Way, ...] = (("far",), HANDS, ("far", *HANDS))[difficulty - 1]
    other = _someone_at(examiner, [examiner.side(place) for place in places])
    theirs = replace(examiner, naming=replace(examiner.naming, party=Party((other,))))
    cell = dice.choice(STRAIGHT)
    [(_, own)], [(_, way)] = examiner.legs(CENTRE, cell), theirs.legs(CENTRE, cell)
    if difficulty < HARDEST:
        where = words("from_top", walk=examiner.walk(CENTRE, cell, "by_hand"))
    else:
        where = words("find", cell=examiner.naming.cell(cell))
    sits = words("sits", name=other.name, place=words(f"lies_{examiner.way(theirs.seat)}"))
    return Question(
        sentences(sits, where, words("which_for_them")),
        "way",
        way,
        WAYS,
        words("why_view", own=words(f"answer_{own}"), theirs=words(f"answer_{way}")),
        marking(cell),
        marking(cell),
        lambda given: [slip(Kind.VIEW, given == own)],
    )


def _someone_at(examiner: Examiner, sides: list[Side]) -> Person:
    """A classmate if one sits there, or else an imagined friend."""
    classmates = [person for person in examiner.naming.party.people if person.seat in sides]
    return examiner.dice.choice(classmates or [Person(examiner.words("a_friend"), side) for side in sides])
