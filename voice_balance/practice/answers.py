"""A pupil's words as the answer to a question, and an answer as words or a button."""

from voice_balance.dialogue.scene import Choice
from voice_balance.language.command import Command, Spot
from voice_balance.language.intents import Intent
from voice_balance.language.reading.places import cells_at
from voice_balance.language.texts import capitalised, texts
from voice_balance.language.wording.naming import Naming
from voice_balance.practice.questions.directions import RIM, hour_name
from voice_balance.practice.questions.examiner import Question, Solution
from voice_balance.rules.board import CELLS, Cell, level
from voice_balance.rules.refusal import Refusal


def meant(question: Question, command: Command, naming: Naming) -> list[Solution]:
    """Every answer of the right sort that the command may be."""
    spot = command.spot
    match question.form, command.intent:
        case "cell", Intent.MOVE:
            return list(_cells(spot, naming))
        case "hour", Intent.MOVE:
            return [RIM[cell] for cell in _cells(spot, naming) if cell in RIM]
        case "way", Intent.MOVE:
            return [way for way in dict.fromkeys(spot.ways) if way in question.options]
        case "level" | "points" | "count" | "hour", Intent.NUMBER if command.number is not None:
            return [command.number] if question.form == "points" or command.number in question.options else []
    return []


def named(question: Question, answer: Solution, naming: Naming) -> str:
    words = texts(naming.language.code, "practice")
    if isinstance(answer, str):
        return naming.cell(answer) if question.form == "cell" else words(f"answer_{answer}")
    if question.form == "hour":
        return hour_name(naming, answer)
    return words(f"answer_{question.form}", number=answer)


def guesses(question: Question) -> list[Solution]:
    """For a pupil who says only yes and no. All the cells would be too many, so the level is given away."""
    same_level = (
        cell for cell in CELLS if question.form == "cell" and level(cell) == level(str(question.answer))
    )
    return [*question.options, *same_level]


def buttons(question: Question, naming: Naming) -> list[Choice]:
    return [
        Choice(str(option), Command(Intent.NUMBER, number=option))
        if isinstance(option, int)
        else Choice(capitalised(named(question, option, naming)), Command(Intent.MOVE, Spot(ways=(option,))))
        for option in question.options
    ]


def _cells(spot: Spot, naming: Naming) -> tuple[Cell, ...]:
    try:
        return cells_at(spot, naming.party.people[0].seat or "south", naming.party.landmarks)
    except Refusal:
        return ()
