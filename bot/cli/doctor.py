"""`caicai doctor`. It changes nothing."""

import os
import shutil
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Final

from telegram.error import TelegramError

from bot.background.threads import off_loop
from bot.chat.services import load_gate
from bot.cli.health import ask_bot
from bot.errors import FatalError
from bot.learning.bases import load_base, load_bases
from bot.learning.opening import location
from bot.logs import redact
from bot.settings import Settings
from bot.tables.errors import FileError
from bot.telegram.retry import retry_call
from bot.telegram.runner import bot_from
from bot.telegram.web import delivery_fault
from classifier import SENTIMENT, ClassifierError, route
from storage import StorageError
from storage.engines import parse_url, sqlite_file
from storage.inspection import inspect_store
from storage.keys import read_key

_ENOUGH_SPACE: Final = 200 << 20


async def _settings(settings: Settings) -> str:
    if settings.webhook_url and settings.webhook_url.scheme != "https":
        return "valid, but Telegram's own servers deliver only to an https CAICAI_WEBHOOK_URL"
    return (
        "valid" if settings.admin_ids else "valid, but nobody is a bot admin: set CAICAI_ADMIN_IDS"
    )


async def _token(settings: Settings) -> str:
    bot = bot_from(settings)
    try:
        await retry_call(bot.initialize, tries=1)
        webhook = await retry_call(bot.get_webhook_info, tries=1)
    except TelegramError as error:
        remedy = (
            "name the certificate of its server, or of your proxy, in SSL_CERT_FILE"
            if "Cert" in error.message
            else "check the network and CAICAI_PROXY"
        )
        raise FatalError(f"cannot reach Telegram ({error}): {remedy}") from None
    finally:
        await bot.request.shutdown()
    if webhook.url == str(settings.webhook_url) and (fault := delivery_fault(webhook)):
        raise FatalError(f"Telegram cannot deliver to CAICAI_WEBHOOK_URL: {fault}")
    inline = (
        "" if bot.supports_inline_queries else "; inline mode is off (/setinline at @BotFather)"
    )
    return f"@{bot.username}{inline}"


def _writable_folder(file: Path, remedy: str) -> Path:
    """The nearest folder above a file that exists already."""
    folder = next(path for path in file.absolute().parents if path.exists())
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        raise FatalError(f"nothing can be created in {folder}: {remedy}")
    return folder


async def _disk(settings: Settings) -> str:
    file = sqlite_file(parse_url(settings.database))
    if file is None:
        return "not used: the data is in PostgreSQL"
    folder = _writable_folder(file, "check CAICAI_DATA_DIR")
    if (free := shutil.disk_usage(folder).free) < _ENOUGH_SPACE:
        raise FatalError(f"only {free >> 20} MB are free for {folder}")
    return f"{free >> 20:,} MB free for {file}"


async def _database(settings: Settings) -> str:
    state = await inspect_store(location(settings))
    if not settings.secret_key:
        _check_key_file(settings.key_file)
    # A quota or a limit of the bot's own process shows in no check from outside.
    report = await off_loop(ask_bot, settings) if settings.health_port else None
    if report and report["database"] == "failing":
        raise FatalError("the running bot's writes are failing: its log says why")
    return state


def _check_key_file(key: Path) -> None:
    if not read_key(key):
        _writable_folder(key, "the key has to go there, unless you set CAICAI_SECRET_KEY")
    elif os.name == "posix" and key.stat().st_mode & 0o077:
        raise FatalError(f"others can read the key: chmod 600 {key}")


async def _models(settings: Settings) -> str:
    bases, gate = load_bases(settings), load_gate(settings)
    route(list(bases))
    return ", ".join(
        f"{task} {gate.score(base.model).probe:.0f}% on the probes" for task, base in bases.items()
    )


async def _encoder(settings: Settings) -> str:
    if not (encoder := load_base(SENTIMENT, settings).model.encoder):
        return "not used, so reviews are read by the linear model alone"
    encoder.load()
    return "loads"


_CHECKS: Final[dict[str, Callable[[Settings], Awaitable[str]]]] = {
    "settings": _settings,
    "token": _token,
    "disk": _disk,
    "database and key": _database,
    "models": _models,
    "encoder": _encoder,
}


async def examine(settings: Settings) -> bool:
    """Print a line for each check, and return whether all passed."""
    healthy = True
    for name, check in _CHECKS.items():
        try:
            line = f"ok   {name}: {await check(settings)}"
        except (FatalError, StorageError, ClassifierError, FileError, OSError) as error:
            line, healthy = f"FIX  {name}: {error}", False
        print(redact(line, settings.secrets()))
    return healthy
