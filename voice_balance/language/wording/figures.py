"""A figure as it is written in a report or a list of changes."""

from babel.numbers import format_decimal


def shown(value: str | int | float | None, lang: str) -> str:
    if isinstance(value, float):
        return format_decimal(value, "0.##" if value < 10 else "0.#", locale=lang)
    return "—" if value is None else str(value)
