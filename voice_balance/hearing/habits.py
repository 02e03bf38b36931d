"""How people speak at the table in one language: its hearing.toml and decoys.txt."""

from functools import cache, cached_property

from pydantic import BaseModel, ConfigDict

from voice_balance.language.intents import Intent
from voice_balance.language.texts import DATA, read_data

COMMONEST_WORDS = 100


class Usual(BaseModel):
    """The forms that a command mostly takes, and its share of all commands, in per cent."""

    model_config = ConfigDict(frozen=True)

    share: float
    forms: tuple[str, ...]


class Habits(BaseModel):
    """docs/recognition.md explains each field."""

    model_config = ConfigDict(frozen=True)

    lang: str
    before: str = ""
    after: str = ""
    lookalikes: tuple[str, ...] = ()
    exclamations: tuple[str, ...] = ()
    usual: dict[Intent, Usual] = {}
    about_the_game: str = ""
    kindred: tuple[str, ...] = ()
    letters: dict[str, str] = {}
    spellings: dict[str, str] = {}
    written: dict[str, tuple[str, ...]] = {}
    lisped: dict[str, str] = {}
    small_words: frozenset[str] = frozenset()
    homophones: dict[str, str] = {}
    idioms: frozenset[str] = frozenset()
    leading: frozenset[str] = frozenset()
    trailing: frozenset[str] = frozenset()
    counting: frozenset[str] = frozenset()
    decoys: tuple[str, ...] = ()

    @cached_property
    def commonest(self) -> frozenset[str]:
        """Such as "is", "he" and "don't", which tell what a sentence is about whatever its subject."""
        return frozenset(self.decoys[:COMMONEST_WORDS])

    @cached_property
    def hedges(self) -> frozenset[str]:
        """The words with which talk about a move begins."""
        return frozenset(phrase.split()[0] for phrase in self.before.split("|") if phrase.strip())


@cache
def load_habits(lang: str) -> Habits:
    """Both files are optional, though without decoys much table talk is taken for commands."""
    folder = DATA / lang
    habits = read_data(f"{lang}/hearing").get("habits", {}) if (folder / "hearing.toml").is_file() else {}
    lines = (
        path.read_text(encoding="utf-8-sig").splitlines() if (path := folder / "decoys.txt").is_file() else []
    )
    decoys = [word for line in lines if not line.startswith("#") for word in line.split()]
    return Habits.model_validate({**habits, "lang": lang, "decoys": decoys})
