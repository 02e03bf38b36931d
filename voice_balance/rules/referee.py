"""Decides what an action leads to: its events, or a refusal."""

from voice_balance.rules import actions, attendance, events
from voice_balance.rules.board import Colour, level
from voice_balance.rules.endings import Events, end_round, leader, pass_turn
from voice_balance.rules.game import ANY_LEVEL, Game
from voice_balance.rules.refusal import Refusal
from voice_balance.rules.scoring import FALL_BONUS, FALL_PENALTY, awards

MAX_ADJUSTMENT = 100


def decide(game: Game, action: actions.Action) -> tuple[events.Event, ...]:  # noqa: C901 (a case each)
    if game.over:
        raise Refusal("game_over")
    match action:
        case actions.Roll():
            return (_roll(game, action.value),)
        case actions.Place():
            return tuple(_take_turn(game, _place(game, action)))
        case actions.Skip():
            return tuple(_take_turn(game, events.Skipped(game.turn)))
        case actions.LeaveGap():
            if action.player != game.turn:
                raise Refusal("out_of_turn", player=game.turn)
            return tuple(_take_turn(game, events.GapLeft(game.turn)))
        case actions.Fall():
            return tuple(_fall(game, action))
        case actions.Adjust():
            return (_adjust(game, action),)
        case actions.Allow():
            attendance.require_in(game, action.player)
            return (events.Allowed(action.player, action.allowance),)
        case actions.CallLastRound():
            return (events.LastRoundCalled(),)
        case actions.CallLastLap():
            return (events.LastLapCalled(),)
        case actions.SetDeadline():
            return (events.DeadlineSet(action.second),)
        case actions.Stop():
            return (events.GameEnded(leader(game)),)
    return tuple(attendance.decide(game, action))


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
    attendance.require_in(game, owner)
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


def _take_turn(before: Game, turn: events.Placed | events.Skipped | events.GapLeft) -> Events:
    yield turn
    yield from pass_turn(before.after(turn))


def _fall(before: Game, fall: actions.Fall) -> Events:
    culprit = fall.player
    if culprit is not None:
        attendance.require_in(before, culprit)
    toppled = fall.cause == "topple" and culprit == before.turn
    pays = culprit is not None and not (fall.spared or before.setup.allowance(culprit).spared)
    penalty = FALL_PENALTY if pays and before.is_scored else 0
    fell = _topple(before, fall, penalty) if toppled else events.Fell(culprit, "bump", penalty)
    happened: list[events.Event] = [fell]
    if culprit is not None and pays and before.terms.kind == "little":
        happened.append(events.Eliminated(culprit))
    yield from happened
    starter = before.seats_after(before.turn)[0] if toppled else before.turn
    yield from end_round(before.after(*happened), starter if fall.starter is None else fall.starter)


def _topple(game: Game, fall: actions.Fall, penalty: int) -> events.Fell:
    aim = level(fall.cell) if fall.cell else game.roll if game.roll != ANY_LEVEL else None
    if not penalty or game.last_placer in (None, fall.player):
        return events.Fell(fall.player, "topple", penalty, level=aim)
    return events.Fell(fall.player, "topple", penalty, game.last_placer, FALL_BONUS, aim)
