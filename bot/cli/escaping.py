"""Keeps a terminal from obeying the control sequences in a user's text."""

import io
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import IO, Any, Final, cast

# Control characters other than tabs and line ends, and those that reverse the text after them.
_CONTROLS: Final = re.compile("\r(?!\n)|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e]")


def escape(text: str) -> str:
    """Text with its control characters spelt out as in JSON, so that JSON keeps its meaning."""
    return _CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


class _EscapedText:
    """Stands in for a text stream."""

    def __init__(self, stream: IO[str]) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        self._stream.write(escape(text))
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


class _EscapedBytes(io.RawIOBase):
    """Stands in for a binary stream that is given whole lines of UTF-8."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream

    def write(self, data: Any) -> int:
        self._stream.write(escape(str(data, "utf-8", "replace")).encode())
        self._stream.flush()
        return len(data)


def escaped_if_terminal(stream: IO[bytes]) -> IO[bytes]:
    """A stream for UTF-8 rows. A file or a pipe gets them as they are."""
    return cast("IO[bytes]", _EscapedBytes(stream)) if stream.isatty() else stream


@contextmanager
def escaped_output() -> Iterator[None]:
    """Escape every message, and what is printed to a terminal. It can decorate a command."""
    out = _EscapedText(sys.stdout) if sys.stdout.isatty() else sys.stdout
    with redirect_stdout(out), redirect_stderr(_EscapedText(sys.stderr)):
        yield
