"""The hidden rows and struck-out text of a workbook, of which calamine tells nothing."""

import io
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice, pairwise, repeat
from xml.etree.ElementTree import Element

from voice_balance.classes.lists.crossing_out import hidden, struck
from voice_balance.documents.package import Package, is_on, value

Sheets = Mapping[str, list[list[str]]]


def mark(sheets: Sheets, data: bytes, is_zipped: bool) -> None:
    """Changes the cells of `sheets`, which were read from `data`."""
    if not is_zipped:
        _mark_xls(sheets, data)
    elif "content.xml" in (package := Package(data)).names:
        _mark_ods(sheets, package)
    else:
        _mark_xlsx(sheets, package)


def _mark_xls(sheets: Sheets, data: bytes) -> None:
    import xlrd

    book = xlrd.open_workbook(file_contents=data, formatting_info=True, on_demand=True, logfile=io.StringIO())
    for title, grid in sheets.items():
        sheet = book.sheet_by_name(title)
        for row, cells in enumerate(grid):
            for column, text in enumerate(cells):
                if text:
                    font = book.xf_list[sheet.cell_xf_index(row, column)].font_index
                    starts = [(0, font), *sheet.rich_text_runlist_map.get((row, column), ()), (None, None)]
                    cells[column] = _joined(
                        (text[start:end], book.font_list[font].struck_out)
                        for (start, font), (end, _) in pairwise(starts)
                    )
            if row in sheet.rowinfo_map and sheet.rowinfo_map[row].hidden:
                cells[:] = hidden(cells)


def _mark_xlsx(sheets: Sheets, package: Package) -> None:
    styles, strings = package.part("xl/styles.xml"), package.part("xl/sharedStrings.xml")
    fonts = {str(at) for at, font in enumerate(styles.iterfind("fonts/font")) if is_on(value(font, "strike"))}
    striking = {str(at) for at, xf in enumerate(styles.iterfind("cellXfs/xf")) if xf.get("fontId") in fonts}
    for title, sheet in _xlsx_sheets(package, sheets):
        for at, row in _numbered(sheet.iterfind("sheetData/row"), len(sheets[title])):
            cells = sheets[title][at]
            for column, cell in _numbered(row.iterfind("c"), len(cells)):
                is_struck = cell.get("s") in striking
                text = strings[int(cell.findtext("v") or 0)] if cell.get("t") == "s" else cell.find("is")
                runs = [_run(run, is_struck) for run in (() if text is None else text.iterfind("r"))]
                cells[column] = _joined(runs or [(cells[column], is_struck)])
            if is_on(row.get("hidden")) or row.get("ht") == "0":
                cells[:] = hidden(cells)


def _xlsx_sheets(package: Package, sheets: Sheets) -> Iterator[tuple[str, Element]]:
    links = {link.get("Id"): link.get("Target", "") for link in package.part("xl/_rels/workbook.xml.rels")}
    for sheet in package.part("xl/workbook.xml").iter("sheet"):
        if (title := sheet.get("name", "")) in sheets:
            path = links[sheet.get("id")]
            yield title, package.part(path if path.startswith("/") else f"xl/{path}")


def _numbered(elements: Iterable[Element], count: int) -> Iterator[tuple[int, Element]]:
    """Rows or cells with their indices, below `count`. One with no address follows the one before."""
    index = -1
    for element in elements:
        address = element.get("r", "")
        if letters := re.match("[A-Z]+", address):
            index = sum(26**power * (ord(each) - ord("@")) for power, each in enumerate(letters[0][::-1])) - 1
        else:
            index = int(address) - 1 if address else index + 1
        if index < count:
            yield index, element


def _run(run: Element, is_cell_struck: bool) -> tuple[str, bool]:
    return run.findtext("t", ""), is_cell_struck if run.find("rPr") is None else is_on(
        value(run, "rPr/strike")
    )


def _mark_ods(sheets: Sheets, package: Package) -> None:
    body = package.part("content.xml")
    striking: dict[str | None, bool] = {}
    for style in chain(package.part("styles.xml").iter("style"), body.iter("style")):
        if (own := style.find("text-properties[@text-line-through-style]")) is not None:
            striking[style.get("name")] = own.get("text-line-through-style") != "none"
        elif (parent := style.get("parent-style-name")) in striking:
            striking[style.get("name")] = striking[parent]
    for table in body.iter("table"):
        grid = sheets.get(table.get("name", ""), [])
        columns = list(islice(_repeated(table.iter("table-column"), "columns"), len(grid[0]) if grid else 0))
        for cells, row in zip(grid, _repeated(table.iter("table-row"), "rows"), strict=False):
            for at, cell in enumerate(islice(_repeated(row, "columns"), len(cells))):
                usual = (each.get("default-cell-style-name") for each in (row, *columns[at : at + 1]))
                is_struck = striking.get(cell.get("style-name") or next(filter(None, usual), None), False)
                lines = (_joined(_spans(line, is_struck, striking)) for line in cell.iterfind("p"))
                has_spans = cell.find("p/span") is not None
                cells[at] = " ".join(lines) if has_spans else _joined([(cells[at], is_struck)])
            if row.get("visibility") in ("collapse", "filter"):
                cells[:] = hidden(cells)


def _repeated(elements: Iterable[Element], what: str) -> Iterator[Element]:
    for element in elements:
        yield from repeat(element, int(element.get(f"number-{what}-repeated", 1)))


def _spans(
    element: Element, is_struck: bool, striking: Mapping[str | None, bool]
) -> Iterator[tuple[str, bool]]:
    is_struck = striking.get(element.get("style-name"), is_struck)
    yield " " if element.tag in ("s", "tab", "line-break") else element.text or "", is_struck
    for child in element:
        yield from _spans(child, is_struck, striking)
        yield child.tail or "", is_struck


def _joined(runs: Iterable[tuple[str, bool]]) -> str:
    return "".join(struck(text) if is_struck else text for text, is_struck in runs)
