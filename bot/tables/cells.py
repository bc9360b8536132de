"""Cells, which are text in a CSV file and may be numbers or dates in the other formats."""

import json
from datetime import datetime, time
from typing import Any, Final

Row = list[Any]
Sheet = dict[int, dict[int, Any]]
"""The filled cells, by row and then by column, each from 0 and in order."""


class _Absent(str):
    """An empty cell that stands for a key which a JSON line does not have."""

    __slots__ = ()


ABSENT: Final = _Absent()


def as_text(cell: object) -> str:
    """A cell as a spreadsheet shows it."""
    match cell:
        case str():
            return cell
        case None:
            return ""
        case float() if cell.is_integer() and abs(cell) < 1e21:
            return str(int(cell))
        case datetime() if cell.time() == time():
            return str(cell.date())
        case dict() | list():
            return json.dumps(cell, ensure_ascii=False)
    return str(cell)


def filled(row: Row) -> int:
    """How many of a row's cells hold anything."""
    return sum(1 for cell in row if cell != "" and as_text(cell).strip())
