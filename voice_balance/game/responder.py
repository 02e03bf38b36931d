"""One command at a table: what its handler may know, and the ways in which it can reply."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace

from voice_balance.dialogue.activity import (
    Activity,
    Context,
    Reply,
    answered,
    asked,
    asking,
    choice,
    meaningless,
    refused,
)
from voice_balance.dialogue.effects import ChangeParty, Record
from voice_balance.dialogue.events import Asked
from voice_balance.dialogue.question import Question
from voice_balance.dialogue.scene import Choice
from voice_balance.game import announcing, cheering, reminding
from voice_balance.game.memory import Lacking, Memory, Placing, Prompt, Rest, Subject, WhichPlacing, WhoFell
from voice_balance.game.players import named_player
from voice_balance.game.pointing import cells_meant
from voice_balance.language.command import Command, Spot
from voice_balance.language.intents import Intent
from voice_balance.language.language import Language
from voice_balance.language.wording import gists, narration
from voice_balance.language.wording.naming import Naming
from voice_balance.language.wording.narration import sentences
from voice_balance.language.wording.portions import portions
from voice_balance.rules.board import Cell
from voice_balance.rules.compass import Side
from voice_balance.rules.game import ANY_LEVEL, Game, Gap
from voice_balance.rules.history import Change, History
from voice_balance.rules.party import Party
from voice_balance.rules.refusal import Refusal
from voice_balance.rules.setup import Player

MakeGame = Callable[[Language, History, Party, Memory], Activity]

LIKELY = 0.3
"""The chance from which earlier words are built on. Fainter ones only raise a doubt."""
SURE = 0.85
"""The chance from which they are recorded unasked."""


@dataclass(frozen=True)
class Responder:
    history: History
    naming: Naming
    memory: Memory
    context: Context
    make_game: MakeGame
    by_teacher: bool = False

    @property
    def game(self) -> Game:
        return self.history.game

    @property
    def is_confirmed(self) -> bool:
        return self.context.source == "confirmed"

    def confirmed(self) -> "Responder":
        return replace(self, context=replace(self.context, source="confirmed"))

    def earlier(self, least_chance: float = 0) -> list[Command]:
        """What was said since the game last changed, newest first."""
        return [each.command for each in self.context.earlier[::-1] if each.chance >= least_chance]

    def told_rolls(self, least_chance: float = 0, of: Collection[Player | None] = ()) -> list[int]:
        """The rolls among it, none of which was recorded: all, or those `of` these players or of no name."""
        theirs = (it for it in self.earlier(least_chance) if not of or self.owner(it) in of)
        told = (it.number if it.intent == Intent.NUMBER else it.roll for it in theirs)
        return [value for value in told if value and value <= ANY_LEVEL]

    def owner(self, command: Command) -> Player | None:
        """Whose roll or move it is, by name or colour. A voice alone may only be giving advice."""
        try:
            return named_player(self.naming, command)
        except Refusal:
            return None

    def named(self, command: Command) -> Player | None:
        """By name or colour, or as "I" in a voice that is known."""
        player = named_player(self.naming, command)
        is_the_speaker = command.me or command.intent == Intent.ME
        return self.speaker(command) if player is None and is_the_speaker else player

    def asker(self, command: Command) -> Player:
        """Whom a question is about: the one named, else the one who spoke, else the player on turn."""
        return next(p for p in (self.named(command), self.speaker(command), self.game.turn) if p is not None)

    def seat(self, player: Player | None = None) -> Side:
        return self.naming.party.people[self.game.turn if player is None else player].seat or "south"

    def cells(self, spot: Spot, player: Player | None = None) -> tuple[Cell, ...]:
        return cells_meant(
            self.history, self.naming.party, spot, self.game.turn if player is None else player
        )

    def moment(self, history: History, party: Party, memory: Memory) -> Activity:
        return self.make_game(self.naming.language, history, party, memory)

    def remembering(self, memory: Memory) -> Activity:
        return self.moment(self.history, self.naming.party, memory)

    def moved_on(self) -> Memory:
        """Another command drops any open question but these: who toppled it, a newcomer's colour, a gap."""
        match self.memory.subject:
            case WhoFell() | Lacking(what="colour") | WhichPlacing(Placing(gap=Gap())):
                return replace(self.memory, rest=None)
        return replace(self.memory, prompt=None, rest=None, offers_another=False)

    def ask(self, text: str, subject: Subject, choices: tuple[Choice, ...] = ()) -> Reply:
        memory = replace(self.memory, prompt=Prompt(text, subject, choices), rest=None)
        return asked(text, self.remembering(memory))

    def ask_really(self, text: str, yes: Command, no: Question | Command | None = None) -> Reply:
        return asking(Question(text, yes, no))

    def ask_whom(self, key: str, command: Command, players: Sequence[Player]) -> Reply:
        choices = (*self.player_choices(players), choice(self.naming.language, Intent.CANCEL))
        return self.ask(self.naming.say(key), Lacking(command, "player"), choices)

    def player_choices(self, players: Sequence[Player]) -> tuple[Choice, ...]:
        names = map(self.naming.player, players)
        return tuple(Choice(name, Command(Intent.PLAYER, names=(name,))) for name in names)

    def answer(
        self, topic: str, text: str, pointed: Cell | None = None, details: str = "", offer: str = ""
    ) -> Reply:
        """Only what can be followed by ear. The rest waits for "more", and the `details` are offered."""
        parts = portions(text)
        if details:
            parts[-1] = sentences(parts[-1], self.naming.say(f"offer_{offer or topic}"))
        return self.answer_in_portions(topic, (*parts, *portions(details)), pointed)

    def answer_in_portions(self, topic: str, parts: Sequence[str], pointed: Cell | None = None) -> Reply:
        rest = Rest(topic, tuple(parts[1:])) if parts[1:] else None
        memory = replace(self.moved_on(), pointed=pointed or self.memory.pointed, rest=rest)
        words = sentences(parts[0], self.naming.say("more") if rest and not parts[0].endswith("?") else "")
        return answered(topic, words, self.remembering(memory))

    def refuse(self, refusal: Refusal, keep: Prompt | None = None) -> Reply:
        memory = replace(self.memory, prompt=keep) if keep else self.moved_on()
        return refused(
            refusal.reason, narration.refusal_words(self.naming, refusal), self.remembering(memory)
        )

    def ignore(self, reason: str, **facts: object) -> Reply:
        """Words that mean nothing now. Spoken, they are table talk."""
        return meaningless(self.refuse(Refusal(reason, **facts)))

    def attempt(self, handler: Callable[["Responder", Command], Reply], command: Command) -> Reply:
        """The handler's reply, or its refusal as one."""
        try:
            return handler(self, command)
        except Refusal as refusal:
            return self.refuse(refusal)

    def commit(
        self,
        change: Change,
        said: Command | None = None,
        preface: str = "",
        party: Party | None = None,
        words: str = "",
    ) -> Reply:
        """`said` is the move as the player told it. A new `party` is saved first: steps may refer to it.

        `words` replace the usual announcement. A gap that is due is asked about after it.
        """
        change = replace(change, by_teacher=self.by_teacher)
        history, people = self.history.push(change), party or self.naming.party
        naming = replace(self.naming, party=people, setup=history.game.setup)
        is_a_move = said is not None and said.intent == Intent.MOVE and not change.drop
        question = self.memory.prompt
        is_our_guess = self.is_confirmed and said and said.spot.row and not said.colours and not said.speaker
        is_our_own = is_our_guess or (question and any(each.command == said for each in question.choices))
        reminder = reminding.after_a_change(naming, self.game, history.game)
        told = None if is_our_own else said
        words = words or announcing.announce(naming, self.history, change, self.context, told, bool(reminder))
        is_the_end = history.game.over and not reminder
        farewell = (cheering.at_the_end(naming, history), naming.say("again")) if is_the_end else ()
        memory = Memory(reminder, said if is_a_move else None, offers_another=is_the_end)
        return Reply(
            say=sentences(preface, words, reminder.text if reminder else "", *farewell),
            events=(*announcing.news(change), *([Asked()] if reminder else [])),
            cue=announcing.cue(change.main),
            then=self.moment(history, people, memory),
            effects=(*([ChangeParty(party)] if party else []), Record(change, history.game.over)),
            gist=gists.gist(naming, change),
            next_turn="" if is_a_move and not (reminder or history.game.over) else None,
        )

    def speaker(self, command: Command) -> Player | None:
        return command.speaker if command.speaker in self.game.setup.players else None
