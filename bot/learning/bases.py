"""The base models: shipped or the operator's own, with the `deep` encoder where it loads."""

import hashlib
import logging
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from bot.errors import FatalError
from bot.settings import Settings
from classifier import TASKS, EncoderError, Model, Task, deep, load
from classifier.catalogue import shipped_file

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Base:
    """A model beneath the learned layers."""

    model: Model
    file: Path
    name: str
    """Changes whenever the model does, which makes the layers above it stale."""
    encoder: str | None = None
    """The encoder that it consults."""

    def __reduce__(self) -> tuple[object, ...]:
        return _reopen, (self.file, self.name, self.encoder)  # For a worker process.


def _open(file: Path) -> Base:
    return Base(load(file), file, hashlib.sha256(file.read_bytes()).hexdigest()[:8])


@cache
def _reopen(file: Path, name: str, encoder: str | None) -> Base:
    base = _open(file)
    if not name.startswith(base.name):
        raise FatalError(f"{file} has changed since the bot started: restart it")
    return _assisted(base, encoder, cache(partial(deep.load_encoder, encoder))) if encoder else base


def _assisted(base: Base, source: str, encoder: Callable[[], deep.Encode]) -> Base:
    model = deep.with_second_opinion(base.model, encoder)
    head = hashlib.sha256(deep.shipped_head().to_bytes()).hexdigest()[:4]
    return base if model is base.model else Base(model, base.file, f"{base.name}d{head}", source)


def load_base(task: Task, settings: Settings) -> Base:
    """Read one task's base model."""
    base = _open(getattr(settings, f"{task.name}_model") or shipped_file(task))
    if (found := base.model.task) is not task:
        raise FatalError(f"CAICAI_{task.name.upper()}_MODEL names a {found.name} model")
    return base


def load_bases(settings: Settings) -> dict[str, Base]:
    """Read every task's base model."""
    return {name: load_base(task, settings) for name, task in TASKS.items()}


def with_encoder(bases: dict[str, Base], source: str) -> dict[str, Base] | None:
    """The bases, consulting the encoder. If it cannot load, the log says why."""
    try:
        encode = deep.load_encoder(source)
    except EncoderError as error:
        log.warning("Running without the deep extra: %s", error)
        return None
    return {task: _assisted(base, source, lambda: encode) for task, base in bases.items()}
