"""The real pyttsx3 drivers, in the real helper process, against fakes of SAPI and Cocoa."""

from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from tests.support.fake_sounddevice import Troubles
from voice_balance.speaking import clips
from voice_balance.speaking import voices as voices_module
from voice_balance.speaking.engines import EngineError, HelperEngine
from voice_balance.speaking.phrases import phrases
from voice_balance.speaking.voices import Voices


@pytest.fixture(autouse=True)
def fakes_in_reach(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))


def windows(lang, troubles=print, patience=60):
    return closing(Voices(lang, troubles, HelperEngine("tests.support.fake_sapi", patience)))


def macos(lang):
    return closing(Voices(lang, system=HelperEngine("tests.support.fake_cocoa", 60)))


def pitch(sound):
    """The pitch of a fake voice's tone; None for real speech."""
    spectrum = np.abs(np.fft.rfft(sound)) ** 2
    top = spectrum.argmax()
    is_tone = spectrum[max(0, top - 5) : top + 6].sum() > 0.9 * spectrum.sum()
    return round(top * clips.RATE / len(sound), -1) if is_tone else None


def say(voices, text, name=None, rate=1.0):
    return voices.render(text, voices.choose(name), rate)


def test_voices_with_two_languages_or_missing_attributes_do_not_spoil_the_list():
    with windows("en") as voices:
        assert voices.names == [
            "Microsoft Zira Desktop",
            "Microsoft Sam",
            "Microsoft Hazel Desktop",
            "eSpeak NG",
        ]


def test_a_russian_voice_speaks_although_the_default_one_is_english():
    with windows("ru") as voices:
        assert pitch(say(voices, "Красный, центр.")) == 500


def test_onecore_voices_and_rhvoice_can_be_chosen():
    with windows("ru") as voices:
        assert [pitch(say(voices, "Ходит Аня.", name)) for name in ("pavel", "Aleksandr")] == [800, 600]


def test_every_phrase_sounds_and_not_only_the_first():
    with windows("en") as voices:
        assert [pitch(say(voices, f"Phrase number {number}.")) for number in range(3)] == [300] * 3


def test_the_whole_range_of_rates_is_accepted():
    with windows("en") as voices:
        sounds = [say(voices, "Red, level two north.", rate=rate) for rate in (0.5, 1, 1.3, 3)]
    assert [pitch(sound) for sound in sounds] == [300] * 4
    assert len(sounds[0]) > len(sounds[1]) > len(sounds[2]) > len(sounds[3])


def test_a_name_that_looks_like_markup_stays_text():
    with windows("en") as voices:
        assert [pitch(say(voices, phrase)) for phrase in phrases("<b>Ann wins. ... <3 Bob.")] == [300, 300]


def test_a_cyrillic_user_name_in_the_temporary_folder(monkeypatch, tmp_path):
    (tmp_path / "Мария Петровна").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "Мария Петровна"))
    with windows("ru") as voices:
        assert pitch(say(voices, "Ходит Аня.")) == 500
    assert not list((tmp_path / "Мария Петровна").iterdir())


def test_a_bad_voice_id_is_an_error_and_not_another_voice():
    with (
        closing(HelperEngine("tests.support.fake_sapi")) as engine,
        pytest.raises(EngineError, match="KeyError"),
    ):
        engine.render("Hello there.", "no such id", 1)


def test_an_error_that_pyttsx3_swallows_is_told_and_the_spare_voice_speaks():
    troubles = Troubles()
    with windows("ru", troubles) as voices:
        sounds = [say(voices, "Ходит Аня.", "Uninstalled") for _ in range(2)]
    assert all(len(sound) and pitch(sound) is None for sound in sounds)
    assert troubles == ["voice_failed"]


def test_a_voice_that_hangs_is_replaced_and_tried_again_later(monkeypatch):
    monkeypatch.setattr(voices_module, "RETRY_SECONDS", 0)
    troubles = Troubles()
    with windows("en", troubles, patience=1) as voices:
        heard = [pitch(say(voices, text)) for text in ("First of all.", "Now I hang.", "Well again.")]
    assert heard == [300, None, 300]
    assert troubles == ["voice_failed"]


def test_without_a_voice_for_the_language_the_embedded_one_speaks_and_advises_once():
    troubles = Troubles()
    with windows("de", troubles) as voices:
        assert all(len(say(voices, text)) for text in ("Rot.", "Blau."))
    assert troubles == ["embedded_voice"]


def test_macos_writes_aiff_whatever_the_name():
    with macos("ru") as voices:
        assert [pitch(say(voices, "Ходит Аня.")) for _ in range(2)] == [500, 500]


def test_macos_does_not_start_with_a_joke_voice():
    with macos("en") as voices:
        assert voices.names == ["Daniel", "Bubbles", "eSpeak NG"]
        assert pitch(say(voices, "Red, centre.")) == 400
