"""The language files themselves."""

import random
import re
import shutil
from string import Formatter

import pytest
from pydantic import TypeAdapter

from tests.support import talk
from voice_balance.hearing.transcription.recogniser import Recogniser
from voice_balance.language import texts
from voice_balance.language.language import Traits, load_language
from voice_balance.language.reading.phrasebook import Phrasebook
from voice_balance.language.reading.template import parse_template
from voice_balance.lessons.opening import open_lesson
from voice_balance.lessons.rules import rules_lesson
from voice_balance.models.library import find_model
from voice_balance.rules.setup import Terms

GROUPS = [("game", "room"), ("setup", "room"), ("offer",)]
AREAS = sorted(path.stem for path in (texts.DATA / "en").glob("*.toml"))
NAMES = {"en": ("Ann", "Bob"), "ru": ("Аня", "Боря")}


def grammar(lang, groups):
    return load_language(lang).grammar(groups, NAMES[lang])


@pytest.mark.parametrize("lang", ["en", "ru"])
@pytest.mark.parametrize("groups", GROUPS)
def test_the_sentences_drawn_for_an_intent_are_read_as_it(lang, groups):
    """Not every one: "wait" and "no" begin many things, and cues are drawn with no thought for grammar."""
    chance, reader = random.Random(0), grammar(lang, groups)
    for intent in reader.intents:
        sentences = [*filter(None, (reader.sample(intent, chance) for _ in range(16)))]
        misread = [s for s in sentences if intent not in [m.command.intent for m in reader.read(s).meanings]]
        assert len(misread) < len(sentences) / 2, (intent, misread)


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_the_model_has_the_words_for_every_intent(lang):
    chance, recogniser = random.Random(0), Recogniser(find_model(lang), lang)
    for reader in (grammar(lang, groups) for groups in GROUPS):
        assert sum(map(recogniser.knows, reader.words)) > 0.9 * len(reader.words)
        for intent in reader.intents:
            sentences = filter(None, (reader.sample(intent, chance).split() for _ in range(20)))
            assert any(all(map(recogniser.knows, words)) for words in sentences), intent


@pytest.mark.parametrize("lang", texts.languages())
def test_every_file_has_the_shape_that_the_code_relies_on(lang):
    TypeAdapter(Traits).validate_python(texts.read_data(lang)["language"])
    for area in AREAS:
        words = texts.texts(lang, area)
        book = load_language(lang).phrasebook(area)
        assert TypeAdapter(texts.Catalogue).validate_python(vars(words.catalogue)) == words.catalogue
        assert TypeAdapter(Phrasebook).validate_python(vars(book)) == book


@pytest.mark.parametrize("area", AREAS)
def test_both_languages_have_the_same_sentences(area):
    def keys(lang):
        optional = r".*_(brief|teaching)|hour_\d+|\w+/\w+"
        return {key for key in texts.texts(lang, area).catalogue.say if not re.fullmatch(optional, key)}

    assert keys("ru") == keys("en")


@pytest.mark.parametrize("lang", ["en", "ru"])
@pytest.mark.parametrize("area", AREAS)
def test_every_counted_noun_has_each_plural_form(lang, area):
    words = texts.texts(lang, area)
    specs = {
        spec for text in words.catalogue.say.values() for _, _, spec, _ in Formatter().parse(text) if spec
    }
    for spec in specs - {"and", "or"}:
        if set(spec.split()) <= {"d", *words.catalogue.nouns}:
            assert all(words.format_field(number, spec) for number in (0, 1, 2, 5, 21, -3))
        else:
            assert format(1.5, spec)


@pytest.mark.parametrize(
    ("number", "said"),
    [
        (1, "одно очко"),
        (3, "три очка"),
        (11, "одиннадцать очков"),
        (22, "двадцать два очка"),
        (-1, "минус одно очко"),
    ],
)
def test_russian_numbers_agree_with_their_nouns(number, said):
    assert load_language("ru").say.format_field(number, "point") == said


@pytest.mark.parametrize("broken", ["(a|b", "a]", "[a)"])
def test_a_broken_template_is_named(broken):
    with pytest.raises(ValueError, match="bracket"):
        parse_template(broken)


@pytest.fixture
def german(tmp_path, monkeypatch):
    data = shutil.copytree(texts.DATA, tmp_path / "data")
    english = (data / "en.toml").read_text(encoding="utf-8")
    german = english.replace('red = "red"', 'red = "rot"')
    (data / "de.toml").write_text(german, encoding="utf-8")
    (data / "de").mkdir()
    places = (data / "en" / "reading" / "places.toml").read_text(encoding="utf-8")
    (data / "de" / "reading").mkdir()
    (data / "de" / "reading" / "places.toml").write_text(
        places.replace("middle|", "mitte|"), encoding="utf-8"
    )
    replies = (data / "en" / "game.toml").read_text(encoding="utf-8")
    (data / "de" / "game.toml").write_text(replies.replace('red = "red"', 'red = "rot"'), encoding="utf-8")
    monkeypatch.setattr(texts, "DATA", data)
    return load_language("de")


def test_english_stands_in_for_a_missing_lesson(german, tmp_path):
    lesson = talk.Talk(open_lesson(german, rules_lesson(german, Terms()), tmp_path, None, None), "de")
    first = lesson.reply.say
    assert lesson.type("next") not in ("", first)
    assert lesson.events == ["lesson_step"]


def test_a_third_language_needs_only_its_words_and_replies(german):
    table = talk.table("de", "Ann:rot,Bob:blue")
    assert table.type("2") == "Zwei: north, east, south or west."
    assert table.type("undo", "rot mitte") == "Rot, centre. Bob."
