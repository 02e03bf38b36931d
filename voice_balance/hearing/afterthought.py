"""A command is answered before its speaker can go on, so the next words may yet show that it was talk."""

from collections.abc import Sequence
from dataclasses import dataclass

from voice_balance.hearing.detection.frames import FRAME_SECONDS, Frame
from voice_balance.hearing.finds import Find
from voice_balance.hearing.habits import Habits
from voice_balance.hearing.judgement.patience import TALK_LINGERS
from voice_balance.hearing.search import Search
from voice_balance.language.intents import Intent

# Only below this chance, since to take back a true move is as bad as to miss it.
SURELY_TALK = 0.15


@dataclass(frozen=True)
class Afterthought:
    """`told` was passed on from `search`, whose passage is kept going meanwhile."""

    search: Search
    told: Find

    def add(self, frame: Frame) -> None:
        self.search.passage.add(frame, answer_waits=False)

    @property
    def is_too_late(self) -> bool:
        """For words that have not yet begun."""
        return (len(self.search.passage.frames) - self.told.stretch.end) * FRAME_SECONDS > TALK_LINGERS

    def is_shown_by(self, finds: Sequence[Find], habits: Habits) -> bool:
        """Whether the command, heard again with these words after it, is talk."""
        hearings = ([word for word, _ in find.decoded.words] for find in finds)
        if not any(words and self._goes_on(words, habits) for words in hearings):
            return False
        self.search.look()
        again = next((find for find in self.search.finds if find.decoded is self.told.decoded), None)
        return again is not None and again.verdict.chance < SURELY_TALK

    def _goes_on(self, words: Sequence[str], habits: Habits) -> bool:
        # The next player's roll may come straight after a move, but only counting follows a number so.
        is_counting = habits.counting.issuperset(words) and self.told.intent != Intent.MOVE
        return is_counting or words[0] in habits.trailing
