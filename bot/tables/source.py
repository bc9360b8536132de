"""A file to read, and the choices that the user has made about it."""

import codecs
import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import IO, Final

import chardet

from bot.locales import translatable
from bot.tables.errors import FileError
from classifier import NO_HINTS, Hints

_ENCODINGS: Final = (
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "gb18030",
    "big5hkscs",
    "cp1252",
)
_DETECT_ON: Final = 1 << 20


@dataclass(frozen=True)
class Choices:
    """None leaves a choice to detection."""

    task: str | None = None
    column: str | None = None
    sheet: str | None = None
    encoding: str | None = None
    header: bool | None = None
    hints: Hints = NO_HINTS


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

    def encoding(self) -> str:
        """The encoding of a text file."""
        found = chardet.detect(
            self.head(_DETECT_ON),
            max_bytes=_DETECT_ON,
            include_encodings=_ENCODINGS,
            compat_names=False,
        )
        if not found["encoding"]:
            raise FileError(
                translatable(
                    "I read CSV, TSV, TXT, JSON Lines, XLSX and XLS, and this is none of them."
                )
            )
        return found["encoding"]

    @contextmanager
    def lines(self, encoding: str) -> Iterator[IO[str]]:
        """The text, with its line ends as they are."""
        try:
            codec = codecs.lookup(encoding).name
        except LookupError:
            raise FileError(
                translatable("There is no encoding called {name}."), name=encoding
            ) from None
        try:
            with self.open() as file:
                yield io.TextIOWrapper(file, "utf-8-sig" if codec == "utf-8" else codec, newline="")
        except UnicodeError:
            message = translatable("Part of the file is not {name} text. Save it again as UTF-8.")
            raise FileError(
                message, "Or name its encoding with --encoding.", name=encoding
            ) from None
