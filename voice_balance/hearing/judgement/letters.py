"""Letters rhyme, and Vosk may list only the wrong one. So each of the others is made a rival too."""

from collections.abc import Sequence
from dataclasses import replace

from voice_balance.hearing.habits import Habits
from voice_balance.hearing.judgement.candidates import Candidate
from voice_balance.hearing.transcription.recogniser import Transcript

# Vosk lists nothing that is much further behind its best.
BEHIND = 7


def with_other_letters(listed: Sequence[Candidate], habits: Habits) -> list[Transcript]:
    """The first transcript that names a cell by letter, with each letter that no other has for that row."""
    cells = [(each, each.command.spot) for each in listed if each.command and each.command.spot.letter]
    if not cells:
        return []
    (first, cell), score = cells[0], listed[0].transcript.score - BEHIND
    words, heard = first.words, {spot.letter for _, spot in cells if spot.row == cell.row}
    at = max((at for at, word in enumerate(words[1:]) if word in habits.counting), default=None)
    if at is None:
        return []
    return [
        replace(first.transcript, words=(*words[:at], word, *words[at + 1 :]), score=score, is_supposed=True)
        for letter, word in habits.letters.items()
        if letter not in heard
    ]
