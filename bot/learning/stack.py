"""A base model with the layers above it, and fitting one more."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any, Final, TypeVar

from bot.learning.bases import Base
from bot.learning.votes import training_rows
from bot.threads import off_loop
from bot.worker import in_worker
from classifier import Examples, Model
from storage import Correction, Scope

_THREAD_UP_TO: Final = 10_000  # Characters. A larger fit holds the GIL, and memory, for too long.
T = TypeVar("T")


@dataclass(frozen=True)
class Stack:
    """What answers a chat."""

    base: Base
    model: Model
    version: str
    """The base's name and each layer's version id: `1f2e3d4c+12+40`."""
    layers: tuple[bytes, ...] = ()

    def __reduce__(self) -> tuple[object, ...]:
        return _restack, (self.base, self.version, self.layers)  # For a worker process.

    def plus(self, version_id: int, layer: bytes) -> "Stack":
        """This stack with one more layer."""
        model = self.model.with_layer(layer)
        return Stack(self.base, model, f"{self.version}+{version_id}", (*self.layers, layer))

    async def ask(self, question: Callable[[Model], T], *, slow: bool = False) -> T:
        """Use the model: in place when that takes microseconds, else off the event loop."""
        if slow or self.base.encoder:
            return await off_loop(question, self.model)
        return question(self.model)

    async def train(
        self, work: Callable[..., T], scope: Scope, votes: Sequence[Correction], *more: Any
    ) -> T:
        """Call `work(stack, rows, *more)` on the votes' rows, where it delays no reply."""
        rows = await off_loop(training_rows, self.model.task, scope, votes)
        if sum(map(len, rows.texts)) <= _THREAD_UP_TO:
            return await off_loop(work, self, rows, *more)
        result: T = await in_worker(f"{work.__module__}:{work.__name__}", self, rows, *more)
        return result


def _restack(base: Base, version: str, layers: tuple[bytes, ...]) -> Stack:
    model = reduce(lambda below, layer: below.with_layer(layer), layers, base.model)
    return Stack(base, model, version, layers)


def fit(stack: Stack, rows: Examples) -> bytes:
    """The layer that these rows add to a stack."""
    return stack.model.learn(rows)
