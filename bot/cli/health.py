"""`caicai health`: asks the running bot, as the image's health check does."""

import json
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from typing import TYPE_CHECKING, Final

import typer

from bot.errors import FatalError

if TYPE_CHECKING:
    from bot.settings import Settings

_WAIT_SECONDS: Final = 10  # Within the 30 that Docker gives a health check.
_LOOPBACK: Final = {"0.0.0.0": "127.0.0.1", "::": "::1"}  # noqa: S104 - read, not listened on


def ask_bot(settings: "Settings") -> dict[str, str] | None:
    """The bot's own report, or None if no bot answers. No proxy variable applies to it."""
    host = _LOOPBACK.get(settings.health_host, settings.health_host)
    try:
        with closing(HTTPConnection(host, settings.health_port, _WAIT_SECONDS)) as connection:
            connection.request("GET", "/healthz")
            report = json.load(connection.getresponse())
        return {part: str(report[part]) for part in ("telegram", "database")}
    except (OSError, HTTPException, ValueError, KeyError, TypeError):
        return None


def health() -> None:
    """Ask the running bot whether it is healthy, and exit with 1 if it is not."""
    from bot.settings import load_settings

    settings = load_settings()
    if not settings.health_port:
        print("not checked: CAICAI_HEALTH_PORT is 0")
        return
    if not (report := ask_bot(settings)):
        raise FatalError(f"no bot answers on {settings.health_host}, port {settings.health_port}")
    print(", ".join(f"{part}: {state}" for part, state in report.items()))
    if set(report.values()) != {"ok"}:
        raise typer.Exit(1)
