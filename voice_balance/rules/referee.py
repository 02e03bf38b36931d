"""Decides what an action leads to: its events, or a refusal."""

from collections.abc import Iterator

from voice_balance.rules import actions, events
from voice_balance.rules.board import Colour, level
from voice_balance.rules.game import ANY_LEVEL, Game
from voice_balance.rules.refusal import Refusal
from voice_balance.rules.scoring import FALL_BONUS, FALL_PENALTY, awards
from voice_balance.rules.setup import Player

MAX_ADJUSTMENT = 100

Events = Iterator[events.Event]


def decide(game: Game, action: actions.Action) -> tuple[events.Event, ...]:
    if game.over:
        raise Refusal("game_over")
    match action:
        case actions.Roll():
            return (_roll(game, action.value),)
        case actions.Place():
            return tuple(_take_turn(game, _place(game, action)))
        case actions.Skip():
            return tuple(_take_turn(game, events.Skipped(game.turn)))
        case actions.Fall():
            return tuple(_fall(game, action))
        case actions.Adjust():
            return (_adjust(game, action),)
        case actions.CallLastRound():
            return (events.LastRoundCalled(),)
        case actions.Stop():
            return (events.GameEnded(_leader(game)),)


def piece_in_hand(game: Game, named: Colour | None) -> Colour:
    """The colour that the player on turn is placing."""
    hand = game.hand(game.turn)
    if named is None:
        if len(hand) > 1:
            raise Refusal("colour_needed", colours=hand)
        return hand[0]
    owner = game.setup.owner(named)
    if owner is None:
        raise Refusal("colour_not_in_game", colour=named)
    if owner in game.out:
        raise Refusal("player_out", player=owner)
    if owner != game.turn:
        raise Refusal("out_of_turn", player=game.turn)
    if named not in hand:
        raise Refusal("no_pieces", colour=named)
    return named


def _roll(game: Game, value: int) -> events.Rolled:
    if not 1 <= value <= ANY_LEVEL:
        raise Refusal("bad_roll")
    if game.roll is not None:
        raise Refusal("already_rolled", roll=game.roll)
    return events.Rolled(game.turn, value)


def _place(game: Game, place: actions.Place) -> events.Placed:
    if game.terms.strict and game.roll is None:
        raise Refusal("roll_first")
    if place.cell not in game.legal_cells:
        raise Refusal("wrong_level", roll=game.roll, level=level(place.cell))
    colour = piece_in_hand(game, place.colour)
    scored = awards(game.board, colour, place.cell, game.terms.edition) if game.is_scored else ()
    return events.Placed(game.turn, colour, place.cell, tuple(scored))


def _adjust(game: Game, adjust: actions.Adjust) -> events.Adjusted:
    if not game.is_scored:
        raise Refusal("no_score")
    if not 0 < abs(adjust.points) <= MAX_ADJUSTMENT:
        raise Refusal("bad_adjustment", most=MAX_ADJUSTMENT)
    return events.Adjusted(adjust.player, adjust.points)


def _take_turn(before: Game, turn: events.Placed | events.Skipped) -> Events:
    yield turn
    game = before.after(turn)
    seats = _seats_after(game, turn.player)
    following = next((player for player in seats if player not in game.out and game.hand(player)), None)
    if following is None:
        yield from _end_round(game, seats)
        return
    # Everyone has had equally many turns when play comes round to the starter's seat.
    lap_is_over = game.starter in seats[: seats.index(following) + 1]
    if lap_is_over and game.terms.finish == "lap" and _target_reached(game) and _leader(game) is not None:
        yield events.GameEnded(_leader(game))
    else:
        yield events.TurnPassed(following)


def _fall(before: Game, fall: actions.Fall) -> Events:
    if fall.player in before.out:
        raise Refusal("player_out", player=fall.player)
    toppled = fall.cause == "topple" and fall.player == before.turn
    happened: list[events.Event] = [_topple(before, fall) if toppled else _bump(before, fall.player)]
    if not before.is_scored and not before.terms.keep_everyone_in:
        happened.append(events.Eliminated(fall.player))
    yield from happened
    seats = _seats_after(before, before.turn if toppled else before.turn - 1)
    yield from _end_round(before.after(*happened), seats)


def _topple(game: Game, fall: actions.Fall) -> events.Fell:
    aim = level(fall.cell) if fall.cell else game.roll if game.roll != ANY_LEVEL else None
    if not game.is_scored:
        return events.Fell(fall.player, "topple", level=aim)
    if game.last_placer in (None, fall.player):
        return events.Fell(fall.player, "topple", FALL_PENALTY, level=aim)
    return events.Fell(fall.player, "topple", FALL_PENALTY, game.last_placer, FALL_BONUS, aim)


def _bump(game: Game, player: Player) -> events.Fell:
    return events.Fell(player, "bump", FALL_PENALTY if game.is_scored else 0)


def _end_round(game: Game, starters: list[Player]) -> Events:
    yield events.RoundEnded(game.board.pieces)
    was_last = game.last_round or (game.terms.rounds is not None and game.round >= game.terms.rounds)
    if game.is_scored:
        ends = (was_last or _target_reached(game)) and _leader(game) is not None
    else:
        ends = was_last or len(game.still_in) == 1
    if ends:
        yield events.GameEnded(_leader(game))
    else:
        yield events.RoundStarted(next(player for player in starters if player not in game.out))


def _seats_after(game: Game, player: Player) -> list[Player]:
    """Everyone clockwise from the next seat, `player` last."""
    count = len(game.setup.players)
    return [(player + step) % count for step in range(1, count + 1)]


def _target_reached(game: Game) -> bool:
    return game.is_scored and game.terms.rounds is None and max(game.scores) >= game.terms.target


def _leader(game: Game) -> Player | None:
    """The one player ahead of all who are still in."""
    best = max(game.scores[player] for player in game.still_in)
    leaders = [player for player in game.still_in if game.scores[player] == best]
    return leaders[0] if len(leaders) == 1 else None
