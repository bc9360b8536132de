"""Rows as the bytes of a file."""

import csv
import io

import openpyxl


def as_csv(rows, delimiter=","):
    csv.writer(out := io.StringIO(), delimiter=delimiter).writerows(rows)
    return out.getvalue().encode()


def as_xlsx(rows, **other_sheets):
    book = openpyxl.Workbook()
    for name, own in {None: rows, **other_sheets}.items():
        sheet = book.create_sheet(name) if name else book.active
        for row in own:
            sheet.append(row)
        for cell in (cell for row in sheet.iter_rows() for cell in row if cell.data_type == "f"):
            cell.data_type = "s"
    book.save(out := io.BytesIO())
    return out.getvalue()
