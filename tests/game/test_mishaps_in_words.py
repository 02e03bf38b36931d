"""Games that go wrong, told in the words that our own replies and the guide suggest."""

import pytest

from tests.support import talk

STORIES = {
    "en": (
        "A3", "B3", "C3", "D3", "E3", "C3", "missed move, red A1, before D3",
        "Bob has left", "Dan joins with yellow", "Bob is back", "call Bob Rob",
        "it fell", "nobody", "no, Cara toppled it",
        "two", "five", "I rolled again", "the bell", "five more minutes",
    ),
    "ru": (
        "А3", "Б3", "В3", "Г3", "Д3", "В3", "пропущенный ход, красный А1, перед Г3",
        "Боря ушёл", "Глеб играет жёлтым", "Боря снова играет", "синего зовут Борис",
        "упало", "никто", "нет, Вика уронила",
        "два", "пять", "это новый бросок", "звонок", "ещё пять минут",
    ),
}  # fmt: skip


@pytest.mark.parametrize(("lang", "names"), [("en", "Ann Rob Cara Dan"), ("ru", "Аня Борис Вика Глеб")])
def test_one_mishap_after_another(lang, names):
    table = talk.table(lang)
    table.type(*STORIES[lang])
    assert table.scores == dict(zip(names.split(), (5, 0, -5, 0), strict=True))
    assert [table.state[key] for key in ("round", "roll", "away", "seconds_left")] == [2, 5, [], 300]
