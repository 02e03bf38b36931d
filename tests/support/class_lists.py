"""One class list, in the forms that schools keep. The files in tests/classes/class_lists hold ROWS too."""

import io

from openpyxl import Workbook

NAMES = ["Иванова Анна Петровна", "Ёлкин Борис Ильич", "Римская-Корсакова Анна", "Ким Лев Юрьевич"]
ROWS = [
    ["Список учащихся 3 «Б» класса"],
    [],
    ["№", "Фамилия", "Имя", "Отчество", "Дата рождения"],
    [1, "Иванова", "Анна", "Петровна", "12.03.2018"],
    [2, "Ёлкин", "Борис", "Ильич", "01.11.2018"],
    [],
    [3, "Римская-Корсакова", "Анна", "", "30.05.2018"],
    [4, "Ким", "Лев", "Юрьевич", "07.07.2018"],
    [],
    ["", "Итого: 4"],
]


def delimited(rows=ROWS, separator=";"):
    return "".join(separator.join(map(str, row)) + "\r\n" for row in rows)


def xlsx(sheets, stray_cell=None, merged=()):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        for cells in merged:
            sheet.merge_cells(cells)
        if stray_cell:
            sheet[stray_cell] = "x"
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
