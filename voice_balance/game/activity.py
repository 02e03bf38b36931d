"""The game as a conversation."""

from dataclasses import dataclass, replace
from functools import partial

from voice_balance.dialogue.activity import Context, Reply, asked, choice
from voice_balance.dialogue.scene import Choice, Scene
from voice_balance.game import clock, falls, handlers, orders, reminding
from voice_balance.game.answers import score_answers
from voice_balance.game.corrections import allowing
from voice_balance.game.memory import Memory, Prompt, WhichPlacing, WhoFell
from voice_balance.game.players import given_names
from voice_balance.game.responder import Responder
from voice_balance.game.turns import awaited
from voice_balance.language.command import Command
from voice_balance.language.intents import Intent
from voice_balance.language.language import Language
from voice_balance.language.reading.grammar import Grammar
from voice_balance.language.wording import narration
from voice_balance.language.wording.naming import Naming
from voice_balance.language.wording.narration import sentences
from voice_balance.rules.actions import Cause
from voice_balance.rules.history import History
from voice_balance.rules.party import Party
from voice_balance.rules.setup import Allowance, Player


@dataclass(frozen=True)
class GameActivity:
    """`pupils` are names by which a newcomer can join aloud, beside the common ones."""

    language: Language
    history: History
    party: Party
    memory: Memory = Memory()
    pupils: tuple[str, ...] = ()

    @property
    def open_fall(self) -> WhoFell | None:
        """A fall that is not counted yet, because nobody has said whose it was."""
        return self.memory.subject if isinstance(self.memory.subject, WhoFell) else None

    def with_open_fall(self, cause: Cause) -> "GameActivity":
        """Its question is worded by `open`."""
        return replace(self, memory=Memory(Prompt("", WhoFell(cause, confirmed=True))))

    def open(self, context: Context) -> Reply:
        """Short for a new game; for a saved one, where it stands, or the question that is still open."""
        naming, game, question = self._naming(context), self.history.game, self.memory.prompt
        if self.open_fall:
            return falls.ask_who(self._responder(context), self.open_fall)
        if question and question.text:
            return asked(question.text)
        if self.history.latest is None:
            return Reply(narration.opening(naming, game))
        scores = "" if game.over else narration.standings(naming, game)
        words = sentences(
            naming.say("game_goes_on", round=game.round), scores, narration.whose_turn(naming, game)
        )
        if reminder := reminding.at_a_turn(naming, game):
            return asked(sentences(words, reminder.text), replace(self, memory=Memory(reminder)))
        return Reply(words)

    def in_language(self, language: Language) -> "GameActivity":
        """A question is in the old one, and is dropped. Not who toppled it, or the fall would be lost."""
        keeps = language is self.language or self.open_fall
        return replace(self, language=language, memory=self.memory if keeps else Memory())

    def with_party(self, party: Party) -> "GameActivity":
        return replace(self, party=party)

    def grammar(self) -> Grammar:
        landmarks = tuple(self.party.landmarks.values())
        return self.language.grammar(
            ("game", "room"), given_names(self._party), landmarks=landmarks, newcomers=self.pupils
        )

    def respond(self, command: Command, context: Context) -> Reply:
        return handlers.handle(self._responder(context), command)

    def obey(self, order: orders.GameOrder, context: Context) -> Reply:
        return orders.obey(self._responder(context), order)

    def allow(self, player: Player, allowance: Allowance, context: Context) -> Reply:
        return allowing.grant(self._responder(context), player, allowance)

    def awaited(self, context: Context) -> tuple[Choice, ...]:
        return awaited.answers(self._responder(context))

    def pass_time(self, seconds: float, context: Context) -> Reply:
        return clock.pass_time(self._responder(context), seconds)

    def scene(self) -> Scene:
        game, question, subject = self.history.game, self.memory.prompt, self.memory.subject
        marked = (
            subject.placing.cells
            if isinstance(subject, WhichPlacing)
            else game.legal_cells
            if game.roll
            else ()
        )
        offers = [(Intent.MORE, self.memory.rest), (Intent.NEW_GAME, game.over)]
        choices = tuple(choice(self.language, intent) for intent, is_due in offers if is_due)
        offer = "more" if self.memory.rest else "again" if self.memory.offers_another else ""
        return Scene(
            "game",
            Naming(self.language, self._party, game.setup),
            text=question.text if question else offer and self.language.say(offer),
            choices=(question and question.choices) or choices,
            game=game,
            board=game.board,
            marked=marked,
            last=score_answers.last_placed(self.history) if game.board.pieces else None,
            pointed=self.memory.pointed,
            history=self.history,
            seconds_left=self.history.seconds_left,
        )

    @property
    def _party(self) -> Party:
        """Names and steps are saved apart, so a power cut may leave either a player ahead."""
        return self.party.for_players(len(self.history.game.scores))

    def _responder(self, context: Context) -> Responder:
        return Responder(
            self.history,
            self._naming(context),
            self.memory,
            context,
            partial(GameActivity, pupils=self.pupils),
        )

    def _naming(self, context: Context) -> Naming:
        return Naming(self.language, self._party, self.history.game.setup, context.settings.verbosity)
