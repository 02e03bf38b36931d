"""The speech model, and three phrases heard through it."""

import queue
import time
from contextlib import closing, suppress
from dataclasses import replace

import numpy as np

from voice_balance.audio.levels import decibels
from voice_balance.audio.resampling import RATE, Samples
from voice_balance.cli.checkup.report import Report
from voice_balance.dialogue.conversation import Conversation
from voice_balance.errors import UserError
from voice_balance.game.activity import GameActivity
from voice_balance.hearing.listener import Forecast, Heard, Listener
from voice_balance.hearing.transcription.recogniser import Recogniser
from voice_balance.language.heard import Expectation
from voice_balance.language.language import load_language
from voice_balance.models.contents import SECOND_MODEL, damaged_files
from voice_balance.models.library import find_model, find_second_model
from voice_balance.rules.history import History
from voice_balance.rules.party import Party, Person
from voice_balance.rules.setup import Setup
from voice_balance.session.microphone_feed import MicrophoneFeed
from voice_balance.settings import Settings

PHRASES = ("phrase_move", "phrase_roll", "phrase_question")
TRIES = 2
ANSWER_SECONDS = 8
# In decibels. Hearing begins to fail at about these levels.
FAINT_VOICE, LEAST_CONTRAST = -45, 12
# Mended clipping has no flat tops, but its peaks still come near full scale in part after part.
NEAR_FULL_SCALE, LOUD_PARTS = 0.9, 3


def check_model(report: Report) -> Recogniser | None:
    try:
        folder = find_model(report.lang)
        if damaged_files(folder, load_language(report.lang).model):
            raise UserError("doctor", "model_damaged")
        recogniser = Recogniser(folder, report.lang)
    except UserError as error:
        report.note(error.notice)
        return None
    report.tell("model_works")
    return recogniser


def check_second_model(report: Report, recogniser: Recogniser | None) -> None:
    """Its absence is no fault: the game goes on without it."""
    folder = find_second_model()
    if folder is None:
        report.tell("second_absent")
    elif damaged_files(folder, SECOND_MODEL):
        report.fault("second_damaged")
    elif recogniser:
        recogniser.consult(folder)
        report.tell("second_works" if recogniser.second_opinion else "second_unused")


def check_hearing(report: Report, settings: Settings, recogniser: Recogniser) -> None:
    # At a real table, since only a position tells that "red on level two" is not finished.
    language = load_language(report.lang)
    table = GameActivity(language, History(Setup((("red",), ("blue",)))), Party((Person(), Person())))
    expectation = Conversation(language, table).expectation()
    listener = Listener(recogniser, lambda: replace(expectation, settings=settings))
    results: queue.SimpleQueue[Heard | Forecast] = queue.SimpleQueue()
    feed = MicrophoneFeed(
        listener, report.speaker, results.put, report.note, lambda _: None, settings.microphone
    )
    with closing(feed):
        feed.start()
        report.tell("three_phrases")
        for key in PHRASES:
            heard = _ask(report, report.words(key), expectation, results)
            if heard is None:
                report.fault("heard_nothing")
                return
            if fault := level_fault(heard.samples):
                report.fault(fault)
        report.tell("can_interrupt" if feed.can_be_talked_over else "cannot_interrupt")


def _ask(
    report: Report, phrase: str, expectation: Expectation, results: "queue.SimpleQueue[Heard | Forecast]"
) -> Heard | None:
    """Have `phrase` said, and return the last that was heard."""
    wanted, heard = expectation.grammar.parse(phrase), None
    for prompt in ("say_phrase", *["say_again"] * (TRIES - 1)):
        while not results.empty():
            results.get()
        report.tell(prompt, phrase=phrase)
        heard = _next_heard(results) or heard
        if heard and heard.readings and replace(heard.readings[0].command, speaker=None) == wanted:
            report.tell("understood")
            return heard
    if heard:
        report.fault("misheard")
    return heard


def _next_heard(results: "queue.SimpleQueue[Heard | Forecast]") -> Heard | None:
    deadline = time.monotonic() + ANSWER_SECONDS
    while time.monotonic() < deadline:
        with suppress(queue.Empty):
            if isinstance(result := results.get(timeout=0.2), Heard):
                return result
    return None


def level_fault(utterance: Samples) -> str | None:
    """What is wrong with the loudness of an utterance, which begins with a moment of the room alone."""
    parts = np.array_split(utterance, len(utterance) * 30 // RATE + 1)
    room, voice = np.percentile([decibels(part) for part in parts], [10, 90])
    if sum(np.abs(part).max() > NEAR_FULL_SCALE for part in parts) >= LOUD_PARTS:
        return "too_loud"
    if voice < FAINT_VOICE:
        return "too_faint"
    return "noisy_room" if voice - room < LEAST_CONTRAST else None
