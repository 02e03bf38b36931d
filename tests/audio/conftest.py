import pytest

from tests.support.fake_sounddevice import FakeSounddevice, Troubles
from voice_balance.audio import capture
from voice_balance.hearing.listener import Listener
from voice_balance.hearing.transcription.recogniser import Recogniser
from voice_balance.language.heard import Expectation, Fit
from voice_balance.language.language import load_language
from voice_balance.models.library import find_model


@pytest.fixture(scope="package")
def english_listener():
    expectation = Expectation(load_language("en").grammar(("game", "room")), lambda _: Fit.EXPECTED)
    return Listener(Recogniser(find_model("en"), "en"), lambda: expectation)


@pytest.fixture
def listener(english_listener):
    english_listener.reset()
    return english_listener


@pytest.fixture
def library(monkeypatch):
    # A busy machine may fall far behind, and no test here is about that.
    monkeypatch.setattr(capture, "MOST_BLOCKS", 10**5)
    return FakeSounddevice().install(monkeypatch)


@pytest.fixture
def troubles():
    return Troubles()
