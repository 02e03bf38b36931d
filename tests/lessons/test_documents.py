"""documents/ holds `word_files.lesson()` as LibreOffice 7.4 saves it again."""

import io
import re
from pathlib import Path
from random import Random
from zipfile import ZipFile

import pytest
from docx import Document
from docx.oxml import parse_xml

from tests.support import word_files
from tests.support.word_files import NAMESPACES, add_table, append, fraction, maths, run, saved
from voice_balance.classes.lists.class_list import read_list
from voice_balance.errors import UserError
from voice_balance.lessons.own_text import own_lesson
from voice_balance.lessons.text_files import text_of

FILES = Path(__file__).parent / "documents"
AS_SHOWN = {
    "Как играть?": [
        "Слушай внимательно",
        "Сядь ровно.",
        "Не толкай стол!",
        "Сколько уровней?",
        "1. Брось кубик",
        "2. Поставь фишку",
        "осторожно",
        "3. Назови клетку",
    ],
    "Очки.": ["− 10 очков", "Занята 1/2 поля.", "Клеток: 5²", "Ряд; 3 очка.", "Столбец; 1 очко."],
}


def outline(data):
    return {
        topic.title: [step.text for step in topic.steps] for topic in own_lesson("", text_of(data)).topics
    }


def shown(markup):
    document = Document()
    append(document.add_paragraph(), markup)
    return " ".join(text_of(saved(document)).split())


def test_a_document_is_read_as_word_shows_it():
    assert outline(saved(word_files.lesson())) == AS_SHOWN


@pytest.mark.parametrize("name", ["lesson.docx", "lesson.odt"])
def test_the_same_from_libreoffice(name):
    assert outline((FILES / name).read_bytes()) == AS_SHOWN


@pytest.mark.parametrize(
    ("equation", "expected"),
    [
        (maths(1) + fraction(1, 2), "1 1/2"),
        (fraction("a+b", 2) + maths("=3"), "(a+b)/2 =3"),
        (f"<m:sSup><m:e>{maths(10)}</m:e><m:sup>{maths(2)}</m:sup></m:sSup>", "10²"),
        (f"<m:rad><m:deg/><m:e>{maths(25)}</m:e></m:rad>", "√25"),
        (f"{maths(2)}<m:d><m:e>{maths('3+1')}</m:e></m:d>", "2(3+1)"),
    ],
)
def test_an_equation_keeps_its_meaning(equation, expected):
    assert shown(f"<m:oMath>{equation}</m:oMath>") == expected


def test_fields_links_changes_and_symbols():
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "separate", "end")
    )
    inner = f"{begin}{separate}{run('код')}{end}"
    assert (
        shown(
            f"{begin}<w:r><w:instrText>IF</w:instrText></w:r>{inner}{separate}{run('Это ')}{end}"
            f"<w:moveFrom>{run('старый ')}</w:moveFrom>"
            f"<w:ins><w:hyperlink>{run('штраф: ')}</w:hyperlink></w:ins>"
            '<w:r><w:sym w:font="Symbol" w:char="F02D"/></w:r>'
            '<w:r><w:rPr><w:vanish w:val="0"/></w:rPr><w:t>10</w:t></w:r>'
        )
        == "Это штраф: −10"
    )


def test_lists_within_lists_and_a_list_that_starts_again():
    document = Document()
    rules = "".join(
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/>'
        f'<w:numFmt w:val="{form}"/><w:lvlText w:val="{text}"/></w:lvl>'
        for depth, (form, text) in enumerate([("upperRoman", "%1."), ("russianLower", "%2)")])
    )
    again = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="4"/></w:lvlOverride>'
    lists = (
        f'<w:abstractNum w:abstractNumId="70">{rules}</w:abstractNum>'
        '<w:num w:numId="71"><w:abstractNumId w:val="70"/></w:num>'
        f'<w:num w:numId="72"><w:abstractNumId w:val="70"/>{again}</w:num>'
    )
    document.part.numbering_part.element.extend(parse_xml(f'<a xmlns:w="{NAMESPACES["w"]}">{lists}</a>'))
    for number, depth in [(71, 0), (71, 1), (71, 1), (71, 0), (71, 1), (72, 0)]:
        place = f'<w:pPr><w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{number}"/></w:numPr></w:pPr>'
        append(document.add_paragraph(), place + run("-"))
    assert text_of(saved(document)).split()[::2] == ["I.", "а)", "б)", "II.", "а)", "IV."]


def test_a_formula_that_is_only_a_picture_is_refused_by_name():
    with pytest.raises(UserError) as refusal:
        shown(f'{run("Занята ")}<w:r><w:object><o:OLEObject ProgID="Equation.3"/></w:object></w:r>')
    assert refusal.value.key == "old_formula"


def test_a_class_list_in_a_word_table():
    document = Document()
    document.add_heading("Список 3Б класса")
    rows = [["№", "ФИО", "Родители", ""], ["", "", "ФИО", "Телефон"]]
    rows += [["", "Иванова\nАнна", "Иванова Ольга", "1"], ["", "Петров Борис", "Петров Олег", "2"]]
    table = add_table(document, rows)
    table.cell(0, 2).merge(table.cell(0, 3))
    table.cell(0, 1).merge(table.cell(1, 1))
    for row in (2, 3):
        table.cell(row, 0).paragraphs[0].style = "List Number"
    document.add_paragraph("Тифлопедагог Смирнова А. П.")
    assert [name.full for name in read_list(saved(document), "3Б").names] == ["Иванова Анна", "Петров Борис"]


def test_a_class_list_as_a_numbered_list_in_word():
    document = Document()
    for name in ("Ann Smith", "Bob Jones"):
        document.add_paragraph(name, "List Number")
    assert [name.full for name in read_list(saved(document), "3B").names] == ["Ann Smith", "Bob Jones"]


@pytest.mark.parametrize(
    ("name", "body"), [("lesson.docx", "word/document.xml"), ("lesson.odt", "content.xml")]
)
def test_wrong_values_in_the_markup_are_read_past_or_refused(name, body):
    chance, outcomes = Random(1), set()
    with ZipFile(FILES / name) as archive:
        parts = {part: archive.read(part) for part in archive.namelist() if "styles" not in part}
    wrong = [b'="-1"', b'="99999999999"', b'=""', b'="x"']
    for _ in range(40):
        markup = re.sub(rb'="\d+"', lambda own: chance.choice([*wrong, *[own[0]] * 9]), parts[body])
        with ZipFile(file := io.BytesIO(), "w") as archive:
            for part, data in (parts | {body: markup}).items():
                archive.writestr(part, data)
        try:
            outcomes.add("Сядь ровно." in text_of(file.getvalue()))
        except UserError as refusal:
            outcomes.add(refusal.key)
    assert True in outcomes and outcomes <= {True, "not_text"}
