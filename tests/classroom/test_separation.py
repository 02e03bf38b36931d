"""What is left of a table's sound when the other tables have been taken out, measured with no recogniser."""

import threading
from time import perf_counter

import numpy as np
import pytest
from scipy.signal import oaconvolve

from tests.support.acoustics import echo_path
from tests.support.cheap_microphones import hum
from tests.support.shared_room import Device, Remark, Room
from tests.support.speech import RATE, speech
from voice_balance.classroom.crosstalk.separation import Separation
from voice_balance.classroom.crosstalk.sounds import Heard, TableSound
from voice_balance.classroom.crosstalk.spectra import STEP, steps

WORDS = "red on level two, north"
BLOCK = RATE * 6 // 100
OURS, THEIRS = Remark(1, 1, WORDS, "rms"), Remark(2, 4, WORDS, "slt")
OURS_AGAIN, THEIRS_AGAIN = Remark(1, 7, WORDS, "awb"), Remark(2, 10, WORDS, "rms")
TALK = [OURS, THEIRS, OURS_AGAIN, THEIRS_AGAIN]


def blocks(sound):
    for at in range(0, len(sound) - BLOCK, BLOCK):
        yield sound[at : at + BLOCK].astype(np.float32), (at + BLOCK) / RATE


def neighbour(heard=(), played=(), gain=None):
    other = TableSound(gain=gain)
    for stream, sound in ((other.heard, heard), (other.played, played)):
        for samples, time in blocks(sound):
            stream.put(samples, RATE, time)
    return other


class Table:
    def __init__(self, heard, other, gain=None):
        self.heard, self.separation = heard, Separation(TableSound(gain=gain), [other])
        self.kept = np.concatenate([self.separation.keep_own(*block) for block in blocks(heard)])[STEP:]

    def takes(self, remark):
        return self.separation.is_ours(*span(remark))

    def loss_db(self, remark):
        start, end = (round(time * RATE) for time in span(remark))
        return 10 * np.log10(self.heard[start:end].var() / self.kept[start:end].var())


def span(remark):
    return remark.at, remark.at + len(speech(remark.words, "en", remark.voice)) / RATE


def test_with_nobody_else_about_the_sound_passes_untouched():
    (sound,) = Room((Device(),)).recordings([OURS], "en")
    kept = Table(sound, TableSound()).kept
    assert np.abs(kept - sound[: len(kept)]).max() < 1e-5


@pytest.mark.parametrize(
    "devices",
    [
        (Device(), Device()),
        (Device(gain_db=14), Device()),
        (Device(), Device(gain_db=14)),
        (Device(), Device(late=0.12, drift=100e-6)),
        (Device(), Device(late=-0.12)),
        (Device(has_gain_control=True), Device(has_gain_control=True)),
        (Device(has_gain_control=True), Device()),
        (Device(), Device(has_gain_control=True)),
    ],
)
def test_the_next_table_is_taken_out_and_ours_is_kept_whatever_the_devices(devices):
    ours, theirs = Room(devices).recordings(TALK, "en")
    table = Table(ours, neighbour(theirs))
    assert [table.takes(remark) for remark in TALK] == [True, False, True, False]
    assert max(table.loss_db(OURS), table.loss_db(OURS_AGAIN)) < 1
    assert min(table.loss_db(THEIRS), table.loss_db(THEIRS_AGAIN)) > 12


def test_what_is_taken_out_leaves_the_rooms_own_noise():
    ours, theirs = Room((Device(), Device())).recordings(TALK, "en")
    kept = Table(ours, neighbour(theirs)).kept
    assert kept[10 * RATE : 11 * RATE].std() == pytest.approx(ours[:RATE].std(), rel=0.3)


@pytest.mark.parametrize("spoil", [lambda sound: hum(sound, 50, 40), lambda sound: sound + 0.5])
def test_a_neighbours_hum_or_offset_is_not_taken_for_its_players(spoil):
    ours, theirs = Room((Device(), Device())).recordings(TALK, "en")
    table = Table(ours, neighbour(spoil(theirs)))
    assert [table.takes(remark) for remark in TALK] == [True, False, True, False]
    assert table.loss_db(OURS_AGAIN) < 1


def test_a_voice_midway_between_two_tables_is_neithers():
    midway = Remark(3, 13, WORDS, "awb")
    first, second, _ = Room((Device(),) * 3).recordings([*TALK, midway], "en")
    assert not Table(first, neighbour(second)).takes(midway)
    assert not Table(second, neighbour(first)).takes(midway)


def test_the_sound_check_tells_a_hissing_microphone_from_a_loud_one():
    ours, theirs = Room((Device(), Device())).recordings([OURS], "en")
    ours = ours + np.random.default_rng(1).normal(0, 0.012, len(ours))
    assert not Table(ours, neighbour(theirs)).takes(OURS)
    assert Table(ours, neighbour(theirs, gain=0), gain=0).takes(OURS)


@pytest.mark.parametrize("delay", [0.05, 0.3, 0.7])
def test_another_tables_loudspeaker_is_never_ours_and_can_be_talked_over(delay):
    announcements = [Remark(2, 1 + 3 * turn + delay, WORDS, "slt") for turn in range(5)]
    over = Remark(1, announcements[-1].at, "green in the centre", "rms")
    (ours,), played = Room((Device(),)).recordings([over], "en"), np.zeros(20 * RATE)
    for each in announcements:
        sound = speech(WORDS, "en", each.voice)
        played[round((each.at - delay) * RATE) :][: len(sound)] = sound
    ours += oaconvolve(played, echo_path(delay, gain=0.12, reflected=3))[: len(ours)]
    table = Table(ours, neighbour(played=played))
    assert [table.takes(remark) for remark in (*announcements[:-1], over)] == [False] * 4 + [True]
    assert min(map(table.loss_db, announcements[:-1])) > 12
    assert table.loss_db(over) < 2


def test_a_move_is_not_ours_though_the_next_tablets_sound_came_too_late_to_take_it_out():
    ours, theirs = Room((Device(), Device())).recordings([THEIRS], "en")
    other = TableSound()
    table = Table(ours, other)
    assert table.loss_db(THEIRS) < 1
    for samples, time in blocks(theirs):
        other.heard.put(samples, RATE, time)
    assert not table.takes(THEIRS)


def test_a_table_that_is_too_far_behind_to_compare_takes_nothing():
    ours, theirs = Room((Device(), Device())).recordings([THEIRS], "en")
    other = neighbour(np.concatenate([theirs, np.resize(theirs[:RATE], 25 * RATE)]))
    other.heard.reach(steps(30))
    assert not Table(ours, other).takes(THEIRS)


@pytest.mark.parametrize(("remark", "is_ours"), [(OURS_AGAIN, True), (THEIRS_AGAIN, False)])
def test_a_tablet_that_loses_half_of_a_move_does_not_give_it_to_us(remark, is_ours):
    ours, theirs = Room((Device(), Device())).recordings([OURS, remark], "en")
    other = TableSound()
    for samples, time in blocks(theirs):
        other.heard.put(samples[:0] if 0 < time - remark.at < 0.8 else samples, RATE, time)
    assert Table(ours, other).takes(remark) == is_ours


def test_sound_that_is_on_its_way_is_waited_for():
    heard, now = Heard(), round(perf_counter())
    heard.put(np.zeros(RATE, np.float32), RATE, now)
    threading.Timer(0.05, heard.put, (np.zeros(RATE, np.float32), RATE, now + 1)).start()
    heard.reach(steps(now + 1), patience=60)
    assert heard.voices.end == steps(now + 1)


def test_steps_keep_to_the_clock_through_jitter_drift_a_stall_and_a_break():
    heard, chance, time, stamp = Heard(), np.random.default_rng(0), 100.0, 0
    for count in range(400):
        time += BLOCK / RATE * 1.002
        if count == 300:
            time += 0.3
            heard.put(np.zeros(0, np.float32), RATE, time)
        stamp = max(stamp, time + chance.exponential(0.004) + (count == 100))
        heard.put(np.zeros(BLOCK, np.float32), RATE, stamp)
        heard.reach(steps(1000))
        assert abs(heard.voices.end - time * RATE / STEP) < 1.5
