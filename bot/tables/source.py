"""A file to read, and the choices that the user has made about it."""

import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import IO

from bot.locales import translatable
from bot.tables.encodings import DAMAGE, KEEP_DAMAGE, codec_for, encoding_of
from bot.tables.errors import FileError, wrong_encoding
from classifier import NO_HINTS, Hints


@dataclass(frozen=True)
class Choices:
    """None leaves a choice to detection."""

    task: str | None = None
    column: str | None = None
    sheet: str | None = None
    encoding: str | None = None
    header: bool | None = None
    hints: Hints = NO_HINTS
    country_column: str | None = None
    by: str | None = None
    date_column: str | None = None
    stars_column: str | None = None
    """These three are for a report. An empty one says that there is no such column."""


@dataclass(frozen=True)
class Source:
    """A file on disk, or one held in memory. It can be read many times."""

    name: str
    content: Path | bytes

    @property
    def suffix(self) -> str:
        """The lower-case extension, less any `.gz`."""
        return PurePath(self.name.lower().removesuffix(".gz")).suffix

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """The bytes. Only a file on disk is unpacked from gzip."""
        if isinstance(self.content, bytes):
            yield io.BytesIO(self.content)
            return
        try:
            with self.content.open("rb") as file:
                yield gzip.GzipFile(fileobj=file) if file.peek(2).startswith(b"\x1f\x8b") else file  # type: ignore[misc]
        except (gzip.BadGzipFile, EOFError, zlib.error):
            raise FileError(translatable("The file is damaged.")) from None

    def head(self, size: int) -> bytes:
        """The first bytes."""
        with self.open() as file:
            return file.read(size)

    def encoding(self, stated: str | None = None) -> str:
        """The encoding of a text file: the one that the user stated, or else the one detected."""
        with self.open() as file:
            return encoding_of(file, stated)

    @contextmanager
    def lines(self, encoding: str) -> Iterator[IO[str]]:
        """The text, with its line ends as they are, and `DAMAGE` for bytes that are no text."""
        try:
            with self.open() as file:
                yield io.TextIOWrapper(file, codec_for(encoding), KEEP_DAMAGE, newline="")
        except UnicodeError:  # UTF-16 was stated, and there is no byte-order mark.
            raise wrong_encoding(encoding) from None

    def is_damaged(self, encoding: str) -> bool:
        """Whether the text holds any `DAMAGE`."""
        with self.lines(encoding) as text:
            return any(DAMAGE in block for block in iter(lambda: text.read(1 << 16), ""))
