"""The lesson that teaches the game."""

from voice_balance.language.language import Language
from voice_balance.language.texts import texts
from voice_balance.language.wording.naming import Naming
from voice_balance.lessons.examples import Example, examples
from voice_balance.lessons.script import Lesson, Step, Topic
from voice_balance.rules.setup import Terms

KEY = "rules"
WELCOME = "welcome"

OUTLINE = {
    WELCOME: ("welcome", "idea"),
    "setup": ("stand", "colours", "first"),
    "board": ("cells", "level_1", "sides", "level_2", "level_3", "level_4", "clock", "level_5"),
    "turn": ("roll", "place", "six", "on_top", "hands_off"),
    "lines": ("line", "completing", "completing_example", "adding", "adding_example"),
    "stacks": ("stack", "stack_example", "low_stack"),
    "together": ("together", "together_example"),
    "falls": ("fall", "penalty", "fall_example", "bump", "new_round"),
    "winning": ("target", "winning", "winning_example"),
    "two": ("two", "two_example"),
    "little": ("little", "little_out"),
}


def rules_lesson(language: Language, terms: Terms) -> Lesson:
    """The rules as this table plays them: its edition, its way to finish and its number of pieces."""
    words, worked = texts(language.code, "lesson"), examples(Naming(language), terms)

    def step(key: str) -> Step:
        example = worked.get(key, Example())
        variant = f"step_{key}_{terms.finish}"
        return Step(
            key, words(variant if variant in words else f"step_{key}", **example.values), example.picture
        )

    topics = (Topic(key, words(f"topic_{key}"), tuple(map(step, steps))) for key, steps in OUTLINE.items())
    return Lesson(KEY, words("rules_title"), tuple(topics))
