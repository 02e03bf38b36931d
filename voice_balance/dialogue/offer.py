"""A question at the start, such as whether to go on with a saved game; and the wait on the home page."""

from dataclasses import dataclass, replace

from voice_balance.dialogue.activity import Context, Reply, answered, asked, choice, meaningless, yes_or_no
from voice_balance.dialogue.effects import Effect
from voice_balance.dialogue.scene import Scene
from voice_balance.language.command import Command
from voice_balance.language.intents import Intent
from voice_balance.language.language import Language
from voice_balance.language.reading.grammar import Grammar
from voice_balance.language.wording.naming import Naming


@dataclass(frozen=True)
class Offer:
    """The answer only sets off an effect: whoever made the offer says what comes next."""

    language: Language
    text: str
    on_yes: Effect
    on_no: Effect

    def open(self, context: Context) -> Reply:
        return asked(self.text)

    def grammar(self) -> Grammar:
        return self.language.grammar(("offer",))

    def respond(self, command: Command, context: Context) -> Reply:
        if command.intent in (Intent.YES, Intent.RESUME):
            return Reply(effects=(self.on_yes,))
        if command.intent in (Intent.NO, Intent.NEW_GAME, Intent.CANCEL):
            return Reply(effects=(self.on_no,), gist=self.language.say("gist_no"))
        return asked(self.language.say("yes_or_no", question=self.text))

    def scene(self) -> Scene:
        return Scene("offer", Naming(self.language), text=self.text, choices=yes_or_no(self.language))


@dataclass(frozen=True)
class Home:
    """Nothing is going on until somebody asks for a game, or picks something on the page.

    `waiting` are the players of an unfinished game, with which `on_resume` goes on.
    """

    language: Language
    on_play: Effect | None = None
    waiting: tuple[str, ...] = ()
    on_resume: Effect | None = None

    def open(self, context: Context) -> Reply:
        return Reply(self.language.say("home"))

    def grammar(self) -> Grammar:
        return self.language.grammar(("offer",))

    def respond(self, command: Command, context: Context) -> Reply:
        effect = (command.intent == Intent.RESUME and self.on_resume) or self.on_play
        if effect and command.intent in (Intent.RESUME, Intent.NEW_GAME):
            return Reply(effects=(effect,))
        return meaningless(answered("help", self.language.say("home")))

    def scene(self) -> Scene:
        scene = Scene("home", Naming(self.language))
        if not self.waiting:
            return scene
        text = self.language.say("game_waits", players=self.waiting)
        return replace(scene, text=text, choices=(choice(self.language, Intent.RESUME),))
