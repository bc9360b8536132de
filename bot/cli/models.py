"""The models that a command answers with."""

import os
import sys
from functools import cache
from pathlib import Path

from bot.errors import FatalError
from classifier import SENTIMENT, EncoderError, Model, deep, load, shipped


def locale_tag() -> str | None:
    """The user's language, as their environment gives it."""
    return next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), None)


def note(message: str) -> None:
    """Tell the user something beside the result."""
    print(message, file=sys.stderr)


class Models:
    """The model from `--model`, else the shipped ones, with the `deep` extra if it is installed."""

    def __init__(self, file: Path | None, task: str) -> None:
        self._own = load(file) if file else None
        self.task = None if task == "auto" else task
        if self._own and task != "mixed":
            if self.task not in (None, self._own.task.name):
                raise FatalError(f"{file} is a {self._own.task.name} model, but --task is {task}")
            self.task = self._own.task.name
        self._shipped = cache(_shipped)

    def __call__(self, task: str) -> Model:
        """A task's model."""
        return self._own if self._own and self._own.task.name == task else self._shipped(task)


def _shipped(task: str) -> Model:
    model = shipped(task)
    if model.task is not SENTIMENT or not deep.installed():
        return model
    from bot.settings import load_settings

    if (source := load_settings().wanted_encoder) is None:
        return model

    @cache
    def encoder() -> deep.Encode | None:
        try:
            return deep.load_encoder(source)
        except EncoderError as error:
            note(f"Running without the deep extra: {error}")
            return None

    # Loading takes seconds, so it waits for the first review that needs it.
    return deep.with_second_opinion(model, encoder)
