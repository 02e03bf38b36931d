"""The part of the set-up that settles how long a game lasts. A game to 100 outlasts any lesson."""

from dataclasses import replace

from voice_balance.dialogue.activity import choice
from voice_balance.dialogue.scene import Choice
from voice_balance.language.command import Command
from voice_balance.language.intents import Intent
from voice_balance.language.wording.naming import Naming
from voice_balance.rules.setup import Terms

_USUAL_MINUTES = 15
_OFFERED_MINUTES, _OFFERED_ROUNDS = (10, _USUAL_MINUTES, 25), (1, 3)
# A bare number is rounds below the first, minutes below the second, and points from there on.
_FEWEST_MINUTES, _SMALLEST_TARGET = 5, 50


def offered(terms: Terms) -> Terms:
    """What a plain "yes" agrees to: a length from the settings, or else one that fits a lesson."""
    is_chosen = terms.minutes or terms.rounds or terms.mode == "little" or terms.target != Terms().target
    return terms if is_chosen else replace(terms, minutes=_USUAL_MINUTES)


def agreed(terms: Terms, command: Command) -> Terms | None:
    """None if the command is about something else."""
    number, intent = command.number or 0, command.intent
    if intent == Intent.NUMBER:
        shorter = Intent.ROUNDS if number < _FEWEST_MINUTES else Intent.MINUTES
        intent = shorter if number < _SMALLEST_TARGET else Intent.TARGET
    match intent:
        case Intent.YES | Intent.DONE:
            return offered(terms)
        case Intent.MINUTES:
            return replace(terms, minutes=number, rounds=None)
        case Intent.ROUNDS:
            return replace(terms, rounds=number, minutes=None)
        case Intent.TARGET:
            return replace(terms, target=number, rounds=None, minutes=None, mode="scored")
        case Intent.LITTLE | Intent.TOGETHER:
            return terms.of_kind("little" if intent == Intent.LITTLE else "together")
    return None


def in_words(naming: Naming, terms: Terms) -> str:
    """With no full stop."""
    if terms.mode == "little":
        return naming.say(f"length_{terms.kind}")
    key = "length_minutes" if terms.minutes else "length_rounds" if terms.rounds else "length_target"
    return naming.say(key, minutes=terms.minutes, rounds=terms.rounds, target=terms.target)


def choices(naming: Naming, terms: Terms) -> tuple[Choice, ...]:
    def offer(intent: Intent, number: int) -> Choice:
        return Choice(naming.say(f"choice_{intent}", number=number), Command(intent, number=number))

    return (
        choice(naming.language, Intent.YES),
        *(offer(Intent.MINUTES, n) for n in _OFFERED_MINUTES if n != offered(terms).minutes),
        *(offer(Intent.ROUNDS, n) for n in _OFFERED_ROUNDS),
        offer(Intent.TARGET, terms.target),
        choice(naming.language, Intent.LITTLE),
        choice(naming.language, Intent.TOGETHER),
    )
