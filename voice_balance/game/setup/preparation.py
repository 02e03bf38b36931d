"""Setting a game up in conversation: players, length, landmarks and the opening roll."""

from dataclasses import dataclass, field, replace
from typing import Literal, cast

from voice_balance.dialogue.activity import Context, Reply, answered, asked, choice, meaningless, refused
from voice_balance.dialogue.effects import StartGame
from voice_balance.dialogue.events import GameStarted
from voice_balance.dialogue.scene import Choice, Scene
from voice_balance.game.memory import Memory
from voice_balance.game.players import given_names, named_player, seat_players
from voice_balance.game.responder import MakeGame
from voice_balance.game.setup import length
from voice_balance.game.setup.enrolment import Enrolment
from voice_balance.game.setup.landmarks import arrange
from voice_balance.language.command import UNHEARD_NAME, Command
from voice_balance.language.intents import Intent
from voice_balance.language.language import Language
from voice_balance.language.reading.grammar import Grammar
from voice_balance.language.wording.naming import Naming
from voice_balance.language.wording.narration import refusal_words, sentences
from voice_balance.rules.board import COLOURS
from voice_balance.rules.compass import SIDES
from voice_balance.rules.history import History
from voice_balance.rules.opening import OpeningRoll
from voice_balance.rules.party import LastPlayers, Party
from voice_balance.rules.refusal import Refusal
from voice_balance.rules.setup import MAX_PLAYERS, Player, Setup, Terms

_LENGTHS = (Intent.MINUTES, Intent.ROUNDS, Intent.TARGET, Intent.LITTLE, Intent.TOGETHER)
_OFFERED_LANDMARKS = ("window", "door", "blackboard", "cupboard")


@dataclass(frozen=True)
class Preparation:
    """`before` is the previous step, to go back to. `last_time` is the game before this one.

    A game leads to a set-up and a set-up to a game, so the game is given, as `make_game`.
    `pupils` are names that can be given by voice, beside the common ones.
    """

    language: Language
    make_game: MakeGame
    terms: Terms = Terms()
    last_time: LastPlayers | None = None
    length_agreed: bool = False
    enrolment: Enrolment = Enrolment()
    setup: Setup | None = None
    party: Party = Party(())
    north_agreed: bool = False
    opening: OpeningRoll | None = None
    pupils: tuple[str, ...] = ()
    before: "Preparation | None" = field(default=None, repr=False, compare=False)

    def open(self, context: Context) -> Reply:
        return asked(self._prompt())

    def grammar(self) -> Grammar:
        # Each new grammar costs the recogniser time and memory, so the landmarks come in all at once.
        landmarks = tuple(self.party.landmarks.values()) if self.north_agreed else ()
        groups = ("sides", "setup", "room") if self._step == "north" else ("setup", "room")
        names = given_names(self.party) or self.enrolment.waiting
        return self.language.grammar(groups, names, landmarks=landmarks, newcomers=self.pupils)

    def respond(self, command: Command, context: Context) -> Reply:
        if command.intent == Intent.HELP:
            return answered("help", self._help())
        if command.intent in (Intent.UNDO, Intent.CANCEL):
            earlier = self.before or self
            return asked(earlier._prompt(), earlier)
        try:
            # "No, blue" mends the answer before.
            before = self.before if command.mends and command.intent != Intent.COUNT else None
            mended = before._take(command, context) if before else None
            reply = mended or self._take(command, context)
            if reply and isinstance(then := reply.then, Preparation) and then._is_alone_and_ready:
                reply = then._start(0, context)
        except Refusal as refusal:
            now = self._keeping_the_name(command) if refusal.reason == "colour_taken" else self
            return refused(
                refusal.reason, sentences(refusal_words(self._naming, refusal), now._prompt()), now
            )
        return reply or meaningless(asked(self._help()))

    def awaited(self, context: Context) -> tuple[Choice, ...]:
        """The free colours, for a child who says only yes and no."""
        colours = self._choices() if self._step == "players" and not self.enrolment.is_blank else ()
        return tuple(Choice(each.label.lower(), each.command) for each in colours)

    def scene(self) -> Scene:
        back = (choice(self.language, Intent.UNDO),) if self.before else ()
        choices = (*self._choices(), *back)
        return Scene("setup", self._naming, text=self._prompt(), choices=choices)

    @property
    def _step(self) -> Literal["players", "length", "north", "opening"]:
        if self.setup is None:
            return "players"
        return "length" if not self.length_agreed else "opening" if self.north_agreed else "north"

    @property
    def _is_alone_and_ready(self) -> bool:
        return self._step == "opening" and len(self.party.people) == 1

    @property
    def _naming(self) -> Naming:
        return Naming(self.language, self.party, self.setup)

    @property
    def _new_words(self) -> set[str]:
        names = (one.name for one in self.enrolment.entrants if one.name)
        return {*names, *self.party.landmarks.values()}

    def _help(self) -> str:
        return sentences(self._naming.say(f"help_{self._step}"), self._whose_answer())

    def _whose_answer(self) -> str:
        """The question again, where the help alone doesn't say who is to answer."""
        return self._prompt() if self.opening or (self.enrolment.entrants and not self.setup) else ""

    def _prompt(self) -> str:
        say = self._naming.say
        match self._step:
            case "players":
                return self.enrolment.prompt(self._naming, self.last_time is not None)
            case "length":
                return say("ask_length", length=length.in_words(self._naming, length.offered(self.terms)))
            case "north":
                side = next(side for side in SIDES if side not in self.party.landmarks)
                return say(f"ask_{side}" if self.party.landmarks else "ask_landmarks")
        player = self._naming.player(self.opening.player if self.opening else 0)
        return say("ask_next_roll" if self.opening else "ask_opening", player=player)

    def _choices(self) -> tuple[Choice, ...]:
        naming = self._naming
        match self._step:
            case "players" if self.enrolment.is_blank:
                counts = (Choice(str(n), Command(Intent.COUNT, number=n)) for n in range(1, MAX_PLAYERS + 1))
                return (*counts, *([choice(self.language, Intent.SAME)] if self.last_time else []))
            case "players":
                free = [colour for colour in COLOURS if colour not in self.enrolment.colours]
                return tuple(
                    Choice(naming.say("label", text=naming.colour(c)), Command(Intent.PLAYERS, colours=(c,)))
                    for c in free
                )
            case "length":
                return length.choices(naming, self.terms)
            case "north":
                unused = [key for key in _OFFERED_LANDMARKS if key not in self.party.landmarks.values()]
                landmarks = (
                    Choice(naming.say(f"{key}_name"), Command(Intent.LANDMARK_HERE, topic=key))
                    for key in unused
                )
                return (*landmarks, choice(self.language, Intent.DONE))
        starters = (
            Choice(naming.say("choice_starter", player=p), Command(Intent.STARTER, names=(p,)))
            for p in naming.players
        )
        return (choice(self.language, Intent.ROLL_FOR_ME), *starters)

    def _take(self, command: Command, context: Context) -> Reply | None:
        if command.intent == Intent.SAME:
            return self._as_last_time()
        if command.intent == Intent.LANDMARK or (command.intent == Intent.SEAT and self.setup):
            return self._arrange(command)
        if command.intent in _LENGTHS:
            return self._agree_length(command)
        match self._step:
            case "players":
                return self._enrol(command)
            case "length":
                return self._agree_length(command)
            case "north":
                return self._choose_north(command, context)
        return self._find_starter(command, context)

    def _keeping_the_name(self, command: Command) -> "Preparation":
        named = (
            self.enrolment.after(self.language, replace(command, colours=())) if any(command.names) else None
        )
        return replace(self, enrolment=named or self.enrolment)

    def _next(self, following: "Preparation", words: str = "") -> Reply:
        following = replace(following, before=self)
        # Any answer is said back and can be mended. Only a doubtful name or landmark is asked about.
        gist = words.rstrip(".") if following._new_words - self._new_words else ""
        return replace(asked(sentences(words, following._prompt()), following), gist=gist)

    def _as_last_time(self) -> Reply:
        players = self.last_time() if self.last_time else None
        if players is None:
            raise Refusal("no_last_time")
        setup, party = players
        terms = self.terms if self.length_agreed else self.terms.as_long_as(setup.terms)
        same = replace(
            self, setup=setup, party=party, terms=terms, length_agreed=True, north_agreed=True, opening=None
        )
        return self._next(
            same,
            sentences(
                same._naming.say("list", items=same._naming.players),
                f"{length.in_words(same._naming, terms)}.",
            ),
        )

    def _enrol(self, command: Command) -> Reply | None:
        enrolment = self.enrolment.after(self.language, command)
        if enrolment is None:
            return None
        unheard = self._naming.say("name_unheard") if UNHEARD_NAME in command.names else ""
        words = sentences(unheard, enrolment.news(self._naming, since=self.enrolment))
        if not enrolment.is_complete:
            return self._next(replace(self, enrolment=enrolment), words)
        terms = self.terms.of_kind("together") if enrolment.count == 1 else self.terms
        setup, party = seat_players(self.language, enrolment.entrants, terms)
        party, is_agreed = (
            replace(party, landmarks=self.party.landmarks),
            self.length_agreed or setup.is_alone,
        )
        seated = replace(self, enrolment=enrolment, setup=setup, party=party)
        return self._next(replace(seated, terms=terms, length_agreed=is_agreed), words)

    def _agree_length(self, command: Command) -> Reply | None:
        if command.intent == Intent.NO:
            return asked(self._naming.say("help_length"))
        terms = length.agreed(self.terms, command)
        if terms is None:
            return None
        words = "" if command.intent == Intent.YES else f"{length.in_words(self._naming, terms)}."
        return self._next(replace(self, terms=terms, length_agreed=True), words)

    def _choose_north(self, command: Command, context: Context) -> Reply | None:
        if command.intent == Intent.LANDMARK_HERE:
            if command.topic in self.party.landmarks.values():
                raise Refusal("landmark_taken")
            side = next(side for side in SIDES if side not in self.party.landmarks)
            return self._arrange(
                replace(command, intent=Intent.LANDMARK, spot=replace(command.spot, ways=(side,)))
            )
        if command.intent in (Intent.DONE, Intent.NO):
            return self._next(replace(self, north_agreed=True))
        if command.intent in (Intent.STARTER, Intent.ROLL):  # They have gone on without the sides.
            return replace(self, north_agreed=True)._find_starter(command, context)
        return None

    def _arrange(self, command: Command) -> Reply:
        party, words = arrange(self._naming, command)
        has_all = len(party.landmarks) == len(SIDES)
        return self._next(replace(self, party=party, north_agreed=self.north_agreed or has_all), words)

    def _find_starter(self, command: Command, context: Context) -> Reply | None:
        naming = self._naming
        # While others roll, a bare name is somebody being called.
        if command.intent == Intent.STARTER or (
            command.intent == Intent.PLAYERS and context.source != "spoken"
        ):
            starter = named_player(naming, command)
            return asked(naming.say("who_starts")) if starter is None else self._start(starter, context)
        if command.intent not in (Intent.ROLL, Intent.NUMBER, Intent.ROLL_FOR_ME):
            return None
        if command.names and named_player(naming, command) != (self.opening.player if self.opening else 0):
            return asked(self._prompt())
        value = (
            context.roll_die()
            if command.intent == Intent.ROLL_FOR_ME
            else command.roll or command.number or 0
        )
        opening = (self.opening or OpeningRoll(tuple(range(len(self.party.people))))).after(value)
        words = naming.say("opening_roll", value=value)
        if opening.starter is not None:
            return self._start(opening.starter, context, words)
        return self._next(
            replace(self, opening=opening),
            sentences(words, "" if opening.rolls else naming.say("opening_tie")),
        )

    def _start(self, starter: Player, context: Context, words: str = "") -> Reply:
        setup = replace(cast(Setup, self.setup), terms=self.terms, starter=starter)
        setup = replace(setup, record=context.record_of(self.party)) if setup.is_alone else setup
        game = self.make_game(self.language, History(setup), self.party, Memory())
        return Reply(
            sentences(words, game.open(context).say),
            (GameStarted(),),
            "accepted",
            game,
            (StartGame(setup, self.party),),
            "" if words else self._naming.say("choice_starter", player=self._naming.player(starter)),
        )
