import importlib

import pytest

from bot.watch import bursts, courier, delivery
from tests.watching import Shop


@pytest.fixture(autouse=True)
def quick_alerts(monkeypatch):
    monkeypatch.setattr(bursts, "EDIT_PAUSE", 0)
    monkeypatch.setattr(delivery, "AFTER_FAILURE", 0.05)
    for name, seconds in {"LOOK_EVERY": 0.05, "AFTER_FAILURE": 0.02, "BETWEEN_LOOKS": 0}.items():
        monkeypatch.setattr(courier, name, seconds)


@pytest.fixture
def quick_digests(monkeypatch):
    """Sums a digest up in this process and without a chart, which saves seconds on each."""

    async def run(target, *arguments):
        module, name = target.split(":")
        return getattr(importlib.import_module(module), name)(*arguments)

    monkeypatch.setattr("bot.background.pools.in_worker", run)
    monkeypatch.setattr("bot.watch.summary.draw", lambda _panels: None)


@pytest.fixture
async def shop(world):
    return await Shop(world).watch()
