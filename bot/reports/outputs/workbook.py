"""A report as sheets of a workbook."""

import io
from collections.abc import Iterable, Sequence
from typing import Any, Final

from rich.cells import cell_len

from bot.locales import Translator
from bot.messages.quoting import plain
from bot.reports.findings.section import Cell, Kind, Listing, Percent, as_shown
from bot.reports.report import Report
from bot.tables.spreadsheets import REPORT_SHEETS
from bot.tables.workbook_writer import add_sheet, new_workbook, write_text
from classifier import SENTIMENT

# In the widths of a digit.
_FIRST_COLUMN: Final = 24
_COLUMN: Final = 14
_TEXT_COLUMN: Final = 80
_COLUMNS: Final = 8  # Those that a sentence runs across.
_LINE: Final = 15  # Points. Excel does not fit a merged cell's row to its text.


class ReportSheets:
    """The findings, and for reviews those that need a reply. They take their places when made."""

    def __init__(
        self, _: Translator, book: Any, has_reviews: bool, taken: Iterable[str] = ()
    ) -> None:
        """`taken` has the names of the sheets that are still to be added."""
        self._translate, self._next = _, 0
        findings, replies = (plain(_(name)) for name in REPORT_SHEETS)
        self._findings = add_sheet(book, findings, taken)
        self._replies = add_sheet(book, replies, taken) if has_reviews else None
        top = {"valign": "top"}
        self._wrapped = book.add_format(top | {"text_wrap": True})
        self._title = book.add_format({"bold": True, "font_size": 12})
        self._heading = book.add_format({"bold": True, "bottom": 1, "text_wrap": True})
        self._plain = book.add_format(top)
        self._percent = book.add_format(top | {"num_format": "0.0%"})
        self._sheets = book.worksheets

    def fill(self, report: Report) -> None:
        """Write the report, and make the workbook open on it."""
        _, sheet = self._translate, self._findings
        listings = report.listings(_)
        sheet.set_column(0, 0, _FIRST_COLUMN)
        sheet.set_column(1, _COLUMNS - 1, _COLUMN)
        for line in report.message(_):
            self._sentence(plain(line), self._title if line.startswith("<b>") else self._wrapped)
        for listing in (own for own in listings if own.kind == Kind.FIGURES):
            write_text(sheet, self._next + 1, 0, listing.title, self._title)
            self._next = self._table(sheet, self._next + 2, listing, self._plain)
        for note in report.notes(_):
            self._next += 1
            self._sentence(plain(note), self._wrapped)
        if self._replies:
            self._list_replies(self._replies, [own for own in listings if own.kind == Kind.REPLIES])
        for other in self._sheets():
            other.selected = False  # Typing would go into every selected sheet.
        sheet.activate()

    def _sentence(self, text: str, style: Any) -> None:
        sheet, at = self._findings, self._next
        width = _FIRST_COLUMN + (_COLUMNS - 1) * _COLUMN
        if cell_len(text) > width:
            sheet.set_row(at, _LINE * (1 + cell_len(text) // width) + _LINE // 2)
            sheet.merge_range(at, 0, at, _COLUMNS - 1, "", self._wrapped)
        elif style is self._wrapped:
            style = self._plain
        if text:
            write_text(sheet, at, 0, text, style)
        self._next += 1

    def _list_replies(self, sheet: Any, listings: Sequence[Listing]) -> None:
        _ = self._translate
        if not listings:
            write_text(sheet, 0, 0, plain(_("I found no review that needs a reply.")))
            return
        (listing,) = listings
        for at, column in enumerate(zip(listing.headings, *listing.rows, strict=True)):
            widest = max(cell_len(as_shown(cell)) for cell in column)
            is_text = at == len(listing.headings) - 1
            sheet.set_column(at, at, _TEXT_COLUMN if is_text else min(widest + 2, _FIRST_COLUMN))
        sheet.freeze_panes(1, 0)
        self._table(sheet, 0, listing, self._wrapped)

    def _table(self, sheet: Any, start: int, listing: Listing, style: Any) -> int:
        """It returns the row after the table."""
        rows: list[tuple[Sequence[Cell], Any]] = [(row, style) for row in listing.rows]
        rows[:0] = [(listing.headings, self._heading)] * any(listing.headings)
        for at, (row, own) in enumerate(rows, start):
            for column, cell in enumerate(row):
                if isinstance(cell, str):
                    write_text(sheet, at, column, cell, own)
                elif cell is not None:
                    sheet.write_number(
                        at, column, cell, self._percent if isinstance(cell, Percent) else own
                    )
        return start + len(rows)


def workbook_of(_: Translator, report: Report) -> bytes:
    """A workbook of the report alone."""
    with new_workbook(out := io.BytesIO(), in_memory=True) as book:
        ReportSheets(_, book, SENTIMENT.name in report.sections).fill(report)
    return out.getvalue()
