"""The words that a voice is given for a teacher's text."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.fake_sounddevice import FakeSounddevice, Hardware, Troubles
from tests.support.room import wait_until
from voice_balance.dialogue.conversation import Conversation
from voice_balance.language.language import load_language
from voice_balance.language.wording.aloud.passages import passages, pronounced
from voice_balance.lessons.audio import save_audio
from voice_balance.lessons.opening import open_lesson
from voice_balance.lessons.own_text import own_lesson
from voice_balance.lessons.rules import rules_lesson
from voice_balance.rules.setup import Terms
from voice_balance.session.channels import Channels
from voice_balance.session.voice import Voice
from voice_balance.settings import Settings
from voice_balance.speaking.voices import Voices

RUSSIAN = """
7 + 2 | семь плюс два
7 − 2 × 3 = 1 | семь минус два умножить на три равно один
5 < 7, а 7 > 5 | пять меньше семи, а семь больше пяти
7-2=5 | семь минус два равно пять
Сколько будет 7 - 2? | Сколько будет семь минус два?
12 : 3 = 2*2 | двенадцать разделить на три равно два умножить на два
x + _ = 9 | икс плюс сколько равно девять
поле 5х5 | поле пять на пять
– 10 очков | минус десять очков
Очки. - 10 за падение, а всего −7 | Очки. минус десять за падение, а всего минус семь
За падение: – 10 очков. | За падение: минус десять очков.
Ряд — 3 очка | Ряд — три очка
счёт 7-2 | счёт семь: два
3-й уровень | третий уровень
на 3-й клетке | на третьей клетке
к 3-му уровню | к третьему уровню
с 3-х сторон, до 5-ти | с трёх сторон, до пяти
в 90-х годах | в девяностых годах
5-минутный | пятиминутный
III | третий
на III уровне | на третьем уровне
Глава IV | Глава четвёртая
при Петре I | при Петре первом
в ХХ в. жил | в двадцатом веке жил
2,5 | две целых пять десятых
0,25 л | ноль целых двадцать пять сотых литра
1,2,3 | один, два, три
1 000 | тысяча
12 500 очков | двенадцать тысяч пятьсот очков
100 200 300 | сто, двести, триста
½ поля или 2/3 | одна вторая поля или две третьих
5² клеток | пять в квадрате клеток
2 фишки | две фишки
21 очко | двадцать одно очко
возьми 1 красную фишку | возьми одну красную фишку
с 2 фишками | с двумя фишками
на 2 игроков | на двух игроков
от 1 до 2 минут | от одной до двух минут
1-2 минуты | одна-две минуты
уровни 1-5 | уровни от одного до пяти
на 3 уровне | на третьем уровне
ученики 2 класса | ученики второго класса
в игре 2 уровня | в игре два уровня
на C3 фишку | на C три фишку
1 см, 2 см, 5 см | один сантиметр, два сантиметра, пять сантиметров
около 2 кг | около двух килограммов
2 см² | два квадратных сантиметра
Жди 1 мин. Потом иди. | Жди одну минуту. Потом иди.
-5 ℃ и 50% | минус пять градусов Цельсия и пятьдесят процентов
01.09.2026 | первого сентября две тысячи двадцать шестого года
в 1983 г. в Англии | в тысяча девятьсот восемьдесят третьем году в Англии
см. упр. 2 на стр. 5 и т. д. | смотри упражнение два на странице пять и так далее.
в 80-х гг. играли (1–4 кл.) | в восьмидесятых годах играли (первый-четвёртый класс)
1.2. Цель | один точка два. Цель
Мы стАвим ФИШку в ФИО | Мы ставим Фишку в ФИО
"""
ENGLISH = """
7 + 2 | seven plus two
7 − 2 × 3 = 1 | seven minus two times three equals one
5 < 7 and 7 > 5 | five is less than seven and seven is greater than five
– 10 points | minus ten points
You have -3, or 3/4 of it | You have minus three, or three quarters of it
the 3rd level | the third level
Level III | Level three
Part I. Henry VIII | Part one. Henry the eighth
In this lesson I mark an X | In this lesson I mark an X
1 cm or 2.5 cm | one centimetre or two point five centimetres
1,000 or 1 000 | one thousand or one thousand
Is 21 > 12? Count in 2s. | Is twenty-one greater than twelve? Count in twos.
2-4 players | two to four players
a 5x5 board | a five by five board
May 5, 1983 at 10:05 | May fifth, nineteen eighty-three at ten oh five
$2.50, e.g. 50% | two dollars fifty, for example fifty percent
"""


@pytest.mark.parametrize(
    ("lang", "written", "said"),
    [
        (lang, *line.split(" | "))
        for lang, cases in (("ru", RUSSIAN), ("en", ENGLISH))
        for line in cases.strip().splitlines()
    ],
)
def test_what_is_written_becomes_words(lang, written, said):
    assert pronounced(written, lang) == said


PIECES = [
    *"0125 .,:/-–+=×<%½²(",
    " ",
    "000",
    "III",
    "X",
    "-й",
    "-х",
    " см",
    " г",
    " фишки",
    " до ",
    "с ",
    "th",
]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join), st.sampled_from(["ru", "en"]))
def test_no_figure_or_sign_is_left_for_the_voice_to_guess(text, lang):
    assert not re.search(r"[\d+=×−]", pronounced(text, lang))


@pytest.mark.parametrize("lang", ["ru", "en"])
def test_the_rules_are_read_as_they_are_written(lang):
    for page in rules_lesson(load_language(lang), Terms()).pages:
        assert passages(page.speech, lang) == [(page.speech, lang)]


def test_live_and_saved_sound_have_the_same_words_and_voices(tmp_path, monkeypatch):
    rendered, render = [], Voices.render

    def noting(voices, phrase, voice, rate):
        rendered.append((phrase, voices._lang))
        return render(voices, phrase, voice, rate)

    monkeypatch.setattr(Voices, "render", noting)
    FakeSounddevice(Hardware("Speakers", "output")).install(monkeypatch)
    lesson = own_lesson("Урок", "Take 2 pieces now. Молодец!\n7 + 2\n\n- 3 points for a line\n– 10 points")
    expected = [
        ("Take two pieces now.", "en"),
        ("Молодец!", "ru"),
        ("seven plus two.", "en"),
        ("three points for a line", "en"),
        ("minus ten points", "en"),
    ]
    language, settings, troubles = load_language("ru"), Settings(voice="Anna", rate=3), Troubles()
    list(save_audio(lesson, "ru", settings, tmp_path, "wav"))
    assert rendered == expected

    rendered.clear()
    reader, voice = open_lesson(language, lesson, tmp_path, None), Voice(troubles, Channels(voice=True))
    now = Conversation(language, reader, settings).begin(reader)
    for _ in lesson.pages:
        voice.say(now.reply, now)
        wait_until(lambda: not voice.is_speaking)
        now = now.type("дальше")
    voice.close()
    assert (rendered, troubles) == (expected, [])
