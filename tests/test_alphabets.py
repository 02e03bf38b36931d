import pytest

from voice_balance.alphabets import unmixed


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("{C}офья", "Софья"),
        ("{K}УЗ{H}ЕЦ{OBA} {E}в{a}", "КУЗНЕЦОВА Ева"),
        ("Арт{ë}м и Мар{i}я", "Артём и Марія"),
        ("{О}scar {О}'Neil", "Oscar O'Neil"),
        ("Иванова {Bep}а", "Иванова Вера"),
        ("{М}ax Brown", "Max Brown"),
        ("Анна-{M}ария, п{o}ставь Lego", "Анна-Мария, поставь Lego"),
    ],
)
def test_a_letter_of_the_other_alphabet_gives_way_to_its_twin(typed, meant):
    """Braces show the strays."""
    typed = typed.replace("{", "").replace("}", "")
    assert typed != meant
    assert unmixed(typed) == meant


@pytest.mark.parametrize(
    "text", ["поле C2, XX век", "Ким Max", "Josй", "SMSка", "Zoë и Зоя", "x-образный", ""]
)
def test_other_words_stay_as_they_are(text):
    assert unmixed(text) == text
