"""A table's situation as JSON, so that a kept utterance can be heard again where it was said."""

from collections.abc import Mapping

from pydantic import AliasChoices, BaseModel, ConfigDict, Field

from voice_balance.dialogue.conversation import Conversation
from voice_balance.game.activity import GameActivity
from voice_balance.game.memory import Memory
from voice_balance.game.setup.preparation import Preparation
from voice_balance.language.language import load_language
from voice_balance.rules.history import Change, History, Step
from voice_balance.rules.party import Party
from voice_balance.rules.setup import Setup
from voice_balance.settings import Settings


class _Situation(BaseModel):
    """With no `setup`, it was said outside a game."""

    model_config = ConfigDict(frozen=True)

    lang: str
    settings: Settings = Field(Settings(), validation_alias=AliasChoices("settings", "preferences"))
    """Notes of the first release call them preferences."""
    setup: Setup | None = None
    party: Party = Party(())
    steps: tuple[Step, ...] = ()
    memory: Memory = Memory()


def describe(conversation: Conversation) -> dict[str, object]:
    situation, table = (
        _Situation(lang=conversation.language.code, settings=conversation.settings),
        conversation.activity,
    )
    if isinstance(table, GameActivity):
        steps = tuple(moment.step for moment in table.history.moments())[::-1]
        game = {"setup": table.history.setup, "party": table.party, "steps": steps, "memory": table.memory}
        situation = situation.model_copy(update=game)
    return situation.model_dump(mode="json")


def restore(described: Mapping[str, object]) -> Conversation:
    """Raises pydantic's ValidationError if this is no description."""
    situation = _Situation.model_validate(described)
    language = load_language(situation.lang)
    if situation.setup is None:
        return Conversation(language, Preparation(language, GameActivity), situation.settings)
    history = History.replay(situation.setup, (Change((step,)) for step in situation.steps))
    return Conversation(
        language, GameActivity(language, history, situation.party, situation.memory), situation.settings
    )
