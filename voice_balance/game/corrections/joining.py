"""Players who join, leave, come back or take another name in the middle of a game."""

from dataclasses import replace

from voice_balance.dialogue.activity import Reply, choice
from voice_balance.dialogue.scene import Choice
from voice_balance.game.memory import Lacking
from voice_balance.game.players import Entrant, check_entrants, entrant
from voice_balance.game.responder import Responder
from voice_balance.language.command import UNHEARD_NAME, Command
from voice_balance.language.intents import QUESTIONS, Intent
from voice_balance.language.reading.places import side_at
from voice_balance.language.reading.spelling import tokens
from voice_balance.language.texts import capitalised
from voice_balance.language.wording import narration
from voice_balance.language.wording.narration import sentences
from voice_balance.rules import attendance
from voice_balance.rules.actions import ComeBack, Join, Leave, Rename
from voice_balance.rules.board import COLOURS
from voice_balance.rules.compass import SIDES, Side
from voice_balance.rules.events import GameEnded, RoundEnded, TurnPassed
from voice_balance.rules.party import Person
from voice_balance.rules.refusal import Refusal
from voice_balance.rules.setup import Player


def join(x: Responder, command: Command) -> Reply:
    naming, game, party = x.naming, x.game, x.naming.party
    if (known := _one_who_left(x, command)) is not None:
        return _carry_out(x, ComeBack(known))
    if game.over:
        raise Refusal("game_over")
    attendance.require_a_seat(game)
    colour = command.colour
    if colour is None:
        return _ask_colour(x, command)
    name = _name(x, command) or capitalised(naming.language.colour_word(command.colours[0]))
    seat = side_at(command.spot.ways[0], "south", party.landmarks) if command.spot.ways else None
    change = x.history.plan(Join(colour, _neighbour(x, command, seat)))
    check_entrants(naming.language, [*_entrants(x), Entrant(name, command.colours[:1])])
    shades = {**party.shades, colour: command.colours[0]} if "/" in command.colours[0] else party.shades
    party = replace(party, people=(*party.people, Person(name, seat)), shades=shades, unseated=())
    return _and_whose_turn(x, x.commit(change, party=party))


def take_colour(x: Responder, joining: Command, answer: Command) -> Reply | None:
    """A free colour is the answer in whatever sentence it comes, unless that is a move or a question."""
    colour = answer.colour
    if colour is None or answer.intent in QUESTIONS or (answer.spot and answer.intent != Intent.JOIN):
        return None
    if x.game.setup.owner(colour) is not None and answer.intent not in (Intent.PLAYER, Intent.JOIN):
        return None
    names = answer.names if answer.intent == Intent.JOIN and _name(x, answer) else joining.names
    told = replace(joining, spot=answer.spot or joining.spot, colours=answer.colours[:1], names=names)
    reply = join(x, told)
    # However roughly an answer is typed, it needs no second question.
    return replace(reply, gist="") if x.context.source == "typed" else reply


def leave(x: Responder, command: Command) -> Reply:
    player = x.named(command)
    if player is None:
        return x.ask_whom("who_leaves", command, x.game.still_in)
    return _carry_out(x, Leave(player))


def come_back(x: Responder, command: Command) -> Reply:
    player, away = x.named(command), x.game.away
    if player is None and not away:
        return x.ignore("nobody_away")
    if player is None and len(away) > 1:
        return x.ask_whom("who_is_back", command, away)
    if player is not None and player in x.game.still_in:
        return x.ignore("not_away", player=player)
    return _carry_out(x, ComeBack(away[0] if player is None else player))


def rename(x: Responder, command: Command) -> Reply:
    """The new name is the last of `names`."""
    name = _tidy(x, command.names[-1] if command.names else "")
    if name is None:
        raise Refusal("name_needed")
    player = x.named(replace(command, names=command.names[:-1]))
    if player is None:
        return x.ask_whom("who_is_renamed", command, x.game.seating)
    entrants, party = _entrants(x), x.naming.party
    entrants[player] = replace(entrants[player], name=name)
    check_entrants(x.naming.language, entrants)
    renamed = party.with_person(player, party.people[player].renamed(name))
    reply = x.commit(x.history.plan(Rename(player)), party=renamed)
    return replace(reply, say=x.naming.say("renamed", old=x.naming.player(player), new=name))


def _carry_out(x: Responder, action: Leave | ComeBack) -> Reply:
    return _and_whose_turn(x, x.commit(x.history.plan(action)))


def _and_whose_turn(x: Responder, reply: Reply) -> Reply:
    if reply.has(TurnPassed, RoundEnded, GameEnded):
        return reply
    return replace(reply, say=sentences(reply.say, narration.whose_turn(x.naming, x.game)))


def _one_who_left(x: Responder, command: Command) -> Player | None:
    """To join with one's own name or colour is to come back."""
    for player in x.game.away:
        has_name = [tokens(name) for name in command.names] == [tokens(x.naming.player(player))]
        has_colour = command.colour in x.game.setup.colours[player]
        if has_name or (has_colour and not command.names):
            return player
    return None


def _ask_colour(x: Responder, command: Command) -> Reply:
    free = [colour for colour in COLOURS if x.game.setup.owner(colour) is None]
    choices = [Choice(capitalised(x.naming.colour(c)), Command(Intent.PLAYER, colours=(c,))) for c in free]
    cancel = choice(x.naming.language, Intent.CANCEL)
    name = _name(x, command)
    text = x.naming.say("colour_for", player=name) if name else x.naming.say("newcomers_colour")
    return x.ask(text, Lacking(command, "colour"), (*choices, cancel))


def _neighbour(x: Responder, command: Command, seat: Side | None) -> Player | None:
    """The player after whom the newcomer moves: the one named, or the nearest anticlockwise from `seat`."""
    if command.topic:
        return x.named(Command(Intent.PLAYER, names=(command.topic,)))
    seated = {p: SIDES.index(side) for p in x.game.seating if (side := x.naming.party.people[p].seat)}
    if seat is None or not seated:
        return None
    return min(reversed(seated), key=lambda player: (SIDES.index(seat) - seated[player]) % len(SIDES))


def _entrants(x: Responder) -> list[Entrant]:
    shades = x.naming.party.shades
    return [
        Entrant(person.name, tuple(shades.get(colour, colour) for colour in colours))
        for person, colours in zip(x.naming.party.people, x.game.setup.colours, strict=True)
    ]


def _name(x: Responder, command: Command) -> str | None:
    return _tidy(x, command.names[0]) if command.names and command.names[0] != UNHEARD_NAME else None


def _tidy(x: Responder, name: str) -> str | None:
    return entrant(x.naming.language, name, ()).name
