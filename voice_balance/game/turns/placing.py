"""From a described place to a piece on the board, asking for whatever is missing."""

from dataclasses import replace

from voice_balance.dialogue.activity import Reply, meaningless, unlikely
from voice_balance.dialogue.scene import Choice
from voice_balance.game.answers.board_answers import directions_to, region
from voice_balance.game.answers.score_answers import last_placed
from voice_balance.game.memory import Placing, Prompt, WhichPlacing
from voice_balance.game.narrowing import ask_which_cell, cells_answering, narrow, whole_spot
from voice_balance.game.responder import SURE, Responder
from voice_balance.game.turns import missed, which_of_two
from voice_balance.language.command import Command, Spot
from voice_balance.language.intents import Intent
from voice_balance.language.texts import capitalised
from voice_balance.rules import amendments, gaps
from voice_balance.rules.actions import Place, Roll
from voice_balance.rules.board import CENTRE, Colour, level
from voice_balance.rules.compass import HOURS
from voice_balance.rules.events import TurnPassed
from voice_balance.rules.game import Game
from voice_balance.rules.history import Change
from voice_balance.rules.referee import decide, piece_in_hand
from voice_balance.rules.refusal import Refusal
from voice_balance.rules.setup import Player


def settle(x: Responder, placing: Placing, said: Command | None = None) -> Reply:
    """Carry the placing out, or ask the one question that it still needs."""
    if said and which_of_two.are_twins(x, placing) and which_of_two.is_in_plain_words(said.spot):
        return which_of_two.ask(x, placing)
    if len(placing.cells) > 1:
        return ask_which_cell(x, placing)
    colours = _colours_in_question(x, placing)
    if len(colours) > 1:
        words = [x.naming.colour(colour) for colour in colours]
        choices = tuple(
            Choice(capitalised(word), Command(Intent.PLAYER, colours=(colour,)))
            for word, colour in zip(words, colours, strict=True)
        )
        return x.ask(x.naming.say("which", options=words), WhichPlacing(placing), choices)
    return _carry_out(x, placing, said)


def game_with_roll(game: Game, roll: int | None, colour: Colour | None) -> Game:
    """The game in which the piece is placed. What no cell could mend is refused before any question."""
    if game.over:
        raise Refusal("game_over")
    if roll is not None:
        game = game.after(*decide(game, Roll(roll)))
    if game.terms.strict and game.roll is None:
        raise Refusal("roll_first")
    if colour:
        piece_in_hand(game, colour)
    return game


def narrow_or_refuse(
    x: Responder, game: Game, placing: Placing, spot: Spot, player: Player | None = None
) -> Placing | Reply:
    try:
        return narrow(x, game, placing, spot, player)
    except Refusal as refusal:
        if refusal.reason == "unknown_landmark" and spot.level is None and placing.colour is None:
            return x.ignore(refusal.reason)
        # A refused correction is forgotten: the next player's move must not be taken for its second try.
        kept = Prompt("", WhichPlacing(replace(placing, cells=game.legal_cells)))
        return x.refuse(refusal, kept if placing.purpose == "move" else None)


def anywhere(x: Responder, placing: Placing, spot: Spot) -> Placing:
    return narrow(x, replace(x.game, roll=None, over=False), placing, spot, placing.player)


def where(x: Responder, command: Command) -> Reply:
    if answer := region(x, command.spot):
        return answer
    if command.spot:
        return settle(x, anywhere(x, Placing("where", (), player=x.game.turn), command.spot))
    if x.game.roll and not x.memory.pointed:  # The last thing that we named was that level.
        return region(x, Spot(level=x.game.roll)) or (
            directions_to(x, CENTRE) if x.game.roll == 1 else x.answer("where", x.naming.say("rule_six"))
        )
    placed = last_placed(x.history)
    cell = x.memory.pointed or (placed and placed.cell)
    if not cell:
        raise Refusal("nothing_pointed")
    return directions_to(x, cell)


def take_answer(x: Responder, asked: WhichPlacing, command: Command) -> Reply | None:
    """The reply, if `command` fits the open question."""
    placing = asked.placing
    match command.intent:
        case Intent.NUMBER if command.number is not None and command.number in asked.numbers:
            reply = settle(x, replace(placing, cells=asked.numbers[command.number]))
            # A bare "one" is far more often a roll, or the end of "that one".
            is_too_bare = asked.numbers[command.number] == (CENTRE,) and x.context.source != "page"
            if is_too_bare and reply.gist and not x.is_confirmed:
                return x.ask_really(x.naming.say("really", gist=reply.gist), command)
            return reply
        case Intent.ROLL if command.roll in asked.numbers and _is_an_hour(x, asked):
            # "The one at five" is read as a roll, which the next player's may be too.
            as_an_answer = Command(Intent.NUMBER, number=command.roll)
            gist = settle(x, replace(placing, cells=asked.numbers[command.roll or 0])).gist
            return x.ask_really(x.naming.say("really", gist=gist), as_an_answer, command) if gist else None
        case Intent.PLAYER if command.colour and len(placing.cells) == 1 and placing.purpose != "where":
            return settle(x, replace(placing, colour=command.colour))
        case Intent.PLAYER if placing.gap and x.owner(command) == placing.player:
            return meaningless(settle(x, replace(placing, colour=command.colour)))
        case Intent.MOVE if placing.gap:
            return None  # It has been found to be a new move.
        case Intent.MOVE if command.roll is None and command.number is None:
            return _take_a_place(x, asked, command)
        case Intent.MOVE if placing.purpose == "missed" and x.owner(command) in (None, placing.player):
            answer = _take_a_place(x, asked, replace(command, spot=whole_spot(command)))
            # "Two, west" is also how the player on turn would play on.
            is_theirs = placing.player in (x.game.turn, x.owner(command), x.speaker(command))
            return answer if answer is None or is_theirs else unlikely(answer)
    return None


def _is_an_hour(x: Responder, asked: WhichPlacing) -> bool:
    """Whether the open question is a choice of two hours, and has not been answered otherwise."""
    return len(asked.placing.cells) == 2 and set(asked.placing.cells) <= HOURS.keys() and not x.is_confirmed


def _take_a_place(x: Responder, asked: WhichPlacing, command: Command) -> Reply | None:
    """Whoever is on turn may play on, and not answer where the last player's piece really went."""
    placing, turn = asked.placing, x.game.turn
    if command.colour and placing.purpose == "where":
        return None
    may_play_on = placing.purpose == "correct" and placing.player != turn
    is_theirs = x.named(command) == turn or (command.speaker == turn and not command.colour)
    has_rolled = x.game.roll is not None
    if may_play_on and is_theirs and (has_rolled or command.colour):
        return None
    cells = cells_answering(x, asked, command.spot)
    if not cells:
        return None
    narrowed = replace(placing, cells=cells, colour=command.colour or placing.colour)
    reply = settle(x, narrowed, command)
    is_the_placers = command.colour or command.speaker == placing.player
    return unlikely(reply) if may_play_on and (is_theirs or has_rolled) and not is_the_placers else reply


def _colours_in_question(x: Responder, placing: Placing) -> list[Colour]:
    if placing.colour or placing.purpose not in ("move", "reroll", "fill"):
        return []
    if placing.gap:
        return list(x.game.setup.colours[placing.player])
    return x.game.hand(placing.player)


def _and_the_next_roll(x: Responder, placing: Placing, move: Change) -> Change:
    """The roll that showed us the missing move stays the next player's."""
    roll = placing.told.roll if placing.told else None
    is_passed_on = isinstance(move.steps[-1].events[-1], TurnPassed)
    if roll is None or roll not in x.told_rolls(SURE) or roll == level(placing.cells[0]) or not is_passed_on:
        return move
    return replace(move, steps=(*move.steps, x.history.push(move).plan(Roll(roll)).steps[-1]))


def _carry_out(x: Responder, placing: Placing, said: Command | None) -> Reply:
    cell, colour, history = placing.cells[0], placing.colour, x.history
    if placing.gap:
        return missed.fill(x, placing.gap, Place(cell, colour))
    match placing.purpose:
        case "move" if placing.player != x.game.turn:
            change = gaps.play_on(history, placing.player, Place(cell, colour), placing.roll, placing.known)
            return x.commit(change, said)
        case "move":
            roll = [] if placing.roll is None else [Roll(placing.roll)]
            return x.commit(_and_the_next_roll(x, placing, history.plan(*roll, Place(cell, colour))), said)
        case "reroll":
            return x.commit(gaps.with_another_roll(history, Place(cell, colour)), said)
        case "correct":
            change = amendments.replace_placement(history, cell, colour, placing.player, placing.origin)
        case "relocate":
            height = placing.told.number if placing.told else None
            change = amendments.relocate(history, placing.origin, cell, colour, height)
        case "missed":
            return missed.tell(x, placing)
        case _:
            return directions_to(x, cell)
    return x.commit(change, said, preface=x.naming.say("corrected"))
