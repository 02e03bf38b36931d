"""A grid of figures as lines of text. Each cell is named, since a screen reader can't follow columns."""

from voice_balance.language.wording.figures import shown
from voice_balance.reports.sections import Grid


def print_grid(grid: Grid, lang: str) -> None:
    for name, *values in grid.rows:
        cells = zip(grid.headings[1:], values, strict=True)
        print(f"  {name}. " + "; ".join(f"{heading}: {shown(value, lang)}" for heading, value in cells))
