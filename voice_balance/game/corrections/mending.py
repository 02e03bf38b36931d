"""The commands that mend a mistake: undo, corrections and the coach's adjustments."""

from dataclasses import replace

from voice_balance.dialogue.activity import Reply, answered, meaningless, stray
from voice_balance.dialogue.effects import ChangeParty, Record
from voice_balance.dialogue.events import Redone, Undone
from voice_balance.dialogue.scene import Choice
from voice_balance.game.memory import Lacking, Memory, Placing, WhichPlacing
from voice_balance.game.responder import Responder
from voice_balance.game.turns.placing import anywhere, game_with_roll, narrow_or_refuse, settle
from voice_balance.language.command import Command
from voice_balance.language.intents import Intent
from voice_balance.language.wording import gists, narration
from voice_balance.rules import amendments
from voice_balance.rules.actions import Adjust, Rename
from voice_balance.rules.board import level
from voice_balance.rules.game import ANY_LEVEL, Game
from voice_balance.rules.history import Change, Redo, Undo
from voice_balance.rules.party import Party
from voice_balance.rules.refusal import Refusal


def undo(x: Responder, _: Command) -> Reply:
    return _travel(x, Undo(), x.history.to_undo, Undone())


def redo(x: Responder, _: Command) -> Reply:
    return _travel(x, Redo(), x.history.to_redo, Redone())


def correct(x: Responder, command: Command) -> Reply:
    """Replaces the move that is being asked about, or else the last placement."""
    asked = x.memory.subject
    if isinstance(asked, WhichPlacing) and asked.placing.gap is None:
        placing = asked.placing
    else:
        placed = amendments.last_placement(x.history)[1]
        placing = Placing("correct", (placed.cell,), player=placed.player)
    placing = replace(placing, colour=command.colour or placing.colour)
    if not command.spot and not command.colour and placing.purpose == "correct":
        cells = amendments.last_placement(x.history)[0].before.legal_cells
        undoing = (Choice(x.naming.say("choice_take_back"), Command(Intent.UNDO)),)
        reply = x.ask(x.naming.say("where_really"), WhichPlacing(replace(placing, cells=cells)), undoing)
        # "That's not there" is a sound from "that's not fair". It is likely only from whoever just moved.
        is_theirs = command.speaker == placing.player or (command.speaker is None and not x.game.roll)
        return reply if is_theirs or command.addressed else stray(reply)
    if not command.spot:
        return settle(x, placing)
    if placing.purpose == "correct":
        game = amendments.last_placement(x.history)[0].before
    elif placing.purpose == "move" and placing.player == x.game.turn:
        game = game_with_roll(x.game, placing.roll, placing.colour)
    else:
        game = replace(x.game, roll=None, over=False)
    narrowed = narrow_or_refuse(x, game, placing, command.spot, placing.player)
    return (
        narrowed if isinstance(narrowed, Reply) else settle(x, _on_the_same_level(narrowed, placing), command)
    )


def correct_roll(x: Responder, command: Command) -> Reply:
    value = command.roll or command.number or 0
    if value == x.game.roll:
        return x.answer("moves", narration.legal_moves(x.naming, x.game))
    reply = x.attempt(lambda *_: x.commit(amendments.replace_roll(x.history, value)), command)
    # "No, three" with no roll to correct is an argument about something else.
    return reply if command.roll or x.game.roll or x.told_rolls() else meaningless(reply)


def rolled_again(x: Responder, command: Command) -> Reply:
    """With no number, it is the one that has just raised the question where the player went."""
    asked = x.memory.subject
    second = asked.placing.told if isinstance(asked, WhichPlacing) else None
    if value := command.roll or command.number or (second and second.roll):
        return correct_roll(x, Command(Intent.CORRECT_ROLL, roll=value))
    if x.game.over:
        raise Refusal("game_over")
    choices = tuple(Choice(str(n), Command(Intent.ROLL, roll=n)) for n in range(1, ANY_LEVEL + 1))
    return x.ask(x.naming.say("what_rolled"), Lacking(command, "roll"), choices)


def hold_on(x: Responder, _: Command) -> Reply:
    return meaningless(answered("hold_on", x.naming.say("waiting")))


def missed(x: Responder, command: Command) -> Reply:
    player = x.named(command)
    if player is None:
        return x.ask_whom("whose_move_missed", command, x.game.seating)
    placing = Placing("missed", (), command.colour, player=player, told=command)
    return settle(x, anywhere(x, placing, command.spot))


def relocate(x: Responder, command: Command) -> Reply:
    board, colour = x.game.board, command.colour
    described = x.cells(command.spot)
    origins = [cell for cell in described if (colour in board.stack(cell) if colour else board.height(cell))]
    if len(origins) != 1:
        raise Refusal("no_such_piece", cell=described[0]) if len(described) == 1 else Refusal("which_piece")
    return settle(
        x,
        anywhere(
            x,
            Placing("relocate", (), colour, player=x.game.turn, origin=origins[0], told=command),
            command.to,
        ),
    )


def adjust(x: Responder, command: Command) -> Reply:
    player = x.named(command)
    if player is None:
        return x.ask_whom("whose_points", command, x.game.seating)
    sign = 1 if command.intent == Intent.ADD_POINTS else -1
    return x.commit(x.history.plan(Adjust(player, sign * (command.number or 0))))


def _on_the_same_level(new: Placing, old: Placing) -> Placing:
    """ "No, south" keeps the level."""
    levels = {level(cell) for cell in old.cells}
    cells = tuple(cell for cell in new.cells if levels == {level(cell)})
    return replace(new, cells=cells) if cells else new


def _travel(x: Responder, entry: Undo | Redo, change: Change | None, event: Undone | Redone) -> Reply:
    history = x.history.push(entry)
    party = _party_after(x.naming.party.for_players(len(history.game.scores)), entry, change)
    naming = replace(x.naming, party=party, setup=history.game.setup)
    gist = gists.gist(x.naming if isinstance(entry, Undo) else naming, change) if change else ""
    scores = narration.standings(naming, history.game) if _scores_differ(history.game, x.game) else ""
    return Reply(
        say=narration.sentences(
            naming.say(event.type, gist=gist),
            "" if history.game.over else scores,
            narration.whose_turn(naming, history.game),
        ),
        events=(event,),
        cue="accepted",
        then=x.moment(history, party, Memory(board_cleared=True)),
        effects=(
            Record(entry, history.game.over),
            *([] if party == x.naming.party else [ChangeParty(party)]),
        ),
        gist=naming.language.say(f"gist_{entry.type}", gist=gist),
    )


def _party_after(party: Party, entry: Undo | Redo, change: Change | None) -> Party:
    """Names lie apart from the steps, so a renaming is undone here."""
    action = change.main.action if change else None
    if not isinstance(action, Rename):
        return party
    person = party.people[action.player]
    return party.with_person(
        action.player, person.with_name_undone() if isinstance(entry, Undo) else person.with_name_redone()
    )


def _scores_differ(one: Game, other: Game) -> bool:
    return any(this != that for this, that in zip(one.scores, other.scores, strict=False))
