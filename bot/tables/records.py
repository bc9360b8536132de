"""Reads JSON as rows: one record a line, or an array of them."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain, islice
from typing import Any

from bot.locales import translatable
from bot.tables.cells import ABSENT, Row
from bot.tables.errors import FileError
from bot.tables.grids import Grid, unfenced
from bot.tables.source import Source

_Record = dict[str, Any]


def _parsed(line: str) -> Any:
    try:
        return json.loads(line) if line.strip() else {}
    except (ValueError, RecursionError):
        return None


def _record(value: Any) -> _Record | None:
    return {"text": value} if isinstance(value, str) else value if isinstance(value, dict) else None


def _by_line(source: Source, encoding: str) -> Iterator[_Record]:
    with source.lines(encoding) as lines:
        for number, line in enumerate(unfenced(lines), 1):
            if (record := _record(_parsed(line))) is None:
                raise FileError(translatable("Line {line} is not a JSON object."), line=number)
            yield record


def _is_by_line(source: Source, encoding: str) -> bool:
    """Whether the first line is a whole value, and more follow."""
    with source.lines(encoding) as lines:
        top = list(islice(filter(str.strip, unfenced(lines)), 2))
    return not top or (len(top) == 2 and _parsed(top[0]) is not None)


def _whole(source: Source, encoding: str) -> list[_Record]:
    """The items of an array, which may be the only list of objects in an object, as from an API."""
    with source.lines(encoding) as lines:
        try:
            value = json.loads("".join(unfenced(lines)))
        except (ValueError, RecursionError) as error:
            message = translatable("The JSON is broken on line {line}.")
            raise FileError(message, line=getattr(error, "lineno", 1)) from None
    if isinstance(value, dict):
        lists = [v for v in value.values() if isinstance(v, list) and v and isinstance(v[0], dict)]
        value = lists[0] if len(lists) == 1 and source.suffix == ".json" else [value]
    records = []
    for number, item in enumerate(value if isinstance(value, list) else [value], 1):
        if (record := {} if item is None else _record(item)) is None:
            message = translatable("Item {item} of the JSON array is neither an object nor a text.")
            raise FileError(message, item=number)
        records.append(record)
    return records


def from_json(source: Source, encoding: str) -> Grid:
    """The header is every key that occurs. Lines are streamed; an array is held whole."""
    records: Callable[[], Iterator[_Record]] = partial(_by_line, source, encoding)
    if not _is_by_line(source, encoding):
        records = partial(iter, _whole(source, encoding))
    keys = list({key: None for record in records() for key in record})

    @contextmanager
    def rows() -> Iterator[Iterator[Row]]:
        yield chain([keys], ([record.get(key, ABSENT) for key in keys] for record in records()))

    return Grid(rows, typed=True, keyed=True, is_damaged=partial(source.is_damaged, encoding))
