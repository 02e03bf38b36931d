"""Learns each player's way of speaking from the commands that had to be confirmed, repeated or corrected."""

import json
from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from voice_balance.dialogue.conversation import Conversation
from voice_balance.dialogue.scene import Scene
from voice_balance.rules.game import Game
from voice_balance.session import tuning

if TYPE_CHECKING:
    from voice_balance.hearing.judgement.slips import Alternative, Slip

MOST_SLIPS = 100
# A command, "no" to our question about it, and a second try.
REMEMBERED_UTTERANCES = 3


class HabitStore(Protocol):
    def habits(self, pupil_id: str) -> str | None: ...

    def keep_habits(self, pupil_id: str, text: str) -> None: ...


@dataclass(frozen=True)
class _Attempt:
    """Each of `outcomes` is a game that the words would have led to, but for the slips."""

    scene: Scene
    outcomes: Sequence[tuple[Game | None, frozenset["Slip"]]]


class Learner:
    """A pupil's slips are kept with the pupil. Those of any other player last for one game."""

    def __init__(self, store: HabitStore) -> None:
        self._store = store
        self._attempts: deque[_Attempt] = deque(maxlen=REMEMBERED_UTTERANCES)
        self._counted: dict[str | int, Counter[Slip]] = {}

    def slips(self, scene: Scene) -> frozenset["Slip"]:
        """Those of the player on turn."""
        return frozenset(self._counts(scene))

    def notice(
        self, before: Conversation, after: Conversation, alternatives: Sequence["Alternative"] = ()
    ) -> None:
        """Follow one input. Only speech has `alternatives`."""
        scene, game = before.scene(), after.scene().game
        if scene.game is None or game is None or game.over:
            self.start_afresh()
            return
        if game != scene.game:
            self._recognise(game)
        if alternatives:
            tried = (
                (before.command(each.command, "spoken").scene().game, each.slips) for each in alternatives
            )
            # What was carried out at once teaches nothing, and nor does what would change nothing.
            self._attempts.append(_Attempt(scene, [it for it in tried if it[0] not in (game, scene.game)]))

    def start_afresh(self) -> None:
        self._attempts.clear()
        self._counted.clear()

    def _recognise(self, game: Game) -> None:
        """What was meant is known by where the game has come, whether by "yes", by typing or by mending."""
        for attempt in tuple(self._attempts):
            if slips := next((slips for outcome, slips in attempt.outcomes if outcome == game), None):
                self._attempts.remove(attempt)
                self._learn(attempt.scene, slips)

    def _learn(self, scene: Scene, slips: frozenset["Slip"]) -> None:
        names = {word for name in scene.naming.players for word in name.lower().split()}
        counts = self._counts(scene)
        counts.update(slip for slip in slips if names.isdisjoint(" ".join(slip).split()))
        if pupil := tuning.pupil_on_turn(scene):
            # Among equals the newest stay.
            kept = sorted(counts.items(), key=lambda item: item[1])[-MOST_SLIPS:]
            rows = [(heard, said, times) for (heard, said), times in kept]
            self._store.keep_habits(pupil, json.dumps(rows, ensure_ascii=False))

    def _counts(self, scene: Scene) -> Counter["Slip"]:
        if scene.game is None:
            return Counter()
        pupil = tuning.pupil_on_turn(scene)
        player = pupil or scene.game.turn
        if player not in self._counted:
            self._counted[player] = _read(self._store.habits(pupil) if pupil else None)
        return self._counted[player]


def _read(stored: str | None) -> Counter["Slip"]:
    if not stored:
        return Counter()
    from pydantic import TypeAdapter, ValidationError

    try:
        rows = TypeAdapter(list[tuple[str, str, int]]).validate_json(stored)
    except ValidationError:
        return Counter()  # It is soon learned again.
    return Counter({(heard, said): times for heard, said, times in rows})
