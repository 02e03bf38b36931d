"""The guided first round: an ordinary game, with prompts that fade as each player gets their turns right."""

from dataclasses import dataclass, replace

from voice_balance.dialogue.activity import Context, Reply
from voice_balance.dialogue.effects import Record, StartGame
from voice_balance.dialogue.scene import Scene
from voice_balance.game.activity import GameActivity
from voice_balance.game.setup.preparation import Preparation
from voice_balance.language.command import Command
from voice_balance.language.intents import Intent
from voice_balance.language.language import Language
from voice_balance.language.reading.grammar import Grammar
from voice_balance.language.texts import Texts, texts
from voice_balance.language.wording.narration import sentences
from voice_balance.rules.board import CENTRE, COLOURS
from voice_balance.rules.events import Placed
from voice_balance.rules.game import ANY_LEVEL
from voice_balance.rules.party import Party
from voice_balance.rules.setup import Player

TURNS_TO_LEARN = 3

_SLIPS = ("wrong_level", "wrong_way")


@dataclass(frozen=True)
class GuidedSetUp(Preparation):
    """The usual set-up, after which the guide joins the table."""

    class_id: str | None = None

    def open(self, context: Context) -> Reply:
        reply = super().open(context)
        return replace(reply, say=sentences(texts(self.language.code, "practice")("intro_round"), reply.say))

    def at_table(self, game: GameActivity) -> "Guide":
        """For a game that was set up by the form instead."""
        return Guide(game)

    def respond(self, command: Command, context: Context) -> Reply:
        reply = super().respond(command, context)
        if not isinstance(reply.then, GameActivity):
            return reply
        effects = (
            replace(e, class_id=self.class_id) if isinstance(e, StartGame) else e for e in reply.effects
        )
        say = sentences(reply.say, texts(self.language.code, "practice")("prompt_number"))
        return replace(reply, say=say, then=Guide(reply.then), effects=tuple(effects))


@dataclass(frozen=True)
class Guide:
    """`good_turns` are each seat's turns since its last slip. `scorers` have had their points explained."""

    game: GameActivity
    good_turns: tuple[int, ...] = (0,) * len(COLOURS)
    scorers: frozenset[Player] = frozenset()

    def open(self, context: Context) -> Reply:
        return self.game.open(context)

    def in_language(self, language: Language) -> "Guide":
        return replace(self, game=self.game.in_language(language))

    def with_party(self, party: Party) -> "Guide":
        return replace(self, game=self.game.with_party(party))

    def grammar(self) -> Grammar:
        return self.game.grammar()

    def scene(self) -> Scene:
        scene = self.game.scene()
        return scene if scene.text else replace(scene, title=self._prompt())

    def respond(self, command: Command, context: Context) -> Reply:
        player, guide = self.game.history.game.turn, self
        reply = self.game.respond(command, context)
        if player not in self.scorers and (placed := reply.find(Placed)) and placed.points:
            in_full = replace(context, settings=replace(context.settings, verbosity="teaching"))
            reply, guide = (
                self.game.respond(command, in_full),
                replace(self, scorers=self.scorers | {player}),
            )
        if not isinstance(reply.then, GameActivity):
            return reply
        guide, advice = replace(guide, game=reply.then), ""
        if reply.refusal in _SLIPS:
            guide = guide._with_turns(player, 0)
            advice = sentences(self._words("the_die_tells"), guide._prompt())
        elif any(isinstance(effect, Record) for effect in reply.effects):
            is_a_turn = reply.has(Placed) and command.intent != Intent.CORRECT
            guide = guide._with_turns(player, self.good_turns[player] + is_a_turn)
            advice = guide._prompt()
        return replace(reply, say=sentences(reply.say, advice), then=guide)

    def pass_time(self, seconds: float, context: Context) -> Reply:
        reply = self.game.pass_time(seconds, context)
        return (
            replace(reply, then=replace(self, game=reply.then))
            if isinstance(reply.then, GameActivity)
            else reply
        )

    def _prompt(self) -> str:
        """What to do now: in full, then in a word, then not at all."""
        game, naming = self.game.history.game, self.game.scene().naming
        turns = self.good_turns[game.turn]
        if game.over or turns >= TURNS_TO_LEARN:
            return ""
        if game.roll is None:
            return sentences(self._words("remind_roll"), "" if turns else self._words("prompt_number"))
        if turns:
            return self._words("remind_move")
        cell = CENTRE if game.roll == ANY_LEVEL else game.legal_cells[0]
        return self._words(
            "prompt_move", colour=naming.colour(game.hand(game.turn)[0]), cell=naming.cell(cell)
        )

    def _with_turns(self, player: Player, turns: int) -> "Guide":
        counts = tuple(turns if seat == player else count for seat, count in enumerate(self.good_turns))
        return replace(self, good_turns=counts)

    @property
    def _words(self) -> Texts:
        return texts(self.game.language.code, "practice")
