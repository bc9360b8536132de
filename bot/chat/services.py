"""What the handlers work with."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from bot.background.batches import Batches
from bot.background.pools import Pools
from bot.chat.file_queue import FileQueue
from bot.learning.bases import load_bases
from bot.learning.gate import Gate, LabelledTexts
from bot.learning.layers import Layers
from bot.learning.opening import location, open_store
from bot.learning.retrainer import Retrainer
from bot.settings import Settings
from classifier import TASKS, read_message
from storage import Store
from storage.scrubbing import Scrubber


@dataclass
class Services:
    """The store, the models and who runs the bot."""

    store: Store
    layers: Layers
    retrainer: Retrainer
    pools: Pools
    scrubber: Scrubber
    admin_ids: frozenset[int]
    files: FileQueue = field(default_factory=FileQueue)
    batches: Batches = field(default_factory=Batches)
    alerts_due: asyncio.Event = field(default_factory=asyncio.Event)
    """Set to have alerts go out now, and not at the courier's next look."""


def load_gate(settings: Settings) -> Gate:
    """Read the operator's labelled files."""
    files = {}
    for name, task in TASKS.items():
        if path := getattr(settings, f"{name}_check_file"):
            from bot.reports.training_data import read_training_data

            rows = read_training_data([path], task)
            files[name] = LabelledTexts(rows.texts, rows.labels)
    return Gate(files)


def _warm_up(layers: Layers) -> None:
    """Load what the first answer would otherwise wait for: the router and jieba."""
    read_message("，".join(TASKS))
    for base in layers.bases.values():
        base.model.fast().explain("中文")


@asynccontextmanager
async def open_services(settings: Settings) -> AsyncIterator[Services]:
    """Load the models and open the store."""
    bases, gate = load_bases(settings), load_gate(settings)
    async with open_store(location(settings)) as store:
        pools = Pools()
        layers = Layers(store, bases, gate, pools.refits)
        _warm_up(layers)
        retrainer = Retrainer(store, layers, pools.retrains)
        services = Services(
            store, layers, retrainer, pools, Scrubber(store.file), settings.admin_ids
        )
        try:
            yield services
        finally:
            await layers.close()
