"""The days on which the course's lessons are planned."""

import re
from collections.abc import Iterator
from datetime import date, timedelta

from voice_balance.errors import UserError
from voice_balance.reports.dates import period
from voice_balance.reports.figures import Period
from voice_balance.store.journal import ClassPage

_DATE = re.compile(r"\d{4}-\d\d-\d\d|\d\d?\.\d\d?\.\d{2,4}")
_MOST_DAYS = 3 * 365


def holidays(text: str) -> list[Period]:
    """Each is a date or two, with any words around them."""
    found = []
    for entry in filter(str.strip, re.split(r"[,;\n]", text)):
        days = _DATE.findall(entry)
        if len(days) not in (1, 2) or re.search(r"\d", _DATE.sub("", entry)):
            raise UserError("papers", "bad_holiday", text=entry.strip()[:40])
        found.append(period(days[0], days[-1]))
    return found


def planned(page: ClassPage, today: date) -> Iterator[date]:
    """What the teacher has left open is as the first lesson was."""
    first = page.first_day or min(page.days, default=today)
    held = (day for day in page.days if day >= first)
    weekdays, free = page.weekdays or str(min(held, default=first).isoweekday()), holidays(page.holidays)
    days = (first + timedelta(days) for days in range(min(_MOST_DAYS, (date.max - first).days)))
    return (
        day for day in days if str(day.isoweekday()) in weekdays and not any(day in each for each in free)
    )
