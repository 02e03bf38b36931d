"""Each answer is checked by walking the words of its question, as a pupil on that side would."""

import re
from random import Random

import pytest

from voice_balance.language.language import load_language
from voice_balance.language.wording.naming import Naming
from voice_balance.practice.questions.examiner import Examiner
from voice_balance.practice.questions.kinds import DRILLS
from voice_balance.rules.party import Party, Person

# Steps east and south, for someone who sits on each side and faces the middle.
AHEAD = {"south": (0, -1), "west": (1, 0), "north": (0, 1), "east": (-1, 0)}
RIGHT = {"south": (1, 0), "west": (0, 1), "north": (-1, 0), "east": (0, -1)}
PHRASES = {"away from you": "far", "towards you": "near", "to your left": "left", "to your right": "right"}
DIAL = ["D1", "E2", "E3", "E4", "D5", "C5", "B5", "A4", "A3", "A2", "B1", "C1"]

pytestmark = [pytest.mark.parametrize("seat", AHEAD), pytest.mark.parametrize("difficulty", [1, 2, 3])]


def questions(kind, seat, difficulty):
    party = Party((Person("Ann", seat), *(Person(side.title(), side) for side in AHEAD if side != seat)))
    examiner = Examiner(Naming(load_language("en"), party), "russian", Random(0))
    return [DRILLS[kind](examiner, difficulty) for _ in range(25)]


def step(seat, way):
    east, south = (AHEAD if way in ("near", "far") else RIGHT)[seat]
    return (east, south) if way in ("far", "right") else (-east, -south)


def moved(cell, seat, way, steps=1):
    east, south = step(seat, way)
    return f"{chr(ord(cell[0]) + east * steps)}{int(cell[1]) + south * steps}"


def walked(cell, seat, text):
    for count, phrase in re.findall(rf"(\w+) steps? ({'|'.join(PHRASES)})", text):
        cell = moved(cell, seat, PHRASES[phrase], ["one", "two", "three"].index(count) + 1)
    return cell


def goes(seat, way, start, end):
    east, south = step(seat, way)
    return east * (ord(end[0]) - ord(start[0])) + south * (int(end[1]) - int(start[1])) > 0


@pytest.mark.parametrize("kind", ["hands", "depth"])
def test_ways_are_the_pupils_own(kind, seat, difficulty):
    for question in questions(kind, seat, difficulty):
        start, end = ("C3", *question.solved.marked)[-2:]
        assert question.picture is None
        assert goes(seat, question.answer, start, end), question.text


def test_twelve_is_at_the_north_from_every_seat(seat, difficulty):
    for question in questions("clock", seat, difficulty):
        assert walked(question.picture.marked[0], seat, question.text) == DIAL[question.answer - 1]


def test_a_classmates_view_is_theirs(seat, difficulty):
    for question in questions("view", seat, difficulty):
        theirs, [cell] = question.text.split()[0].lower(), question.picture.marked
        assert goes(theirs, question.answer, "C3", cell), question.text
        assert not goes(seat, question.answer, "C3", cell)


def test_the_count_by_touch_ends_at_the_edge_and_the_screen_gives_nothing_away(seat, difficulty):
    for question in questions("touch", seat, difficulty):
        [way] = (way for phrase, way in PHRASES.items() if phrase in question.text)
        edge = moved(question.solved.marked[0], seat, way, question.answer)
        assert re.fullmatch("[A-E][1-5]", edge)
        assert not re.fullmatch("[A-E][1-5]", moved(edge, seat, way))
        assert not question.picture.marked


def test_a_line_for_points_runs_from_the_pupils_left(seat, difficulty):
    for question in questions("points", seat, difficulty):
        if place := re.search(r"(first|second|third|fourth|fifth) cell", question.text):
            steps = ["first", "second", "third", "fourth", "fifth"].index(place[1])
            leftmost = moved(question.picture.marked[0], seat, "left", steps)
            assert {moved(leftmost, seat, "right", n) for n in range(5)} == set(question.picture.board.stacks)
