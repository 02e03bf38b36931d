"""The real recogniser, at tables that hear each other."""

import os
from pathlib import Path

import pytest
import soundfile

from tests.support.classroom import seated_class
from tests.support.command_line import replies, run
from tests.support.shared_room import Device, Remark, Room
from tests.support.speech import RATE

QUIET = ("--mute", "--no-display", "--json")
UNLIKE = (Device(), Device(gain_db=6, late=0.06), Device(has_gain_control=True))
MOVES = {
    "en": ("red on level two, north", "red in the centre", "red on level five, south-east"),
    "ru": ("красный на второй уровень, север", "красный в центр", "красный на пятый уровень, юго-восток"),
}


@pytest.fixture
def home():
    return Path(os.environ["VOICE_BALANCE_HOME"])


def served(home, remarks, devices, lang="en"):
    """The cells that were played at each table."""
    tables = len(devices)
    seated_class(home, tables, lang)
    paths = [home / f"{number}.flac" for number in range(tables)]
    for path, sound in zip(paths, Room(devices).recordings(remarks, lang), strict=True):
        soundfile.write(path, sound, RATE)
    printed = replies("class", "serve", "3B", "--lang", lang, *QUIET, "--audio", *paths)
    assert sum(event["type"] == "ready" for reply in printed for event in reply["events"]) == tables
    last = {reply["table"]: reply["state"]["board"] for reply in printed}
    return [list(last[number]) for number in sorted(last)]


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_a_move_lands_at_the_nearest_table_though_red_is_on_turn_at_all(home, lang):
    remarks = [Remark(table, 4 * table - 3, words) for table, words in enumerate(MOVES[lang], 1)]
    assert served(home, remarks, UNLIKE, lang) == [["C2"], ["C3"], ["E5"]]


def test_two_tables_that_speak_at_once_each_get_their_own_move(home):
    remarks = [Remark(1, 1, MOVES["en"][0], "rms"), Remark(2, 1.2, MOVES["en"][2], "slt")]
    assert served(home, remarks, (Device(), Device())) == [["C2"], ["E5"]]


def test_typed_lines_name_their_table(home):
    seated_class(home, 2)
    typed = ["2: C3", "C2", "1: A1", "7: C3"]
    printed = replies("class", "serve", "3B", "--lang", "en", "--keyboard", *QUIET, typed=typed)
    moves = [(reply.get("table"), event["type"]) for reply in printed[2:] for event in reply["events"]]
    assert moves == [(2, "placed"), (None, "notice"), (1, "placed"), (None, "notice")]
    resumed = replies("class", "serve", "3B", "--keyboard", *QUIET)
    assert {reply["table"]: list(reply["state"]["board"]) for reply in resumed} == {1: ["A1"], 2: ["C3"]}


@pytest.mark.parametrize(("count", "problem"), [(1, "one recording for each table"), (2, "missing.wav")])
def test_bad_recordings_are_refused_before_any_game_starts(home, count, problem):
    seated_class(home, 2)
    done = run("class", "serve", "3B", "--lang", "en", *QUIET, "--audio", *[home / "missing.wav"] * count)
    assert (done.returncode, done.stdout) == (1, "")
    assert problem in done.stderr
