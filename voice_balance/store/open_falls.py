"""A fall that waits for its culprit. It is no entry of its game yet, and stays on this computer."""

from voice_balance.rules.actions import Cause
from voice_balance.store import notes, saved
from voice_balance.store.database import Database
from voice_balance.store.model import Stored


class _OpenFall(Stored):
    """It is out of date once the game has more `entries`, here or by a merge."""

    cause: Cause
    entries: int | None


def load(db: Database, game_id: str) -> Cause | None:
    kept = notes.note(db, None, _key(game_id))
    fall = _OpenFall.model_validate_json(kept) if kept else None
    return fall.cause if fall and fall.entries == saved.length(db, game_id) else None


def save(db: Database, game_id: str, cause: Cause | None) -> None:
    if cause:
        fall = _OpenFall(cause=cause, entries=saved.length(db, game_id))
        notes.set_note(db, None, _key(game_id), fall.model_dump_json())
    else:
        db.execute("DELETE FROM notes WHERE class_id = '' AND key = ?", (_key(game_id),))


def _key(game_id: str) -> str:
    return f"open fall {game_id}"
