"""Play that goes on past an unheard move: the gap is noted, and filled when somebody tells the move."""

from collections.abc import Mapping
from itertools import takewhile

from voice_balance.rules.actions import Action, LeaveGap, Place, Roll, Skip
from voice_balance.rules.board import level
from voice_balance.rules.falls import as_told, retell
from voice_balance.rules.game import ANY_LEVEL, Game, Gap
from voice_balance.rules.history import Change, History, Moment
from voice_balance.rules.setup import Player


def passed_over(game: Game, player: Player) -> list[Player]:
    """Who must have moved unheard, if it is `player` who moves now. Nobody, if that player can't move."""
    order = [each for each in (game.turn, *game.seats_after(game.turn)) if each in game.still_in]
    order = [each for each in order if game.hand(each)]
    return order[: order.index(player)] if player in order else []


def play_on(
    history: History, player: Player, place: Place, roll: int | None, known: Mapping[Player, Place]
) -> Change:
    """The move of a `player` who is not on turn. Each one before them leaves a gap, unless it is `known`."""
    game = history.game
    draft = history
    if game.roll == (roll or level(place.cell)):
        # Only one number was heard, and it may as well be this player's: the gap must not rely on it.
        draft, roll = _without_the_roll(history), game.roll
    if roll is None and game.terms.strict:
        roll = level(place.cell)
    before: list[Action] = []
    for each in passed_over(game, player):
        if each in known and game.terms.strict:
            before.append(Roll(level(known[each].cell)))
        before.append(known.get(each) or LeaveGap(each))
    draft = draft.push(draft.plan(*before, *([Roll(roll)] if roll else []), place))
    return history.change_to(draft, draft.length)


def with_another_roll(history: History, place: Place) -> Change:
    """The move of the player on turn, whose roll was misheard or was somebody else's."""
    draft = _without_the_roll(history)
    draft = draft.push(draft.plan(Roll(level(place.cell)), place))
    return history.change_to(draft, draft.length)


def fill(history: History, gap: Gap, deed: Place | Skip, drops_the_roll: bool = False) -> Change:
    """The game as it would have been, had `deed` been told in time, and perhaps without the last roll."""
    told = _without_the_roll(history) if drops_the_roll else history
    later = list(takewhile(lambda moment: gap.number < len(moment.before.gaps), told.moments()))
    draft = told.rewound(len(later) + 1)
    actions: list[Action] = [deed]
    if isinstance(deed, Place) and gap.roll not in (ANY_LEVEL, level(deed.cell)):
        draft = _without_the_roll(draft)
        actions[:0] = [Roll(level(deed.cell))] if gap.roll or draft.game.terms.strict else []
    draft = retell(draft, actions)
    return history.change_to(_replayed(draft, later), draft.length)


def _without_the_roll(history: History) -> History:
    if history.game.roll is None:
        return history
    later = list(takewhile(lambda moment: not isinstance(moment.step.action, Roll), history.moments()))
    return _replayed(history.rewound(len(later) + 1), later)


def _replayed(draft: History, newest_first: list[Moment]) -> History:
    return retell(draft, (action for moment in reversed(newest_first) for action in as_told(moment)))
