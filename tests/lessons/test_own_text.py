import io
import textwrap
import unicodedata
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from voice_balance.documents.package import MAX_UNPACKED_BYTES
from voice_balance.errors import UserError
from voice_balance.language.texts import explain
from voice_balance.lessons.own_text import LONGEST_STEP, own_lesson
from voice_balance.lessons.shelf import Shelf, TitleTaken
from voice_balance.lessons.text_files import MAX_CHARACTERS, MAX_FILE_BYTES, text_of

SITTING = (
    "Сядь ровно и положи обе руки на стол. Найди край стола, а потом скажи, где сидит твой сосед Ёжиков Саша."
)
TEXT = f"Как сидеть\n\n{SITTING}\n\nНе спеши.\n\nКак брать фишку\n\nВозьми её двумя пальцами.\n"
OUTLINE = [("Как сидеть", [SITTING, "Не спеши."]), ("Как брать фишку", ["Возьми её двумя пальцами."])]


def outline(data):
    lesson = own_lesson("Урок", text_of(data if isinstance(data, bytes) else data.encode()))
    return [(topic.title, [step.text for step in topic.steps]) for topic in lesson.topics]


def zipped(name, content):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return packed.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251", "cp866", "koi8-r"])
def test_any_usual_encoding(encoding):
    assert outline(TEXT.encode(encoding)) == OUTLINE


@pytest.mark.parametrize(
    "text",
    [
        TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "\r"),
        TEXT.replace("\n\n", "\n"),
        TEXT.replace("\n", " \t\n\n   "),
        TEXT.replace(" ", "\xa0"),
        TEXT.replace("пальцами", "паль\u00adцами") + "\x1a",
        TEXT.replace("Как сидеть\n", "Как сидеть\n==========\n"),
        TEXT.replace("Как ", "## Как ").replace("Не спеши", "- **Не** спеши"),
        unicodedata.normalize("NFD", TEXT),
        TEXT.replace("Не спеши.", "\x1b[32mНе спеши.\x1b[0m\0"),
        *(TEXT.replace(SITTING, textwrap.fill(SITTING, width)) for width in (30, 72, 92)),
    ],
)
def test_any_usual_shape(text):
    assert outline(text) == OUTLINE


def test_a_word_document_without_what_was_struck_out():
    runs = "".join(
        f"<w:p><w:r><w:t>{line[:5]}</w:t></w:r><w:r><w:t>{line[5:]}</w:t></w:r></w:p>"
        for line in TEXT.split("\n")
    )
    struck = "<w:p><w:del><w:r><w:delText>Лишнее.</w:delText></w:r></w:del></w:p>"
    body = f'<w:document xmlns:w="urn:w"><w:body>{runs}{struck}</w:body></w:document>'
    assert outline(zipped("word/document.xml", body)) == OUTLINE


def test_an_open_document():
    lines = "".join(f"<t:p>{line.replace(' ', '<t:s/>', 1)}</t:p>" for line in TEXT.split("\n"))
    assert outline(zipped("content.xml", f'<t:text xmlns:t="urn:t">{lines}</t:text>')) == OUTLINE


def test_a_list_is_read_item_by_item():
    assert outline("Take:\n• a die\n• a piece\n1. Roll.\n2. Place.") == [
        ("", ["Take:", "a die", "a piece", "1. Roll.", "2. Place."])
    ]


def test_a_long_paragraph_is_cut_between_sentences():
    sentence = "Эту сказку написал А. С. Пушкин, т. е. наш поэт."
    [(_, steps)] = outline(" ".join([sentence] * 12))
    assert steps == [" ".join([sentence] * 4)] * 3


@given(st.lists(st.sampled_from(["Word", "word", "end.", "a,", "\n", "\n\n", "Long " * 60]), min_size=1))
def test_no_word_is_lost_and_no_step_is_long(parts):
    text = " ".join(["Start", *parts])
    read = outline(text)
    assert " ".join(" ".join([title, *steps]) for title, steps in read).split() == text.split()
    assert all(0 < len(step) <= LONGEST_STEP for _, steps in read for step in steps)


@pytest.mark.parametrize(
    ("make", "key"),
    [
        (lambda: b"", "empty_text"),
        (lambda: b" \n---\n", "empty_text"),
        (lambda: b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "not_text"),
        (lambda: TEXT.encode("utf-16-le"), "not_text"),
        (lambda: TEXT.encode() + TEXT.encode("cp1251"), "not_text"),
        (lambda: b"%PDF-1.7\n", "not_text"),
        (lambda: rb"{\rtf1\ansi Hello}", "not_text"),
        (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(range(256)), "old_word"),
        (lambda: zipped("xl/workbook.xml", "<a/>"), "not_text"),
        (lambda: zipped("content.xml", "<a>Cut")[:-9], "not_text"),
        (lambda: zipped("content.xml", "<a>" * 5000 + "</a>" * 5000), "not_text"),
        (lambda: zipped("content.xml", " " * (MAX_UNPACKED_BYTES + 1)), "text_too_long"),
        (lambda: b"a" * (MAX_CHARACTERS + 1), "text_too_long"),
        (lambda: b"a" * (MAX_FILE_BYTES + 1), "file_too_large"),
    ],
)
def test_what_is_no_lesson_is_refused_with_its_reason(make, key):
    with pytest.raises(UserError) as refusal:
        outline(make())
    assert refusal.value.key == key
    assert explain(refusal.value, "ru") != explain(refusal.value, "en")


def test_the_shelf_keeps_one_text_for_each_title(tmp_path):
    shelf = Shelf(tmp_path)
    shelf.put("../Сказка", "Раз.")
    mended = shelf.put("../Сказка", "Два.", "replace")
    (tmp_path / "lessons" / "damaged.json").write_text("{")
    assert shelf.lessons() == [mended]
    shelf.remove(mended)
    assert shelf.lessons() == []


def test_another_text_of_the_same_title_replaces_nothing_unasked(tmp_path):
    shelf = Shelf(tmp_path)
    first = shelf.put("Сказка", "Раз.")
    assert shelf.put("Сказка", "Раз.\r\n") == first
    with pytest.raises(TitleTaken):
        shelf.put("сказка", "Два.")
    assert shelf.lessons() == [first]
    assert [shelf.put("Сказка", text, "keep_both").title for text in ("Два.", "Три.", "Два.")] == [
        "Сказка (2)",
        "Сказка (3)",
        "Сказка (2)",
    ]


@pytest.mark.parametrize("encoding", ["cp1251", "cp866"])
@pytest.mark.parametrize(
    "text", ["стАвим фИшку.", "Мы стАвим фИшку на столбЕц.", "СТАвим ФИШку.", "Поверни на 90°."]
)
def test_capitals_for_stress_in_an_old_code_page(text, encoding):
    assert outline(text.encode(encoding)) == [("", [text])]


@pytest.mark.parametrize("fine", ["– 10 очков", "- 10 points for a fall", "— 5 градусов", "- 2 за подсказку"])
def test_a_minus_is_not_a_bullet(fine):
    assert outline(f"За падение:\n{fine}\n+ 3 очка соседу\nВот и всё.") == [
        ("", ["За падение:", f"−{fine[1:]}", "+ 3 очка соседу", "Вот и всё."])
    ]


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("– кубик\n– 12 фишек\n– 10 очков", ["кубик", "12 фишек", "− 10 очков"]),
        ("- 3 очка за ряд", ["3 очка за ряд"]),
        ("- 3 очка за ряд\n– 10 очков", ["3 очка за ряд", "− 10 очков"]),
        ("- 1 очко\n- 3 очка\n- 5 очков за падение", ["1 очко", "3 очка", "− 5 очков за падение"]),
        ("- 3 points for a line\n- 10 points for a fall", ["3 points for a line", "− 10 points for a fall"]),
        ("— Сколько?\n— 5 фишек.", ["Сколько?", "5 фишек."]),
        ("-10", ["-10"]),
    ],
)
def test_a_bullet_is_not_a_minus(text, steps):
    assert outline(text) == [("", steps)]


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("Возьми фиш-\nку.", "Возьми фишку."),
        ("Возьми фиш- \r\n\r\n  ку.", "Возьми фишку."),
        ("Возьми фиш\xad\nку.", "Возьми фишку."),
        ("Это ПИ-\nРА-\nМИДА.", "Это ПИРАМИДА."),
        ("Кто-\nто сел на северо-\nзападе, а по-\nтом встал.", "Кто-то сел на северо-западе, а потом встал."),
        ("Санкт-\nПетербург, 3-\nй класс.", "Санкт-Петербург, 3-й класс."),
        ("A well-\nknown pyra-\nmid of twenty-\nfive cells.", "A well-known pyramid of twenty-five cells."),
        ("Cофья, пoставь фишку на C3.", "Софья, поставь фишку на C3."),
        ("Оscar, рlace a piece.", "Oscar, place a piece."),
    ],
)
def test_broken_words_and_look_alike_letters_are_mended(written, read):
    assert outline(written) == [("", [read])]


def test_a_sum_is_no_heading():
    assert outline("7 + 2 = 9\n5 < 7\nМолодцы!") == [("", ["7 + 2 = 9", "5 < 7", "Молодцы!"])]


def test_the_last_item_of_a_list_is_no_heading():
    assert outline("1. Брось\n2. Поставь\nВот и всё.") == [("", ["1. Брось", "2. Поставь", "Вот и всё."])]
