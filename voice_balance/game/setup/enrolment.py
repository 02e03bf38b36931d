"""The first part of the set-up: how many play, and with which names and colours."""

from dataclasses import dataclass, replace

from voice_balance.game.players import Entrant, check_entrants
from voice_balance.language.command import UNHEARD_NAME, Command, base_colour
from voice_balance.language.intents import Intent
from voice_balance.language.language import Language
from voice_balance.language.wording.naming import Naming
from voice_balance.language.wording.narration import sentences
from voice_balance.rules.board import Colour
from voice_balance.rules.refusal import Refusal
from voice_balance.rules.setup import MAX_PLAYERS, MIN_PLAYERS


@dataclass(frozen=True)
class Enrolment:
    """`waiting` are the names that were given before their colours."""

    count: int | None = None
    entrants: tuple[Entrant, ...] = ()
    waiting: tuple[str, ...] = ()

    @property
    def is_blank(self) -> bool:
        return self == Enrolment()

    @property
    def is_complete(self) -> bool:
        return len(self.entrants) == (self.count or MAX_PLAYERS)

    @property
    def colours(self) -> list[Colour]:
        return [base_colour(shade) for one in self.entrants for shade in one.shades]

    def after(self, language: Language, command: Command) -> "Enrolment | None":
        """None if the command is about something else."""
        if command.intent == Intent.COUNT or (command.intent == Intent.NUMBER and self.is_blank):
            counted = self._counted(command.number or 0)
            one_each = len(command.colours) == command.number and not any(command.names)
            names = ("",) * len(command.colours) if one_each else command.names
            return counted._joined(language, names, command.colours)
        # A "no" from a child who is asked her colour must not leave her out.
        if self.entrants and (
            command.intent == Intent.DONE or (command.intent == Intent.NO and not self.waiting)
        ):
            if len(self.entrants) < MIN_PLAYERS:  # To play alone is asked for, and never fallen into.
                raise Refusal("bad_player_count")
            return self._counted(len(self.entrants))
        if command.intent == Intent.PLAYERS:
            return self._joined(language, command.names, command.colours)
        return None

    def prompt(self, naming: Naming, has_last_time: bool) -> str:
        if self.is_blank:
            return naming.say("ask_count_or_same" if has_last_time else "ask_count")
        if self.waiting:
            return naming.say("ask_colour_of", player=self.waiting[0])
        if self.count is None:
            return naming.say("ask_another" if len(self.entrants) >= MIN_PLAYERS else "ask_player", place=2)
        if self.entrants:
            return naming.say("ask_player", place=len(self.entrants) + 1)
        return naming.say({1: "ask_only_player", 2: "ask_first_of_two"}.get(self.count, "ask_first_player"))

    def news(self, naming: Naming, since: "Enrolment") -> str:
        """Those who have just joined, said back so that a mishearing is noticed."""
        return sentences(
            *(
                naming.say(
                    "entrant" if one.name else "nameless_entrant",
                    name=one.name,
                    colours=[naming.language.colour_word(shade) for shade in one.shades],
                )
                for one in self.entrants[len(since.entrants) :]
            )
        )

    def _joined(self, language: Language, names: tuple[str, ...], shades: tuple[str, ...]) -> "Enrolment":
        if not shades:
            return replace(self, waiting=tuple(filter(_is_a_name, names))[:MAX_PLAYERS])
        newcomers = self._newcomers(names, shades)
        entrants = (*self.entrants, *newcomers)
        check_entrants(language, entrants)
        waiting = tuple(name for name in self.waiting if name not in [one.name for one in newcomers])
        has_two_colours = any(len(one.shades) > 1 for one in entrants)
        told_at_once = len(entrants) if len(newcomers) > 1 else None
        count = self.count or (2 if has_two_colours else None if waiting else told_at_once)
        if len(entrants) > (count or MAX_PLAYERS):
            raise Refusal("too_many_players", count=count or MAX_PLAYERS)
        if has_two_colours and (count != 2 or any(len(one.shades) > 2 for one in entrants)):
            raise Refusal("bad_colour_count")
        return Enrolment(count, entrants, waiting)

    def _counted(self, count: int) -> "Enrolment":
        if not max(1, len(self.entrants)) <= count <= MAX_PLAYERS:
            raise Refusal("bad_player_count")
        return replace(self, count=count)

    def _newcomers(self, names: tuple[str, ...], shades: tuple[str, ...]) -> list[Entrant]:
        """The colours are shared out evenly among the names. An empty name stands for "I"."""
        if len(shades) % max(len(names), 1):
            names = tuple(filter(None, names))  # "I'm Ann and I'm red" is one player.
        if not any(names) and self.waiting:
            names = self.waiting[: len(shades) if len(shades) == len(self.waiting) else 1]
        unnamed = (name for name in self.waiting if name not in names)
        names = tuple([name or next(unnamed, "") for name in names])
        if not names:
            in_pairs = self.count == 2 and len(shades) % 2 == 0
            names = ("",) * (len(shades) // 2 if in_pairs else len(shades))
        each, left_over = divmod(len(shades), len(names))
        if left_over:
            raise Refusal("bad_colour_count")
        return [
            Entrant(name if _is_a_name(name) else None, shades[index * each : (index + 1) * each])
            for index, name in enumerate(names)
        ]


def _is_a_name(name: str) -> bool:
    return name not in ("", UNHEARD_NAME)
