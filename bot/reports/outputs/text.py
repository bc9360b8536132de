"""A report as plain text."""

from collections.abc import Sequence
from typing import Final

from rich.cells import cell_len

from bot.locales import Translator
from bot.messages.quoting import plain, shorten
from bot.reports.findings.section import Cell, Kind, Listing, as_shown
from bot.reports.report import Report

_MOST_REPLIES: Final = 20
_LONGEST_CELL: Final = 160  # Characters.


def _table(listing: Listing) -> list[str]:
    """Aligned, in a terminal's widths. The last column may be long, so it is not padded."""
    body = listing.rows[:_MOST_REPLIES] if listing.kind == Kind.REPLIES else listing.rows
    rows: list[Sequence[Cell]] = [*[listing.headings] * any(listing.headings), *body]
    texts = [[shorten(as_shown(cell), _LONGEST_CELL) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*texts, strict=True)]
    lines = (
        "  ".join(
            text + " " * (width - cell_len(text)) for text, width in zip(row, widths, strict=True)
        )
        for row in texts
    )
    return [listing.title, *map(str.rstrip, lines), *["…"] * (len(body) < len(listing.rows))]


def text_of(_: Translator, report: Report) -> str:
    """The message, the tables and the method."""
    parts = [
        list(map(plain, report.message(_))),
        *(_table(listing) for listing in report.listings(_) if listing.kind != Kind.REVIEWS),
        *([plain(note)] for note in report.notes(_)),
    ]
    return "\n\n".join(map("\n".join, parts)) + "\n"
