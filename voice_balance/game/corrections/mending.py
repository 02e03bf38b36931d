"""The commands that mend a mistake: undo, a move told late or elsewhere, and the coach's adjustments."""

from dataclasses import replace
from itertools import islice

from voice_balance.dialogue.activity import Reply, answered, meaningless, unlikely
from voice_balance.dialogue.effects import ChangeParty, Record
from voice_balance.dialogue.events import Redone, Undone
from voice_balance.dialogue.question import Question
from voice_balance.game.memory import Memory, Placing
from voice_balance.game.narrowing import cells_for
from voice_balance.game.responder import Responder
from voice_balance.game.turns import filling
from voice_balance.game.turns.placing import anywhere, settle
from voice_balance.language.command import Command
from voice_balance.language.intents import Intent
from voice_balance.language.wording import gists, narration
from voice_balance.rules import amendments
from voice_balance.rules.actions import Adjust, Fall, Rename
from voice_balance.rules.game import Game
from voice_balance.rules.history import Change, Redo, Undo
from voice_balance.rules.party import Party
from voice_balance.rules.refusal import Refusal


def undo(x: Responder, command: Command) -> Reply:
    """A joke or a repetition that is owned up to need not be what we recorded last."""
    if command.topic == "restore":  # «Верни как было» is against whatever was done last, even an undo.
        return (redo if x.history.to_redo else undo)(x, Command(Intent.UNDO))
    reply = _travel(x, Undo(), x.history.to_undo, Undone())
    cells = [placed.cell for _, placed in islice(amendments.open_placements(x.history), 2)]
    if command.topic == "retold" and not x.is_confirmed and (len(cells) < 2 or cells[0] != cells[1]):
        return x.ask_really(x.naming.say("really", gist=reply.gist), command)
    return unlikely(reply) if command.topic else reply


def undo_order(x: Responder) -> Reply:
    return _travel(x, Undo(by_teacher=True), x.history.last_order, Undone())


def no_fall(x: Responder, _: Command) -> Reply:
    change = x.history.to_undo
    if change is None or not isinstance(change.main.action, Fall):
        return x.ignore("no_fall_counted")
    undoing = Command(Intent.UNDO)
    return unlikely(undo(x, undoing), Question(x.naming.say("undo_the_fall"), undoing))


def redo(x: Responder, _: Command) -> Reply:
    return _travel(x, Redo(), x.history.to_redo, Redone())


def hold_on(x: Responder, _: Command) -> Reply:
    return meaningless(answered("hold_on", x.naming.say("waiting")))


def missed(x: Responder, command: Command) -> Reply:
    player, asked = x.named(command), filling.asked_about(x)
    player = asked.player if player is None and asked else player
    if player is None:
        return x.ask_whom("whose_move_missed", command, x.game.seating)
    placing = Placing("missed", (), command.colour, player=player, told=command)
    gap = filling.newest(x, player)
    # A roll that stands may be the next player's, so it only chooses among the cells that were named.
    roll = gap.roll if gap else x.game.roll if player == x.game.turn and command.spot else None
    cells = cells_for(x, command.spot, player, roll) if not command.to else ()
    return settle(x, replace(placing, cells=cells) if cells else anywhere(x, placing, command.spot))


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
