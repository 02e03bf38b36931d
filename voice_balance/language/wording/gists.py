"""What a change was, in a few words with no full stop: to ask about it, or to say what was undone."""

from voice_balance.language.wording.naming import Naming
from voice_balance.language.wording.narration import allowance
from voice_balance.rules import events
from voice_balance.rules.actions import Fall
from voice_balance.rules.history import Change


def gist(naming: Naming, change: Change) -> str:
    event, say = change.main.events[0], naming.language.say
    match event:
        case events.Placed():
            return say("gist_placed", colour=naming.colour(event.colour), cell=naming.cell(event.cell))
        case events.Rolled():
            return say("gist_rolled", value=event.value)
        case events.Fell(player=None):
            return say("gist_nobody")
        case events.Fell(player=int(player)):
            # As it was told: a topple out of turn is only counted as a bump.
            action = change.main.action
            told = action if isinstance(action, Fall) else Fall(player, event.cause)
            fall = say(f"gist_{told.cause}", player=naming.player(player))
            return say("gist_spared", fall=fall) if told.spared else fall
        case (
            events.Skipped()
            | events.GapLeft()
            | events.Joined()
            | events.Left()
            | events.CameBack()
            | events.Renamed()
        ):
            return say(f"gist_{event.type}", player=naming.player(event.player))
        case events.Allowed():
            return allowance(naming, event)
        case events.Adjusted():
            key = "gist_added" if event.points > 0 else "gist_taken"
            return say(key, player=naming.player(event.player), points=abs(event.points))
    return say(f"gist_{event.type}")
