"""Another day, for everything that is stored."""

from datetime import datetime

from tests.support.school import noon
from voice_balance.store import database


def set_day(monkeypatch, day):
    class Then(datetime):
        @classmethod
        def now(cls, tz=None):
            return noon(str(day))

    monkeypatch.setattr(database, "datetime", Then)
