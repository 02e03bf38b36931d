"""With fake devices: no test machine has several microphones."""

import pytest

from tests.support.classroom import classroom, eventually, seated_class, start
from tests.support.fake_sounddevice import FakeSounddevice, Hardware
from tests.support.speech import RATE, speech
from voice_balance.classroom.plan import Station, load_plan
from voice_balance.classroom.sound_check import SoundCheck
from voice_balance.session.channels import Channels

GAINS = {"Microphone (Left)": 1, "Microphone (Right)": 2}


def test_each_table_says_hello_and_gets_the_devices_that_stand_on_it(tmp_path, monkeypatch):
    left, right = (Hardware(name, "input", RATE, 1, 0.001 * gain) for name, gain in GAINS.items())
    loudspeakers = [Hardware(f"Speakers ({side})", "output") for side in ("Left", "Right")]
    FakeSounddevice(left, right, *loudspeakers, speed=1).install(monkeypatch)
    hello, move = speech("Hello, we are here", "en") / 3, speech("red in the centre", "en") / 2

    with classroom(tmp_path, channels=Channels(microphone=True)) as room:
        tables = start(room, seated_class(tmp_path, 2))
        room.set_sound_up()
        for number, near, far in (("one", right, left), ("two", left, right)):
            eventually(lambda number=number: f"Table {number}, say hello." in room.host.console.said)
            near.hear(hello * GAINS[near.name])
            far.hear(hello * GAINS[far.name] / 4)
        eventually(lambda: "This is table two." in room.said[2].said)

        plan = load_plan(tmp_path)
        assert plan.stations == {
            1: Station(microphone="Microphone (Right)", loudspeaker="Speakers (Right)"),
            2: Station(microphone="Microphone (Left)", loudspeaker="Speakers (Left)"),
        }
        assert plan.gains[1] - plan.gains[2] == pytest.approx(6, abs=2)

        eventually(lambda: all(table.snapshot().microphone == "listening" for table in tables.values()))
        left.hear(move)
        right.hear(move * GAINS[right.name] / 3)
        eventually(lambda: tables[2].snapshot().scene.game.board.pieces)
        assert tables[1].ping().scene.game.board.pieces == 0


def test_a_table_that_says_nothing_keeps_its_microphone_and_another_its_loudspeaker(tmp_path, monkeypatch):
    main, usb = (Hardware(name, "input", RATE, 1, 0.001) for name in ("Microphone (Own)", "Microphone (USB)"))
    FakeSounddevice(main, usb, Hardware("Horn", "output"), speed=1).install(monkeypatch)
    monkeypatch.setattr(SoundCheck, "listen", lambda _, table: usb.name if table == 2 else None)
    monkeypatch.setattr(SoundCheck, "gains", lambda *_: {})
    with classroom(tmp_path) as room:
        start(room, seated_class(tmp_path, 2))
        room.give_stations({2: Station(microphone=usb.name, loudspeaker="Horn")})
        before = room.plan.now.stations
        room.set_sound_up()
        eventually(lambda: "This is table two." in room.said[2].said)
        assert (room.plan.now.stations, len(before)) == (before, 2)
