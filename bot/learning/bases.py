"""The base models: shipped or the operator's own, with the `deep` encoder where it loads."""

import hashlib
import logging
from dataclasses import dataclass, replace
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


def load_base(task: Task, settings: Settings) -> Base:
    """Read one task's base model."""
    file = getattr(settings, f"{task.name}_model") or shipped_file(task)
    model = load(file)
    if model.task is not task:
        raise FatalError(f"CAICAI_{task.name.upper()}_MODEL names a {model.task.name} model")
    return Base(model, file, hashlib.sha256(file.read_bytes()).hexdigest()[:8])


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
    head = hashlib.sha256(deep.shipped_head().weights.tobytes()).hexdigest()[:4]
    return {
        task: base
        if (model := deep.with_second_opinion(base.model, lambda: encode)) is base.model
        else replace(base, model=model, name=f"{base.name}d{head}", encoder=source)
        for task, base in bases.items()
    }
