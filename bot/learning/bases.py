"""The base models: shipped, or the operator's own."""

import hashlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from bot.errors import FatalError
from bot.settings import Settings
from classifier import TASKS, Model, Task, load, shipped
from classifier.catalogue import shipped_file
from classifier.encoder.shared import means_off


@dataclass(frozen=True)
class Base:
    """A model beneath the learned layers."""

    model: Model
    file: Path
    name: str
    """Changes whenever the model does, or its encoder goes on or off, which makes the layers above
    it stale."""

    def __reduce__(self) -> tuple[object, ...]:
        return _reopen, (self.file, self.name, not self.model.encoder)  # For a worker process.


def _open(file: Path, fast: bool) -> Base:
    task = next((name for name in TASKS if file == shipped_file(name)), None)
    model = shipped(task, fast=fast) if task else load(file)  # A process reads a shipped one once.
    model = model.fast() if fast else model
    name = hashlib.sha256(file.read_bytes()).hexdigest()[:8]  # The file names its encoder.
    return Base(model, file, f"{name}e" if model.encoder else name)


@cache
def _reopen(file: Path, name: str, fast: bool) -> Base:
    base = _open(file, fast)
    if base.name != name:
        raise FatalError(f"{file} has changed since the bot started: restart it")
    return base


def load_base(task: Task, settings: Settings) -> Base:
    """Read one task's base model. Its encoder is not loaded until a text needs it."""
    file = getattr(settings, f"{task.name}_model") or shipped_file(task)
    base = _open(file, means_off(settings.encoder))
    if (found := base.model.task) != task:
        raise FatalError(f"CAICAI_{task.name.upper()}_MODEL names a {found.name} model")
    return base


def load_bases(settings: Settings) -> dict[str, Base]:
    """Read every task's base model."""
    return {name: load_base(task, settings) for name, task in TASKS.items()}
