"""Children argue about whose fall it was and about the score, and get stuck on our questions."""

import pytest

from tests.support import talk

FELL = {"en": ("centre", "Bob toppled it"), "ru": ("центр", "Боря уронил")}


def after_a_fall(lang):
    table = talk.table(lang)
    table.type(*FELL[lang])
    return table


def points(table):
    return list(table.scores.values())


@pytest.mark.parametrize(
    ("lang", "denial", "answer"),
    [
        ("en", "it wasn't Bob", "Cara"),
        ("en", "Bob didn't do it", "it was Cara"),
        ("en", "no it wasn't me", "Cara knocked it over"),
        ("en", "give Bob his points back", "green"),
        ("ru", "это не Боря", "Вика"),
        ("ru", "Боря не ронял", "это Вика"),
        ("ru", "это не я", "Вика уронила"),
        ("ru", "верни Боре очки", "зелёный"),
    ],
)
@pytest.mark.parametrize("way", ["type", "say"])
def test_a_denial_asks_who_it_was_and_the_answer_moves_the_fine(lang, denial, answer, way):
    table = after_a_fall(lang)
    getattr(table, way)(denial.lower())
    assert table.events == ["asked"]
    assert points(table) == [3, -10, 0]
    getattr(table, way)(answer.lower())
    assert points(table) == [0, 0, -10]


def test_a_denied_fall_may_be_nobodys_and_a_cancel_leaves_it():
    table = after_a_fall("en")
    table.type("it wasn't Bob", "cancel")
    assert points(table) == [3, -10, 0]
    table.type("it wasn't Bob", "nobody")
    assert points(table) == [0, 0, 0]


def test_one_who_was_never_blamed_hears_who_was():
    assert after_a_fall("en").type("it wasn't Ann") == "That's right: I have Bob for that fall."


@pytest.mark.parametrize(
    ("lang", "lines"),
    [
        ("en", ("Cara left", "C2", "Cara toppled it", "yes")),
        ("en", ("Cara left", "C2", "Bob didn't do it", "Cara")),
        ("en", ("Cara left", "Cara toppled it not Bob", "yes")),
        ("ru", ("Вика ушла", "В2", "это Вика уронила", "да")),
        ("ru", ("Вика ушла", "В2", "Боря не ронял", "Вика")),
    ],
)
def test_the_true_culprit_may_have_left(lang, lines):
    table = after_a_fall(lang)
    table.type(*lines)
    assert points(table) == [0, 0, -10]


def test_a_spoken_denial_is_talk_once_play_has_gone_on():
    table = after_a_fall("en")
    table.type("C2")
    assert table.say("it wasn't me") == table.say("it wasn't bob") == ""
    assert table.say("bob didn't topple it").startswith("Who, then?")


@pytest.mark.parametrize(
    ("lang", "lines", "nobody"),
    [
        ("en", ("it fell", "banana custard"), "nobody"),
        ("en", ("it fell", "it wasn't me"), "nobody"),
        ("en", ("it fell", "I don't know"), "nobody"),
        ("ru", ("упало", "манная каша"), "никто"),
        ("ru", ("упало", "это не я"), "никто"),
        ("ru", ("упало", "не знаю"), "никто"),
    ],
)
def test_asked_again_who_it_was_we_say_that_nobody_is_an_answer(lang, lines, nobody):
    table = talk.table(lang)
    assert nobody in table.type(*lines)
    table.type(nobody)
    assert "fell" in table.events


def test_how_to_undo_a_fall_is_said_once_a_game(table):
    assert "If that's wrong, say undo." in table.type(*FELL["en"])
    assert "undo" not in table.type("centre", "Ann toppled it")


def test_a_corrected_fall_tells_only_what_is_new():
    assert after_a_fall("en").type("no, Ann toppled it") == (
        "Changed. Ann loses ten. Bob zero, Cara zero, Ann minus ten. Bob's turn."
    )


def test_a_topple_out_of_turn_is_not_called_a_bump(table):
    said = table.type("centre", "Cara toppled it")
    assert "Nobody gains" in said
    assert "bump" not in said + table.type("undo")


@pytest.mark.parametrize(
    ("lang", "words", "account"),
    [
        ("en", "you counted wrong", "Bob: four by adjustment, minus ten in penalties; minus six in all."),
        ("en", "I should have ten", "Ann: three for others' falls."),
        ("en", "why does Ann have more", "Ann: three for others' falls."),
        ("ru", "ты неправильно считаешь", "Аня: три очка за чужие падения."),
        ("ru", "у меня должно быть десять", "Аня: три очка за чужие падения."),
        ("ru", "почему у Бори меньше так нечестно", "минус десять очков за свои падения; всего минус шесть."),
    ],
)
def test_a_dispute_is_answered_with_where_the_points_came_from(lang, words, account):
    table = after_a_fall(lang)
    table.type({"en": "give Bob four points", "ru": "добавь Боре четыре очка"}[lang])
    assert account in table.type(words) + " " + table.type({"en": "more", "ru": "ещё"}[lang])


@pytest.mark.parametrize("words", ["why did I lose", "why"])
def test_after_the_game_why_is_about_the_whole_game(words):
    assert "minus ten in penalties" in after_a_fall("en").type("C2", "end the game", "yes", words)


def test_one_who_left_is_counted_in_a_sentence_apart():
    said = after_a_fall("en").type("Cara left", "score")
    assert said == "Ann three, Bob minus ten. No longer playing: Cara zero."
