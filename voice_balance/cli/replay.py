"""`voice-balance replay`: hear kept utterances again, each in its own position, and score the result."""

import argparse
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from voice_balance.dialogue.activity import Reply
from voice_balance.dialogue.conversation import Conversation
from voice_balance.dialogue.events import Asked
from voice_balance.errors import UserError
from voice_balance.folders import home
from voice_balance.language.heard import Reading
from voice_balance.language.texts import explain, texts
from voice_balance.rules.refusal import Refusal
from voice_balance.session.recognisers import installed_recogniser
from voice_balance.session.situation import restore

if TYPE_CHECKING:
    from voice_balance.hearing.evidence import Note
    from voice_balance.hearing.transcription.recogniser import Recogniser

OUTCOMES = ("right", "asked", "missed", "wrong", "silent", "answered", "obeyed")


def configure(parser: argparse.ArgumentParser, lang: str) -> None:
    parser.add_argument("folder", type=Path, nargs="?", help=texts(lang, "hearing")("help_folder"))


def run(options: argparse.Namespace) -> int:
    from voice_balance.hearing.evidence import Evidence

    words, folder = texts(options.lang, "hearing"), options.folder or home() / "utterances"
    if not (paths := Evidence(folder).notes()):
        raise UserError("hearing", "nothing_kept", folder=str(folder))
    recogniser = cache(installed_recogniser)
    counts = Counter(dict.fromkeys((*OUTCOMES, "labelled", "skipped"), 0))
    for path in paths:
        try:
            note, outcome, heard = _replay(path, recogniser)
        except UserError as error:
            if error.area != "hearing":
                raise
            print(explain(error, options.lang))
            counts["skipped"] += 1
            continue
        counts.update([outcome], labelled=note.meant is not None)
        if outcome not in ("right", "silent", "skipped"):
            meant = note.heard if note.meant is None else note.meant
            print(words("differs", name=path.stem, outcome=words(outcome), meant=meant, heard=heard))
    print(words("totals", **counts))
    return 0


def _replay(path: Path, recogniser: "Callable[[str], Recogniser]") -> "tuple[Note, str, str]":
    from voice_balance.hearing.evidence import read_note, sound_of
    from voice_balance.hearing.files import utterances
    from voice_balance.hearing.listener import Listener

    note = read_note(path)
    try:
        conversation = restore(note.context)
    except (ValueError, LookupError, Refusal) as error:
        raise UserError("hearing", "bad_note", path=str(path)) from error
    if conversation.scene().game is None:
        return note, "skipped", ""
    conversation = replace(conversation, roll_die=lambda: 1)
    wanted = conversation.hear(_meant(note, conversation, path)).reply
    listener = Listener(recogniser(conversation.language.code), lambda: conversation.expectation())
    heard = []
    for each in utterances(listener, sound_of(path)):
        conversation = conversation.hear(each.readings)
        heard.append((each.text, conversation.reply))
    replies = [reply for _, reply in heard if reply.say]
    return note, _outcome(wanted, replies), " | ".join(text for text, _ in heard)


def _meant(note: "Note", conversation: Conversation, path: Path) -> tuple[Reading, ...]:
    """What a person says was meant, or else what was made of it at the time."""
    if note.meant is None and note.taken_as != "talk":
        commands = conversation.activity.grammar().match(note.heard.split()).commands
        best = sorted(commands, key=lambda command: conversation.fit(command).value)[:1]
        return tuple(
            Reading(note.heard, command, 1 if note.taken_as == "command" else 0.5) for command in best
        )
    if not note.meant:
        return ()
    if command := conversation.activity.grammar().parse(note.meant):
        return (Reading(note.meant, command),)
    raise UserError("hearing", "bad_meaning", path=str(path))


def _outcome(wanted: Reply, replies: Sequence[Reply]) -> str:
    changed = any(reply.effects for reply in replies)
    if not wanted.say:
        return "obeyed" if changed else "answered" if replies else "silent"
    if [reply.events for reply in replies] == [wanted.events]:
        return "right"
    return "wrong" if changed else "asked" if any(reply.has(Asked) for reply in replies) else "missed"
