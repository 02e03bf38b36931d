"""A microphone's stream, against a fake of sounddevice."""

import time

import numpy as np
import pytest

from tests.support.fake_sounddevice import Hardware
from tests.support.room import wait_until
from voice_balance.audio import capture, portaudio
from voice_balance.audio import stream as line
from voice_balance.audio.devices import Device, choose, loudspeaker_of
from voice_balance.audio.levels import LevelWatch
from voice_balance.audio.loudspeaker import Loudspeaker
from voice_balance.audio.microphone import Microphone
from voice_balance.audio.playlist import Playlist

HEADSET = "Микрофон гарнитуры (2- Logitech USB Headset H340)"


@pytest.fixture
def built_in():
    return Hardware("Microphone Array (Realtek)", "input", rate=48000, channels=4)


@pytest.fixture
def headset():
    return Hardware(HEADSET, "input", rate=44100, channels=1)


class Watched(Microphone):
    """With the capture and the watch on its level that a table gives it."""

    def __init__(self, name, notify, only):
        super().__init__(name, notify, only)
        self.capture, self.levels = capture.Capture(), LevelWatch(notify, self.renew)
        self.start(self.capture)

    def read(self, timeout):
        if block := self.capture.read(timeout):
            self.levels.watch(block, block.samples, False)
        return block


@pytest.fixture
def start(library, troubles):
    microphones = []

    def start(*plugged, name=None, only=False):
        if not microphones:
            library.plugged = list(plugged)
            library._initialize()
        microphones.append(Watched(name, troubles, only))
        return microphones[-1]

    yield start
    for each in microphones:
        each.close()


def listen_until(microphone, condition):
    wait_until(lambda: (microphone.read(0.1), condition())[1])


def hears(microphone, hardware, stream=0):
    def arrived():
        block = microphone.read(0.1)
        return block if block and block.rate == hardware.rate and block.stream > stream else None

    return wait_until(arrived)


def test_a_device_that_refuses_mono_and_16_khz_is_opened_in_its_own_format(start, built_in, troubles):
    assert hears(start(built_in), built_in).samples.shape[1] == 4
    assert troubles == []


@pytest.mark.parametrize("name", [HEADSET, HEADSET[:31], "ГАРНИТУР", HEADSET.replace("2- ", "3- ")])
def test_a_device_is_found_by_name_although_windows_cuts_it(start, built_in, headset, troubles, name):
    hears(start(built_in, headset, name=name), headset)
    assert troubles == []


def test_an_exact_name_wins_and_a_card_number_does_not_matter():
    names = ["USB Mic Pro: Audio (hw:1,0)", "USB Mic: Audio (hw:2,0)", "sysdefault", "default"]
    devices = [Device(index, name, 48000, 1, 0.01, False) for index, name in enumerate(names)]
    assert [choose(devices, name).index for name in ("USB Mic: Audio (hw:1,0)", "default")] == [1, 3]


def test_no_microphone_is_told_once_and_one_that_is_plugged_in_later_is_found(
    start, library, headset, troubles
):
    microphone = start()
    wait_until(lambda: troubles)
    time.sleep(1)
    library.plugged.append(headset)
    hears(microphone, headset)
    listen_until(microphone, lambda: len(troubles) > 1)
    assert troubles == ["input_missing", "input_back"]


def test_an_unplugged_microphone_is_noticed_although_its_stream_stays_active(
    start, library, headset, troubles
):
    hears(start(headset), headset)
    library.plugged.clear()
    wait_until(lambda: troubles == ["input_missing"])


def test_a_change_to_another_microphone_is_told(start, library, headset, built_in, troubles):
    microphone = start(headset, built_in)
    hears(microphone, headset)
    library.plugged.remove(headset)
    hears(microphone, built_in)
    wait_until(lambda: troubles == ["input_moved"])


def test_the_chosen_microphone_is_taken_up_again_under_its_new_index(
    start, library, headset, built_in, troubles
):
    microphone = start(built_in, name="гарнитур")
    wait_until(lambda: troubles)
    library.plugged += [Hardware("Webcam", "input"), headset]
    hears(microphone, headset)
    wait_until(lambda: troubles == ["input_substitute", "input_moved"])


def test_a_microphone_that_another_program_holds(start, headset, troubles):
    headset.is_taken = True
    microphone = start(headset)
    wait_until(lambda: troubles)
    headset.is_taken = False
    listen_until(microphone, lambda: troubles == ["input_refused", "input_back"])


def test_an_exception_in_the_callback_does_not_end_listening(start, library, headset, monkeypatch):
    microphone = start(headset)
    stream = hears(microphone, headset).stream
    with monkeypatch.context() as patch:
        patch.setattr(microphone, "on_block", lambda _: 1 / 0)
        wait_until(lambda: not library.streams[0].active)
    hears(microphone, headset, stream)


def test_sound_that_nobody_reads_is_bounded_and_the_gap_is_marked(start, headset, monkeypatch):
    monkeypatch.setattr(capture, "MOST_BLOCKS", 5)
    microphone = start(headset)
    wait_until(lambda: microphone.capture._stream > 10)
    kept = microphone.read(1)
    assert len(kept.samples) <= 5 * headset.rate // 50
    assert hears(microphone, headset, kept.stream)


def test_after_sleep_the_stream_is_opened_afresh_without_a_word(start, headset, troubles, monkeypatch):
    microphone = start(headset)
    stream = hears(microphone, headset).stream
    clock = iter([0, 0, 3600, 7200])
    monkeypatch.setattr(
        line, "time", type("Clock", (), {"time": lambda: next(clock, 0), "monotonic": time.monotonic})
    )
    hears(microphone, headset, stream)
    assert troubles == []


def test_a_search_for_a_microphone_never_cuts_an_announcement(start, library, headset, troubles):
    speakers = Hardware("Speakers", "output")
    microphone = start(speakers)
    loudspeaker, playlist = Loudspeaker(None, troubles), Playlist(24_000, lambda *_: None)
    playlist.play(np.full(24000 * 6, 0.1, np.float32), owner="announcement")
    loudspeaker.start(playlist)
    wait_until(lambda: speakers.blocks)
    library.plugged.append(headset)
    hears(microphone, headset)
    wait_until(lambda: playlist.has_ended(0))
    loudspeaker.close()
    assert np.count_nonzero(speakers.played()) == 6 * speakers.rate
    assert len(speakers.latencies) == 1


def test_a_microphone_that_comes_back_dead_is_not_said_to_work(start, library, headset, troubles):
    microphone = start()
    wait_until(lambda: troubles)
    headset.hiss = 0
    headset.hear(np.random.default_rng(0).normal(0, 0.1, 900))  # A click as it opens.
    library.plugged.append(headset)
    listen_until(microphone, lambda: len(troubles) > 1)
    headset.hiss = 0.001
    listen_until(microphone, lambda: len(troubles) > 2)
    assert troubles == ["input_missing", "input_silent", "input_back"]


WINDOWS, MACOS = ("Mic (USB Audio)", "Mic (2- USB Audio)"), ("USB Audio", "USB Audio")
LINUX = ("USB Audio: - (hw:1,0)", "USB Audio: - (hw:2,0)")


@pytest.mark.parametrize("names", [WINDOWS, LINUX, MACOS])
def test_a_twin_that_is_unplugged_and_returns_leaves_the_other_table_alone(
    start, library, built_in, troubles, names
):
    one, two = Hardware(names[0], "input", rate=16000), Hardware(names[1], "input", rate=32000)
    first = start(built_in, one, two, name=names[0], only=True)
    second = start(name=portaudio.portaudio().devices("input")[2].name, only=True)
    stream = hears(first, one).stream
    hears(second, two)
    library.plugged.remove(one)
    wait_until(lambda: troubles == ["input_missing"])
    library.plugged.append(one)
    hears(first, one, stream)
    assert (len(two.latencies), built_in.latencies) == (1, [])


@pytest.mark.parametrize("change", ["plugged in", "unplugged"])
def test_a_table_that_starts_late_gets_its_own_microphone_although_windows_has_renumbered_them(
    start, library, built_in, headset, troubles, change
):
    one, two, three = (Hardware(f"Mic ({number}- USB Audio)", "input") for number in (2, 3, 4))
    hears(start(built_in, one, two, three, name=one.name, only=True), one)
    library.plugged[:1] = [headset, built_in] if change == "plugged in" else []
    hears(start(name=two.name, only=True), two)
    assert ([len(each.latencies) for each in (one, two, three)], troubles) == ([1, 1, 0], [])


def test_the_sound_mapper_is_no_device(library, built_in):
    library.plugged += [built_in, Hardware("Speakers", "output")]
    library._initialize()
    listed = [portaudio.portaudio().devices(kind) for kind in ("input", "output")]
    assert [[each.name for each in devices] for devices in listed] == [[built_in.name], ["Speakers"]]


def test_a_table_gives_up_a_twin_that_it_took_for_its_own(start, troubles):
    two = Hardware(WINDOWS[1], "input")
    first = start(two, name=WINDOWS[0], only=True)
    hears(first, two)
    hears(start(name=WINDOWS[1], only=True), two)
    wait_until(lambda: first.is_lost)


def test_where_portaudio_cannot_be_copied_a_search_still_finds_the_microphone(
    start, library, headset, built_in, monkeypatch
):
    def refuse(_):
        raise OSError("failed to map segment from shared object")

    monkeypatch.setattr(portaudio, "copy_library", refuse)
    microphone = start(built_in, name="гарнитур")
    hears(microphone, built_in)
    library.plugged.append(headset)
    hears(microphone, headset)


@pytest.mark.parametrize(
    ("microphone", "index"),
    [
        ("Microphone (USB PnP Sound Devic", 1),
        ("Microphone (2- USB PnP Sound De", 2),
        ("Microphone (USB)", None),
        ("Microphone (Webcam)", None),
        ("USB Audio: - (hw:1,0)", 4),
        ("Jabra 410 #2", 6),
    ],
)
def test_the_loudspeaker_of_a_usb_microphone(microphone, index):
    names = ["Speakers (Realtek)", "Speakers (USB PnP Sound Device)", "Speakers (2- USB PnP Sound Devi"]
    names += ["USB Audio: - (hw:11,0)", "USB Audio: - (hw:1,0)", "Jabra 410", "Jabra 410 #2"]
    devices = [Device(index, name, 48000, 2, 0.01, False) for index, name in enumerate(names)]
    found = loudspeaker_of(Device(9, microphone, 48000, 1, 0.01, False), devices)
    assert (found and found.index) == index
