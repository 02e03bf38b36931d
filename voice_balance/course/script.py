"""One lesson of the course, as steps to be read out."""

from collections.abc import Sequence

from voice_balance.course.outline import PLANS
from voice_balance.language.language import Language
from voice_balance.language.texts import texts
from voice_balance.language.wording.narration import sentences
from voice_balance.lessons.rules import rules_lesson
from voice_balance.lessons.script import Lesson, Step, Topic
from voice_balance.rules.setup import Terms

# Steps' keys. They are stored, as the class's place.
CATCH_UP, DRILL, GAME, FINAL, ENDING = "catch_up", "drill", "game", "final", "ending"


def script(
    language: Language,
    number: int,
    terms: Terms,
    seats: Sequence[str],
    unassessed: Sequence[str],
    news: str = "",
) -> Lesson:
    """`unassessed` did not finish the last lesson's assessment. The `news` of the games opens the ending."""
    words, plan = texts(language.code, "course"), PLANS[number]
    rules = {page.step.key: page.step for page in rules_lesson(language, terms).pages}
    exercise = texts(language.code, "practice")(f"title_{plan.drill}")

    def topic(key: str, *texts: str) -> Topic:
        return Topic(key, words(f"topic_{key}"), (Step(key, sentences(*texts)),))

    title, how = words("lesson", number=number, title=words(f"title_{number}")), words("begin_or_skip")
    aim = Topic("aim", title, (Step("aim", sentences(words(f"aim_{number}"), words("say_next"))),))
    explained = [Topic("rules", words("topic_rules"), tuple(rules[key] for key in plan.rules.split()))]
    drill = [topic(DRILL, words("assessment" if plan.is_an_assessment else "drill", title=exercise), how)]
    topics = (
        aim,
        topic("seats", *seats),
        topic("warm_up", words(f"warm_up_{number}")),
        *([topic(CATCH_UP, words("catch_up", names=unassessed), how)] if unassessed else ()),
        # Nothing is taught just before it is assessed.
        *(drill + explained if plan.is_an_assessment else explained + drill),
        topic(GAME, words(f"game_{number}"), how),
        *([topic(FINAL, words("final"), how)] if plan.has_a_final else ()),
        topic(ENDING, news, words(f"ending_{number}")),
    )
    return Lesson("course", title, tuple(each for each in topics if each.steps))
