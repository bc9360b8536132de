"""Rows as the bytes of a file."""

import csv
import io

import openpyxl

from bot.tables.added import as_field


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


def labelled_rows(workbook):
    """The rows of the sheet that has the verdicts, each cell as a CSV file would have it."""
    sheets = (list(sheet.values) for sheet in openpyxl.load_workbook(io.BytesIO(workbook)))
    header, *rows = next(rows for rows in sheets if "verdict" in rows[0])
    return [dict(zip(header, map(as_field, row), strict=True)) for row in rows]
