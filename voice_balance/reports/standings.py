"""Wins and places."""

from voice_balance.language.texts import texts
from voice_balance.reports.figures import Progress
from voice_balance.reports.sections import Grid, Section
from voice_balance.rules.setup import MAX_PLAYERS

_PLACES = range(1, MAX_PLAYERS + 1)


def places(progress: Progress) -> tuple[int, ...]:
    """How often each place was taken, from the first."""
    return tuple(sum(play.place == place for play in progress.plays) for place in _PLACES)


def standings(progress: Progress, lang: str) -> Section | None:
    """As in a table of medals: by wins, then by second places, and so on."""
    if not any(places(progress)):
        return None
    words, taken = texts(lang, "progress"), {pupil: places(progress.of(pupil)) for pupil in progress.pupils}
    headings = [words("pupil"), words("standing"), *(words(f"place_{place}") for place in _PLACES)]
    rows = [
        (pupil.name, 1 + sum(other > own for other in taken.values()) if any(own) else None, *own)
        for pupil, own in sorted(taken.items(), key=lambda each: each[1], reverse=True)
    ]
    if progress.pupil:  # Alone, they have no standing.
        return Section(
            words("places"),
            words("places_sentence"),
            Grid([headings[0], *headings[2:]], [(rows[0][0], *rows[0][2:])]),
        )
    return Section(
        words("standings"), f"{words('standings_sentence')} {words('places_sentence')}", Grid(headings, rows)
    )
