"""The room around the board: what is on each side of it, and who sits where."""

from dataclasses import replace

from voice_balance.game.players import named_player
from voice_balance.language.command import Command
from voice_balance.language.intents import Intent
from voice_balance.language.reading.places import side_at
from voice_balance.language.wording.naming import Naming
from voice_balance.rules.party import MAX_NAME_LENGTH, Party
from voice_balance.rules.refusal import Refusal


def arrange(naming: Naming, command: Command) -> tuple[Party, str]:
    """The party after a `landmark` or `seat` command, and the words that confirm it."""
    party, say = naming.party, naming.language.say
    if not command.spot.ways:
        raise Refusal("not_understood")
    side = side_at(command.spot.ways[0], "south", party.landmarks)
    if command.intent == Intent.LANDMARK:
        if not command.topic or len(command.topic) > MAX_NAME_LENGTH:
            raise Refusal("not_understood")
        others = {other: landmark for other, landmark in party.landmarks.items() if landmark != command.topic}
        party = replace(party, landmarks=others | {side: command.topic})
        landmark = replace(naming, party=party).landmark(side)
        return party, naming.say("landmark_set", side=say(side), landmark=landmark)
    player = named_player(naming, command)
    if player is None:
        raise Refusal("no_such_player")
    people = tuple(
        replace(one, seat=side) if place == player else one for place, one in enumerate(party.people)
    )
    words = naming.say("seat_set", player=naming.player(player), side=say(f"at_{side}"))
    return replace(party, people=people), words
