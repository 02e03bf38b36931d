"""Players who join, leave and come back in the middle of a game."""

from voice_balance.rules import actions, events
from voice_balance.rules.endings import Events, leader, pass_turn
from voice_balance.rules.game import Game
from voice_balance.rules.refusal import Refusal
from voice_balance.rules.setup import MAX_PLAYERS, Player


def decide(game: Game, action: actions.RosterAction) -> Events:
    match action:
        case actions.Join():
            yield _join(game, action)
        case actions.Leave():
            yield from _leave(game, action.player)
        case actions.ComeBack():
            if action.player not in game.away:
                raise Refusal("player_out" if action.player in game.out else "not_away", player=action.player)
            require_a_seat(game)
            yield events.CameBack(action.player)
        case actions.Rename():
            yield events.Renamed(action.player)


def require_in(game: Game, player: Player) -> None:
    if player in game.away:
        raise Refusal("player_away", player=player)
    if player in game.out:
        raise Refusal("player_out", player=player)


def require_a_seat(game: Game) -> None:
    if len(game.still_in) >= MAX_PLAYERS:
        raise Refusal("table_full")


def _join(game: Game, join: actions.Join) -> events.Joined:
    require_a_seat(game)
    owner = game.setup.owner(join.colour)
    if owner in game.away:
        raise Refusal("colour_kept", colour=join.colour, player=owner)
    if owner is not None and len(game.setup.colours[owner]) > 1:
        raise Refusal("colour_of_a_pair", colour=join.colour)
    if owner is not None:
        raise Refusal("colour_taken", colour=join.colour)
    after = game.seating[-1] if join.after is None else join.after
    return events.Joined(len(game.seating), join.colour, after)


def _leave(before: Game, player: Player) -> Events:
    require_in(before, player)
    if before.still_in == [player]:
        raise Refusal("last_player")
    left = events.Left(player)
    yield left
    game = before.after(left)
    if game.out and len(game.still_in) == 1:
        yield events.GameEnded(leader(game))
    elif player == game.turn:
        yield from pass_turn(game)
