"""How people speak at the table in one language: its hearing.toml and decoys.txt."""

from functools import cache

from pydantic import BaseModel, ConfigDict

from voice_balance.language.texts import DATA, read_data


class Usual(BaseModel):
    """The forms that a command mostly takes, and its share of all commands, in per cent."""

    model_config = ConfigDict(frozen=True)

    share: float
    forms: tuple[str, ...]


class Habits(BaseModel):
    """`before` and `after` are talk around a move. `decoys` are common words, commonest first."""

    model_config = ConfigDict(frozen=True)

    before: str = ""
    after: str = ""
    usual: dict[str, Usual] = {}
    homophones: dict[str, str] = {}
    decoys: tuple[str, ...] = ()


@cache
def load_habits(lang: str) -> Habits:
    """Both files are optional, though without decoys much table talk is taken for commands."""
    folder = DATA / lang
    habits = read_data(f"{lang}/hearing").get("habits", {}) if (folder / "hearing.toml").is_file() else {}
    lines = (
        path.read_text(encoding="utf-8-sig").splitlines() if (path := folder / "decoys.txt").is_file() else []
    )
    decoys = [word for line in lines if not line.startswith("#") for word in line.split()]
    return Habits.model_validate({**habits, "decoys": decoys})
