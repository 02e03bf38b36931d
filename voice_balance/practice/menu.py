"""The choice of an exercise, before the first and after each."""

import secrets
from dataclasses import dataclass, field, replace
from random import Random

from voice_balance.dialogue.activity import Activity, Context, Reply, asked
from voice_balance.dialogue.scene import Choice, Scene
from voice_balance.game.activity import GameActivity
from voice_balance.language.command import Command
from voice_balance.language.intents import Intent
from voice_balance.language.language import Language
from voice_balance.language.reading.grammar import Grammar
from voice_balance.language.texts import Texts, texts
from voice_balance.language.wording.naming import Naming
from voice_balance.practice.exercises import exercise
from voice_balance.practice.guide import GuidedSetUp
from voice_balance.practice.learner import SEED_BITS, Group
from voice_balance.practice.questions.kinds import DRILLS
from voice_balance.rules.setup import Terms
from voice_balance.store.drills import STEADINESS

GUIDED_ROUND = "round"
EXERCISES = (*DRILLS, STEADINESS, GUIDED_ROUND)
"""Those that a pupil may choose. An assessment is begun by the teacher."""


@dataclass(frozen=True)
class Menu:
    """It opens straight into the `first` exercise, if one is named. "Again" means the `latest`."""

    language: Language
    group: Group
    seed: int = field(default_factory=lambda: secrets.randbits(SEED_BITS))
    first: str | None = None
    latest: str | None = None

    def open(self, context: Context) -> Reply:
        if self.first:
            return self._begin(self.first, context)
        return asked(self._words("what_now" if self.latest in EXERCISES else "menu"))

    def grammar(self) -> Grammar:
        return self.language.grammar(("menu",), area="practice")

    def respond(self, command: Command, context: Context) -> Reply:
        kind = self.latest if command.intent == Intent.AGAIN else command.topic
        if command.intent == Intent.NUMBER and context.source != "spoken":
            kind = dict(enumerate(EXERCISES, 1)).get(command.number or 0)
        if kind in EXERCISES:
            return replace(self._begin(kind, context), gist=self._words(f"title_{kind}").lower())
        if context.source == "spoken" and command.intent not in (Intent.HELP, Intent.AGAIN, Intent.LIST):
            return Reply()
        return asked(self._words("menu"))

    def scene(self) -> Scene:
        words = self._words
        again = (Choice(words("button_again"), Command(Intent.AGAIN)),) if self.latest in EXERCISES else ()
        choices = (Choice(words(f"title_{kind}"), Command(Intent.EXERCISE, topic=kind)) for kind in EXERCISES)
        naming = Naming(self.language, self.group.party())
        names = [person.name for person in naming.party.people if person.name]
        title = words("heading_kept" if names else "heading_not_kept", name=names, title=words("title"))
        return Scene("practice", naming, title, words("which_exercise"), (*again, *choices))

    def _begin(self, kind: str, context: Context) -> Reply:
        chosen = self._exercise(kind, context.settings.terms)
        reply = chosen.open(context)
        return replace(reply, then=reply.then or chosen)

    def _exercise(self, kind: str, terms: Terms) -> Activity:
        def afterwards(group: Group) -> Menu:
            return Menu(self.language, group, Random(self.seed).getrandbits(SEED_BITS), latest=kind)

        if kind == GUIDED_ROUND:
            return GuidedSetUp(self.language, GameActivity, terms, class_id=self.group.class_id)
        return exercise(self.language, kind, self.group, self.seed, afterwards)

    @property
    def _words(self) -> Texts:
        return texts(self.language.code, "practice")
