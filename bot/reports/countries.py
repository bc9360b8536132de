"""Reads a column of countries."""

from collections.abc import Sequence

from classifier import country_named


def countries_in(cells: Sequence[str]) -> list[str | None]:
    """Each cell's ISO code; None for one that is empty or names no country."""
    codes = {cell: country_named(cell) for cell in set(cells)}
    return [codes[cell] for cell in cells]


def unread(cells: Sequence[str]) -> int:
    """How many cells hold something that is no country."""
    return sum(
        code is None and bool(cell.strip())
        for cell, code in zip(cells, countries_in(cells), strict=True)
    )


def unread_notice(rows: int) -> str:
    """What to tell the user about those."""
    return f"Rows whose country could not be read, and was not used: {rows:,}."
