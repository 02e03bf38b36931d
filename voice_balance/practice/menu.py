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
from voice_balance.practice.drill import Drill
from voice_balance.practice.guide import GuidedSetUp
from voice_balance.practice.learner import Group, Result
from voice_balance.practice.questions.kinds import DRILLS
from voice_balance.practice.sitting import Sitting
from voice_balance.practice.steadiness import Steadiness
from voice_balance.rules.setup import Terms
from voice_balance.store.drills import STEADINESS

GUIDED_ROUND = "round"
EXERCISES = (*DRILLS, STEADINESS, GUIDED_ROUND)

# A seed is also the id of its sitting, which must be unique across computers.
_SEED_BITS = 96


@dataclass(frozen=True)
class Menu:
    """It opens straight into the `first` exercise, if one is named. "Again" means the `latest`."""

    language: Language
    group: Group
    seed: int = field(default_factory=lambda: secrets.randbits(_SEED_BITS))
    first: str | None = None
    latest: str | None = None

    def open(self, context: Context) -> Reply:
        return self._begin(self.first, context) if self.first else asked(self._words("menu"))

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
        again = (Choice(words("button_again"), Command(Intent.AGAIN)),) if self.latest else ()
        choices = (Choice(words(f"title_{kind}"), Command(Intent.EXERCISE, topic=kind)) for kind in EXERCISES)
        naming = Naming(self.language, self.group.party())
        names = [person.name for person in naming.party.people if person.name]
        title = words("heading_kept" if names else "heading_not_kept", name=names, title=words("title"))
        return Scene("practice", naming, title, words("which_exercise"), (*again, *choices))

    def _begin(self, kind: str, context: Context) -> Reply:
        exercise = self._exercise(kind, context.settings.terms)
        reply = exercise.open(context)
        return replace(reply, then=reply.then or exercise)

    def _exercise(self, kind: str, terms: Terms) -> Activity:
        dice = Random(self.seed)
        next_seed, *seeds = (dice.getrandbits(_SEED_BITS) for _ in range(len(self.group.learners) + 1))

        def afterwards(group: Group) -> Menu:
            return Menu(self.language, group, next_seed, latest=kind)

        if kind == GUIDED_ROUND:
            return GuidedSetUp(self.language, GameActivity, terms, class_id=self.group.class_id)
        if kind == STEADINESS:
            return Steadiness(self.language, self.group, tuple(seeds), afterwards)
        sittings = (
            Sitting(Result(seed, kind)).shifted(learner.difficulties.get(kind, 0))
            for seed, learner in zip(seeds, self.group.learners, strict=True)
        )
        return Drill(self.language, self.group, tuple(sittings), afterwards)

    @property
    def _words(self) -> Texts:
        return texts(self.language.code, "practice")
