import pytest

from voice_balance.language.wording.aloud import pronounced


@pytest.mark.parametrize(
    ("lang", "written", "said"),
    [
        ("ru", "– 10 очков", "минус 10 очков"),
        ("ru", "Очки. - 10 за падение, а всего −7", "Очки. минус 10 за падение, а всего минус 7"),
        ("ru", "Мы стАвим ФИШку", "Мы ставим Фишку"),
        ("ru", "½ поля или 2/3", "одна вторая поля или две третьих"),
        ("ru", "5² клеток", "5 в квадрате клеток"),
        ("en", "You have -3, or 3/4 of it", "You have minus 3, or three over four of it"),
    ],
)
def test_signs_become_words(lang, written, said):
    assert pronounced(written, lang).strip() == said


@pytest.mark.parametrize("text", ["Ряд — 3 очка", "Уровни 1-5, 2 -4", "1/9/2026", "24/7", "ФИО", "Аня-2"])
def test_other_dashes_and_slashes_stay(text):
    assert pronounced(text, "ru") == text
