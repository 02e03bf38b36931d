"""What is got ready after the first words, so that the first answer comes at once."""

from voice_balance.errors import Notify, news
from voice_balance.game.players import given_names
from voice_balance.language.wording.narration import likely_openings
from voice_balance.session.listening import Listening
from voice_balance.session.snapshot import Snapshot
from voice_balance.session.voice import Voice


class Welcome:
    """Warms the reader and the voice up, and says whose name can't be heard."""

    def __init__(self, voice: Voice, notify: Notify) -> None:
        self._voice, self._notify = voice, notify
        self._grammar: object = None
        self._ready_for: object = None

    def offer(self, now: Snapshot, listening: Listening) -> None:
        if (grammar := now.conversation.activity.grammar()) is not self._grammar:
            self._grammar = grammar
            grammar.prepare()
        naming, game = now.scene.naming, now.scene.game
        wanted = (naming.players, naming.language, listening.is_listening)
        if game is None or wanted == self._ready_for:
            return
        self._ready_for = wanted
        # Composed even when muted: that loads the speller and the plural rules before the first move.
        self._voice.expect(list(likely_openings(naming, game)))
        names = given_names(naming.party)
        unheard = [name for name in names if listening.cannot_hear(naming.language.spoken(name))]
        if unheard and listening.is_listening:
            self._notify(news("cli", "name_unheard", names=unheard))
