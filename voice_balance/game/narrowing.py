"""From all that was said to the legal cells: one is a move, a few are a question, none is a refusal."""

from dataclasses import replace

from voice_balance.dialogue.activity import Reply
from voice_balance.dialogue.scene import Choice
from voice_balance.game.memory import Placing, WhichPlacing
from voice_balance.game.pointing import Cells, cells_meant, furthest, reach
from voice_balance.game.responder import Responder
from voice_balance.language.command import Command, Pointer, Spot
from voice_balance.language.intents import Intent
from voice_balance.language.reading.places import side_at
from voice_balance.language.texts import capitalised
from voice_balance.rules.board import level
from voice_balance.rules.compass import HOURS, SIDES, nearer_side
from voice_balance.rules.game import ANY_LEVEL, Game
from voice_balance.rules.refusal import Refusal
from voice_balance.rules.setup import Player

_MOST_CELLS_NAMED = 3
_MOST_LEVELS_NAMED = 3


def narrow(x: Responder, game: Game, placing: Placing, spot: Spot, player: Player | None = None) -> Placing:
    """`placing` with the cells that fit both `spot` and the roll in `game`."""
    legal = game.legal_cells
    if not spot:
        return replace(placing, cells=legal)
    cells = _cells(x, spot, player, legal)
    if spot.level is None and game.roll not in (None, ANY_LEVEL):
        cells = _cells(x, replace(spot, level=game.roll), player, legal) or cells
    if not cells:
        raise Refusal("no_piece_there" if spot.pointer or spot.look else "no_such_cell")
    if fitting := tuple(cell for cell in cells if cell in legal):
        return replace(placing, cells=fitting)
    if len({level(cell) for cell in cells}) == 1:
        raise Refusal("wrong_level", roll=game.roll, level=level(cells[0]))
    raise Refusal("wrong_way", roll=game.roll)


def cells_for(x: Responder, spot: Spot, player: Player, roll: int | None) -> Cells:
    """Where that player's piece would be, had they rolled that."""
    try:
        return narrow(x, replace(x.game, roll=roll, over=False), Placing("move", ()), spot, player).cells
    except Refusal:
        return ()


def whole_spot(move: Command) -> Spot:
    """The number in "three, south" is the piece's level, whether it was meant as that or as the roll."""
    told = move.roll or move.number
    return replace(move.spot, level=told) if told and told < ANY_LEVEL and not move.spot.level else move.spot


def cells_answering(x: Responder, asked: WhichPlacing, spot: Spot) -> Cells:
    """Those of the cells in question that `spot` picks."""
    for landmark, cell in asked.landmarks.items():
        if spot == Spot(ways=(landmark,)):
            return (cell,)
    if (
        spot.pointer
        and spot.pointer.way
        and spot.pointer == Pointer("aside", last=True, way=spot.pointer.way)
    ):
        # The "it" of "east of it" is what we asked about.
        spot = replace(spot, pointer=None, ways=(spot.pointer.way,))
    offered, player = asked.placing.cells, asked.placing.player
    levels = {level(cell) for cell in offered}
    on_that_level = replace(spot, level=min(levels)) if spot.level is None and len(levels) == 1 else spot
    try:
        cells = tuple(cell for cell in _cells(x, on_that_level, player, offered) if cell in offered)
        return cells if len(cells) == 1 else _the_one_towards(x, asked.placing, spot) or cells
    except Refusal:
        return ()


def ask_which_cell(x: Responder, placing: Placing) -> Reply:
    naming, cells = x.naming, tuple(sorted(placing.cells, key=lambda cell: HOURS.get(cell, 0)))
    levels = sorted({level(cell) for cell in cells})
    if len(levels) == 1:
        return _ask_which_way(x, placing, cells)
    by_level = {number: tuple(cell for cell in cells if level(cell) == number) for number in levels}
    headings = {naming.heading(cell) for cell in cells}
    if len(cells) <= _MOST_CELLS_NAMED and len(headings) > 1:
        names = [naming.cell(cell) for cell in cells]
        choices = tuple(_choice(name, cell) for name, cell in zip(names, cells, strict=True))
        return x.ask(naming.say("which", options=names), WhichPlacing(placing, by_level), choices)
    if len(levels) > _MOST_LEVELS_NAMED:
        player = naming.player(placing.player)
        if placing.purpose in ("missed", "fill"):
            # A bare number is a level only where it can't be the roll of a later turn.
            numbers = by_level if placing.purpose == "missed" and placing.player == x.game.turn else {}
            return x.ask(naming.say("where_is_it", player=player), WhichPlacing(placing, numbers))
        return x.ask(naming.say("where_to", player=player), WhichPlacing(placing))
    choices = tuple(Choice(capitalised(naming.level(n)), Command(Intent.NUMBER, number=n)) for n in levels)
    options = [naming.language.say("level_option", level=number) for number in levels]
    return x.ask(naming.say("which_level", options=options), WhichPlacing(placing, by_level), choices)


def _ask_which_way(x: Responder, placing: Placing, cells: Cells) -> Reply:
    naming = x.naming
    hours = {HOURS[cell]: (cell,) for cell in cells if cell in HOURS}
    choices = tuple(_choice(naming.heading(cell), cell) for cell in cells)
    if len(cells) == 2 and naming.by_landmarks:
        sides = {nearer_side(cell, other): cell for cell, other in (cells, cells[::-1])}
        landmarks = {naming.party.landmarks[side]: cell for side, cell in sides.items()}
        text = naming.say("which_nearer", options=[naming.nearer(side) for side in sides])
        return x.ask(text, WhichPlacing(placing, hours, landmarks), choices)
    if len(cells) <= _MOST_CELLS_NAMED:
        text = naming.say("which", options=[naming.heading(cell) for cell in cells])
    else:
        text = naming.say("which_way", level=naming.level(level(cells[0])))
    return x.ask(text, WhichPlacing(placing, hours), choices)


def _the_one_towards(x: Responder, placing: Placing, spot: Spot) -> Cells:
    """ "The left one" of two cells is the more left of them, wherever both lie."""
    ways = (*spot.ways, *([spot.beside] if spot.beside else []))
    if len(ways) != 1 or replace(spot, ways=(), beside=None, look=None):
        return ()
    side = side_at(ways[0], x.seat(placing.player), x.naming.party.landmarks)
    cells = furthest(placing.cells, side)
    # A compass word that fits neither cell is another move, and no answer.
    is_fair = len(placing.cells) == 2 and (ways[0] not in SIDES or reach(cells[0], side) > 0)
    return cells if is_fair and len(cells) == 1 else ()


def _cells(x: Responder, spot: Spot, player: Player | None, among: Cells) -> Cells:
    return cells_meant(x.history, x.naming.party, spot, x.game.turn if player is None else player, among)


def _choice(name: str, cell: str) -> Choice:
    return Choice(capitalised(name), Command(Intent.MOVE, Spot.at(cell)))
