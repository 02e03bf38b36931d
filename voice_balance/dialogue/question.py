"""The question that waits for a yes or a no, whoever asks it."""

from dataclasses import dataclass, replace
from typing import Literal

from voice_balance.dialogue.scene import Choice
from voice_balance.language.command import Command
from voice_balance.language.heard import Reading
from voice_balance.language.intents import Intent

Source = Literal["typed", "page", "spoken", "confirmed"]
"""Only "spoken" can be table talk. "confirmed" was asked about and answered with yes."""

_ROLLS = (Intent.ROLL, Intent.NUMBER)


@dataclass(frozen=True)
class Question:
    """`yes` is carried out after a yes, as if it came from `source`. `no` follows a no.

    With no `yes` it is an open question, or one between the `offered` answers.
    A `guess` is one of a series, which goes on until the command is whole.
    `earlier` is what had been said when it was asked, so that a yes does just what was asked about.
    """

    text: str
    yes: Command | None = None
    no: "Question | Command | None" = None
    source: Source = "confirmed"
    offered: tuple[Choice, ...] = ()
    is_a_guess: bool = False
    earlier: tuple[Reading, ...] | None = None
    lead: str = ""

    @property
    def words(self) -> str:
        """As it is said: with a `lead` when it is asked once more."""
        return f"{self.lead} {self.text}".strip()

    def mended_by(self, answer: Command) -> Command:
        """A "no, …" is about the command in question, not about the last one that was carried out."""
        asked_about, intent = self.yes, answer.intent
        if asked_about is None:
            return answer
        if asked_about.intent == Intent.MOVE and (intent == Intent.CORRECT or (answer.mends and answer.spot)):
            colours, spot = answer.colours or asked_about.colours, answer.spot or asked_about.spot
            return replace(asked_about, colours=colours, spot=spot)
        if asked_about.intent in _ROLLS and (
            intent == Intent.CORRECT_ROLL or (answer.mends and intent in _ROLLS)
        ):
            return Command(Intent.ROLL, roll=answer.roll or answer.number)
        return answer
