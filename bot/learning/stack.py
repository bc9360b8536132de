"""A base model with the layers above it, and fitting one more."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any, Final, TypeVar

from bot.background.pools import Pool
from bot.learning.bases import Base
from bot.learning.gate import Gate, Scores
from bot.learning.rows import training_rows
from classifier import Examples, Model
from classifier.encoder.shared import SHIPPED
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

    async def train(
        self,
        pool: Pool,
        work: Callable[..., T],
        scope: Scope,
        votes: Sequence[Correction],
        *more: Any,
    ) -> T:
        """Call `work(stack, rows, *more)` on the votes' rows, where it delays no reply."""
        rows = await pool.thread(training_rows, self.model.task, scope, votes)
        if sum(map(len, rows.texts)) <= _THREAD_UP_TO:
            return await pool.thread(work, self, rows, *more)
        result: T
        result, answers = await pool.process(
            f"{__name__}:{_with_answers.__name__}", SHIPPED.remembered(), work, self, rows, *more
        )
        await pool.thread(SHIPPED.remember, answers)
        return result


def _with_answers(
    answers: dict[bytes, bytes], work: Callable[..., T], *arguments: Any
) -> tuple[T, dict[bytes, bytes]]:
    """Work with the bot's own answers from the encoder, and hand back those that it adds."""
    SHIPPED.capacity = sys.maxsize  # A fit reads its rows several times, and the worker then ends.
    SHIPPED.remember(answers)
    result = work(*arguments)
    return result, {key: new for key, new in SHIPPED.remembered().items() if key not in answers}


def _restack(base: Base, version: str, layers: tuple[bytes, ...]) -> Stack:
    model = reduce(lambda below, layer: below.with_layer(layer), layers, base.model)
    return Stack(base, model, version, layers)


def fit(parent: Stack, rows: Examples, checks: Gate) -> tuple[bytes, Scores]:
    """The layer that these rows add to a stack, and the gate's scores for the two together."""
    layer = parent.model.learn(rows)
    return layer, checks.score(parent.model.with_layer(layer))
