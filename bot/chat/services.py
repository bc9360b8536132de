"""What the handlers work with."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from enum import StrEnum

from bot.background.pools import Pools
from bot.background.threads import off_loop
from bot.chat.file_queue import FileQueue
from bot.learning.bases import load_bases, with_encoder
from bot.learning.gate import Gate, LabelledTexts
from bot.learning.layers import Layers
from bot.learning.opening import location, open_store
from bot.learning.retrainer import Retrainer
from bot.settings import Settings
from classifier import TASKS, read_message
from storage import Store
from storage.scrubbing import Scrubber


class Encoder(StrEnum):
    """The state of the `deep` extra."""

    OFF = "off"
    LOADING = "loading"
    ON = "on"
    FAILED = "failed"


@dataclass
class Services:
    """The store, the models and who runs the bot."""

    store: Store
    layers: Layers
    retrainer: Retrainer
    pools: Pools
    scrubber: Scrubber
    admin_ids: frozenset[int]
    encoder: Encoder = Encoder.OFF
    encoder_loading: asyncio.Task[None] | None = None
    files: FileQueue = field(default_factory=FileQueue)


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
        base.model.explain("中文")


async def _load_encoder(services: Services, source: str) -> None:
    bases = await off_loop(with_encoder, services.layers.bases, source)
    services.layers.bases = bases or services.layers.bases
    services.encoder = Encoder.ON if bases else Encoder.FAILED


@asynccontextmanager
async def open_services(settings: Settings) -> AsyncIterator[Services]:
    """Load the models and open the store. The encoder joins in once it has loaded."""
    bases, gate = load_bases(settings), load_gate(settings)
    async with open_store(location(settings)) as store:
        pools = Pools()
        layers = Layers(store, bases, gate, pools.refits)
        _warm_up(layers)
        retrainer = Retrainer(store, layers, pools.retrains)
        services = Services(
            store, layers, retrainer, pools, Scrubber(store.file), settings.admin_ids
        )
        if source := settings.wanted_encoder:
            services.encoder = Encoder.LOADING
            services.encoder_loading = asyncio.create_task(_load_encoder(services, source))
        try:
            yield services
        finally:
            if services.encoder_loading:
                services.encoder_loading.cancel()
            await layers.close()
