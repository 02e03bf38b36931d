"""A child whose "three" is taken for "tree" is heard better once it has been put right."""

from dataclasses import replace

import numpy as np
import pytest

from tests.support.running import PATIENCE_SECONDS, running
from tests.support.school import Computer
from tests.support.speech import speech
from voice_balance.classes.seating import arrangement
from voice_balance.hearing.detection.frames import VoiceDetector
from voice_balance.hearing.detection.utterance import Utterance
from voice_balance.hearing.habits import load_habits
from voice_balance.hearing.judgement.rivals import Rivals
from voice_balance.hearing.judgement.verdict import judge
from voice_balance.hearing.listener import Heard
from voice_balance.hearing.transcription.recogniser import Transcript
from voice_balance.hearing.transcription.wording import Wording
from voice_balance.rules.setup import Terms
from voice_balance.store import erasure, habits

ROOM_DB = -60
TREE = frozenset({("tree", "three")})


def verdict_on(rivals, expectation):
    """The rivals are given, since no voice can be trusted to lisp just so much."""
    frames = list(VoiceDetector().frames(speech("three", "en"), lambda: ROOM_DB))
    utterance = Utterance(frames, ROOM_DB, max(frame.level for frame in frames))
    transcripts = []
    for rank, words in enumerate(map(str.split, rivals)):
        spans = tuple((0.4 * at / len(words), 0.4 * (at + 1) / len(words)) for at in range(len(words)))
        transcripts.append(Transcript(tuple(words), spans, -4.0 * rank, 0, Wording()))
    return judge(Rivals.of(transcripts, utterance, expectation, load_habits("en")))


def expectation(table):
    return table.ping().conversation.expectation()


def mishear(table, rivals, then):
    verdict = verdict_on(rivals, expectation(table))
    heard = Heard(verdict.text, (), np.zeros(0), alternatives=verdict.alternatives)
    table.runner.deliver(heard).result(PATIENCE_SECONDS)
    table.enter(then, "undo")


def test_a_slip_is_learned_and_only_for_that_player(tmp_path):
    with running(tmp_path) as table:
        before = verdict_on(["tree", "three"], expectation(table)).chance
        assert expectation(table).slips == frozenset()
        mishear(table, ["tree", "three"], then="I rolled three")
        assert expectation(table).slips == TREE
        assert verdict_on(["tree", "three"], expectation(table)).chance > before
        table.enter("C3")
        assert expectation(table).slips == frozenset()


@pytest.mark.parametrize(
    ("rivals", "then"),
    [
        (["tree", "three"], "I rolled five"),
        (["not three", "three"], "I rolled three"),
        (["ann", "one"], "I rolled one"),
    ],
)
def test_nothing_is_learned_from_another_roll_a_dropped_word_or_a_name(tmp_path, rivals, then):
    with running(tmp_path) as table:
        for _ in range(2):
            mishear(table, rivals, then)
        assert expectation(table).slips == frozenset()


def test_a_learned_slip_favours_no_other_word(tmp_path):
    with running(tmp_path) as table:
        now = expectation(table)
    chances = [verdict_on(["door", "four"], each).chance for each in (now, replace(now, slips=TREE))]
    assert chances[0] == chances[1]


def test_slips_are_kept_with_the_pupil_and_erased_with_them(tmp_path):
    computer = Computer(tmp_path)
    computer.seat()
    game = computer.read(arrangement.game_at, computer.school_class.id, 1, Terms())
    pupil = game[1].people[0].pupil
    with running(tmp_path, lambda runner: runner.lobby.start(*game)) as table:
        for _ in range(2):
            mishear(table, ["tree", "three"], then="I rolled three")
    with running(tmp_path, lambda runner: runner.lobby.start(*game)) as table:
        assert expectation(table).slips == TREE
    erasure.erase(tmp_path, [pupil])
    assert computer.read(habits.load, pupil) is None
