import pytest

from tests.support.fake_sounddevice import FakeSounddevice, Troubles
from tests.support.listening import recogniser
from voice_balance.audio import capture
from voice_balance.hearing.listener import Listener
from voice_balance.language.heard import Expectation, Fit
from voice_balance.language.language import load_language


@pytest.fixture
def listener():
    expectation = Expectation(load_language("en").grammar(("game", "room")), lambda _: Fit.EXPECTED)
    return Listener(recogniser("en"), lambda: expectation)


@pytest.fixture
def library(monkeypatch):
    # A busy machine may fall far behind, and no test here is about that.
    monkeypatch.setattr(capture, "MOST_BLOCKS", 10**5)
    return FakeSounddevice().install(monkeypatch)


@pytest.fixture
def troubles():
    return Troubles()
