"""The subcommands that use the settings and the store."""

import sys
from collections.abc import Callable, Coroutine
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from bot.cli.models import locale_tag, note
from bot.cli.options import Language
from bot.cli.paths import STANDARD, check_output
from bot.errors import FatalError

if TYPE_CHECKING:
    import asyncio

    from bot.settings import Settings

T = TypeVar("T")
corrections = typer.Typer(no_args_is_help=True, help="Export or import the corrections, as CSV.")


def _with_settings(
    work: Callable[["Settings"], Coroutine[Any, Any, T]], *, quiet: bool = True
) -> T:
    """Run with the settings loaded, and with no secret in any error."""
    import asyncio
    import logging

    from bot.logs import redact, set_up_logging
    from bot.settings import load_settings
    from bot.tables.errors import FileError
    from classifier import ClassifierError
    from storage import StorageError

    settings = load_settings()
    set_up_logging(settings.secrets(), logging.WARNING if quiet else logging.INFO)
    # Retrains run in threads. By default each could keep the event loop waiting 5 ms at a time.
    sys.setswitchinterval(0.0005)
    try:
        with asyncio.Runner(loop_factory=lambda: _new_loop(settings)) as runner:
            return runner.run(work(settings))
    except (FatalError, FileError, ClassifierError, StorageError, OSError) as error:
        raise FatalError(redact(str(error), settings.secrets())) from None
    except Exception:
        logging.getLogger("bot").exception("Stopped by a fault")
        raise typer.Exit(1) from None


def _new_loop(settings: "Settings") -> "asyncio.AbstractEventLoop":
    if sys.platform == "win32":
        import asyncio

        for_psycopg = not settings.database.startswith("sqlite")  # It cannot use the default loop.
        return asyncio.SelectorEventLoop() if for_psycopg else asyncio.new_event_loop()
    import uvloop

    return uvloop.new_event_loop()


def run(
    or_chat: Annotated[
        bool, typer.Option("--or-chat", help="Without a token, open `caicai chat`.")
    ] = False,
) -> None:
    """Run the Telegram bot."""

    async def serve_until_signalled(settings: "Settings") -> None:
        import asyncio
        import signal

        stop, loop = asyncio.Event(), asyncio.get_running_loop()
        for number in signal.SIGTERM, signal.SIGINT:
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
        from bot.telegram.runner import serve

        await serve(settings, stop)

    from bot.settings import load_settings

    if or_chat and not load_settings().token:
        note(
            "There is no TELEGRAM_BOT_TOKEN in .env, so the chat opens here instead of in Telegram."
        )
        chat()
    else:
        _with_settings(serve_until_signalled, quiet=False)


def chat(language: Language = None) -> None:
    """Have the same conversation in the terminal, as a bot admin."""
    from bot.cli.terminal import converse

    _with_settings(lambda settings: converse(settings, language or locale_tag()))


def doctor() -> None:
    """Check the settings, token, database, key and models, and say what to fix."""
    from bot.cli.doctor import examine

    if not _with_settings(examine):
        raise typer.Exit(1)


def backup(file: Annotated[Path, typer.Argument(help="A file that does not exist yet.")]) -> None:
    """Copy the SQLite store. The bot may keep running."""
    from bot.learning.opening import location, open_store
    from storage import snapshots

    async def copy(settings: "Settings") -> None:
        async with open_store(location(settings), create=False) as store:
            if not store.file:
                raise FatalError("backup copies SQLite: back PostgreSQL up with pg_dump")
            snapshots.copy(store.file, file)
        key = "CAICAI_SECRET_KEY" if settings.secret_key else settings.key_file
        print(
            f"Wrote {file}. It cannot be read without the key in {key}: keep a copy of that"
            " elsewhere."
        )

    _with_settings(copy)


def restore(
    file: Annotated[Path, typer.Argument(help="A file from `caicai backup`.")],
    replace: Annotated[
        bool, typer.Option("--replace", help="Overwrite a PostgreSQL store that is in use.")
    ] = False,
) -> None:
    """Put a backup in the store. It needs the backup's key. The bot may keep running."""
    from bot.learning.opening import location
    from bot.learning.restore import restore_backup

    done = _with_settings(lambda settings: restore_backup(file, location(settings), replace))
    print(f"Restored {done.corrections} corrections, under the same key as the backup's.")
    if done.previous:
        print(f"What was there before is kept for 7 days in {done.previous}.")
    if done.requests is None:
        print(
            "The store was empty, so deletions, bans and /forget requests made after the backup"
            " cannot be applied again."
        )
    else:
        print("Corrections that were deleted since stay deleted, and bans stay as they are.")
        print(f"Later /forget requests and withdrawals applied again: {done.requests}.")


@corrections.command("export")
def export_corrections(
    file: Annotated[
        Path | None, typer.Argument(help="Default: standard output.", allow_dash=True)
    ] = None,
    out: Annotated[
        Path | None, typer.Option("--out", "-o", help="The same as FILE.", allow_dash=True)
    ] = None,
) -> None:
    """Write every correction, with its text unencrypted."""
    from bot.learning import exchange
    from bot.learning.opening import location, open_store
    from classifier.atomic import replacing

    async def write(settings: "Settings") -> int:
        async with open_store(location(settings), create=False) as store:
            if (target := file or out or STANDARD) == STANDARD:
                return await exchange.export(store, sys.stdout)
            check_output(target, [store.file, settings.key_file])
            with replacing(target) as scratch:
                scratch.touch(0o600)
                with scratch.open(
                    "w", encoding="utf-8-sig", errors="backslashreplace", newline=""
                ) as stream:
                    return await exchange.export(store, stream)

    note(
        f"Exported {_with_settings(write)} corrections. The texts are not encrypted: keep the file"
        " safe."
    )


@corrections.command("import")
def import_corrections(
    file: Annotated[
        Path, typer.Argument(help="An export, or any file with the columns text and label.")
    ],
) -> None:
    """Add corrections. A running bot learns them by itself."""
    from bot.learning import exchange
    from bot.learning.opening import location, open_store

    async def read(settings: "Settings") -> None:
        async with open_store(location(settings)) as store:
            counts = await exchange.load(store, file)
        print(
            f"Imported {counts['added']} corrections. Left out: {counts['present']} already there,"
            f" {counts['withdrawn']} that were deleted, or whose users have since withdrawn or"
            " asked to be forgotten."
        )

    _with_settings(read)
