"""Dates as a teacher types them, and as a report shows them."""

import re
from collections.abc import Callable, Collection
from contextlib import suppress
from datetime import date

from babel.dates import format_date

from voice_balance.errors import UserError
from voice_balance.reports.figures import Period

_MAX_COLUMNS = 16


class BadDates(UserError):
    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__("progress", key, **values)


def period(first: str | None, last: str | None) -> Period:
    chosen = Period(typed_day(first), typed_day(last))
    if chosen.first and chosen.last and chosen.first > chosen.last:
        raise BadDates("dates_reversed", first=f"{chosen.first:%d.%m.%Y}", last=f"{chosen.last:%d.%m.%Y}")
    return chosen


def long_date(day: date, lang: str) -> str:
    return format_date(day, "d MMMM y", locale=lang)


def span_namer(days: Collection[date], lang: str) -> Callable[[date], str]:
    """Names the day, or its month or year where there are too many to plot."""
    for pattern in ("d MMM y", "LLLL y", "y"):
        names = {day: format_date(day, pattern, locale=lang) for day in days}
        if len(set(names.values())) <= _MAX_COLUMNS:
            break
    return names.__getitem__


def typed_day(text: str | None) -> date | None:
    """2026-09-01 or 1.9.2026. With slashes the order is ambiguous, so they are refused."""
    if not text or not (text := text.strip()):
        return None
    if dotted := re.fullmatch(r"(\d\d?)\.(\d\d?)\.(\d{4}|\d\d)", text):
        day, month, year = map(int, dotted.groups())
    elif dashed := re.fullmatch(r"(\d{4})-?(\d\d)-?(\d\d)", text):
        year, month, day = map(int, dashed.groups())
    else:
        raise BadDates("bad_date", text=text[:30])
    year += 2000 if year < 100 else 0
    with suppress(ValueError):
        return date(year, month, day)
    with suppress(ValueError):
        raise BadDates("day_and_month_reversed", text=text, mended=f"{date(year, day, month):%d.%m.%Y}")
    raise BadDates("bad_date", text=text)
