"""How much silence ends a passage, given what has been found in it."""

from collections.abc import Sequence

from voice_balance.hearing.detection.frames import FRAME_SECONDS
from voice_balance.hearing.detection.passage import Passage
from voice_balance.hearing.finds import LIKELY, Find
from voice_balance.hearing.judgement import patience

# A voice that stands less than this above the room is in noise.
NOISY_DB = 20
# In log odds.
SURELY_APART, PLAINLY_OUT_OF_TURN = 4.5, 0.6


def silence_needed(passage: Passage, finds: Sequence[Find], command: Find | None) -> float:
    """In seconds."""
    if command is None:
        if passage.is_murmur and not any(find.verdict.text for find in finds):
            return 0
        # Talk is held for as long as it could turn the next words into talk too.
        return max([patience.TALK_LINGERS, *(_pause(find) for find in finds if find.stretch.after is None)])
    if command.stretch.after is None:
        return _pause(command)
    if command.verdict.chance <= LIKELY:
        return max([patience.TALK, *(_pause(find) for find in finds if find.stretch.after is None)])
    # Somebody else has spoken since, and that time counts as waiting.
    waited = (len(passage.frames) - command.stretch.end) * FRAME_SECONDS
    return max(_pause(command) - waited, 0 if command.apart > SURELY_APART else patience.MAY_GO_ON)


def _pause(find: Find) -> float:
    expectation = find.decoded.expectation
    pause = patience.pause_needed(find.verdict, expectation, find.decoded.utterance.clearness < NOISY_DB)
    if find.is_of_the_turn and find.surroundings.caller.get("out_of_turn", 0) > PLAINLY_OUT_OF_TURN:
        # An onlooker's "red in the centre" may well go on with "would be silly".
        pause = max(pause, patience.TALK)
    return pause * expectation.settings.patience
