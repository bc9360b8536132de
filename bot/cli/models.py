"""The models that a command answers with."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from bot.errors import FatalError
from classifier import Model, load, shipped
from classifier.encoder.shared import VARIABLE, means_off


def locale_tag() -> str | None:
    """The user's language, as their environment gives it."""
    return next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), None)


def note(message: str) -> None:
    """Tell the user something beside the result."""
    print(message, file=sys.stderr)


class Models:
    """The model from `--model`, else the shipped ones. With `fast`, none asks the encoder."""

    def __init__(self, file: Path | None, task: str, fast: bool = False) -> None:
        self.fast = fast or _off_in_env_file()
        self._own = load(file) if file else None
        self.task = None if task == "auto" else task
        if self._own and task != "mixed":
            if self.task not in (None, self._own.task.name):
                raise FatalError(f"{file} is a {self._own.task.name} model, but --task is {task}")
            self.task = self._own.task.name

    def __call__(self, task: str) -> Model:
        """A task's model."""
        if self._own and self._own.task.name == task:
            return self._own.fast() if self.fast else self._own
        return shipped(task, fast=self.fast)


def _off_in_env_file() -> bool:
    """Reads that one setting: loading them all is slow, and any other's fault would stop it."""
    if VARIABLE in os.environ or not Path(".env").is_file():
        return False
    from dotenv import dotenv_values

    with suppress(OSError, UnicodeError):
        return means_off(dotenv_values(".env", encoding="utf-8-sig").get(VARIABLE))
    return False
