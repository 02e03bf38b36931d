"""Who at a table keeps being misheard."""

from collections import defaultdict, deque

from voice_balance.dialogue.events import Refused, Undone
from voice_balance.rules.setup import Player
from voice_balance.session.snapshot import Snapshot

LAST_TRIES, MISSES_TO_TELL = 6, 3


class Mishearing:
    """A miss is a spoken command that is doubted, refused or taken back. It counts for whoever is on turn."""

    def __init__(self) -> None:
        self.players: tuple[Player, ...] = ()
        self._tries: dict[Player, deque[bool]] = defaultdict(lambda: deque(maxlen=LAST_TRIES))
        self._before: Snapshot | None = None

    def note(self, now: Snapshot) -> None:
        before, self._before = self._before, now
        if before is None or before.serial == now.serial or not (before.scene.game and now.scene.game):
            return
        is_doubted = now.conversation.is_in_doubt
        if not now.heard or not (is_doubted or now.conversation.source == "spoken"):
            return
        # What was taken back is the turn that has come round again.
        game = now.scene.game if now.reply.has(Undone) else before.scene.game
        self._tries[game.turn].append(is_doubted or now.reply.has(Refused, Undone))
        self.players = tuple(who for who, tries in self._tries.items() if sum(tries) >= MISSES_TO_TELL)
