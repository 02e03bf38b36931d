"""`doctor`, `devices` and `voices` with fake devices, and a player who answers the prompts."""

import re

import numpy as np
import pytest
import soxr

from tests.support.fake_sounddevice import Hardware
from tests.support.speech import RATE, recording
from voice_balance.cli.checkup import hearing, libraries
from voice_balance.cli.checkup.report import Report
from voice_balance.cli.main import main
from voice_balance.language.texts import texts
from voice_balance.speaking.speaker import Speaker


@pytest.fixture(autouse=True)
def sound_libraries(monkeypatch):
    """They have tests of their own."""
    monkeypatch.setattr(libraries, "failures", lambda _: [])


@pytest.fixture
def microphone(library):
    library.plugged += [microphone := Hardware("Headset", "input"), Hardware("Speakers", "output")]
    library._initialize()
    return microphone


@pytest.fixture
def quiet_doctor(monkeypatch):
    """The findings are printed, but no time goes on saying them."""
    monkeypatch.setattr(Speaker, "say", lambda *_: None)


def answer_prompts(monkeypatch, microphone, lang, answer=lambda phrase: phrase):
    say = Report._say

    def say_and_answer(report, text):
        say(report, text)
        if prompt := re.fullmatch(r"(?:Say|Once more|Скажите|Ещё раз): (.+)\.", text):
            microphone.hear(soxr.resample(recording(answer(prompt[1]), lang=lang), RATE, microphone.rate))

    monkeypatch.setattr(Report, "_say", say_and_answer)
    monkeypatch.setattr(hearing, "ANSWER_SECONDS", 60)


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_a_healthy_computer_passes(microphone, monkeypatch, capsys, quiet_doctor, lang):
    answer_prompts(monkeypatch, microphone, lang)
    assert main(["doctor", "--lang", lang]) == 0
    lines, words = capsys.readouterr().out.splitlines(), texts(lang, "doctor")
    assert lines.count(words("understood")) == 3
    assert words("second_works") in lines
    assert lines[-1] == words("all_well")


def test_another_command_than_the_one_asked_for_is_a_fault(microphone, monkeypatch, capsys, quiet_doctor):
    answer_prompts(monkeypatch, microphone, "en", lambda phrase: phrase.replace("north", "south"))
    assert main(["doctor", "--lang", "en"]) == 1
    assert "didn't understand" in capsys.readouterr().out


def test_silence_is_a_fault_with_a_fix(microphone, monkeypatch, capsys, quiet_doctor):
    monkeypatch.setattr(hearing, "ANSWER_SECONDS", 0.1)
    assert main(["doctor", "--lang", "en"]) == 1
    assert "I heard no speech. Move the microphone nearer" in capsys.readouterr().out


def test_each_missing_part_is_named(library, monkeypatch, tmp_path, capsys):
    monkeypatch.setenv("VOICE_BALANCE_MODELS", str(tmp_path))
    assert main(["doctor", "--lang", "en"]) == 1
    out = capsys.readouterr().out
    assert all(part in out for part in ("no loudspeaker", "no microphone", "model", "Faults found: 3"))
    assert "The second speech model is not installed" in out


@pytest.mark.parametrize(("hiss", "finding"), [(0, "gives no sound"), (0.05, "room is noisy")])
def test_the_microphone_s_level_is_judged(microphone, capsys, quiet_doctor, hiss, finding):
    microphone.hiss = hiss
    assert main(["doctor", "--quick", "--lang", "en"]) == 1
    assert finding in capsys.readouterr().out


@pytest.mark.parametrize(
    ("gain", "noise", "fault"),
    [(1, 0, None), (8, 0, "too_loud"), (0.02, 0, "too_faint"), (1, 0.05, "noisy_room")],
)
def test_the_level_of_a_voice_is_judged(gain, noise, fault):
    sound = gain * recording("red on level two north", lang="en")
    sound = sound + np.random.default_rng(0).normal(0, noise, len(sound))
    assert hearing.level_fault(sound.clip(-1, 1)) == fault


def test_devices_marks_the_one_chosen_by_a_part_of_its_name(microphone, library, capsys):
    library.plugged.append(Hardware("Микрофон веб-камеры", "input"))
    library._initialize()
    main(["settings", "microphone", "камер"])
    capsys.readouterr()
    assert main(["devices", "--lang", "en"]) == 0
    assert capsys.readouterr().out.splitlines()[:5] == [
        "Microphones:",
        "  Headset",
        "  Микрофон веб-камеры (in use)",
        "Loudspeakers:",
        "  Speakers (in use)",
    ]


def test_voices_are_listed_and_heard(microphone, library, monkeypatch, capsys):
    monkeypatch.setenv("PATH", "")
    assert main(["voices", "--listen", "--lang", "ru"]) == 0
    out = capsys.readouterr().out
    assert "eSpeak NG (используется)" in out
    assert out.count("установите RHVoice") == 1
    assert np.count_nonzero(library.plugged[1].played()) > 48000
