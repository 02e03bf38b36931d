"""A way on for a player who can't answer our question, or has lost the die."""

from voice_balance.dialogue.activity import Reply, asked, meaningless
from voice_balance.game.answers import score_answers
from voice_balance.game.memory import AboutMissed, Placing, WhichPlacing, WhoFell, WhoInstead
from voice_balance.game.responder import Responder
from voice_balance.game.turns import which_of_two
from voice_balance.language.command import Command
from voice_balance.language.wording import narration
from voice_balance.language.wording.narration import sentences


def dont_know(x: Responder, command: Command) -> Reply:
    """The question stays open."""
    question, say = x.memory.prompt, x.naming.say
    if question is None or not question.text:
        return _if_addressed(command, score_answers.help_(x, command))
    match question.subject:
        case WhoFell() | WhoInstead():
            return asked(say("if_nobody_knows"))
        case WhichPlacing(Placing(purpose="fill" | "missed")) if x.game.just_fell:
            return asked(say("ask_or_play_on"))  # There is nothing left to feel for.
        case WhichPlacing(Placing(purpose="fill")):
            return asked(say("feel_or_play_on"))
        case WhichPlacing(placing) if which_of_two.are_twins(x, placing):
            return which_of_two.ask(x, placing)
        case WhichPlacing(Placing(purpose="missed") as placing):
            return asked(say("feel_or_skip" if placing.player == x.game.turn else "feel_or_cancel"))
        case WhichPlacing():
            return asked(sentences(say("feel_for_it"), question.text))
        case AboutMissed():
            return asked(sentences(say("ask_the_others"), question.text))
    return score_answers.help_(x, command)


def lost_die(x: Responder, command: Command) -> Reply:
    """Or a piece that was not yet on the pyramid."""
    if x.game.over:
        return x.ignore("game_over")
    if command.topic == "piece":
        return _if_addressed(command, x.answer("lost_die", x.naming.say("lost_piece")))
    stands = sentences(x.naming.say("roll_stands"), narration.whose_turn(x.naming, x.game))
    return _if_addressed(command, x.answer("lost_die", stands if x.game.roll else x.naming.say("lost_die")))


def _if_addressed(command: Command, reply: Reply) -> Reply:
    """Otherwise it is said to the table."""
    return reply if command.addressed else meaningless(reply)
