"""Which version counts, of a game that went on differently on two computers."""

from collections.abc import Iterator
from itertools import groupby

from voice_balance.store import saved
from voice_balance.store.database import Database
from voice_balance.store.saved import ListedGame


def spare(db: Database) -> set[str]:
    """The ids of all but the version that went furthest. The same on every computer."""
    rows = db.execute(
        "SELECT * FROM games WHERE length > 0"
        " AND clock IN (SELECT clock FROM games GROUP BY clock HAVING count(*) > 1) ORDER BY clock"
    )
    together = (saved.from_rows(db, group) for _, group in groupby(rows, key=lambda row: row["clock"]))
    return {game_id for games in together for game_id in _outdone(games)}


def _outdone(begun_together: list[ListedGame]) -> Iterator[str]:
    """Format 1 told the beginning only to the second, which games at different tables may share."""
    counted = set[str]()
    for game in sorted(begun_together, key=_progress, reverse=True):
        players = {each for person in game.party.people if (each := person.pupil or person.name)}
        if players & counted:
            yield game.id
        counted |= players


def _progress(game: ListedGame) -> tuple[bool, int, str]:
    return game.summary.over, sum(sum(share.pieces_by_level) for share in game.summary.shares), game.id
