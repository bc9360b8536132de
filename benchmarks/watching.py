"""The whole bot while it watches many busy groups."""

import asyncio
import itertools
import random
import time

import numpy as np

from benchmarks.reporting import table
from benchmarks.rig import megabytes, rig, spread
from tests import cases
from tests.watching import Shop, quiet
from tests.world import GROUP, until

_GROUPS, _RATE = 100, 50
_COMPLAINING = 0.1  # A bad day: five complaints a second.


def _talk():
    """Endless messages, each unlike the others, so that none is answered from a cache."""
    rows, chance = cases.shop_talk(), random.Random(0)
    kinds = [list(rows.text[rows.complains == own]) for own in (False, True)]
    for number in itertools.count():
        yield f"{chance.choice(kinds[chance.random() < _COMPLAINING])} #{number}"


async def _steady(world, shops, talk, seconds):
    """The delays of two questions a second, half of them from admins who are getting alerts."""
    asked, start, chance = [], time.perf_counter(), random.Random(seconds)
    for number in range(seconds * _RATE):
        chance.choice(shops).member(5_000 + number % 2_000).post(next(talk))
        if number % (_RATE // 2) == 0:
            admin = 100 + len(asked) // 2 % _GROUPS if len(asked) % 2 else None
            asked.append(asyncio.create_task(_answered(world, admin or next(world.chats))))
        await asyncio.sleep(start + (number + 1) / _RATE - time.perf_counter())
    return np.array(await asyncio.gather(*asked))


async def _answered(world, user_id):
    """Milliseconds to an answer, which an alert that comes first must not pass for."""
    user, start = world.user(user_id), time.perf_counter()
    before = len(user.seen)
    user.post(f"/review {next(world.texts)[:200]}")

    def answer():
        return next((m for m in user.seen[before:] if not m.relayed and m.text[0] != "🔔"), None)

    return 1000 * ((await until(answer, 120)).at - start)


async def _backlog(world, shops, talk, count):
    """Messages read a second."""
    start = time.perf_counter()
    for number in range(count):
        shops[number % _GROUPS].member().post(next(talk))
    await until(lambda: not world.telegram.pending, 600)
    world.telegram.posted.clear()
    return count / (time.perf_counter() - start)


async def measure(corpora, seconds=60, flood=3_000):
    async with rig(corpora) as world, world.bot(CAICAI_RATE_LIMIT=30) as bot:
        shops, talk = [Shop(world, GROUP - number) for number in range(_GROUPS)], _talk()
        await asyncio.gather(*(shop.watch(100 + n) for n, shop in enumerate(shops)))
        await world.timed("/review 还可以吧")  # Loads the encoder.
        world.telegram.latency = 0.05
        delays = await _steady(world, shops, talk, seconds)
        yield (
            f"A direct question, during {_RATE} watched messages a second in {_GROUPS} groups",
            f"{spread(delays)}; slowest {delays.max():.0f} ms",
        )
        start = time.perf_counter()
        await quiet(world)
        yield "Alerts up to date after the last message", f"{time.perf_counter() - start:.0f} s"
        rates, memory = [], []
        for _ in range(5):
            rates.append(await _backlog(world, shops, talk, flood))
            memory.append(f"{megabytes(bot):.0f}")
        yield "A backlog of watched talk", f"{np.median(rates):.0f} messages a second"
        yield f"Resident memory after each {flood:,} more", " → ".join(memory) + " MB"


def run(corpora, _teacher):
    async def rows():
        return [row async for row in measure(corpora)]

    yield "watching", table(["Test", "Result"], asyncio.run(rows()))
