"""The real voices of Linux: RHVoice and the embedded eSpeak NG."""

import json
import shutil
import subprocess
from contextlib import closing
from pathlib import Path

import espeakng_loader
import numpy as np
import pytest
import soundfile
import vosk

from tests.support import listening
from tests.support.fake_sounddevice import Troubles
from voice_balance.audio.resampling import resample, to_pcm
from voice_balance.errors import UserError
from voice_balance.settings import Settings
from voice_balance.speaking import clips
from voice_balance.speaking.engines import EngineError
from voice_balance.speaking.pronunciation import respelled
from voice_balance.speaking.voices import Voices, render_to_file

SAMPLES = {"en": "the game is over", "ru": "второй уровень север"}


def say(lang, text, name=None, rate=1.0, troubles=print):
    with closing(Voices(lang, troubles)) as voices:
        return voices.render(text, voices.choose(name), rate)


@pytest.mark.parametrize("lang", SAMPLES)
def test_the_usual_voice_says_the_words(lang):
    recogniser = vosk.KaldiRecognizer(listening.recogniser(lang)._model, 16000)
    sound = resample(np.pad(say(lang, SAMPLES[lang]), clips.RATE // 2), clips.RATE, 16000)
    recogniser.AcceptWaveform(to_pcm(sound))
    assert json.loads(recogniser.FinalResult())["text"] == SAMPLES[lang]


@pytest.mark.parametrize("name", ["rhvoice", "espeak"])
@pytest.mark.parametrize("lang", SAMPLES)
def test_a_phrase_starts_at_once_and_obeys_the_rate(lang, name):
    usual, fast = (say(lang, SAMPLES[lang], name, rate) for rate in (1, 1.6))
    assert np.flatnonzero(np.abs(usual) > 0.005)[0] < 0.03 * clips.RATE
    assert 0.3 < np.abs(usual).max() <= 0.71
    assert 0.4 < len(fast) / len(usual) < 0.8


def test_the_embedded_voice_renders_long_texts_whole_and_prints_nothing(capfd):
    with closing(Voices("en")) as voices:
        lengths = [len(voices.render("level two north " * n, voices.choose("espeak"), 1)) for n in (5, 15, 5)]
    assert lengths[1] > 2.5 * lengths[0]
    assert lengths[2] == pytest.approx(lengths[0], rel=0.05)
    assert capfd.readouterr() == ("", "")


def test_the_embedded_voice_works_from_a_long_cyrillic_path(monkeypatch, tmp_path):
    folder = tmp_path / ("Мария Петровна " * 8).strip()
    shutil.copytree(Path(espeakng_loader.__file__).parent, folder / "espeakng_loader")
    monkeypatch.setenv("PYTHONPATH", str(folder))
    assert len(say("ru", "Ходит Аня.", "espeak")) > clips.RATE / 2


def test_where_the_embedded_voice_will_not_load_the_system_s_espeak_speaks(monkeypatch, tmp_path):
    (tmp_path / "espeakng_loader.py").write_text("def get_library_path(): return __file__")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert len(say("ru", "Ходит Аня.", "espeak")) > clips.RATE / 2


@pytest.mark.parametrize(
    ("written", "given"),
    [
        ("Ходят Артем, Петр и Алена Ковалева.", "Ходят Артём, Пётр и Алёна Ковалёва."),
        ("Ходит Тема.", "Ходит Тёма."),
        ("Тема теряет десять очков.", "Тёма теряет десять очков."),
        ("Тема вторая: Петров, Лена и Артемий сажают семена.", None),
        ("Час или два часа?", "Час или два часа\u0301?"),
        ("4 часа, но не 14 часа и не около часа", "4 часа\u0301, но не 14 часа и не около часа"),
    ],
)
def test_a_voice_is_given_the_spelling_that_it_needs(written, given):
    assert respelled(written, "ru", "rhvoice") == (given or written)
    assert respelled(written, "ru", "") == (given or written).replace("\u0301", "")


def test_both_voices_stress_the_hours_on_the_ending():
    # RHVoice stresses «чеса» on its ending unaided, and an unstressed «е» sounds as «а» does here.
    assert np.array_equal(say("ru", "два часа", "rhvoice"), say("ru", "два чеса", "rhvoice"))
    command = ["espeak-ng", "-v", "ru", "-q", "-x", respelled("два часа", "ru", "espeak")]
    assert subprocess.check_output(command, text=True).strip().endswith("s'A")


def test_without_rhvoice_the_embedded_voice_speaks(monkeypatch):
    monkeypatch.setenv("PATH", "")
    troubles = Troubles()
    assert len(say("ru", "Ходит Аня.", troubles=troubles)) > clips.RATE / 2
    assert troubles == ["embedded_voice"]


def test_a_voice_that_is_gone_is_named_and_replaced():
    troubles = Troubles()
    assert len(say("en", "Hello.", "Nobody", troubles=troubles))
    assert troubles == ["voice_missing"]


def test_a_name_in_another_alphabet_is_not_left_out():
    assert len(say("en", "Боря.")) > clips.RATE / 3


@pytest.mark.parametrize("file", [b"", b"RIFF", b"not a sound" * 100])
def test_a_missing_or_broken_rendering_is_noticed(file):
    with pytest.raises(EngineError):
        clips.decode(file)


def test_cues_are_short_and_all_differ():
    sounds = [clips.cue_sound(name) for name in ("accepted", "scored", "refused", "question", "fall")]
    assert all(0.05 <= len(sound) / clips.RATE <= 0.12 for sound in sounds)
    assert len({sound.tobytes() for sound in sounds}) == 5


@pytest.mark.parametrize("ending", ["wav", "flac", "ogg", "mp3"])
def test_speech_is_saved_in_the_format_that_the_name_asks_for(tmp_path, ending):
    render_to_file([("Red, centre. It is Bob's turn.", "en")], "en", Settings(), tmp_path / f"урок.{ending}")
    saved = soundfile.info(tmp_path / f"урок.{ending}")
    assert saved.format.lower() == ending
    assert 1.5 < saved.duration < 4


@pytest.mark.parametrize("name", ["lesson.txt", "absent/lesson.wav"])
def test_a_bad_file_name_is_explained(tmp_path, name):
    with pytest.raises(UserError, match="cannot_save"):
        render_to_file([("Red.", "en")], "en", Settings(), tmp_path / name)
