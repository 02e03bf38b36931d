"""Who plays: checking a list of players, and finding the one who was named."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from voice_balance.alphabets import unmixed
from voice_balance.language.command import Command, base_colour
from voice_balance.language.language import Language, load_language
from voice_balance.language.reading.spelling import tokens
from voice_balance.language.texts import languages
from voice_balance.language.wording.naming import Naming
from voice_balance.rules.game import Game
from voice_balance.rules.party import MAX_NAME_LENGTH, Party, Person
from voice_balance.rules.refusal import Refusal
from voice_balance.rules.setup import MAX_PLAYERS, Player, Setup, Terms


@dataclass(frozen=True)
class Entrant:
    """`shades` are keys of a language file's colours."""

    name: str | None
    shades: tuple[str, ...]


def entrant(language: Language, name: str | None, colour_words: Sequence[str]) -> Entrant:
    """A player as typed. Colours may be in any language."""
    printable = "".join(letter if letter.isprintable() else " " for letter in name or "")
    return Entrant(
        unmixed(" ".join(printable.split())) or None, tuple(_shade(language, word) for word in colour_words)
    )


def parse_players(language: Language, text: str) -> list[Entrant]:
    """The value of `--players`, such as "Ann:red+yellow,blue+pink"."""
    entries = [entry.rpartition(":") for entry in re.split(r"[,;]", text) if entry.strip()]
    if len(entries) > MAX_PLAYERS:
        raise Refusal("bad_player_count")
    return [entrant(language, name, colours.split("+")) for name, _, colours in entries]


def seat_players(language: Language, entrants: Sequence[Entrant], terms: Terms) -> tuple[Setup, Party]:
    setup = Setup(tuple(tuple(map(base_colour, one.shades)) for one in entrants), terms)
    check_entrants(language, entrants)
    return setup, party_of(entrants)


def party_of(entrants: Sequence[Entrant]) -> Party:
    shades = {base_colour(shade): shade for one in entrants for shade in one.shades if "/" in shade}
    return Party(tuple(Person(one.name) for one in entrants), shades=shades)


def check_entrants(language: Language, entrants: Sequence[Entrant]) -> None:
    """No two may be told apart only by what the ear can't hear. The list may still be growing."""
    colours = [base_colour(shade) for one in entrants for shade in one.shades]
    for colour in colours:
        if colours.count(colour) > 1:
            raise Refusal("colour_taken", colour=colour)
    named = [one for one in entrants if one.name]
    sounds = [tokens(one.name or "") or [one.name or ""] for one in named]
    for one, sound in zip(named, sounds, strict=True):
        if len(one.name or "") > MAX_NAME_LENGTH:
            raise Refusal("name_too_long", most=MAX_NAME_LENGTH)
        as_colour = language.shade(one.name or "")
        is_anothers_colour = as_colour and as_colour not in one.shades and base_colour(as_colour) in colours
        if sounds.count(sound) > 1 or is_anothers_colour:
            raise Refusal("name_taken", name=one.name)


def given_names(party: Party) -> tuple[str, ...]:
    return tuple(person.name for person in party.people if person.name)


def named_player(naming: Naming, command: Command) -> Player | None:
    if command.names:
        if command.names[0] not in naming.players:
            raise Refusal("no_such_player")
        return naming.players.index(command.names[0])
    if command.colour is None or naming.setup is None:
        return None
    owner = naming.setup.owner(command.colour)
    if owner is None:
        raise Refusal("colour_not_in_game", colour=command.colour)
    return owner


def present_players(game: Game, party: Party) -> tuple[Setup, Party]:
    """Those at the table now, for another game. If they could not start one, those who started this.

    It is the next one's turn to start.
    """
    present = [player for player in game.seating if player not in game.away]
    if not game.terms.fewest_players <= len(present) <= MAX_PLAYERS:
        present = list(game.setup.players)[: len(game.setup.players) - game.setup.joined]
    starter = next(present.index(each) for each in game.seats_after(game.setup.starter) if each in present)
    most = 2 if len(present) == 2 else 1
    colours = tuple(game.setup.colours[player][:most] for player in present)
    allowances = tuple(map(game.setup.settled, present)) if game.setup.allowances else ()
    record = game.record if game.setup.is_alone else 0
    setup = Setup(colours, game.terms, starter, allowances=allowances, record=record)
    people = tuple(replace(party.people[player], other_names=()) for player in present)
    return setup, replace(party, people=people, unseated=())


def _shade(language: Language, word: str) -> str:
    shade = language.shade(word) or next(
        filter(None, (load_language(c).shade(word) for c in languages())), None
    )
    if shade is None:
        raise Refusal("unknown_colour", word=word.strip()[:MAX_NAME_LENGTH])
    return shade
