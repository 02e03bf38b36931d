"""The clues to each candidate that the recogniser doesn't have: the position, the wording and the voice."""

import math
from collections.abc import Sequence
from dataclasses import replace

from voice_balance.hearing.habits import Habits
from voice_balance.hearing.judgement.candidates import Candidate
from voice_balance.hearing.judgement.loudness import Loudness
from voice_balance.hearing.judgement.model import Clues
from voice_balance.hearing.judgement.slips import slips_against
from voice_balance.hearing.transcription.recogniser import Span, Transcript
from voice_balance.language.command import Command
from voice_balance.language.heard import Fit
from voice_balance.language.intents import OF_THE_TURN, QUESTIONS, Intent
from voice_balance.language.reading.reader import Meaning

_CORRECTIONS = frozenset({Intent.CORRECT, Intent.CORRECT_ROLL})
_USUAL_QUESTIONS = frozenset({Intent.SCORE, Intent.TURN, Intent.MOVES})
_ALIKE = (
    (Intent.MOVE, Intent.CORRECT, Intent.MISSED),
    (Intent.ROLL, Intent.CORRECT_ROLL, Intent.ROLLED_AGAIN),
)
# A voice less than this above the room may be the room's own babble.
_DROWNED_DB = 12
_LEADING_RIVALS = 5


def word_clues(listed: Sequence[Candidate], loudness: Loudness, habits: Habits) -> list[Clues]:
    """The clues to each candidate, then to talk that Vosk didn't list, and last to such a request."""
    top = listed[0]
    first_command = next((each for each in listed if each.meaning), None)
    found = []
    for candidate in listed:
        clues = _scores(candidate.transcript, top.transcript)
        clues[f"{candidate.kind}_score"] = clues["score"]
        if (command := candidate.command) and candidate.meaning:
            clues |= _meaning(command, candidate) | _reading(candidate, candidate.meaning)
            clues |= _trust(command, candidate) if not candidate.meaning.chance else {}
            clues |= _wording(candidate, habits) | _sound(candidate, loudness) | _among(candidate, listed)
        else:
            clues |= _talk(candidate, first_command, loudness, habits)
        found.append(clues)
    leading = listed[:_LEADING_RIVALS]
    picked = sum(each.meaning.chance or 0 for each in leading if each.meaning) / len(leading)
    tagged = [
        max(each.match.intents.values(), default=0) for each in leading if each.match.intents is not None
    ]
    lacking = (len(tagged) - sum(tagged)) / len(leading)
    unlisted = _unlisted(top) | {"picked_unlisted": picked, "picked_nothing_unlisted": lacking}
    return [
        *found,
        unlisted,
        _request(listed, loudness) | {"picked_unclear": picked, "picked_nothing_unclear": lacking},
    ]


def _scores(transcript: Transcript, top: Transcript) -> Clues:
    # The sample favours commands to keep them on Vosk's list. Part of that favour is taken back.
    behind, favour = transcript.score - top.score, transcript.sample_score - top.sample_score
    return {
        "score": behind / 2,
        "sample_score": favour / 4,
        "first": transcript is top,
        "supposed": transcript.is_supposed,
    }


def _meaning(command: Command, candidate: Candidate) -> Clues:
    fit, is_answer, is_move = candidate.fit, candidate.is_answer, command.intent == Intent.MOVE
    # "It fell" is whole, though the table must ask who.
    fit = Fit.EXPECTED if fit == Fit.INCOMPLETE and not command.spot else fit
    return {
        fit.name.lower(): 1,
        "outside_a_game": not candidate.is_in_game,
        "yes_or_no": command.intent in (Intent.YES, Intent.NO) and is_answer,
        "play_during_a_question": command.intent in OF_THE_TURN and is_answer,
        "fall": command.intent in (Intent.FALL, Intent.BUMP),
        "undo": command.intent == Intent.UNDO,
        "answer": command.intent not in OF_THE_TURN and is_answer,
        "addressed": command.addressed,
        "correction": command.intent in _CORRECTIONS,
        "seldom_said": command.intent not in OF_THE_TURN and not is_answer,
        "question": command.intent in QUESTIONS,
        "usual_question": command.intent in _USUAL_QUESTIONS,
        "names_somebody": bool(command.colours or command.names),
        "move": is_move,
        "move_before_the_roll": is_move and candidate.roll_is_due and not (command.roll or command.number),
        "roll_that_is_due": command.intent in (Intent.ROLL, Intent.NUMBER) and candidate.roll_is_due,
        "move_after_number": is_move and command.number is not None,
        "letter": command.spot.letter is not None,
        # "Six, seven o'clock" is more often a time of day.
        "hour_after_number": command.number is not None and bool(command.spot.hour) and not command.colours,
    }


def _reading(candidate: Candidate, meaning: Meaning) -> Clues:
    is_number, is_alone = meaning.command.intent == Intent.NUMBER, len(candidate.words) == 1
    if meaning.chance:
        return _reading(candidate, _by_phrases(candidate, meaning)) | _picking(meaning, meaning.chance)
    return {
        "guess": not meaning.is_sure,
        "guess_of_the_turn": not meaning.is_sure and meaning.command.intent in OF_THE_TURN,
        "doubtful": meaning.is_doubtful,
        "exact_question": meaning.command.intent in QUESTIONS and meaning.report == 1,
        # Such as "a four".
        "may_be_a_cell": not meaning.command.spot
        and any(each.spot.letter for each in candidate.match.commands),
        "two_senses": candidate.has_two_senses,
        "lisped": candidate.is_lisped,
        "meaningful_words": min(meaning.meaningful, 6) / 2,
        "idle_words": min(meaning.idle, 3),
        "unexplained_words": min(meaning.unexplained, 3),
        "number_alone": is_number and is_alone,
        "number_among_words": is_number and not is_alone,
        "other_word_alone": is_alone and not is_number and not candidate.is_answer,
    }


def _by_phrases(candidate: Candidate, picked: Meaning) -> Meaning:
    """To the phrases, an aside is so many words left over."""
    left_over = replace(picked, idle=0, unexplained=picked.unexplained + picked.idle, chance=None)
    same = (each for each in candidate.match.meanings if each.command == picked.command and each.is_fair)
    return next(same, replace(left_over, is_doubtful=True))


def _picking(meaning: Meaning, chance: float) -> Clues:
    return _tagged("picked", meaning.command, chance) | {
        "picked_words": min(meaning.meaningful, 6) / 3,
        "picked_aside": min(meaning.idle, 12) / 6,
        "picked_strange": meaning.unexplained > 0,
        "picked_two": meaning.command.then is not None,
    }


def _trust(command: Command, candidate: Candidate) -> Clues:
    """What the tagger thinks of a reading by the phrases, in a usual wording or the player's own."""
    intents, intent = candidate.match.intents, Intent.ROLL if candidate.is_number else command.intent
    if intents is None or command.addressed or intent not in intents:
        return {}
    kin = next((each for each in _ALIKE if intent in each), (intent,))
    form = "own" if candidate.transcript.wording.unusual_pairs else "usual"
    return _tagged(f"picked_{form}", command, sum(intents[each] for each in kin))


def _tagged(name: str, command: Command, chance: float) -> Clues:
    chance = min(max(chance, 0.01), 0.998)
    kind = (
        "question"
        if command.intent in QUESTIONS
        else command.intent
        if command.intent in OF_THE_TURN
        else "change"
    )
    odds = math.log(chance / (1 - chance)) / 3
    return {
        name: 1,
        f"{name}_odds": odds,
        f"{name}_chance": chance,
        f"{name}_{kind}": 1,
        f"{name}_{kind}_odds": odds,
    }


def _wording(candidate: Candidate, habits: Habits) -> Clues:
    wording, count = candidate.transcript.wording, len(candidate.words)
    return {
        "two_words": count == 2,
        "many_words": min(max(count - 8, 0), 8) / 4,
        f"{habits.lang}_several_words": count > 1,
        # Each number has rhymes of its own: "one" has the most.
        f"{habits.lang}_alone_{candidate.command and candidate.command.number}": count == 1,
        "exclamation": " ".join(candidate.words) in habits.exclamations,
        "hedges": min(sum(word in habits.hedges for word in candidate.words), 2),
        "opens_with_a_hedge": count > 1 and candidate.words[0] in habits.hedges,
        "goes_on": not habits.trailing.isdisjoint(candidate.words[1:]),
        "breaks_off": count > 1 and candidate.words[-1] in habits.leading,
        "filler": candidate.fillers > 0,
        "usual_form": wording.unusual_pairs == 0,
        "unusual_pairs": 0 if candidate.is_answer else min(wording.unusual_pairs, 3),
        "strange_pairs": min(wording.strange_pairs, 4),
        "rare_word_alone": count == 1 and wording.strange_pairs > 0,
        "leaning": _leaning(candidate),
    } | {f"{habits.lang}_with_{word}": count > 1 for word in habits.commonest.intersection(candidate.words)}


def _among(candidate: Candidate, listed: Sequence[Candidate]) -> Clues:
    top, slips = listed[0], candidate.known_slips and slips_against(candidate, listed)
    return {
        "completes_the_first": candidate.completes(top),
        # "Try north" is a sound or two from a move.
        "first_is_about_a_move": top.command is None and top.match.is_talk and top.match.game_words > 0,
        "known_slip": bool(slips) and slips <= candidate.known_slips,
        "rivals": math.log(top.transcript.rivals) / 2,
        "lead": min(max(candidate.transcript.score - _best_other(candidate, listed), -6), 12) / 4,
    }


def _best_other(candidate: Candidate, listed: Sequence[Candidate]) -> float:
    others = (each.transcript.score for each in listed if each.effect != candidate.effect)
    return max(others, default=-math.inf)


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
        "talk": 1,
        f"{habits.lang}_talk": 1,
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


def _request(candidates: Sequence[Candidate], loudness: Loudness) -> Clues:
    top, heard = candidates[0], candidates[:_LEADING_RIVALS]
    count = len(top.words)
    return {
        "unclear": 1,
        "unclear_words": min(count, 5) / 2,
        "unclear_many_words": min(max(count - 8, 0), 8) / 4,
        "unclear_clearness": min(loudness.clearness, 30) / 15,
        "unclear_answer": top.is_answer,
        "unclear_any_game_word": sum(each.match.game_words > 0 for each in heard) / len(heard),
        "unclear_game_words": min(max(each.match.game_words for each in heard), 4) / 2,
        "unclear_meaningful": min(
            max((it.meaningful for each in heard for it in each.match.meanings), default=0), 4
        )
        / 2,
        "unclear_any_reading": sum(bool(each.match.meanings) for each in heard) / len(heard),
        "unclear_talk_sign": sum(each.match.is_talk for each in heard) / len(heard),
        "unclear_leaning": sum(map(_leaning, heard)) / len(heard),
        "unclear_strangeness": top.transcript.wording.strange_pairs / (count + 1),
        "unclear_explained": sum(each.match.report for each in heard) / len(heard),
        "unclear_one_word": count == 1,
        "unclear_rivals": math.log(top.transcript.rivals),
        "unclear_best_leaning": max(map(_leaning, candidates)),
    }


def _unlisted(top: Candidate) -> Clues:
    return {"unlisted": 1, "unlisted_words": min(len(top.words), 4), "unlisted_leaning": _leaning(top)}


def _leaning(candidate: Candidate) -> float:
    return math.tanh(candidate.transcript.wording.leaning / 4)


def _length_for_its_letters(word: str, span: Span) -> float:
    return (span[1] - span[0]) / (0.05 + 0.05 * len(word))
