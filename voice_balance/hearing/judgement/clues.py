"""The clues to each candidate that the recogniser doesn't have: the position, the wording and the voice."""

import math
from collections.abc import Sequence

from voice_balance.hearing.habits import Habits
from voice_balance.hearing.judgement.candidates import Candidate
from voice_balance.hearing.judgement.loudness import Loudness
from voice_balance.hearing.transcription.recogniser import Span, Transcript
from voice_balance.language.command import Command
from voice_balance.language.heard import Fit
from voice_balance.language.intents import OF_THE_TURN, QUESTIONS, Intent
from voice_balance.language.reading.reader import Meaning

Clues = dict[str, float]

_CORRECTIONS = frozenset({Intent.CORRECT, Intent.CORRECT_ROLL})
_USUAL_QUESTIONS = frozenset({Intent.SCORE, Intent.TURN, Intent.MOVES})
# A voice less than this above the room may be the room's own babble.
_DROWNED_DB = 12
_LEADING_RIVALS = 5


def clues(candidates: Sequence[Candidate], loudness: Loudness, habits: Habits) -> list[Clues]:
    """The clues to each candidate, and last to talk that Vosk didn't list."""
    top = candidates[0]
    first_command = next((each for each in candidates if each.meaning), None)
    found = []
    for candidate in candidates:
        scores = _scores(candidate.transcript, top.transcript)
        if (command := candidate.command) and candidate.meaning:
            meaning = _meaning(command, candidate.fit, candidate.is_answer)
            wording = _reading(candidate, candidate.meaning) | _wording(candidate, habits)
            found.append(scores | meaning | wording | _sound(candidate, loudness) | _cry(candidate, habits))
        else:
            found.append(scores | _talk(candidate, first_command, loudness, habits))
    return [*found, _unlisted(top)]


def _scores(transcript: Transcript, top: Transcript) -> Clues:
    # The sample favours commands to keep them on Vosk's list. Part of that favour is taken back.
    return {"score": transcript.score - top.score, "sample_score": transcript.sample_score - top.sample_score}


def _meaning(command: Command, fit: Fit, is_answer: bool) -> Clues:
    is_move = command.intent == Intent.MOVE
    # "It fell" is whole, though the table must ask who.
    fit = Fit.EXPECTED if fit == Fit.INCOMPLETE and not command.spot else fit
    return {
        fit.name.lower(): 1,
        "answer": command.intent not in OF_THE_TURN and is_answer,
        "addressed": command.addressed,
        "correction": command.intent in _CORRECTIONS,
        "seldom_said": command.intent not in OF_THE_TURN and not is_answer,
        "question": command.intent in QUESTIONS,
        "usual_question": command.intent in _USUAL_QUESTIONS,
        "names_somebody": bool(command.colours or command.names),
        "move": is_move,
        "move_after_number": is_move and command.number is not None,
        "letter": command.spot.letter is not None,
        # "Six, seven o'clock" is more often a time of day.
        "hour_after_number": command.number is not None and bool(command.spot.hour) and not command.colours,
    }


def _reading(candidate: Candidate, meaning: Meaning) -> Clues:
    is_number, is_alone = meaning.command.intent == Intent.NUMBER, len(candidate.words) == 1
    return {
        "guess": candidate.is_guess,
        "lisped": candidate.is_lisped,
        "meaningful_words": min(meaning.meaningful, 6),
        "idle_words": min(meaning.idle, 3),
        "unexplained_words": min(meaning.unexplained, 3),
        "number_alone": is_number and is_alone,
        "number_among_words": is_number and not is_alone,
        "other_word_alone": is_alone and not is_number and not candidate.is_answer,
    }


def _wording(candidate: Candidate, habits: Habits) -> Clues:
    wording, count = candidate.transcript.wording, len(candidate.words)
    return {
        "two_words": count == 2,
        "wariness": habits.wariness if count > 1 else 0,
        "filler": candidate.fillers > 0,
        "usual_form": wording.unusual_pairs == 0,
        "unusual_pairs": 0 if candidate.is_answer else min(wording.unusual_pairs, 3),
        "strange_pairs": min(wording.strange_pairs, 4),
        "leaning": _leaning(candidate),
    }


def _cry(candidate: Candidate, habits: Habits) -> Clues:
    """ "What?" is a request, and is still as common as any other cry."""
    is_a_question = candidate.command is not None and candidate.command.intent in QUESTIONS
    is_a_cry = is_a_question and " ".join(candidate.words) in habits.exclamations
    return {"talk_exclamation": 1, "other_word_alone": 0, "question": 0} if is_a_cry else {}


def _sound(candidate: Candidate, loudness: Loudness) -> Clues:
    words, spans = candidate.transcript.words, candidate.transcript.spans
    # Vosk gets rid of words that it wasn't told of by calling them silence, or by stretching a neighbour.
    stretch = (spans[0][1] - spans[0][0]) / (0.15 + 0.07 * len(words[0]))
    return {
        "stretched_word": min(max(stretch - 1, 0), 1),
        "shortest_word": min([1, *map(_length_for_its_letters, words, spans)]),
        "voice_unexplained": math.sqrt(loudness.loud_outside(spans)),
        "voice_around": math.sqrt(loudness.audible_around(spans)),
        "drowned": max(_DROWNED_DB - loudness.clearness, 0) / 5,
    }


def _talk(candidate: Candidate, command: Candidate | None, loudness: Loudness, habits: Habits) -> Clues:
    words, spans = candidate.transcript.words, candidate.transcript.spans
    found: Clues = {
        "silence": not words,
        "hedged": len(words) > 1 and words[0] in habits.hedges,
        "talk_sign": candidate.match.is_talk and len(words) > 1,
        # Nobody says "the" or "of" alone, but a muffled number is heard so.
        "talk_small_word": len(words) == 1 and words[0] in habits.small_words,
        # A word that is faint, or too short for its letters, is more likely a noise or an echo.
        "talk_faintest_word": min(map(loudness.of_word, spans), default=0) / 10,
        "talk_shortest_word": min([1, *map(_length_for_its_letters, words, spans)]),
        "talk_voice_unexplained": math.sqrt(loudness.loud_outside(spans)),
        "talk_leaning": _leaning(candidate),
        "talk_game_words": min(candidate.match.game_words, 3),
        "talk_one_word": len(words) == 1,
        "talk_exclamation": " ".join(words) in habits.exclamations,
    }
    if command:
        first, last = command.transcript.spans[0][0], command.transcript.spans[-1][1]
        around = [span for span in spans if not first < sum(span) / 2 < last]
        found["words_around"] = min(loudness.audible_inside(around) / 0.15, 1)
    return found


def clues_to_a_request(candidates: Sequence[Candidate]) -> Clues:
    """Whether the words were meant for us, supposing that none of the candidates' commands is right."""
    top, heard = candidates[0], candidates[:_LEADING_RIVALS]
    count = len(top.words)
    return {
        "unclear": 1,
        "unclear_words": min(count, 5),
        "unclear_any_game_word": sum(each.match.game_words > 0 for each in heard) / len(heard),
        "unclear_any_reading": sum(bool(each.match.meanings) for each in heard) / len(heard),
        "unclear_talk_sign": sum(each.match.is_talk for each in heard) / len(heard),
        "unclear_leaning": sum(map(_leaning, heard)) / len(heard),
        "unclear_strangeness": top.transcript.wording.strange_pairs / (count + 1),
        "unclear_explained": sum(each.match.report for each in heard) / len(heard),
        "unclear_one_word": count == 1,
        "unclear_rivals": math.log(len(candidates)),
        "unclear_best_leaning": max(map(_leaning, candidates)),
    }


def _unlisted(top: Candidate) -> Clues:
    return {"unlisted": 1, "unlisted_words": min(len(top.words), 4), "unlisted_leaning": _leaning(top)}


def _leaning(candidate: Candidate) -> float:
    return math.tanh(candidate.transcript.wording.leaning / 4)


def _length_for_its_letters(word: str, span: Span) -> float:
    return (span[1] - span[0]) / (0.05 + 0.05 * len(word))
