"""How a phrase is spoken."""

from typing import NamedTuple

from voice_balance.settings import Settings


class Manner(NamedTuple):
    """All that the sound of a phrase depends on."""

    lang: str
    voice: str
    rate: float

    @classmethod
    def of(cls, lang: str, usual_lang: str, settings: Settings) -> "Manner":
        """The chosen voice is one of the usual language. Any other language gets its best."""
        return cls(lang, settings.voice if lang == usual_lang else "", settings.rate)
