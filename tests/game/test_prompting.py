"""No question of ours is a dead end, and none about a missed move is dropped in silence."""

import pytest

from tests.support import talk
from voice_balance.dialogue.effects import PutAside

MISSED = {"en": ("centre", "you missed Bob's move"), "ru": ("центр", "мы забыли сказать Боря ходил")}
DROPPED = {"en": "I haven't added the missed move.", "ru": "Пропущенный ход не записан."}
CUPBOARD = {"en": ("north is the cupboard", "four"), "ru": ("север шкаф", "четыре")}


@pytest.mark.parametrize(
    ("lang", "words"),
    [
        ("en", "whose turn"),
        ("en", "I rolled five"),
        ("en", "redo"),
        ("ru", "чей ход"),
        ("ru", "пропусти ход"),
    ],
)
def test_a_dropped_question_about_a_missed_move_is_owned_once(lang, words):
    table = talk.table(lang)
    assert table.type(*MISSED[lang], words).startswith(DROPPED[lang])
    assert DROPPED[lang] not in table.type(words)


@pytest.mark.parametrize(
    ("lang", "words", "way_on"), [("en", "I don't remember", "skip"), ("ru", "не помню", "пропусти ход")]
)
def test_a_forgotten_place_can_be_felt_for_or_skipped(lang, words, way_on):
    table = talk.table(lang)
    assert way_on in table.type(*MISSED[lang], words)
    assert DROPPED[lang] not in table.type("A1")
    assert table.board["A1"] == ["blue"]


def test_words_to_the_table_get_no_answer(table):
    assert table.say("i don't know") == table.say("the die fell on the floor") == ""


@pytest.mark.parametrize(
    ("lang", "lines", "question", "answers"),
    [
        (
            "en",
            ["by the cupboard on the left"],
            "Nearer the cupboard or more to the left?",
            {"nearer the cupboard": "B1", "more to the left": "A2", "further left": "A2"},
        ),
        (
            "en",
            ["south east", "what clock"],
            "More to the right or nearer you?",
            {"the right one": "E4", "nearer you": "D5", "nearer me": "D5"},
        ),
        (
            "ru",
            ["я поставил у шкафа слева"],
            "Ближе к шкафу или левее?",
            {"ближе к шкафу": "B1", "левее": "A2"},
        ),
        (
            "ru",
            ["юго-восток", "какие часы я не понимаю"],
            "Правее или ближе к тебе?",
            {"правее": "E4", "ближе ко мне": "D5", "ближе к тебе": "D5"},
        ),
    ],
)
def test_two_cells_of_level_four_are_told_apart_without_the_clock(lang, lines, question, answers):
    for answer, cell in answers.items():
        table = talk.table(lang)
        assert table.type(*CUPBOARD[lang], *lines) == question
        said = table.type(answer)
        assert list(table.board) == [cell]
        assert "clock" not in said
        assert "час" not in said


@pytest.mark.parametrize(
    ("lang", "lines"),
    [
        ("en", ("Mia wants to play", "Mia, yellow")),
        ("en", ("Mia wants to play", "add Mia yellow")),
        ("en", ("Mia wants to play", "she wants yellow")),
        ("en", ("Mia wants to play", "score", "whose turn", "red", "yellow")),
        ("ru", ("Оля хочет играть", "Оля жёлтый")),
        ("ru", ("Оля хочет играть", "пусть будет жёлтый")),
        ("ru", ("Оля хочет играть", "счёт", "жёлтыми")),
    ],
)
def test_a_newcomers_colour_is_taken_however_and_whenever_it_is_said(lang, lines):
    table = talk.table(lang)
    table.type(*lines)
    assert list(table.scores)[3] == lines[0].split()[0]


def test_a_wish_for_a_colour_is_only_ever_an_answer(table):
    table.type("one", "she wants red")
    assert table.board == {}
    table.type("it fell", "she wants red")
    assert "fell" not in table.events


def test_a_move_is_no_answer_about_a_newcomers_colour(table):
    table.type("Mia wants to play", "red in the centre")
    assert table.board == {"C3": ["red"]}
    assert len(table.scores) == 3


@pytest.mark.parametrize(
    ("lang", "lines", "stop"),
    [
        ("en", ("centre", "the bell rang", "we have to stop right now", "yes"), "end the game"),
        ("ru", ("центр", "звонок", "всё урок начался нам пора", "да"), "закончить игру"),
    ],
)
def test_after_the_bell_a_table_that_must_go_can_end_or_save(lang, lines, stop):
    table = talk.table(lang)
    assert stop in table.type(*lines[:2])
    assert stop in table.type(lines[2])
    table.type(lines[3])
    assert PutAside() in table.reply.effects


@pytest.mark.parametrize(
    ("lang", "words", "answer"),
    [
        ("en", "oops the die fell on the floor", "Pick it up and roll again."),
        ("ru", "ой у меня кубик под стол упал", "Подними кубик и брось ещё раз."),
    ],
)
def test_a_lost_die_is_rolled_again_unless_its_roll_stands(lang, words, answer):
    table = talk.table(lang)
    assert table.type(words) == answer
    assert table.type("3", words) != answer
    assert table.state["roll"] == 3


@pytest.mark.parametrize("way", ["type", "say"])
def test_i_did_it_places_the_piece_that_has_only_one_cell(table, way):
    table.type("one")
    getattr(table, way)("i did it")
    assert table.board == {"C3": ["red"]}


def test_details_are_offered_by_name(table):
    assert table.type("four", "where can I go").endswith("Shall I list them?")
    assert "o'clock" in table.type("yes")
