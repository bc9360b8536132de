"""Reads XLSX and XLS."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import cache, partial
from typing import Final

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from bot.locales import translatable
from bot.tables.cells import Row
from bot.tables.errors import AmbiguousError, FileError
from bot.tables.grids import Grid
from bot.tables.headings import plain
from bot.tables.source import Source

MAX_UNPACKED: Final = 400 << 20


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except PasswordError:
        raise FileError(
            translatable("The workbook has a password. Save a copy without it.")
        ) from None
    except (CalamineError, zipfile.BadZipFile, OSError) as error:
        if "limit exceeded" in str(error):
            raise FileError(
                translatable(
                    "I could not get through this file: it is damaged, or too large for me."
                )
            ) from None
        raise FileError(translatable("The file is damaged, or is not a workbook.")) from None


def workbook(source: Source, wanted: str | None) -> Grid:
    """The sheet that is named, or the only visible one that holds anything."""
    with source.open() as file:
        content = io.BytesIO(file.read())
    with _reading():
        if zipfile.is_zipfile(content):
            unpacked = sum(member.file_size for member in zipfile.ZipFile(content).infolist())
            if unpacked > MAX_UNPACKED:
                message = translatable(
                    "The workbook unpacks to over {size} MB. Save the sheet as CSV."
                )
                raise FileError(message, size=MAX_UNPACKED >> 20)
        content.seek(0)
        book = CalamineWorkbook.from_filelike(content)

    @cache
    def rows(name: str) -> list[Row]:
        with _reading():
            return list(
                book.get_sheet_by_name(name, load_merged_cells=False).to_python(
                    skip_empty_area=False, preserve_errors=True
                )
            )

    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in sheets]
    used = [s.name for s in sheets if s.visible == SheetVisibleEnum.Visible and rows(s.name)]
    if wanted is not None:
        chosen = [name for name in names if name == wanted] or [
            n for n in names if plain(n) == plain(wanted)
        ]
        if not chosen:
            raise AmbiguousError(translatable("The workbook has no such sheet."), "sheet", names)
    elif len(chosen := used or names[:1]) > 1:
        raise AmbiguousError(
            translatable("The workbook has several sheets. Which one?"), "sheet", used
        )
    if not chosen:
        raise FileError(translatable("The file has no rows."))
    return Grid(
        lambda: nullcontext(list(row) for row in rows(chosen[0])),
        typed=True,
        sheet=chosen[0],
        sheets={name: partial(rows, name) for name in names},
        hidden=frozenset(s.name for s in sheets if s.visible != SheetVisibleEnum.Visible),
    )
