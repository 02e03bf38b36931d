"""People's own words. The figures on the part of the corpus that was kept back are a benchmark's."""

from collections import Counter

import pytest

from tests.support import talk
from tests.support.wordings import examine
from voice_balance.language.language import load_language
from voice_balance.language.reading.examples import read_wordings
from voice_balance.language.texts import DATA


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_the_corpus_is_understood_and_nothing_in_it_changes_the_game_wrongly(lang):
    rows = read_wordings(DATA / lang / "wordings.tsv")
    verdicts = {row: examine(lang, row).verdict for row in rows}
    assert [row.words for row, verdict in verdicts.items() if verdict in ("wrong", "obeyed")] == []
    count = Counter(verdict for row, verdict in verdicts.items() if row.kind != "talk")
    assert count["missed"] < 0.06 * count.total()
    assert count["confirmed"] < 0.1 * count.total()


@pytest.mark.parametrize(
    ("lang", "lines", "cell"),
    [
        ("ru", ["север", "второй"], "C2"),
        ("ru", ["север", "который ближе к центру"], "C2"),
        ("ru", ["север", "с краю"], "C1"),
        ("ru", ["4", "на северо-восток", "первый"], "D1"),
        ("ru", ["4", "на юг", "которая левее"], "B5"),
        ("en", ["north", "the second one"], "C2"),
        ("en", ["north", "it's level three"], "C1"),
        ("en", ["4", "north east", "the last one"], "E2"),
        ("en", ["5", "top", "right"], "E1"),
    ],
)
def test_any_natural_answer_to_our_question_is_taken(lang, lines, cell):
    table = talk.table(lang)
    table.type(*lines[:-1])
    assert table.events == ["asked"]
    table.type(lines[-1])
    assert table.board == {cell: ["red"]}


def test_another_direction_is_a_new_move_and_no_answer():
    table = talk.table()
    assert table.type("north", "south") == "Level two or three?"
    table.type("two")
    assert table.board == {"C4": ["red"]}


def test_two_fair_readings_are_offered_in_turn():
    table = talk.table()
    assert table.type("a three") == "A roll of three?"
    table.type("no", "yes")
    assert table.board == {"A3": ["red"]}


def test_the_position_settles_two_readings_when_only_one_is_legal():
    table = talk.table()
    table.type("two", "a two")
    assert (table.events, table.board) == (["answered"], {})


def test_on_top_just_after_a_piece_went_south_is_asked_about():
    table = talk.table("ru")
    assert table.type("C4", "2", "ставлю сверху") == "Север или юг?"


def test_pointing_is_from_the_players_own_seat():
    table = talk.table()
    table.type("Bob sits at the north", "C2", "3", "to the left of the red one")
    assert table.board["D2"] == ["blue"]


def test_pointing_at_an_illegal_cell_is_refused_and_never_bent():
    table = talk.table()
    table.type("C3", "2", "on the red one")
    assert table.reports == [{"type": "refused", "reason": "wrong_level"}]


def test_sorry_corrects_the_last_move_only_until_the_next_roll():
    table = talk.table()
    table.type("C2", "sorry, I meant south", "2", "I said west")
    assert table.board == {"C4": ["red"], "B3": ["blue"]}


def test_a_line_with_a_strange_word_waits_for_a_yes():
    table = talk.table()
    assert table.type("2", "I teleport mine to the north") == "Red, level two north?"
    assert table.board == {}


@pytest.mark.parametrize("words", ["звонки", "весна", "восторг", "сервер упал"])
def test_no_suggestion_is_nonsense(words):
    table = talk.table("ru")
    table.type("2", words)
    assert table.reports == [{"type": "refused", "reason": "not_understood"}]


@pytest.mark.parametrize(("words", "fined"), [("у Евгения", "Евгений"), ("у Евгении", "Евгения")])
def test_a_case_of_one_name_is_not_taken_for_another_name(words, fined):
    table = talk.table("ru", "Евгения:красный,Евгений:синий")
    table.type(f"сними {words} два очка")
    assert [name for name, score in table.scores.items() if score] == [fined]


@pytest.mark.parametrize(
    ("lang", "told", "move"),
    [
        ("en", "east is the fish tank", "by the tank"),
        ("en", "the sofa is on the east", "towards the sofa"),
        ("ru", "восток — это диван", "к дивану"),
        ("ru", "на востоке стоит стеллаж", "у стеллажа"),
    ],
)
def test_any_thing_can_name_a_side(lang, told, move):
    table = talk.table(lang)
    table.say(told.replace(" — ", " "))
    table.type("2", move)
    assert table.board == {"D3": ["red"]}


def test_the_recogniser_is_given_sentences_with_this_tables_names():
    examples = load_language("ru").grammar(("game", "room"), ("Оля", "Глеб")).examples
    words = {word for example in examples for word in example.text.split()}
    assert {"оля", "оли", "глеб", "глеба"} <= words
    assert not {"аня", "боря", "бори"} & words
    assert {example.is_talk for example in examples} == {True, False}


def test_a_form_that_no_file_lists_is_read_by_its_stem_and_asked_about():
    table = talk.table("ru")
    assert table.type("2", "выбираем южную") == "Красный, второй уровень, юг?"
    assert table.board == {}
