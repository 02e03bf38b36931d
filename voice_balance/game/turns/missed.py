"""A move that is told late: the questions about it, and what it changed."""

from dataclasses import replace
from itertools import islice

from voice_balance.dialogue.activity import Reply
from voice_balance.dialogue.question import Question
from voice_balance.dialogue.scene import Choice
from voice_balance.game.memory import AboutMissed, Lacking, Placing, WhichPlacing
from voice_balance.game.responder import Responder
from voice_balance.language.command import Command
from voice_balance.language.intents import Intent
from voice_balance.language.texts import capitalised
from voice_balance.language.wording import gists, narration
from voice_balance.language.wording.narration import sentences
from voice_balance.rules import gaps
from voice_balance.rules.actions import Fall, LeaveGap, Place, Skip
from voice_balance.rules.board import level
from voice_balance.rules.events import Placed
from voice_balance.rules.game import Gap
from voice_balance.rules.history import Change
from voice_balance.rules.missed import MissedMove, WasItASkip, WasItThen, WhichColour, insert, possible_turns
from voice_balance.rules.refusal import Refusal

_MOST_PIECES_NAMED = 3
_AS_SUGGESTED, _OTHERWISE = (
    Command(Intent.MISSED, topic="as_suggested"),
    Command(Intent.MISSED, topic="otherwise"),
)


def tell(x: Responder, placing: Placing) -> Reply:
    """Once its player and cell are known."""
    place, told = Place(placing.cells[0], placing.colour), placing.told or Command(Intent.MISSED)
    theirs = [gap for gap in x.game.gaps if gap.player == placing.player and gap.round >= x.game.round - 1]
    is_undated = not told.to and told.topic != "now"
    if is_undated and len(theirs) == 1 and (place.colour or not x.naming.has_two_colours(placing.player)):
        return fill(x, theirs[0], place)
    return _when_told(x, MissedMove(placing.player, place, fills_a_gap=is_undated and bool(theirs)), told)


def fill(x: Responder, gap: Gap, deed: Place | Skip) -> Reply:
    """Says whose points changed."""
    was_its_level = isinstance(deed, Place) and level(deed.cell) == x.game.roll
    change = gaps.fill(x.history, gap, deed, was_its_level and x.memory.may_have_answered == gap)
    naming, after = x.naming, x.history.push(change).game
    changed = [
        naming.say("now_has", player=naming.player(player), points=now)
        for player, (now, then) in enumerate(zip(after.scores, x.game.scores, strict=False))
        if now != then
    ]
    scores = sentences(*changed) or (naming.say("same_scores") if after.is_scored else "")
    added = naming.say("missed_added", gist=gists.gist(naming, change))
    return x.commit(change, words=sentences(added, scores, narration.whose_turn(naming, after)))


def take_answer(x: Responder, about: AboutMissed, command: Command) -> Reply | None:
    missed, intent = about.missed, command.intent
    match about.asks:
        case "when" if command == _AS_SUGGESTED:
            return _go_on(x, replace(missed, is_dated=True))
        case "when" if command == _OTHERWISE:
            return _go_on(x, replace(missed, ruled_out=missed.ruled_out + 1))
        case "when" if intent == Intent.MISSED and not command.spot:
            return _when_told(x, MissedMove(missed.player, missed.place), command)
        case "skip" if command in (_AS_SUGGESTED, _OTHERWISE):
            return _go_on(x, replace(missed, real_skips=(*missed.real_skips, command == _AS_SUGGESTED)))
        case "colour" if command.colour and intent in (Intent.PLAYER, Intent.MOVE, Intent.CORRECT):
            return _take_colour(x, about, command)
    return None


def owning_up(x: Responder, reply: Reply) -> Reply:
    """`reply` is to other words than the answer. If it drops a question about a missed move, it says so."""
    question = x.memory.prompt
    if not (_is_being_told(x) and question and reply.then) or reply.then.scene().text == question.text:
        return reply
    return replace(reply, say=sentences(x.naming.say("missed_dropped"), reply.say))


def is_retold(x: Responder, command: Command) -> bool:
    is_mended = command.intent == Intent.CORRECT and isinstance(x.memory.subject, WhichPlacing)
    return is_mended or command.intent == Intent.MISSED


def _is_being_told(x: Responder) -> bool:
    match x.memory.subject:
        case AboutMissed() | WhichPlacing(Placing(purpose="missed")) | Lacking(Command(Intent.MISSED)):
            return True
    return False


def _when_told(x: Responder, missed: MissedMove, told: Command) -> Reply:
    cells = x.cells(told.to, missed.player) if told.to else ()
    before, after = ((), cells) if told.topic == "after" else (cells, ())
    try:
        return _go_on(x, replace(missed, before=before, after=after, just_now=told.topic == "now"))
    except Refusal:
        turn = next(possible_turns(x.history, missed), None)
        if turn is None:
            raise
    # No turn of that player lies there. The time is asked, even if only one is left to offer.
    return _ask_when(x, missed, turn, x.naming.say("not_their_turn"))


def _take_colour(x: Responder, about: AboutMissed, command: Command) -> Reply | None:
    question, colour = x.memory.prompt, command.colour
    if question is None or colour is None:
        return None
    if not any(colour in offered.command.colours for offered in question.choices):
        return x.ask(question.text, about, question.choices)
    return _go_on(x, replace(about.missed, colours=(*about.missed.colours, colour)))


def _go_on(x: Responder, missed: MissedMove) -> Reply:
    naming = x.naming
    match outcome := insert(x.history, missed):
        case WasItThen():
            return _ask_when(x, missed, outcome)
        case WasItASkip(player):
            text = naming.say("really_skipped", player=naming.player(player))
            return _suggest(x, text, AboutMissed(missed, "skip"))
        case WhichColour(player, cell, options, moves_later):
            words = [naming.colour(colour) for colour in options]
            key = "which_colour_later" if moves_later else "which_colour_was"
            text = naming.say(
                key, moves=moves_later, player=naming.player(player), cell=naming.cell(cell), options=words
            )
            choices = tuple(
                Choice(capitalised(word), Command(Intent.PLAYER, colours=(colour,)))
                for word, colour in zip(words, options, strict=True)
            )
            return x.ask(text, AboutMissed(missed, "colour"), choices)
    return _put_in(x, outcome)


def _ask_when(x: Responder, missed: MissedMove, turn: WasItThen, preface: str = "") -> Reply:
    naming, start = x.naming, turn.start
    match start.next_deed:
        case Place(cell):
            question = naming.say("was_it_before", cell=naming.cell(cell), moves=start.moves_ago)
        case Skip():
            question = naming.say("was_it_the_skip", moves=start.moves_ago)
        case LeaveGap():
            question = naming.say("was_it_the_gap", moves=start.moves_ago)
        case Fall():
            question = naming.say("was_it_before_the_fall", round=start.draft.game.round)
        case None:
            question = naming.say("was_it_just_now")
    text = sentences(preface, "" if missed.ruled_out else naming.say("when_was_it"), question)
    return _suggest(x, text, AboutMissed(replace(missed, ruled_out=turn.number), "when"))


def _suggest(x: Responder, text: str, about: AboutMissed) -> Reply:
    return replace(x.ask(text, about), question=Question(text, _AS_SUGGESTED, _OTHERWISE))


def _put_in(x: Responder, change: Change) -> Reply:
    reply, naming, after = x.commit(change), x.naming, x.history.push(change).game
    if change.main is change.steps[-1]:
        return reply
    changed = _changed_pieces(x, change)
    pieces = [
        naming.say("piece_now", cell=naming.cell(placed.cell), colour=naming.colour(placed.colour))
        for placed in changed
    ]
    if len(pieces) > _MOST_PIECES_NAMED:
        owners = [
            naming.player(player) for player in after.seating if any(p.player == player for p in changed)
        ]
        pieces = [naming.say("many_pieces_changed", pieces=len(pieces), players=owners)]
    scores = "" if after.over else naming.say("same_scores")
    if after.scores != x.game.scores and not after.over:
        scores = narration.standings(naming, after)
    added = naming.say("missed_added", gist=reply.gist)
    words = sentences(added, *pieces, scores if after.is_scored else "", narration.whose_turn(naming, after))
    return x.commit(change, words=words)


def _changed_pieces(x: Responder, change: Change) -> list[Placed]:
    """The later pieces that now have another colour."""
    replaced = [moment.step.events[0] for moment in islice(x.history.moments(), change.drop)]
    old = [event for event in reversed(replaced) if isinstance(event, Placed)]
    later = [step.events[0] for step in change.steps if step is not change.main]
    new = [event for event in later if isinstance(event, Placed)]
    changed = []
    for cell in dict.fromkeys(placed.cell for placed in new):
        colours = iter([placed.colour for placed in old if placed.cell == cell])
        changed += [placed for placed in new if placed.cell == cell and placed.colour != next(colours, None)]
    return changed
