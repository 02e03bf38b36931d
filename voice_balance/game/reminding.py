"""When a gap is asked about: as it opens, at its player's next turn, and before the scores are final."""

from dataclasses import replace

from voice_balance.game.memory import Placing, Prompt, WhichPlacing
from voice_balance.language.wording.naming import Naming
from voice_balance.rules.game import Game, Gap


def after_a_change(naming: Naming, before: Game, after: Game) -> Prompt | None:
    has_ended = after.round > before.round or (after.over and not before.over)
    was_filled = len(after.gaps) < len(before.gaps)
    is_between_rounds = after.over or not (after.board.pieces or after.roll)
    if has_ended or (was_filled and is_between_rounds):
        last = before.round if has_ended or after.over else after.round - 1
        return _ask(naming, after, "gap_at_the_end", [gap for gap in after.gaps[::-1] if gap.round == last])
    if after.roll is not None:
        return None  # A move is awaited.
    if len(after.gaps) > len(before.gaps):
        return _ask(naming, after, "gap_opens", list(after.gaps[len(before.gaps) :]))
    if was_filled:
        return _ask(naming, after, "gap_opens", _fresh(after))
    return at_a_turn(naming, after) if after.turn != before.turn else None


def at_a_turn(naming: Naming, game: Game) -> Prompt | None:
    due = [gap for gap in _fresh(game) if gap.player == game.turn and game.roll is None and not game.over]
    return _ask(naming, game, "gap_at_a_turn", due)


def _fresh(game: Game) -> list[Gap]:
    """Those of their players' latest turns."""
    return [gap for gap in game.gaps if gap.round == game.round and not gap.turns_since]


def _ask(naming: Naming, game: Game, key: str, due: list[Gap]) -> Prompt | None:
    if not due:
        return None
    gap = due[0]
    cells = replace(game, roll=gap.roll, over=False).legal_cells
    if key == "gap_opens" and gap.player == game.turn:
        key = "gap_at_a_turn"  # Or they would tell the move that they are about to make.
    text = naming.say(key, player=naming.player(gap.player))
    return Prompt(text, WhichPlacing(Placing("fill", cells, player=gap.player, gap=gap)))
