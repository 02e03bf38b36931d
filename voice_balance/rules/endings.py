"""What follows a turn: the next player, the end of the round, or the end of the game."""

from collections.abc import Iterator

from voice_balance.rules import events
from voice_balance.rules.game import Game
from voice_balance.rules.setup import Player

Events = Iterator[events.Event]


def pass_turn(game: Game) -> Events:
    following = game.next_after(game.turn)
    if following is None:
        yield from end_round(game, game.seats_after(game.turn)[0])
    elif _ends_lap(game, game.turn, following) and _is_last_lap(game) and can_end(game):
        yield events.GameEnded(leader(game))
    else:
        yield events.TurnPassed(following)


def end_round(game: Game, starter: Player) -> Events:
    """The next round is `starter`'s to begin, or the next player's if they are out or away."""
    yield events.RoundEnded(game.board.pieces)
    rounds = game.terms.rounds
    was_last = game.last_round or game.last_lap or (rounds is not None and game.round >= rounds)
    one_is_left = bool(game.out) and len(game.still_in) <= 1
    is_won = target_reached(game) and leader(game) is not None
    if one_is_left or is_won or (was_last and can_end(game)):
        yield events.GameEnded(leader(game))
    else:
        yield events.RoundStarted(
            next(p for p in (starter, *game.seats_after(starter)) if p in game.still_in)
        )


def can_end(game: Game) -> bool:
    """Play goes on after a tie for the highest score, and until everyone has had a turn."""
    return not game.owes_a_turn and (not game.is_scored or leader(game) is not None)


def rest_of_lap(game: Game) -> list[Player]:
    """Who is still to move, the player on turn first, before all have had equally many turns."""
    players = [game.turn]
    while (following := game.next_after(players[-1])) is not None and not _ends_lap(
        game, players[-1], following
    ):
        players.append(following)
    return players


def is_between_laps(game: Game) -> bool:
    able = [player for player in game.still_in if game.hand(player)]
    return game.roll is None and len(rest_of_lap(game)) == len(able)


def target_reached(game: Game) -> bool:
    return game.terms.has_target and any(game.scores[p] >= game.terms.target for p in game.still_in)


def leaders(game: Game) -> list[Player]:
    """Those with the best score of all who are still in."""
    best = max((game.scores[player] for player in game.still_in), default=0)
    return [player for player in game.still_in if game.scores[player] == best]


def leader(game: Game) -> Player | None:
    best = leaders(game)
    return best[0] if len(best) == 1 and not game.setup.is_alone else None


def _ends_lap(game: Game, player: Player, following: Player) -> bool:
    """Everyone has had equally many turns when play comes round to the starter's seat."""
    seats = game.seats_after(player)
    return game.starter in seats[: seats.index(following) + 1]


def _is_last_lap(game: Game) -> bool:
    return game.last_lap or (game.terms.finish == "lap" and target_reached(game))
