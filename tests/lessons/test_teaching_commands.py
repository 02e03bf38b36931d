"""`voice-balance lesson`, `practice` and `print`, as a teacher runs them."""

import pytest
import soundfile

from tests.support.pupil import enrolled, replies, run
from tests.support.saved_games import play, random_entries
from tests.support.speech import save_recording
from voice_balance.folders import home
from voice_balance.lessons.rules import OUTLINE
from voice_balance.store import database, drills
from voice_balance.store.games import GameStore

STEPS = sum(map(len, OUTLINE.values()))
SPOKEN = {
    "en": ("next", "go back", "repeat", "pause", "continue", "go to falls"),
    "ru": ("дальше", "назад", "повтори", "пауза", "продолжаем", "расскажи про падение"),
}


def events(said, kind):
    return [event for reply in said for event in reply["events"] if event["type"] == kind]


def heard(tmp_path, lang, utterances, *arguments):
    parts = [part for words in utterances for part in (words, 1.5)]
    recording = save_recording(tmp_path / "class.wav", *parts, lang=lang)
    return replies(*arguments, "--lang", lang, "--audio", recording)


@pytest.mark.parametrize("lang", SPOKEN)
def test_a_lesson_runs_from_start_to_end_on_speech(tmp_path, lang):
    forward, back, repeat, pause, resume, jump = SPOKEN[lang]
    utterances = [forward, back, repeat, pause, forward, resume, *[forward] * STEPS, jump]
    said = heard(tmp_path, lang, utterances, "lesson")
    *in_order, jumped = events(said, "lesson_step")
    assert [event["step"] for event in in_order] == [1, 2, 1, 1, *range(1, STEPS + 1)]
    assert events(said, "answered")[-1]["topic"] == "lesson_end"
    assert jumped["topic"] == "falls"


def test_a_class_comes_back_to_where_it_stopped():
    def first_topic(*flags, lines=()):
        return events(replies("lesson", "--lang", "ru", *flags, lines=lines), "lesson_step")[0]["topic"]

    enrolled(home(), "3Б", "Иванова Анна")
    assert first_topic("--class", "3б", lines=["падение"]) == "welcome"
    assert first_topic("--class", "3Б") == "falls"
    assert first_topic("--class", "3Б", "--restart") == "welcome"


@pytest.mark.parametrize(
    ("lang", "utterances"),
    [
        ("en", ["steady hand", "done", "done", "it fell", "yes"]),
        ("ru", ["твёрдая рука", "готово", "готово", "упало", "да"]),
    ],
)
def test_a_spoken_exercise_is_kept_for_its_pupil(tmp_path, lang, utterances):
    _, pupil = enrolled(home(), "3Б", "Иванова Анна", "Петров Борис")
    heard(tmp_path, lang, utterances, "practice", "--class", "3Б", "--pupil", "Борис")
    with database.reading(home()) as db:
        assert [(each.kind, each.correct) for each in drills.results(db, pupil.id)] == [("steadiness", 2)]


def test_a_guided_game_goes_on_as_an_ordinary_one():
    set_up = ["two players", "Ann red", "Bob blue", "yes", "skip", "Ann starts"]
    replies("practice", "round", "--lang", "en", lines=[*set_up, "I rolled two", "north"])
    assert replies("play", "--resume", "--lang", "en")[-1]["state"]["board"] == {"C2": ["red"]}


def test_a_text_of_ones_own_is_read_and_saved_as_sound(tmp_path):
    story = tmp_path / "Сказка.txt"
    story.write_bytes("Утро: кто/где\r\nКот спит.\r\nКот встаёт.\r\n\r\nВечер\r\nКот ест.".encode("cp1251"))
    said = replies("lesson", story, "--lang", "ru", lines=["дальше", "тема два"])
    assert [reply["say"] for reply in said] == ["Утро: кто/где. Кот спит.", "Кот встаёт.", "Вечер. Кот ест."]
    assert run("lesson", story, "--lang", "ru", "--save-audio", tmp_path / "звук").returncode == 0
    first, second = sorted((tmp_path / "звук").iterdir())
    assert (first.name, second.name) == ("01 Утро кто где.mp3", "02 Вечер.mp3")
    assert soundfile.info(first).duration > soundfile.info(second).duration > 0.5


def test_saving_sound_replaces_no_file_unasked(tmp_path):
    story, mine = tmp_path / "story.txt", tmp_path / "02 Night.mp3"
    story.write_text("Day\nUp.\nNight\nDown.")
    mine.write_bytes(b"my own recording")
    saving = ("lesson", story, "--lang", "en", "--save-audio", tmp_path)
    refused = run(*saving)
    assert refused.returncode == 1
    assert mine.name in refused.stderr and "--replace" in refused.stderr
    assert [path.read_bytes() for path in tmp_path.glob("*.mp3")] == [b"my own recording"]
    assert run(*saving, "--replace").returncode == 0
    assert soundfile.info(mine).duration > 0.5


def test_the_score_table_of_the_newest_game_is_saved_as_a_page(tmp_path):
    store = GameStore(home(), notify=pytest.fail)
    play(store, random_entries())
    store.close()
    assert run("print", "--game", 1, "--output", tmp_path / "score.html", "--lang", "ru").returncode == 0
    assert '<th scope="col">Боря</th>' in (tmp_path / "score.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("lesson missing.txt", "missing.txt can't be read"),
        ("lesson --topic chess", "8 Falls"),
        ("lesson --class 9Z", "no classes yet"),
        ("practice --pupil Ann", "--class"),
        ("print poster", "rules, card, map, sides, score"),
        ("print --game 1", "no saved game number 1"),
        ("print --output rules.pdf", "must end in .html"),
    ],
)
def test_a_mistake_is_explained(arguments, cause):
    done = run(*arguments.split(), "--lang", "en")
    assert (done.returncode, done.stdout) == (1, "")
    assert cause in done.stderr
