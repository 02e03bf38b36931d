"""A drill: a few questions for one pupil, or for each pupil of a table in turn."""

from dataclasses import dataclass, replace
from typing import ClassVar

from voice_balance.dialogue.activity import Context, Reply, answered, asked, refused
from voice_balance.dialogue.effects import Call
from voice_balance.dialogue.events import DrillAnswered
from voice_balance.dialogue.scene import Choice, Scene
from voice_balance.language.command import Command
from voice_balance.language.intents import Intent
from voice_balance.language.language import Language
from voice_balance.language.reading.grammar import Grammar
from voice_balance.language.texts import Texts, capitalised, texts
from voice_balance.language.wording.naming import Naming
from voice_balance.language.wording.narration import sentences
from voice_balance.practice import answers
from voice_balance.practice.addressing import addressed, heading, seat_told
from voice_balance.practice.farewell import farewell, handing_over
from voice_balance.practice.learner import Group, Onward
from voice_balance.practice.questions.examiner import Question, Solution
from voice_balance.practice.sitting import Sitting

QUESTIONS, QUESTIONS_AT_A_TABLE = 8, 5


@dataclass(frozen=True)
class Drill:
    """A wrong spoken answer is `doubted`, and counts only once the pupil agrees that they said it.

    The `way_out` is for "finish", where more exercises would follow. `length` is in questions for each pupil.
    """

    language: Language
    group: Group
    sittings: tuple[Sitting, ...]
    afterwards: Onward
    way_out: Onward | None = None
    length: int | None = None
    turn: int = 0
    doubted: Solution | None = None
    explained: bool = False
    _groups: ClassVar[tuple[str, ...]] = ("drill",)

    @property
    def question(self) -> Question:
        return self._sitting.questions[-1]

    def open(self, context: Context) -> Reply:
        if self._sitting.questions:
            return asked(self.scene().text)
        return self._ask(self._words(f"intro_{self._kind}"), context)

    def grammar(self) -> Grammar:
        """«Дальше» is an answer to "near or far?", and afterwards it asks for the next question."""
        is_asking = self._sitting.questions and not self.explained
        groups = (*self._groups, f"drill_{self.question.form}" if is_asking else "explained")
        return self.language.grammar(groups, area="practice", landmarks=tuple(self.group.landmarks.values()))

    def respond(self, command: Command, context: Context) -> Reply:
        words = self._words
        match command.intent:
            case Intent.FINISH:
                return replace(
                    self._finish("", context, self.way_out or self.afterwards), gist=words("gist_finish")
                )
            case Intent.NEXT | Intent.YES if self.explained and (
                command.intent == Intent.NEXT or self._is_guessed
            ):
                return replace(self._go_on("", context), gist=words("gist_next"))
            case Intent.SKIP if self._has_next_pupil:
                return replace(self._pass_over(context), gist=words("gist_skip"))
            case Intent.REPEAT:
                return answered("repeat", self.scene().text)
            case Intent.HELP:
                return self._help()
        reply = None if self.explained else self._hear(command, context)
        return reply or (Reply() if context.source == "spoken" else self._help())

    def scene(self) -> Scene:
        words, naming, title = self._words, self._naming, self._words(f"title_{self._kind}")
        if not self._sitting.questions:
            return Scene("practice", naming, title)
        question, options = self.question, []
        if self.explained:
            text, intents = (
                sentences(question.explanation, words("say_yes" if self._is_guessed else "say_next")),
                [Intent.NEXT, Intent.REPEAT],
            )
        elif self.doubted is not None and self._is_guessed:
            text, intents = sentences(question.text, self._guess), [Intent.YES, Intent.NO, Intent.PASS]
        elif self.doubted is not None:
            text, intents = words("did_you_say", answer=self._named(self.doubted)), [Intent.YES, Intent.NO]
        else:
            text, options = question.text, answers.buttons(question, naming)
            intents = [Intent.REPEAT, Intent.PASS, *[Intent.SKIP] * self._has_next_pupil]
        controls = (Choice(words(f"button_{each}"), Command(each)) for each in (*intents, Intent.FINISH))
        title = words("heading", drill=title, number=self._sitting.turns + 1, of=self._length)
        picture = question.solved if self.explained else question.picture
        scene = Scene("practice", naming, heading(naming, title), text, (*options, *controls))
        if picture is None:
            return scene
        return replace(scene, board=picture.board, marked=picture.marked, last=picture.last)

    def _help(self) -> Reply:
        about = "" if self.explained else self._words(f"help_{self._kind}")
        return answered("help", sentences(about, self._words("help_asking" if about else "help_explained")))

    def _hear(self, command: Command, context: Context) -> Reply | None:
        match command.intent:
            case Intent.PASS:
                return replace(self._give_up(context), gist=self._words("gist_pass"))
            case Intent.YES if self.doubted is not None:
                return self._count(self.doubted, context)
            case Intent.NO if self._is_guessed:
                return self._guess_again(context)
            case Intent.NO | Intent.CANCEL if self.doubted is not None:
                return self._ask_again(self._words("misheard"), context)
        meant = answers.meant(self.question, command, self._naming)
        if len(meant) == 1:
            return self._judge(meant[0], context)
        if self.question.form == "cell" and command.intent == Intent.MOVE:
            advice = self._words("name_it_in_full" if meant else "no_such_cell")
            return refused("unclear_cell", advice, replace(self, doubted=None))
        return None

    def _guess_again(self, context: Context) -> Reply:
        guesses = answers.guesses(self.question)
        left = guesses[guesses.index(self.doubted) + 1 :] if self.doubted in guesses else guesses
        if not left:
            return self._give_up(context)
        drill = replace(self, doubted=left[0])
        return asked(drill._guess, drill)

    def _give_up(self, context: Context) -> Reply:
        return self._with(self._sitting.after_pass())._explain("")

    def _pass_over(self, context: Context) -> Reply:
        return self._go_on("", context)

    def _is_read_back(self, given: Solution) -> bool:
        return given != self.question.answer

    def _judge(self, given: Solution, context: Context) -> Reply:
        if context.source == "spoken" and self._is_read_back(given):
            doubting = replace(self, doubted=given)
            return replace(asked(doubting.scene().text, doubting), gist=self._named(given))
        if self.doubted not in (None, given) and self._is_given_away and context.source != "page":
            return replace(self._ask_again("", context), gist=self._named(given))
        return self._count(given, context)

    def _ask_again(self, lead: str, context: Context) -> Reply:
        if self._is_given_away:
            return self._ask(sentences(lead, self._words("another")), context)
        return asked(sentences(lead, self.question.text), replace(self, doubted=None))

    def _count(self, given: Solution, context: Context) -> Reply:
        drill, is_right = self._with(self._sitting.after_answer(given)), given == self.question.answer
        if is_right:
            reply = drill._go_on(self._words("right", answer=self._named(given)), context)
            reply = replace(reply, cue="scored", effects=(*drill._saving, *reply.effects))
        else:
            reply = drill._explain(self._words("not_quite"))
        return replace(
            reply, events=(DrillAnswered(self._kind, is_right), *reply.events), gist=self._named(given)
        )

    def _explain(self, lead: str) -> Reply:
        drill = replace(self, doubted=None, explained=True)
        return replace(
            answered("explanation", sentences(lead, drill.scene().text), drill), effects=self._saving
        )

    def _go_on(self, lead: str, context: Context) -> Reply:
        drill = self._with(replace(self._sitting, turns=self._sitting.turns + 1))
        drill = replace(drill, turn=(self.turn + 1) % len(self.sittings))
        is_over = drill._sitting.turns == self._length
        return (
            drill._finish(lead, context, self.afterwards)
            if is_over
            else drill._ask(lead, context, is_next=True)
        )

    def _ask(self, lead: str, context: Context, is_next: bool = False) -> Reply:
        naming, is_first = self._naming, not self._sitting.questions
        drill = self._with(self._sitting.with_question(naming, context.settings.terms.edition))
        seat = seat_told(naming) if is_first and self._kind != "points" else ""
        first_guess = answers.guesses(drill.question)[0] if self._is_guessed else None
        drill = replace(drill, doubted=first_guess, explained=False)
        question = addressed(naming, sentences(seat, drill.scene().text), is_first, is_next)
        return replace(asked(sentences(lead, question), drill), next_turn=question if is_next else None)

    def _finish(self, lead: str, context: Context, onward: Onward) -> Reply:
        group = self.group
        for turn, result in enumerate(sitting.result for sitting in self.sittings):
            group = group.with_learner(turn, group.learners[turn].after(self._kind, 0, result.difficulty))
        return handing_over(sentences(lead, self._last_words), onward(group), context)

    def _with(self, sitting: Sitting) -> "Drill":
        return replace(self, sittings=(*self.sittings[: self.turn], sitting, *self.sittings[self.turn + 1 :]))

    def _named(self, answer: Solution) -> str:
        return answers.named(self.question, answer, self._naming)

    @property
    def _is_guessed(self) -> bool:
        """Whether the pupil on turn is offered each answer, for a yes or a no."""
        return self.group.learners[self.turn].by_yes_and_no

    @property
    def _guess(self) -> str:
        return "" if self.doubted is None else f"{capitalised(self._named(self.doubted))}?"

    @property
    def _last_words(self) -> str:
        return farewell(self.group, self.sittings, self._words)

    @property
    def _has_next_pupil(self) -> bool:
        return self.group.is_a_table

    @property
    def _saving(self) -> tuple[Call, ...]:
        """After each answer, since the bell may end a sitting."""
        return self.group.learners[self.turn].keeping(self._sitting.result)

    @property
    def _is_given_away(self) -> bool:
        """Doubting one of two answers tells the other, which then shows nothing of the pupil."""
        return len(self.question.options) == 2

    @property
    def _length(self) -> int:
        return self.length or (QUESTIONS_AT_A_TABLE if self.group.is_a_table else QUESTIONS)

    @property
    def _sitting(self) -> Sitting:
        return self.sittings[self.turn]

    @property
    def _kind(self) -> str:
        return self._sitting.result.kind

    @property
    def _naming(self) -> Naming:
        return Naming(self.language, self.group.party(self.turn))

    @property
    def _words(self) -> Texts:
        return texts(self.language.code, "practice")
