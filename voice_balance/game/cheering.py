"""Being good company: a word for a good move, comfort after a fall, and praise for each at the end."""

from collections.abc import Iterator

from voice_balance.language.wording.naming import Naming
from voice_balance.language.wording.narration import sentences
from voice_balance.rules.board import level
from voice_balance.rules.endings import leader
from voice_balance.rules.events import Event, Fell, Placed
from voice_balance.rules.game import Game
from voice_balance.rules.history import History
from voice_balance.rules.setup import Player

NEAR_THE_TARGET = 6
"""About what one completed line brings."""
SMALLEST_RECORD = 5
_CORNER_LEVEL = 5


def for_a_move(naming: Naming, before: History, placed: Event, after: Game) -> str:
    """At most one remark, and none for a move that scores nothing."""
    if naming.verbosity == "brief" or not (isinstance(placed, Placed) and placed.points) or after.over:
        return ""
    scoring = [event for event in before.events() if isinstance(event, Placed) and event.points]
    player, to_go = placed.player, after.terms.target - after.scores[placed.player]
    if after.terms.has_target and to_go <= 0:
        return ""
    occasions = {
        "near_win": after.terms.has_target and to_go <= NEAR_THE_TARGET < to_go + placed.points,
        "lead": leader(after) == player != _last_leader(before, player),
        "first": all(each.player != player for each in scoring),
        "record": placed.points >= SMALLEST_RECORD and all(each.points < placed.points for each in scoring),
    }
    occasion = next((name for name, has_come in occasions.items() if has_come), None)
    return _varied(naming, f"cheer_{occasion}", len(scoring), player, to_go=to_go) if occasion else ""


def for_a_fall(naming: Naming, before: History, fell: Fell, after: Game) -> str:
    if naming.verbosity == "brief" or fell.player is None:
        return ""
    falls = sum(isinstance(event, Fell) for event in before.events())
    # Not always the same first one, game after game.
    comfort = _varied(naming, "comfort", falls + before.setup.starter, fell.player)
    is_a_record = after.record > before.game.record > 0 and after.is_scored and not after.over
    return sentences(comfort, naming.say("record_made", pieces=after.record) if is_a_record else "")


def at_the_end(naming: Naming, history: History) -> str:
    """Something true and good of each, unlike what was said of the others if it can be. Winning is enough."""
    if naming.verbosity == "brief" or history.game.is_unplayed or history.game.setup.is_alone:
        return ""
    game, happened, said = history.game, history.events(), []
    kinds: set[str | None] = set()
    for player in (each for each in game.standings if each not in game.away):
        merits = dict(_merits(naming, happened, player))
        kind = next((kind for kind in merits if kind not in kinds), next(iter(merits), None))
        if player != game.winner or kind == "best_move":
            said += [merits[kind]] if kind else []
            kinds.add(kind)
    # Thanks by name would single out whoever had no luck.
    return sentences(*said, naming.say("praise_playing") if None in kinds else "")


def _merits(naming: Naming, happened: list[Event], player: Player) -> Iterator[tuple[str, str]]:
    moves = [event for event in happened if isinstance(event, Placed)]
    own, best = [it for it in moves if it.player == player], max((it.points for it in moves), default=0)
    has_toppled = any(isinstance(event, Fell) and event.player == player for event in happened)
    counts = {
        "best_move": best if {it.player for it in moves if it.points == best} == {player} else 0,
        "lines": sum(award.kind == "line_completed" for it in own for award in it.awards),
        "steady": 0 if has_toppled else len(own),
        "points": sum(it.points for it in own),
        "corners": sum(level(it.cell) == _CORNER_LEVEL for it in own),
        "pieces": len(own) if len(own) > 2 else 0,
    }
    for kind, count in counts.items():
        if count:
            yield kind, naming.say(f"praise_{kind}", player=naming.player(player), count=count)


def _last_leader(history: History, otherwise: Player) -> Player:
    """A tie between two leads of one player is no change."""
    leaders = (leader(moment.after) for moment in history.moments())
    return next((each for each in leaders if each is not None), otherwise)


def _varied(naming: Naming, key: str, nth: int, player: Player, **values: object) -> str:
    """The wordings take turns. Chance has no part in it, since two trials of a command must agree."""
    keys = [each for each in naming.language.say.catalogue.say if each.rpartition("_")[0] == key]
    return naming.say(keys[nth % len(keys)], player=naming.player(player), **values)
