"""What a spreadsheet does to the cells of a CSV file, and what our own sheets are called."""

import re
from typing import Final

from bot.locales import translatable

REPORT_SHEETS: Final = (translatable("Findings"), translatable("Needs a reply"))
"""A workbook that comes back with these is not asked about them."""
FORMULA_STARTS: Final = "=+-@\t\r"
_NUMBER: Final = re.compile(r"-?(?:\d+(?:[.,]\d+)*|\.\d+)(?:[eE][+-]?\d+)?%?", re.ASCII)
_MANGLED: Final = re.compile(
    r"\s*(?:-?0\d+|-?\d{12,}|[\d.]{17,}|\d+[eE][+-]?\d+|\d{1,4}[-/]\d{1,2}"
    r"|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[- ]?\d{1,4})\s*",
    re.ASCII | re.IGNORECASE,
)


def is_formula(text: str) -> bool:
    """Whether a spreadsheet would run a cell. An ordinary negative number is no formula."""
    return bool(text) and text[0] in FORMULA_STARTS and not _NUMBER.fullmatch(text)


def _would_change(text: str) -> bool:
    """Whether Excel would alter a cell of a CSV file: 007, a long number, 1-2, a formula."""
    return is_formula(text) or bool(_MANGLED.fullmatch(text))


def as_number(text: str) -> int | float | None:
    """The number that a cell's text is the plain spelling of, if any."""
    if len(text) > 17 or not re.fullmatch(r"-?\d+(\.\d+)?", text, re.ASCII) or _would_change(text):
        return None
    number = float(text) if "." in text else int(text)
    return number if str(number) == text else None
