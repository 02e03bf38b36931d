"""Picks the command out of a line that says other things too: the tagger tells where, the phrases what."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from voice_balance.language.command import CORRECTION, Command
from voice_balance.language.intents import OF_CARE, QUESTIONS, Intent
from voice_balance.language.reading.covering import TALK, UNEXPLAINED, Cover, Cue, Stretch
from voice_balance.language.reading.phrasebook import Repertoire
from voice_balance.language.reading.reader import SURE_OF_A_CHANGE, SURE_OF_A_QUESTION, Meaning
from voice_balance.language.reading.slots import command_of
from voice_balance.language.reading.spotting import Span
from voice_balance.language.reading.tagging import FAINT, Request, fact_words

# So short a line has no room for an aside. What is left over in it was sooner misheard.
_FEW_WORDS = 4
_TELL_A_PLACE = frozenset(
    {Intent.MOVE, Intent.CORRECT, Intent.MISSED, Intent.CAN_I, Intent.WHAT_IF, Intent.CELL, Intent.WHERE}
)
_TELL_A_ROLL = frozenset({Intent.ROLL, Intent.CORRECT_ROLL, Intent.ROLLED_AGAIN})
_TELL_POINTS = frozenset({Intent.ADD_POINTS, Intent.TAKE_POINTS})
_NAME_A_PLAYER = frozenset(
    {Intent.PLAYER, Intent.CORRECT_FALL, Intent.LEAVE, Intent.COME_BACK, *_TELL_POINTS}
)
_GO_TOGETHER = frozenset({Intent.MOVE, Intent.CORRECT, Intent.MISSED, Intent.SKIP, *_TELL_A_ROLL, *QUESTIONS})


def is_worth_picking(by_phrases: Sequence[Meaning], words: int, typed: bool) -> bool:
    if not (by_phrases and by_phrases[0].report == 1):
        return typed or words >= _FEW_WORDS
    # A question may hold almost any small word, so that it explains a long line says little.
    return words > _FEW_WORDS and (not by_phrases[0].is_sure or by_phrases[0].command.intent in QUESTIONS)


def unless_outdone(found: list[Meaning], by_phrases: Sequence[Meaning]) -> list[Meaning]:
    """Empty if the phrases do as well."""
    if by_phrases and by_phrases[0].command.intent in OF_CARE:
        return [each for each in found if each.command.allowed]
    if not found or not (by_phrases and by_phrases[0].is_fair):
        return found
    read = by_phrases[0]
    # The more of the line they explain, the surer the tagger must be.
    needed = 0 if found[0].command.then else SURE_OF_A_QUESTION * read.report**2
    needed = SURE_OF_A_CHANGE if read.is_sure and read.report == 1 else needed
    return found if found[0].is_fair and (found[0].chance or 0) >= needed else []


def picked(requests: Sequence[Request], line: Stretch, repertoire: Repertoire) -> list[Meaning]:
    """The likeliest first. Of two requests that are not both turns or questions, the surer stands alone."""
    parts = [part for each in requests if (part := _meanings(each, line, repertoire))]
    if len(parts) == len(requests) > 1 and all(part[0].command.intent in _GO_TOGETHER for part in parts):
        return [_in_one_breath([part[0] for part in parts])]
    found = max(parts, key=lambda part: part[0].chance or 0, default=[])
    if len(requests) > 1:  # Enough to answer a question, but a change is asked about.
        return [replace(each, chance=min(each.chance or 0, SURE_OF_A_QUESTION)) for each in found[:1]]
    return found


def _meanings(request: Request, line: Stretch, repertoire: Repertoire) -> list[Meaning]:
    """Wordings that come to the same command pool their chances."""
    found: dict[tuple[Command, bool], Meaning] = {}
    for (words, of_the_words), (label, of_the_label) in product(request.wordings, request.labels):
        chance = of_the_words * of_the_label
        if chance >= FAINT and (meaning := _meaning(words, label, line, repertoire)):
            same = found.get(key := (meaning.command, meaning.unexplained > 0), meaning)
            found[key] = replace(same, chance=(same.chance or 0) + chance)
    return sorted(found.values(), key=lambda each: -(each.chance or 0))


def _meaning(words: frozenset[int], label: str, line: Stretch, repertoire: Repertoire) -> Meaning | None:
    if label == Intent.NEW_GAME:  # Its length may be told anywhere, and is said back.
        words = frozenset(range(line.end))
    # "No penalty" is never said by the way.
    allowing = (span for span in line.found if [slot for slot, _ in span.slots] == ["allow"])
    words = words and words.union(*(range(span.start, span.end) for span in allowing))
    aside = frozenset(range(line.end)) - words
    barred = aside & fact_words(line.found)
    spans = [span for span in line.found if _is_within(span, words, barred)]
    name, _, topic = label.partition(":")
    cover, told = _facts(Stretch(spans, 0, line.end, aside), Intent(name), repertoire)
    if not words or (command := _as_asked(told, Intent(name), topic)) is None:
        return None
    # A strange word inside the name of a place may be what tells it from its neighbour.
    strange = cover.unexplained if command.spot and command.intent not in QUESTIONS else 0
    if command.intent == Intent.ROLL:  # A place beside a roll may be its move.
        strange = len(fact_words(spans) & {span.start for span in cover.spans if span.phrase == UNEXPLAINED})
    return Meaning(command, len(words) - strange, len(aside), strange, is_talk=False, is_doubtful=False)


def _is_within(span: Span, words: frozenset[int], barred: frozenset[int]) -> bool:
    inside = range(span.start, span.end)
    return span.phrase != TALK and not words.isdisjoint(inside) and barred.isdisjoint(inside)


def _facts(words: Stretch, intent: Intent, repertoire: Repertoire) -> tuple[Cover, Command | None]:
    """The slots, by the cues of a move, of a roll or of `intent` itself. Failing those, by their details."""
    kin = {Intent.ROLL, Intent.NUMBER} if intent in _TELL_A_ROLL else {intent}
    kin = {Intent.MOVE, Intent.CORRECT} if intent in _TELL_A_PLACE else kin
    mentions = frozenset(map(repertoire.phrase, ("anyone", "points")[: 1 + (intent in _TELL_POINTS)]))
    cues = [cue._replace(details=cue.details | mentions) for cue in repertoire.cues if cue.intent in kin]
    cover = (words.covers(cues) or words.covers([Cue(intent, (), cues[0].details if cues else mentions)]))[0]
    return cover, command_of(intent, (span.slots for span in cover.spans))


def _as_asked(told: Command | None, intent: Intent, topic: str) -> Command | None:
    """None if it lacks what it is about, or its facts contradict each other."""
    if told is None:
        return Command(intent, topic=topic or None) if intent in QUESTIONS - _TELL_A_PLACE else None
    told = replace(told, topic=topic or told.topic)
    if intent in _TELL_A_ROLL:
        told = replace(told, roll=told.roll or told.number, number=None, me=False)
        return told if told.roll or intent == Intent.ROLLED_AGAIN else None
    if intent == Intent.CORRECT and told.spot:
        # Whether there is a piece to correct is for the position to say.
        return replace(told, intent=Intent.MOVE, mends=True, topic=CORRECTION, me=False)
    if intent == Intent.MOVE and not told.spot:
        return _as_asked(replace(told, intent=Intent.ROLL), Intent.ROLL, topic)
    if intent == Intent.MOVE:
        return replace(told, me=False)
    lacks = (intent in _TELL_POINTS and not told.number) or (intent == Intent.CELL and not told.spot)
    lacks = lacks or (intent in _NAME_A_PLAYER and not (told.names or told.colours or told.me or topic))
    return None if lacks else told


def _in_one_breath(parts: Sequence[Meaning]) -> Meaning:
    first, rest = parts[0], _in_one_breath(parts[1:]) if parts[2:] else parts[1]
    return replace(
        first,
        command=replace(first.command, then=rest.command),
        meaningful=first.meaningful + rest.meaningful,
        idle=first.idle - rest.meaningful - rest.unexplained,
        unexplained=first.unexplained + rest.unexplained,
        chance=min(first.chance or 0, rest.chance or 0),
    )
