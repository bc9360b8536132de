"""Logging that shows neither secrets nor users' text."""

import logging
import re
import traceback
from collections.abc import Iterable
from types import TracebackType
from typing import Final

_TOKEN: Final = re.compile(r"\d{3,}(?::|%3A)[\w-]{20,}")
_PASSWORD: Final = re.compile(r"(://[^/:@\s]*:)[^@\s]+@")
_ExcInfo = tuple[type[BaseException], BaseException, TracebackType | None] | tuple[None, None, None]


def redact(text: str, secrets: Iterable[str]) -> str:
    """Hide these secrets, anything shaped like a bot token, and passwords in URLs."""
    for secret in secrets:
        text = text.replace(secret, "[hidden]")
    return _PASSWORD.sub(r"\1[hidden]@", _TOKEN.sub("[hidden]", text))


class SafeFormatter(logging.Formatter):
    """Redacts every line, and shows of an exception only its type and where it was raised."""

    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secrets = list(secrets)

    def format(self, record: logging.LogRecord) -> str:
        """Format, then redact."""
        record.exc_text = None  # Another handler may have cached its own, with the message.
        return redact(super().format(record), self._secrets)

    def formatException(self, ei: _ExcInfo) -> str:  # noqa: N802 - logging's name
        """An exception's message can quote a user's text, so it is left out."""
        parts: list[str] = []
        error = ei[1]
        while error and len(parts) < 5:
            parts.append("".join(traceback.format_tb(error.__traceback__)) + type(error).__name__)
            error = error.__cause__ or (
                error.exceptions[0] if isinstance(error, ExceptionGroup) else None
            )
        return "\ncaused by\n".join(parts)


def set_up_logging(secrets: Iterable[str], level: int = logging.INFO) -> None:
    """Log to standard error. Libraries log warnings only: below that they quote requests."""
    handler = logging.StreamHandler()
    handler.setFormatter(SafeFormatter(secrets))
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.getLogger("bot").setLevel(level)
    # This one quotes the whole of any update or response that it cannot parse.
    logging.getLogger("telegram").setLevel(logging.CRITICAL + 1)
