"""Every answer that would do just now, for a player whose words we have to guess."""

from voice_balance.dialogue.scene import Choice
from voice_balance.game.memory import WhichPlacing, WhoFell
from voice_balance.game.responder import Responder
from voice_balance.language.command import Command, Spot
from voice_balance.language.intents import Intent
from voice_balance.language.wording.narration import clockwise
from voice_balance.rules.board import Cell, level
from voice_balance.rules.game import ANY_LEVEL


def answers(x: Responder) -> tuple[Choice, ...]:
    prompt, subject, game = x.memory.prompt, x.memory.subject, x.game
    if (
        isinstance(subject, WhichPlacing)
        and prompt
        and not (len(subject.placing.cells) == 1 and prompt.choices)
    ):
        places, gap = _places(x, subject.placing.cells), subject.placing.gap
        if gap is None or x.naming.has_two_colours(gap.player):
            return places
        # With its colour, or the player on turn would take the question for their own.
        colour = x.naming.colour(game.setup.colours[gap.player][0])
        return tuple(_with_colour(x, each, colour) for each in places)
    if prompt:
        choices = [_in_a_sentence(each) for each in prompt.choices if each.command.intent != Intent.CANCEL]
        if isinstance(subject, WhoFell):
            choices.sort(key=lambda each: x.named(each.command) not in (game.turn, game.last_placer))
        return tuple(choices)
    if game.over:
        return ()
    if game.roll is not None:
        return _places(x, game.legal_cells)
    return tuple(
        Choice(x.naming.language.say("roll_option", number=value), Command(Intent.ROLL, roll=value))
        for value in range(1, ANY_LEVEL + 1)
    )


def _places(x: Responder, cells: tuple[Cell, ...]) -> tuple[Choice, ...]:
    """The level first, if it is open: twenty-five guesses would try anyone's patience."""
    naming, levels = x.naming, sorted({level(cell) for cell in cells})
    if len(cells) > 3 and len(levels) > 1:
        return tuple(Choice(naming.level(each), Command(Intent.MOVE, Spot(level=each))) for each in levels)
    name = naming.heading if len(levels) == 1 else naming.cell
    return tuple(
        Choice(name(cell), Command(Intent.MOVE, Spot.at(cell))) for cell in sorted(cells, key=clockwise)
    )


def _with_colour(x: Responder, place: Choice, colour: str) -> Choice:
    on_level = place.command.spot.level
    if on_level is None:
        return Choice(f"{colour} {place.label}", place.command)
    return Choice(x.naming.language.say("colour_on_level", colour=colour, level=on_level), place.command)


def _in_a_sentence(choice: Choice) -> Choice:
    return choice if choice.command.names else Choice(choice.label.lower(), choice.command)
