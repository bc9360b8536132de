"""Picks the format and the writer for a labelled table."""

from typing import IO, Final

from bot.tables.table import Table
from bot.tables.writers import DelimitedWriter, JsonLinesWriter, Writer

FORMATS: Final = (".csv", ".tsv", ".jsonl", ".xlsx")


def format_of(table: Table, suffix: str) -> str:
    """The output format that suits an input."""
    if table.grid.sheets:
        return ".xlsx"
    return ".jsonl" if table.grid.keyed else ".tsv" if suffix == ".tsv" else ".csv"


def text_writer(
    out: IO[bytes], table: Table, headings: list[str], suffix: str, *, bom: bool = True
) -> Writer:
    """A writer for one of `FORMATS` but XLSX, which adds columns with these headings."""
    if suffix == ".jsonl":
        return JsonLinesWriter(out, table, headings)
    return DelimitedWriter(out, table, headings, "\t" if suffix == ".tsv" else ",", bom)
