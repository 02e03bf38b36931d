"""Never the same question twice: an open one, then a choice of two, then yes or no to each in turn."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace

from voice_balance.dialogue.activity import Reply
from voice_balance.dialogue.evidence import FAINT, Evidence
from voice_balance.dialogue.question import Question
from voice_balance.dialogue.scene import Choice
from voice_balance.dialogue.stakes import effect_of
from voice_balance.language.command import Command
from voice_balance.language.intents import OF_THE_TURN
from voice_balance.language.language import Language
from voice_balance.language.texts import capitalised


@dataclass(frozen=True)
class _Candidate:
    choice: Choice
    gist: str
    effect: Hashable


@dataclass(frozen=True)
class Guesser:
    """`awaited` are all the answers that would do now. `trial` gives the reply that a command would get."""

    language: Language
    evidence: Evidence
    awaited: Sequence[Choice]
    trial: Callable[[Command], Reply]

    @property
    def has_begun(self) -> bool:
        """Whether it has come to yes and no, perhaps turns ago."""
        guessed = self.evidence.guessed
        return bool(guessed) and any(self._about(each).text in guessed for each in self._candidates())

    def between_two(self) -> Question | None:
        """If there are only two, the activity has named them already."""
        candidates = self._candidates()
        # A cell is no alternative to its own level.
        alike = [each for each in candidates if type(each.effect) is type(candidates[0].effect)]
        if len(candidates) <= 2 or len(alike) < 2 or self.evidence.has_offered_two:
            return None
        pair = tuple(each.choice for each in alike[:2])
        text = capitalised(self.language.say("which", options=[each.label for each in pair]))
        return None if text in self.evidence.said else Question(text, offered=pair, is_a_guess=True)

    def yes_or_no(self) -> Question | None:
        """About the likeliest that is left. Each gets its turn before any is asked about again."""
        unasked = filter(None, (self.unasked(self._about(each)) for each in self._candidates()))
        when = {text: at for at, text in enumerate(self.evidence.guessed)}
        return min(unasked, key=lambda question: when.get(question.text, -1), default=None)

    def unasked(self, question: Question) -> Question | None:
        """One that went unanswered is asked once more, and says how to answer it."""
        text = capitalised(question.text)
        wordings = (replace(question, text=text, lead=lead) for lead in ("", self.language.say("say_yes")))
        return next((each for each in wordings if each.words not in self.evidence.said), None)

    def _about(self, candidate: _Candidate) -> Question:
        text = capitalised(self.language.say("really", gist=candidate.gist))
        return Question(text, candidate.choice.command, is_a_guess=True)

    def _candidates(self) -> list[_Candidate]:
        """The likeliest first."""
        heard = [
            Choice("", each.command)
            for each in self.evidence.tries
            if each.can_be_asked and each.chance >= FAINT and each.command.intent in OF_THE_TURN
        ]
        found: dict[Hashable, _Candidate] = {}
        for choice in (*self.awaited, *heard) if self.awaited else ():
            reply = self.trial(choice.command)
            effect, gist = effect_of(choice.command, reply), reply.gist or choice.label
            if gist and not reply.refusal and effect not in self.evidence.ruled_out:
                labelled = Choice(choice.label or gist, choice.command)
                found.setdefault(effect, _Candidate(labelled, gist, effect))
        return sorted(found.values(), key=lambda each: -self.evidence.chance(each.effect))
