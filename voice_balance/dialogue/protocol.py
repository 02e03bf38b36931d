"""Events and state as the engine protocol gives them."""

from collections.abc import Iterable
from dataclasses import asdict

from voice_balance.dialogue.activity import Reply
from voice_balance.dialogue.events import Event
from voice_balance.dialogue.scene import Scene
from voice_balance.language.wording.naming import Naming
from voice_balance.rules import events

_PLAYER_FIELDS = ("player", "winner", "beneficiary", "after")


def reply_report(heard: str, reply: Reply, scene: Scene) -> dict[str, object]:
    told = event_reports(scene.naming, reply.events)
    return {"heard": heard, "events": told, "say": reply.say, "state": state_report(scene)}


def event_reports(naming: Naming, happened: Iterable[Event]) -> list[dict[str, object]]:
    # The state already tells whose turn and which round it is.
    return [
        _report(naming, e) for e in happened if not isinstance(e, events.TurnPassed | events.RoundStarted)
    ]


def state_report(scene: Scene) -> dict[str, object]:
    game, names = scene.game, scene.naming.players
    board = scene.board.stacks if scene.board else {}
    colours = [colour for hand in game.setup.colours for colour in hand] if game else []
    return {
        "activity": scene.kind,
        "round": game.round if game else 1,
        "turn": names[game.turn] if game and not game.over else None,
        "roll": game.roll if game else None,
        "scores": dict(zip(names, game.scores, strict=True)) if game else {},
        "colour_points": {colour: game.colour_points.get(colour, 0) for colour in colours if game},
        "pieces_left": {colour: game.pieces_left(colour) for colour in colours if game},
        "board": {cell: list(stack) for cell, stack in board.items()},
        "out": [names[player] for player in game.out] if game else [],
        "away": [names[player] for player in game.away] if game else [],
        "gaps": [{"player": names[gap.player], "round": gap.round, "roll": gap.roll} for gap in game.gaps]
        if game
        else [],
        "seconds_left": None if scene.seconds_left is None else round(scene.seconds_left),
        "winner": names[game.winner] if game and game.winner is not None else None,
    }


def _report(naming: Naming, event: Event) -> dict[str, object]:
    fields: dict[str, object] = {"type": event.type} | asdict(event)
    for name in _PLAYER_FIELDS:
        if fields.get(name) is not None:
            fields[name] = naming.player(getattr(event, name))
    if isinstance(event, events.Placed):
        del fields["awards"]
        fields["points"] = event.points
    return fields
