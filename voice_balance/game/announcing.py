"""How much is said of a change, and in whose terms. Less is said as a table gets used to it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from voice_balance.dialogue.activity import Context, Cue
from voice_balance.game import cheering
from voice_balance.language.command import Command, Spot
from voice_balance.language.wording import gists, narration
from voice_balance.language.wording.naming import Naming
from voice_balance.language.wording.narration import sentences
from voice_balance.language.wording.own_terms import OwnTerms
from voice_balance.rules import advice, events
from voice_balance.rules.actions import LeaveGap
from voice_balance.rules.board import level
from voice_balance.rules.endings import is_between_laps
from voice_balance.rules.game import Game
from voice_balance.rules.history import Change, History, Step

MOVES_TOLD_IN_FULL = 3
SAME_ROLLS_TOLD_IN_FULL = 2


def announce(
    naming: Naming,
    before: History,
    change: Change,
    context: Context,
    said: Command | None,
    asks: bool = False,
) -> str:
    """If it goes on to ask a player something, it names no other: they would answer instead."""
    main, after = change.main, before.push(change).game
    terms = _terms(naming, main.events[0], said, context)
    has_opened_a_gap = len(after.gaps) > len(before.game.gaps)
    if asks and len(after.gaps) == 1:
        after = replace(after, gaps=())  # The question itself says what the scores lack.
    if main is not change.steps[-1]:
        changed_scores = after.scores != before.game.scores and not after.over
        scores = narration.standings(naming, after) if changed_scores else ""
        what = naming.say("statement", gist=gists.gist(naming, change))
        return sentences(what, scores, narration.whose_turn(naming, after))
    if isinstance(fell := main.events[0], events.Fell):
        return _fall(naming, before, change, fell, after)
    taken_too = _moves_before_the_main(naming, change, after) if has_opened_a_gap else ""
    match main.events:
        case [events.Placed(points=0) as placed, events.TurnPassed()] if asks:
            key = "placed" if taken_too or naming.has_two_colours(placed.player) else "placed_there"
            there = naming.say(key, colour=naming.colour(placed.colour), cell=terms.cell(placed.cell))
            return sentences(taken_too, there)
    # A correction is always told in full: something has just gone wrong.
    short = None if change.drop or has_opened_a_gap else _in_short(naming, before, main, terms)
    told = [event for event in main.events if not (asks and isinstance(event, events.TurnPassed))]
    cheer = "" if change.drop or asks else cheering.for_a_move(naming, before, main.events[0], after)
    words = short or sentences(taken_too, narration.announcement(naming, told, after, terms, cheer))
    words = sentences(words, naming.say("tie_lap") if _plays_on_for_a_tie(main, after) else "")
    lean = advice.lean(after.board)
    if (
        context.settings.lean_warning
        and isinstance(main.events[0], events.Placed)
        and lean.strength == "strong"
    ):
        return sentences(words, naming.say("lean_warning", direction=naming.towards(lean.direction)))
    return words


def news(change: Change) -> tuple[events.Event, ...]:
    """The steps that a correction only plays again are no news, unless they now end the game."""
    if not change.drop:
        return tuple(event for step in change.steps for event in step.events)
    if change.main is change.steps[-1] and any(isinstance(step.action, LeaveGap) for step in change.steps):
        return tuple(event for step in change.steps for event in step.events)
    ending = () if change.main is change.steps[-1] else change.steps[-1].events
    return (*change.main.events, *(event for event in ending if isinstance(event, events.GameEnded)))


def cue(step: Step) -> Cue:
    match step.events[0]:
        case events.Fell():
            return "fall"
        case events.Placed() as placed if placed.points:
            return "scored"
    return "accepted"


def _moves_before_the_main(naming: Naming, change: Change, after: Game) -> str:
    """Those that were refused as out of turn, and are taken now that play has plainly gone on."""
    firsts = (step.events[0] for step in change.steps[:-1])
    placed = (event for event in firsts if isinstance(event, events.Placed))
    return sentences(*(narration.announcement(naming, [event], after) for event in placed))


def _fall(naming: Naming, before: History, change: Change, fell: events.Fell, after: Game) -> str:
    happened = change.main.events
    if any(isinstance(event, events.Fell) for event in islice(_told(before), change.drop)):
        # Only the culprit is new. That it fell, and which round this is, has been heard.
        out = [narration.happening(naming, e, after) for e in happened if isinstance(e, events.Eliminated)]
        scores = narration.standings(naming, after) if after.is_scored and not after.over else ""
        return sentences(narration.fine(naming, fell), *out, scores, narration.whose_turn(naming, after))
    is_the_first = not any(isinstance(event, events.Fell) for event in _told(before))
    is_advised = naming.verbosity == "teaching" or (is_the_first and naming.verbosity == "normal")
    advice = naming.say("fall_advice") if is_advised else ""
    remark = sentences(advice, cheering.for_a_fall(naming, before, fell, after))
    return narration.announcement(naming, happened, after, remark=remark)


def _plays_on_for_a_tie(step: Step, after: Game) -> bool:
    passed = isinstance(step.events[-1], events.TurnPassed)
    return passed and after.last_lap and is_between_laps(after) and not after.owes_a_turn


def _terms(naming: Naming, event: events.Event, said: Command | None, context: Context) -> OwnTerms:
    """A pressed cell or a typed letter is there to be seen, and the others at the table need its name."""
    if not isinstance(event, events.Placed) or said is None:
        return OwnTerms(naming)
    spot = said.spot if context.source in ("spoken", "confirmed") else replace(said.spot, letter=None)
    is_pressed = context.source == "page" and spot == Spot.at(event.cell)
    return OwnTerms(naming, Spot() if is_pressed else spot, naming.party.people[event.player].seat or "south")


def _in_short(naming: Naming, before: History, step: Step, terms: OwnTerms) -> str | None:
    match step.events:
        case [events.Rolled(value=value)]:
            same = (
                event for event in _told(before) if isinstance(event, events.Rolled) and event.value == value
            )
            if _is_familiar(naming, same, SAME_ROLLS_TOLD_IN_FULL):
                return naming.say("short_roll", roll=value)
        case [events.Placed(points=0) as placed, events.TurnPassed(following)] if not before.setup.is_alone:
            moves = (event for event in _told(before) if isinstance(event, events.Placed))
            if _is_familiar(naming, moves, MOVES_TOLD_IN_FULL):
                cell = terms.short(placed.cell, level_is_known=before.game.roll == level(placed.cell))
                return narration.short_move(naming, placed, cell, following)
    return None


def _told(history: History) -> Iterator[events.Event]:
    return (moment.step.events[0] for moment in history.moments())


def _is_familiar(naming: Naming, heard: Iterator[events.Event], times: int) -> bool:
    if naming.verbosity != "normal":
        return naming.verbosity == "brief"
    return len(list(islice(heard, times))) == times
