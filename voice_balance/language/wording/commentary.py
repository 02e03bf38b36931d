"""A game move by move, with the points of each and the reason for them."""

from collections.abc import Iterator
from dataclasses import dataclass

from voice_balance.language.wording import narration
from voice_balance.language.wording.naming import Naming
from voice_balance.rules import events
from voice_balance.rules.history import History, Moment
from voice_balance.rules.setup import Player


@dataclass(frozen=True)
class Line:
    """Placements have a `number`, from 1. `points` are the `player`'s, and `scores` the totals afterwards."""

    round: int
    number: int | None
    player: Player | None
    text: str
    why: str
    points: int
    scores: tuple[int, ...]


def commentary(history: History, naming: Naming) -> tuple[Line, ...]:
    """All that stands, oldest first. Rolls are left out: the level of each move tells them."""
    return tuple(latest_lines(history, naming))[::-1]


def latest_lines(history: History, naming: Naming) -> Iterator[Line]:
    """The same newest first, each worded only when it is needed."""
    placed = sum(isinstance(moment.step.events[0], events.Placed) for moment in history.moments())
    for moment in history.moments():
        if line := _line(naming, moment, placed, len(history.game.scores)):
            yield line
            placed -= line.number is not None


def _line(naming: Naming, moment: Moment, placed: int, players: int) -> Line | None:
    event, why, points = moment.step.events[0], "", 0
    match event:
        case events.Rolled() | events.Renamed() | events.DeadlineSet():
            return None
        case events.Placed():
            text, points = _move(naming, event), event.points
            why = narration.reasons(naming, event) if event.awards else ""
        case events.Fell():
            text, points = _fall(naming, event, moment), -event.penalty
        case _:
            text = narration.happening(naming, event, moment.after)
            points = event.points if isinstance(event, events.Adjusted) else 0
    number = placed if isinstance(event, events.Placed) else None
    scores = moment.after.scores + (0,) * (players - len(moment.after.scores))
    return Line(moment.before.round, number, getattr(event, "player", None), text, why, points, scores)


def _fall(naming: Naming, fell: events.Fell, moment: Moment) -> str:
    """Where nobody is fined, the table is spared the culprit's name, but the record needs it."""
    words = [narration.fall(naming, fell)]
    if fell.player is not None and not fell.penalty:
        words.append(f"{naming.say(f'gist_{fell.cause}', player=naming.player(fell.player))}.")
    out = (event for event in moment.step.events if isinstance(event, events.Eliminated))
    return narration.sentences(*words, *(narration.happening(naming, each, moment.after) for each in out))


def _move(naming: Naming, placed: events.Placed) -> str:
    who = naming.player(placed.player)
    if naming.has_two_colours(placed.player):
        who = naming.language.say("player_with_colour", player=who, colour=naming.colour(placed.colour))
    key = "move_with_points" if placed.points else "move_without_points"
    return naming.say(key, player=who, cell=naming.cell(placed.cell), points=placed.points)
