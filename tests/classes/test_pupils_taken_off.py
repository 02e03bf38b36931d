"""Rows that a list has hidden, struck out or marked as having left."""

import io
import zipfile
from pathlib import Path

import docx
import pytest
from openpyxl import Workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

from voice_balance.classes.lists.account import account
from voice_balance.classes.lists.class_list import Marks, examine, read_list

CROSSED = [("Ким Лев", "pupil"), ("Цой Ян", "hidden"), ("Пак Вера", "struck"), ("Орлова Анна", "pupil")]
"""The last has a former surname struck out, and the first a telephone. crossed.xls holds the same."""


def saved(document):
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def as_xlsx():
    book = Workbook()
    corrected = CellRichText(TextBlock(InlineFont(strike=True), "Белова"), " Орлова Анна")
    for row in (["ФИО", "Телефон"], ["Ким Лев", "123"], [], ["Цой Ян"], ["Пак Вера"], [corrected]):
        book.active.append(row)
    book.active.row_dimensions[4].hidden = True
    book.active["A5"].font = book.active["B2"].font = Font(strike=True)
    return saved(book)


def as_open_document(kind, body):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "style", "table", "text")
    )
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", f"application/vnd.oasis.opendocument.{kind}")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f'<office:document-content {spaces}><style:style style:name="x">'
            '<style:text-properties style:text-line-through-style="solid"/></style:style>'
            f"<office:body><office:{kind}>{body}</office:{kind}></office:body></office:document-content>",
        )
    return file.getvalue()


def as_ods():
    def row(text, of_row="", of_cell=""):
        cell = f'<table:table-cell office:value-type="string" {of_cell}><text:p>{text}</text:p>'
        return f"<table:table-row {of_row}>{cell}</table:table-cell></table:table-row>"

    rows = [
        row("Ким Лев"),
        '<table:table-row table:number-rows-repeated="2"><table:table-cell/></table:table-row>',
        row("Цой Ян", of_row='table:visibility="filter"'),
        row("Пак Вера", of_cell='table:style-name="x"'),
        row('<text:span text:style-name="x">Белова</text:span> Орлова Анна'),
    ]
    return as_open_document("spreadsheet", f'<table:table table:name="A">{"".join(rows)}</table:table>')


def as_xls():
    return (Path(__file__).parent / "class_lists" / "crossed.xls").read_bytes()


def as_html():
    return """<style>.a {text-line-through:none} .b {text-decoration: line-through}</style><table>
    <tr><td class=a>Ким Лев<td><s>123<tr style="display:none"><td>Цой Ян
    <tr><td class=b><b>Пак</b> Вера<tr><td><del>Белова</del> Орлова Анна</table>""".encode()


def as_excel_xml():
    return """<Workbook><Styles><Style ss:ID="s1"><Font/></Style>
    <Style ss:ID="s2"><Font ss:StrikeThrough="1"/></Style></Styles><Table>
    <Row><Cell ss:StyleID="s1"><Data>Ким Лев</Data></Cell></Row>
    <Row ss:Hidden="1"><Cell><Data>Цой Ян</Data></Cell></Row>
    <Row><Cell ss:StyleID="s2"><Data>Пак Вера</Data></Cell></Row>
    <Row><Cell><ss:Data><S>Белова</S> Орлова Анна</ss:Data></Cell></Row></Table></Workbook>""".encode()


def as_docx():
    document = docx.Document()
    document.add_paragraph("Ким Лев")
    document.add_paragraph().add_run("Пак Вера").font.strike = True
    return saved(document)


def as_odt():
    return as_open_document("text", '<text:p>Ким Лев</text:p><text:p text:style-name="x">Пак Вера</text:p>')


def as_pasted():
    return ("Ким Лев\n" + "".join(f"{letter}\u0336" for letter in "Пак Вера")).encode()


def kinds(found):
    return [(each.row.cell(0), each.kind) for each in found.entries if each.kind != "heading"]


@pytest.mark.parametrize("made", [as_xlsx, as_xls, as_ods, as_html, as_excel_xml])
def test_hidden_and_struck_rows_of_a_table_come_unticked(made):
    assert kinds(read_list(made(), "3Б")) == CROSSED


@pytest.mark.parametrize("made", [as_docx, as_odt, as_pasted])
def test_struck_lines_of_a_text_come_unticked(made):
    assert kinds(read_list(made(), "3Б")) == [("Ким Лев", "pupil"), ("Пак Вера", "struck")]


@pytest.mark.parametrize(
    "row",
    [
        *("Пак Вера выбыла", "Пак Вера (ВЫБЫЛА)", "Пак Вера — выбыла 12.09.2026", "Пак Вера, отчислена"),
        *("Пак Вера - переведена в другую школу", "Пак Вера (left)", "Пак Вера left in May"),
        *("Пак Вера;выбыла", "Пак Вера;12.09 выбыла в школу № 5", "Пак Вера;прибыла 01.09, выбыла 12.11"),
        *("Пак Вера;переведена в 3В", "Пак Вера;Left", "Пак Вера;Withdrawn", "Пак Вера;transferred out"),
    ],
)
@pytest.mark.parametrize("header", ["", "ФИО;Примечание\n"])
def test_a_pupil_who_has_left_comes_unticked_and_can_be_ticked(header, row):
    data = f"{header}Ким Лев;\n{row}\nЦой Ян;".encode()
    found = read_list(data, "3Б")
    assert [each.kind for each in found.entries[-3:]] == ["pupil", "gone", "pupil"]
    ticked = examine(data, "3Б", Marks(rows=frozenset({len(found.entries) - 2})))
    assert [name.full for name in ticked.names] == ["Пак Вера"]


@pytest.mark.parametrize(
    ("heading", "staying", "gone"),
    [
        ("Дата выбытия", "-", "12.09.2026"),
        ("Выбыл", "нет", "да"),
        ("Date left", "", "5 May"),
        ("Active", "Yes", "No"),
        ("Status", "Active", "Inactive"),
    ],
)
def test_a_column_may_tell_who_has_left(heading, staying, gone):
    found = read_list(f"Name;{heading}\nAnn Lee;{staying}\nBob Roy;{gone}".encode(), "3B")
    assert kinds(found) == [("Ann Lee", "pupil"), ("Bob Roy", "gone")]


@pytest.mark.parametrize(
    "text",
    [
        "Name;Better eye\nAnn Lee;left\nBob Roy;Left",
        "Name;Left;Right\nAnn Lee;6/60;6/18\nBob Roy;0.3;0.25",
        "Name;Notes\nAnn Lee;left eye patched\nBob Roy;left-handed",
        "Name;Notes\nAnn Lee;left 6/60\nBob Roy;transferred in",
        "Name;Notes\nAnn Lee;transferred from Oak School\nBob Roy;withdrawn and shy",
        "1;Ann Lee;1;left\n2;Bob Roy;2;right",
        "Ann Left\nBob Leaver",
        "Surname;First name\nLeft;Ann\nLeaver;Bob",
        "ФИО;Примечание\nКим Лев;переведён из школы № 5\nЦой Ян;переведён в 3Б",
        "ФИО;Примечание\nКим Лев;не выбыл\nЦой Ян;выбыл 01.09, вернулся 10.10",
        "ФИО;Примечание\nКим Лев;переведён в 4 класс\nЦой Ян;переведён на домашнее обучение",
    ],
)
def test_other_remarks_take_nobody_off(text):
    assert len(read_list(text.encode(), "3Б").names) == 2


def test_the_account_gives_the_reason():
    assert "Line 4 was left out (hidden in the file): “Цой Ян”." in account(read_list(as_xlsx(), "3Б"), "en")
    found = read_list("Ким Лев\nВыбыли:\nЦой Ян".encode(), "3Б")
    assert "Строка 3 пропущена (ученик выбыл): «Цой Ян»." in account(found, "ru")
