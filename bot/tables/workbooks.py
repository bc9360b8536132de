"""Opens XLSX and XLS, picks the sheet, and lays its cells out as rows."""

import io
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from functools import cache, partial
from itertools import islice, repeat
from typing import Final

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from bot.locales import LANGUAGES, Translator, translatable
from bot.tables.cells import Sheet, as_text
from bot.tables.errors import AmbiguousError, FileError
from bot.tables.grids import Grid
from bot.tables.headings import TEXT_ROLES, plain, role_of
from bot.tables.sheets import is_scattered, read_compact, read_scattered
from bot.tables.source import Source
from bot.tables.spreadsheets import REPORT_SHEETS

MAX_UNPACKED: Final = 400 << 20
_LONGEST_GAP: Final = 10  # Empty rows or columns. More are not layout, but the way to a stray cell.
_TOP: Final = 10  # Rows in which a header is looked for; a sheet of notes has no more.


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except PasswordError:
        raise FileError(
            translatable("The workbook has a password. Save a copy without it.")
        ) from None
    except FileError:
        raise
    except Exception as error:  # noqa: BLE001 - zipfile and openpyxl raise all kinds on bad bytes
        if isinstance(error, MemoryError) or "limit exceeded" in str(error):
            raise FileError(
                translatable(
                    "I could not get through this file: it is damaged, or too large for me."
                )
            ) from None
        raise FileError(translatable("The file is damaged, or is not a workbook.")) from None


def _open(content: bytes) -> tuple[CalamineWorkbook, Callable[[str], Sheet]]:
    """A workbook, and a function that gives a sheet of it by name."""
    scattered = False
    if content.startswith(b"PK"):
        archive = zipfile.ZipFile(io.BytesIO(content))
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
            message = translatable("The workbook unpacks to over {size} MB. Save the sheet as CSV.")
            raise FileError(message, size=MAX_UNPACKED >> 20)
        scattered = is_scattered(archive)
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    read = read_scattered(content).__getitem__ if scattered else partial(read_compact, book)
    return book, cache(_reading()(read))


def _is_table(sheet: Sheet) -> bool:
    """Whether a sheet is surely no cover or notes, which are lines, or pairs of key and value."""
    top = list(islice(sheet.values(), _TOP))
    cells = (as_text(cell) for row in top for cell in row.values())
    return any(len(row) > 2 for row in top) or any(role_of(cell) in TEXT_ROLES for cell in cells)


def _only_sheet(visible: dict[str, Sheet]) -> str:
    used = [name for name, sheet in visible.items() if sheet]
    if len(used) > 1:
        ours = {Translator(tag)(name) for tag in LANGUAGES for name in REPORT_SHEETS}
        used = [name for name in used if name not in ours] or used
    not_notes = [name for name in used if _is_table(visible[name]) or len(visible[name]) > _TOP]
    if len(not_notes) == 1 and _is_table(visible[not_notes[0]]):
        return not_notes[0]
    if len(used) > 1:
        raise AmbiguousError(
            translatable("The workbook has several sheets. Which one?"), "sheet", used
        )
    if not used:
        raise FileError(translatable("The file has no rows."))
    return used[0]


def _named_sheet(names: list[str], wanted: str) -> str:
    if wanted in names:
        return wanted
    if alike := [name for name in names if plain(name) == plain(wanted)]:
        return alike[0]
    raise AmbiguousError(translatable("The workbook has no such sheet."), "sheet", names)


def _without_long_gaps(used: Iterable[int]) -> list[int]:
    """The rows or columns in use, in order, with the short runs of empty ones between them."""
    places: list[int] = []
    for place in sorted(used):
        gap = range(places[-1] + 1 if places else 0, place)
        places += [*gap, place] if len(gap) <= _LONGEST_GAP else [place]
    return places


def workbook(source: Source, wanted: str | None) -> Grid:
    """The sheet that is named, or the only visible one that holds more than notes."""
    with source.open() as file:
        content = file.read()
    with _reading():
        book, read = _open(content)
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in sheets]
    hidden = frozenset(sheet.name for sheet in sheets if sheet.visible != SheetVisibleEnum.Visible)
    if wanted is None:
        chosen = _only_sheet({name: read(name) for name in names if name not in hidden})
    else:
        chosen = _named_sheet(names, wanted)
    cells = read(chosen)
    rows, columns = _without_long_gaps(cells), _without_long_gaps(set().union(*cells.values()))
    return Grid(
        lambda: nullcontext(list(map(cells.get(at, {}).get, columns, repeat(""))) for at in rows),
        typed=True,
        row_places=rows,
        column_places=columns,
        sheet=chosen,
        sheets={name: partial(read, name) for name in names},
        hidden=hidden,
    )
