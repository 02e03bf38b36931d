"""A table as lines of text. Each cell is named, since a screen reader can't follow columns."""

from voice_balance.coach.progress.report import Table, shown


def print_table(table: Table, lang: str) -> None:
    for name, *values in table.rows:
        cells = zip(table.headings[1:], values, strict=True)
        print(f"  {name}. " + "; ".join(f"{heading}: {shown(value, lang)}" for heading, value in cells))
