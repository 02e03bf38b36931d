"""Changes of the game, in words. What changed comes first, so that a mistake is noticed at once."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import cast

from voice_balance.language.wording.naming import Naming
from voice_balance.language.wording.own_terms import OwnTerms
from voice_balance.rules import events
from voice_balance.rules.board import CELLS, CENTRE, Cell, Colour, offset
from voice_balance.rules.game import ANY_LEVEL, Game
from voice_balance.rules.refusal import Refusal
from voice_balance.rules.setup import Player

MOST_WORDS_IN_A_PLAIN_MOVE = 6


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))


def opening(naming: Naming, game: Game) -> str:
    """Of the allowances only a head start is told, since it shows in the score."""
    player = naming.player(game.turn)
    if game.setup.is_alone:
        return sentences(
            naming.say("plays_alone", player=player), _record(naming, game), naming.say("roll_the_die")
        )
    ahead = (
        naming.say("has_a_head_start", player=naming.player(each), points=game.scores[each])
        for each in game.seating
        if game.scores[each]
    )
    return sentences(*ahead, naming.say("game_starts", player=player))


def allowance(naming: Naming, allowed: events.Allowed) -> str:
    """With no full stop."""
    say, given = naming.language.say, vars(allowed.allowance)
    ways = [say(f"allowed_{name}", points=value) for name, value in given.items() if value]
    return say("gist_allowed", player=naming.player(allowed.player), ways=ways or [say("allowed_nothing")])


def announcement(
    naming: Naming,
    happened: Sequence[events.Event],
    after: Game,
    terms: OwnTerms | None = None,
    remark: str = "",
) -> str:
    """One step of the game. `after` is the game that it leaves, and `terms` are those of a move's player.

    A `remark` comes between what happened and what follows from it.
    """
    first, *rest = happened
    told = [happening(naming, event, after) for event in rest]
    told.insert(sum(isinstance(event, events.Eliminated) for event in rest), remark)
    following = sentences(*told)
    if isinstance(first, events.Placed):
        cell = (terms or OwnTerms(naming)).cell(first.cell)
        if after.setup.is_alone and rest and isinstance(rest[0], events.TurnPassed):
            return _move_alone(naming, cell, after)
        if not first.points and rest and isinstance(rest[0], events.TurnPassed):
            return _plain_move(naming, first, cell, rest[0].player)
        placed = naming.say("placed", colour=naming.colour(first.colour), cell=cell)
        return sentences(placed, *_points(naming, first, after), following)
    return sentences(happening(naming, first, after), following)


def short_move(naming: Naming, placed: events.Placed, cell: str, following: Player) -> str:
    """The colour is said only where the player had a choice."""
    key = "short_move_with_colour" if naming.has_two_colours(placed.player) else "short_move"
    return naming.say(key, colour=naming.colour(placed.colour), cell=cell, player=naming.player(following))


def legal_moves(naming: Naming, game: Game, in_full: bool = False) -> str:
    """The roll and where it allows a piece. The eight cells of level four are too many to list."""
    if game.roll is None:
        return naming.say("no_roll_yet")
    cells = sorted(game.legal_cells, key=clockwise)
    if game.roll == 2 or (game.roll in (3, 5) and (in_full or naming.verbosity == "teaching")):
        return naming.say("roll_listed", roll=game.roll, headings=[naming.heading(cell) for cell in cells])
    return naming.say(f"roll_{game.roll}")


def standings(naming: Naming, game: Game) -> str:
    if game.terms.kind == "together":
        return sentences(naming.say("pieces_standing", pieces=game.board.pieces), _record(naming, game))
    if not game.is_scored:
        return naming.say("still_in", players=[naming.player(player) for player in game.still_in])
    scores = {
        player: naming.language.say("standing", player=naming.player(player), score=game.scores[player])
        for player in game.standings
    }
    here = [words for player, words in scores.items() if player not in game.away]
    away = [words for player, words in scores.items() if player in game.away]
    return sentences(
        naming.say("standings", scores=here),
        naming.say("standings_away", scores=away) if away else "",
        missing_pieces(naming, game),
    )


def missing_pieces(naming: Naming, game: Game) -> str:
    players = [naming.player(player) for player in dict.fromkeys(gap.player for gap in game.gaps)]
    key = "one_gap" if len(game.gaps) == 1 else "many_gaps"
    return naming.say(key, players=players, pieces=len(game.gaps)) if players else ""


def whose_turn(naming: Naming, game: Game) -> str:
    if game.over:
        return _ending(naming, game)
    if game.roll is None:
        return naming.say("turn", player=naming.player(game.turn))
    return naming.say("turn_with_roll", player=naming.player(game.turn), roll=game.roll)


def reasons(naming: Naming, placed: events.Placed) -> str:
    """How the points of a move add up."""
    colour = naming.colour(placed.colour)
    parts = [
        naming.say(
            award.kind, line=naming.line(award.cells), bonus=award.bonus, pieces=award.pieces, colour=colour
        )
        for award in placed.awards
    ]
    return sentences(*parts, naming.say("reasons_total", points=placed.points))


def likely_openings(naming: Naming, game: Game) -> Iterator[str]:
    """Replies that begin as most of this game's will, for a slow voice to prepare."""
    terms, rolls = OwnTerms(naming), range(1, ANY_LEVEL + 1)
    colours = [naming.colour(colour) for hand in game.setup.colours for colour in hand]
    yield from (naming.say("placed", colour=colour, cell=naming.cell(CENTRE)) for colour in colours)
    yield from (legal_moves(naming, replace(game, roll=roll, over=False)) for roll in rolls)
    yield from (naming.say("short_roll", roll=roll) for roll in rolls)
    names = [terms.short(cell, level_is_known) for level_is_known in (False, True) for cell in CELLS]
    names += map(terms.cell, ("C2", "C1", "E1"))
    yield from (naming.say("statement", gist=name) for name in dict.fromkeys(names))
    yield naming.say("fell")
    yield naming.say("reasons_total", points=1)


def refusal_words(naming: Naming, refusal: Refusal) -> str:
    facts = dict(refusal.facts)
    if "player" in facts:
        facts["player"] = naming.player(cast(Player, facts["player"]))
    if "colour" in facts:
        facts["colour"] = naming.colour(cast(Colour, facts["colour"]))
    if "cell" in facts:
        facts["cell"] = naming.cell(cast(Cell, facts["cell"]))
    return naming.say(refusal.reason, **facts)


def happening(naming: Naming, event: events.Event, after: Game) -> str:  # noqa: C901 (a case each)
    """Any event but a placement, whose words depend on how it was told."""
    match event:
        case events.Rolled():
            return legal_moves(naming, after)
        case events.Fell():
            return fall(naming, event)
        case events.Adjusted():
            player, total = naming.player(event.player), after.scores[event.player]
            key = "added" if event.points > 0 else "taken"
            return naming.say(key, player=player, points=abs(event.points), total=total)
        case events.Allowed():
            return f"{allowance(naming, event)}."
        case events.Skipped() | events.GapLeft() | events.Eliminated() | events.Left() | events.CameBack():
            return naming.say(event.type, player=naming.player(event.player))
        case events.Joined():
            player, neighbour = naming.player(event.player), naming.player(event.after)
            return naming.say("joined", player=player, colour=naming.colour(event.colour), after=neighbour)
        case events.TurnPassed():
            return naming.say("next", player=naming.player(event.player))
        case events.LastRoundCalled() | events.LastLapCalled():
            return naming.say(event.type)
        case events.RoundEnded():
            return sentences(*_round_result(naming, event, after))
        case events.RoundStarted():
            extra = "turns_owed" if after.owes_a_turn else "tie_break_started"
            key = extra if after.is_extra_round or after.last_round or after.last_lap else "round_started"
            return naming.say(key, round=after.round, player=naming.player(event.starter))
        case events.GameEnded():
            return _ending(naming, after)
    return ""


def fall(naming: Naming, fell: events.Fell) -> str:
    if fell.player is None:
        return naming.say("fell_by_itself")
    return sentences(naming.say("fell"), fine(naming, fell))


def fine(naming: Naming, fell: events.Fell) -> str:
    """What a fall cost, and whom."""
    if fell.player is None:
        return naming.say("nobody_blamed")
    loser = naming.player(fell.player)
    if not fell.penalty:
        return naming.say("no_penalty") if naming.setup and naming.setup.terms.mode == "scored" else ""
    if fell.beneficiary is None:
        return naming.say(f"{fell.cause}_penalty", loser=loser, penalty=fell.penalty)
    gainer = naming.player(fell.beneficiary)
    return naming.say("topple_bonus", loser=loser, penalty=fell.penalty, gainer=gainer, bonus=fell.bonus)


def _plain_move(naming: Naming, placed: events.Placed, cell: str, following: Player) -> str:
    # A player with no name is called by a colour, which must not sound like that of the piece.
    is_bare = naming.party.people[following].name and naming.verbosity != "teaching"
    whole = sentences(
        naming.say("placed", colour=naming.colour(placed.colour), cell=cell),
        naming.say("next_by_name" if is_bare else "next", player=naming.player(following)),
    )
    is_short = len(whole.split()) <= MOST_WORDS_IN_A_PLAIN_MOVE
    is_all_needed = naming.verbosity == "teaching" or naming.has_two_colours(placed.player)
    return whole if is_short or is_all_needed else short_move(naming, placed, cell, following)


def _record(naming: Naming, game: Game) -> str:
    record = max(game.record, game.board.pieces * game.over)
    return (
        naming.say("own_record" if game.setup.is_alone else "table_record", record=record) if record else ""
    )


def _move_alone(naming: Naming, cell: str, after: Game) -> str:
    pieces = after.board.pieces
    has_beaten_it = after.record and pieces == after.record + 1
    return sentences(
        naming.say("placed_alone", cell=cell, pieces=pieces),
        naming.say("past_record") if has_beaten_it else "",
    )


def _points(naming: Naming, placed: events.Placed, after: Game) -> Iterator[str]:
    if not placed.awards:
        return
    player, total = naming.player(placed.player), after.scores[placed.player]
    if naming.verbosity == "teaching":
        yield reasons(naming, placed)
    elif lines := sum(award.kind == "line_completed" for award in placed.awards):
        yield naming.say("one_line" if lines == 1 else "many_lines", lines=lines)
    yield naming.say(
        "scored_first" if total == placed.points else "scored",
        points=placed.points,
        player=player,
        total=total,
    )
    if after.terms.has_target and total - placed.points < after.terms.target <= total and not after.over:
        yield naming.say("target_reached")


def _round_result(naming: Naming, ended: events.RoundEnded, after: Game) -> Iterator[str]:
    if not after.just_fell:
        yield naming.say("all_placed")
    if after.terms.kind == "together":
        key = "record_made" if 0 < ended.pieces == after.record else "record_stands"
        yield naming.say(
            f"{key}_alone" if after.setup.is_alone else key, pieces=ended.pieces, record=after.record
        )
    elif after.is_scored and not after.over:
        yield standings(naming, after)


def _ending(naming: Naming, game: Game) -> str:
    """The others' scores are left for whoever asks, unless nothing else is said of those players."""
    if game.winner is None and game.is_unplayed:
        return naming.say("unplayed")
    if game.setup.is_alone:
        return sentences(naming.say("well_played"), _record(naming, game))
    if game.winner is None:
        return (
            sentences(naming.say("draw"), standings(naming, game))
            if game.is_scored
            else naming.say("all_win")
        )
    points, is_brief = game.scores[game.winner], naming.verbosity == "brief"
    key = "winner_with" if points > 0 and not is_brief else "winner"
    scores = standings(naming, game) if is_brief and game.is_scored else missing_pieces(naming, game)
    return sentences(naming.say(key, player=naming.player(game.winner), points=points), scores)


def clockwise(cell: Cell) -> float:
    east, south = offset(cell)
    return math.atan2(east, -south) % math.tau
