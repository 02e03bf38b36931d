import os

import numpy as np
import pytest
import soundfile
import soxr

from tests.support.listening import Players
from tests.support.speech import RATE, recording
from voice_balance.audio import recording as recordings
from voice_balance.audio.recording import read_recording
from voice_balance.audio.resampling import Resampler
from voice_balance.errors import UserError
from voice_balance.hearing.files import utterances
from voice_balance.language.texts import explain


@pytest.mark.parametrize(
    ("name", "rate", "channels", "subtype"),
    [
        ("ход.wav", 8000, 1, "PCM_16"),
        ("move.wav", 96000, 2, "FLOAT"),
        ("move.wav", 22050, 1, "PCM_U8"),
        ("move.flac", 44100, 2, "PCM_24"),
        ("move.ogg", 48000, 2, "VORBIS"),
        ("move.ogg", 48000, 1, "OPUS"),
        ("move.mp3", 44100, 2, None),
    ],
)
def test_any_usual_file_is_heard(tmp_path, name, rate, channels, subtype):
    sound = soxr.resample(recording("red on level two north", lang="en"), RATE, rate)
    soundfile.write(tmp_path / name, np.tile(sound[:, None], channels), rate, subtype)
    assert [h.text for h in utterances(Players().listener, tmp_path / name)] == ["red on level two north"]


@pytest.mark.parametrize("gains", [(1, -1), (-0.9, 1), (1, -1, 1, -1), (0, 1)])
def test_microphones_wired_in_opposite_phase_do_not_cancel_each_other(tmp_path, gains):
    sound = np.outer(recording("red on level two north", lang="en"), gains)
    soundfile.write(tmp_path / "move.wav", sound, RATE)
    assert [h.text for h in utterances(Players().listener, tmp_path / "move.wav")] == [
        "red on level two north"
    ]


def test_a_file_is_read_by_its_contents_and_not_its_name(tmp_path):
    soundfile.write(tmp_path / "move.wav", np.zeros(44100), 44100, format="FLAC")
    assert sum(map(len, read_recording(tmp_path / "move.wav"))) == RATE


def refusal(path):
    with pytest.raises(UserError) as caught:
        read_recording(path)
    assert all(str(path) in explain(caught.value, lang) for lang in ("en", "ru"))
    return caught.value.key


def test_what_is_not_a_file_is_refused(tmp_path):
    paths = [tmp_path / "absent.wav", tmp_path, os.devnull, "nul\0.wav"]
    assert {refusal(path) for path in paths} == {"no_recording"}


@pytest.mark.parametrize(
    ("name", "data"), [("a.wav", b""), ("a.mp3", b"words" * 999), ("a.raw", b"\0" * 999)]
)
def test_what_is_not_sound_is_refused(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    assert refusal(tmp_path / name) == "unreadable_recording"


def test_damage_in_the_middle_is_found_before_anything_is_heard(tmp_path):
    path = tmp_path / "game.flac"
    soundfile.write(path, np.random.default_rng(0).normal(0, 0.1, 20 * RATE), RATE)
    data = path.read_bytes()
    path.write_bytes(data[: len(data) // 2] + bytes(len(data) // 2))
    assert refusal(path) == "unreadable_recording"


def test_a_file_past_the_limits_is_refused(tmp_path, monkeypatch):
    soundfile.write(tmp_path / "slow.wav", np.zeros(100), 1)
    assert refusal(tmp_path / "slow.wav") == "unusual_recording"
    soundfile.write(tmp_path / "short.wav", np.zeros(100), RATE)
    monkeypatch.setattr(recordings, "MAX_HOURS", 0)
    assert refusal(tmp_path / "short.wav") == "long_recording"


def test_integers_channels_and_wild_floats_become_plain_mono():
    stereo = np.array([[16384, 16384], [-32768, 0]], np.int16)
    assert Resampler(RATE).convert(stereo).tolist() == [0.5, -0.5]
    assert Resampler(RATE).convert(np.array([np.nan, np.inf, -7])).tolist() == [0, 1, -1]
