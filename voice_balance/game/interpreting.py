"""What the position adds to the words: "right" is a way while a move is awaited, and else a yes."""

from dataclasses import replace

from voice_balance.dialogue.activity import Reply, asked, meaningless, stray, unlikely
from voice_balance.game.corrections import mending, telling_apart
from voice_balance.game.memory import Lacking, Placing, Prompt, WhichPlacing, WhoFell
from voice_balance.game.responder import Responder
from voice_balance.game.turns import filling, playing
from voice_balance.language.command import UNHEARD_NAME, Command
from voice_balance.language.intents import OF_THE_TURN, Intent
from voice_balance.language.reading.names import bearers
from voice_balance.rules.refusal import Refusal

_LAST = 5


def in_position(x: Responder, command: Command) -> Command | Reply:
    """The command that the words are at this moment, or the reply if they are none."""
    if (reply := _instead(x, command)) is not None:
        return reply
    if command.names and command.names[0] not in x.naming.players:
        meant = _of_namesakes(x, command)
        if isinstance(meant, Reply):
            return meant
        command = meant
    if x.game.setup.is_alone and command.intent in (Intent.MOVE, Intent.CORRECT):
        command = replace(command, colours=())  # Every piece in the box is theirs.
    meant = telling_apart.in_position(x, _as_a_move(x, command))
    if isinstance(meant, Reply):
        return meant
    command = meant
    if command.intent == Intent.MOVE and command.spot.is_bare_ordinal and x.memory.prompt:
        return _as_a_choice(x.memory.prompt, command)
    if command.intent == Intent.JOIN and UNHEARD_NAME in command.names:
        return replace(command, names=())
    if command.intent == Intent.MOVE and _is_everyday_speech(x, command):
        reply = playing.move(x, command)
        return x.ask_really(x.naming.say("really", gist=reply.gist), command) if reply.gist else reply
    return command


def of_another_player(x: Responder, command: Command) -> Reply | None:
    """ "Bob got two" while it is Ann's turn is old news, or shows that a move was missed."""
    is_named = command.names or (command.colours and command.intent != Intent.MOVE)
    if not is_named or x.game.over or x.named(command) == x.game.turn:
        return None
    if command.intent == Intent.MOVE:
        raise Refusal("out_of_turn", player=x.game.turn)
    if x.game.roll is not None:
        return None
    # The next player's roll is noted, since it tells whose the move after it is.
    refusal = x.refuse(Refusal("out_of_turn", player=x.game.turn))
    is_news = x.named(command) == x.game.next_after(x.game.turn) and x.named(command) != x.game.last_placer
    return stray(refusal) if is_news else meaningless(refusal)


def with_likelihood(x: Responder, words: Command, reply: Reply) -> Reply:
    """Words that are a move only by a stretch are table talk."""
    is_a_choice = words.spot.is_bare_ordinal and x.memory.prompt
    is_a_boast = words.intent == Intent.ME and words.topic != "placed" and _as_a_move(x, words) != words
    return meaningless(reply) if is_a_boast or (_says_too_little(x, words) and not is_a_choice) else reply


def _instead(x: Responder, command: Command) -> Reply | None:
    """The reply to words that are no command, but call for a question."""
    match command.intent:
        case Intent.UNCLEAR:
            return _ask_again(x)
        case Intent.PLAYER if command.topic == "wish" and not _awaits_a_colour(x):
            return x.ignore("not_understood")  # "She wants yellow" is only ever an answer.
        case Intent.RENAME if UNHEARD_NAME in command.names:
            return x.refuse(Refusal("name_unknown"))
        case Intent.UNDO if command.topic and x.context.question:
            return x.answer("cancel", x.naming.say("dropped"))  # What they take back was only asked about.
        case Intent.CANCEL if x.history.to_redo and not x.memory.prompt:
            return unlikely(mending.redo(x, command))  # "Leave it" protests against the undo.
        case Intent.CANCEL if x.history.to_undo and not x.memory.prompt and not x.memory.offers_another:
            undo = Command(Intent.UNDO)
            return meaningless(x.ask_really(x.naming.say("really", gist=mending.undo(x, undo).gist), undo))
    return None


def _of_namesakes(x: Responder, command: Command) -> Command | Reply:
    """A first name that two players share is the one's whose colour is named, or whose turn comes first."""
    names = bearers(command.names[0], x.naming.players)
    if not names[1:] or command.intent == Intent.JOIN:
        return command
    unnamed = replace(command, names=command.names[1:])
    if command.colours:
        return unnamed
    if command.intent in OF_THE_TURN:
        in_turn = map(x.naming.player, (x.game.turn, *x.game.seats_after(x.game.turn)))
        return replace(command, names=(next(name for name in in_turn if name in names),))
    text = x.naming.say("which", options=names)
    if command.intent == Intent.PLAYER or isinstance(x.memory.subject, WhoFell):
        return asked(text) if x.memory.prompt else meaningless(asked(text))
    choices = x.player_choices([*map(x.naming.players.index, names)])
    return x.ask(text, Lacking(unnamed, "player"), choices)


def _answers_where_they_went(x: Responder, command: Command) -> bool:
    asked = x.memory.subject
    is_asked = isinstance(asked, WhichPlacing) and asked.placing.purpose == "move" and x.game.roll
    return bool(is_asked) and not command.to and x.owner(command) in (None, x.game.turn)


def _as_a_move(x: Responder, command: Command) -> Command:
    """While a move is awaited, "right" is a way and no yes, and "done" or "I did it" tells of the move."""
    if not _awaits_a_place(x):
        return command
    if command.intent == Intent.MISSED and command.spot and _answers_where_they_went(x, command):
        return replace(command, intent=Intent.MOVE)
    if command.intent == Intent.YES and command.spot:
        return replace(command, intent=Intent.MOVE)
    is_done = command.topic == "placed" or command.intent == Intent.ME
    return Command(Intent.MOVE) if is_done and x.game.roll is not None else command


def _ask_again(x: Responder) -> Reply:
    question = x.memory.prompt
    if question and question.text:
        return asked(question.text)
    awaits_a_move = x.game.roll is not None and not x.game.over
    return asked(
        x.naming.say("where_to" if awaits_a_move else "say_again", player=x.naming.player(x.game.turn))
    )


def _as_a_choice(question: Prompt, command: Command) -> Command:
    """ "The second" is a level if one was asked for, else the second of the answers offered."""
    nth, answers = command.spot.along, [choice.command for choice in question.choices]
    if Command(Intent.NUMBER, number=nth) in answers:
        return Command(Intent.NUMBER, number=nth)
    if isinstance(question.subject, WhichPlacing) and len(answers) == 2:
        return answers[0] if nth == 1 else answers[-1] if nth in (2, _LAST) else command
    return command


def _says_too_little(x: Responder, command: Command) -> bool:
    """Such as "me first", or "over there" while no move is awaited."""
    is_only_there = command == Command(Intent.MOVE) and x.game.roll is None
    return is_only_there or (
        command.intent == Intent.MOVE and command.spot.is_bare_ordinal and not command.colours
    )


def _is_everyday_speech(x: Responder, command: Command) -> bool:
    """ "Same here" and "two o'clock" are moves beyond doubt only while one is awaited."""
    spot = command.spot
    is_awaited = x.game.roll is not None or x.memory.prompt or x.context.source not in ("typed", "spoken")
    is_spelled_out = command.colours or command.names or command.roll or command.number or command.addressed
    is_vague = spot.is_bare_ordinal or (spot.level is None and (spot.pointer or spot.look or spot.hour))
    return bool(is_vague and not is_awaited and not is_spelled_out)


def _awaits_a_place(x: Responder) -> bool:
    subject = x.memory.subject
    if filling.asked_about(x):
        return False
    return isinstance(subject, WhichPlacing) or (not subject and x.game.roll is not None)


def _awaits_a_colour(x: Responder) -> bool:
    match x.memory.subject:
        case Lacking(what="colour") | WhichPlacing(Placing(cells=(_,))):
            return True
    return False
