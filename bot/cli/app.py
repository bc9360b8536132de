"""Lists the subcommands, and turns an error into one line."""

import os
import signal
import sys
from typing import Annotated

import typer

from bot.cli import guess, health, label, operate, train
from bot.cli.escaping import escape, escaped_output
from bot.errors import FatalError
from bot.tables.errors import FileError
from classifier import ClassifierError

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # It would show local variables: the token, users' texts.
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    operate.run,
    operate.chat,
    guess.guess,
    label.label,
    train.train,
    train.evaluate,
    operate.doctor,
    health.health,
    operate.backup,
    operate.restore,
):
    app.command()(command)
app.add_typer(operate.corrections, name="corrections")
for info in (*app.registered_commands, *operate.corrections.registered_commands):
    info.callback = info.callback and escaped_output()(info.callback)  # Help keeps its colours.


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"caicai {version('caicai')}")
        raise typer.Exit


@app.callback()
def _options(
    _version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Guesses the gender of names and the sentiment of reviews, and learns from corrections."""


def main() -> None:
    """Run the command line."""
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    # These end a process at once by default, which would leave its scratch files behind.
    for name in {"SIGTERM", "SIGHUP"} & set(dir(signal)):
        if signal.getsignal(number := getattr(signal, name)) is signal.SIG_DFL:  # Not under nohup.
            signal.signal(number, lambda received, _frame: sys.exit(128 + received))
    try:
        app()
    except (FatalError, FileError, ClassifierError) as error:
        sys.exit(escape(f"caicai: {error}"))
    except BrokenPipeError:
        os._exit(1)  # The reader has gone, so not even a flush can succeed.
    except OSError as error:
        sys.exit(escape(f"caicai: {error.filename or 'error'}: {error.strerror or error}"))
