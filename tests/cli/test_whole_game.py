"""From set-up to winner on synthesised sound alone, through the microphone's own path."""

import pytest

from tests.support.command_line import events, replies
from tests.support.speech import save_recording

PAUSE = 2.5
GAMES = {
    "en": (
        [
            *("two players", "red and yellow", "blue and green", "play to five", "skip"),
            *("I rolled two", "I rolled five"),
            *("blue on level three, west", "red on level two, west", "who ate the last biscuit"),
            *("I rolled one", "blue in the center", "yellow on level four, two o'clock", "undo"),
            *(
                "yellow on level two, east",
                "blue on level three, east",
                "what's the score",
                "red on level two, north",
            ),
        ],
        {"Red": 0, "Blue": 6},
    ),
    "ru": (
        [
            *("два игрока", "красный и жёлтый", "синий и зелёный", "играем до пяти", "дальше"),
            *("выпало два", "выпало пять"),
            *(
                "синий на третий уровень, запад",
                "красный на второй уровень, запад",
                "а мы вчера ходили в зоопарк",
            ),
            *("выпало один", "синий в центр", "жёлтый на четвёртый уровень, два часа", "отмени ход"),
            *("жёлтый на второй уровень, восток", "синий на третий уровень, восток", "какой счёт"),
            "красный на второй уровень, север",
        ],
        {"Красный": 0, "Синий": 6},
    ),
}


@pytest.mark.parametrize("lang", GAMES)
def test_a_whole_game(lang, tmp_path):
    lines, scores = GAMES[lang]
    save_recording(tmp_path / "game.wav", *(part for line in lines for part in (line, PAUSE)), lang=lang)
    said = replies("--lang", lang, "--audio", tmp_path / "game.wav", "--mute", "--no-display", "--json")
    transcript = [(reply["heard"], reply["say"]) for reply in said]
    assert said[-1]["state"]["scores"] == scores, transcript
    assert said[-1]["state"]["winner"] == max(scores, key=scores.get), transcript
    assert events(said).count("placed") == 7, transcript
