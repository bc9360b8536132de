"""The whole bot under load and under kills."""

import asyncio
import random
import re
import sys
import time
from collections import Counter

import numpy as np

from benchmarks.reporting import table
from benchmarks.rig import megabytes, rig, spread
from benchmarks.speed import zh_reviews
from storage import Answer, now
from tests import databases
from tests.botapi import updates
from tests.processes import BotProcess
from tests.sheets import as_csv, as_xlsx
from tests.teaching import plant
from tests.world import ADMIN, free_port, until

_SCRIPT = ["/privacy agree", "/name #0", "/correct male", "/name #1", "/name #2"]


async def kills(corpora, database_url=""):
    """3,000 updates in 600 chats, with 20 kills; with PostgreSQL, of one of two replicas."""
    chance, ports = random.Random(0), [free_port(), free_port()]
    async with rig(corpora, database_url) as world:
        telegram, users = world.telegram, [world.user(1_000 + number) for number in range(600)]
        telegram.latency = 0.05
        hooks = [
            {"CAICAI_WEBHOOK_URL": "https://bot.example/", "CAICAI_WEBHOOK_PORT": port}
            for port in ports
        ]
        bots = [
            await BotProcess(telegram, world.folder / "log", **own).start()
            for own in (hooks if database_url else [{}])
        ]
        delivery = asyncio.create_task(
            telegram.deliver([f"http://127.0.0.1:{port}/" for port in ports], 8)
        )
        try:
            for group in range(20):
                # The victim is up once it has polled, or has registered the webhook.
                await until(lambda: telegram.polls or telegram.webhook_calls >= len(bots), 60)
                replies = world.replies
                for text in _SCRIPT:
                    for user in users[group::20]:
                        user.post(text)
                goal = replies + chance.randrange(5, 140)
                await until(lambda: world.replies >= goal, 60)
                await asyncio.sleep(chance.random() / 20)
                await bots[0].kill()
                telegram.polls, telegram.webhook_calls = 0, len(bots) - 1
                await bots[0].start()
            await world.settle(300)  # Updates that met three kills run one at a time.
        finally:
            delivery.cancel()
            for bot in bots:
                await bot.kill()
        signs = "Thank you", "#0", "Saved", "#1", "#2"
        unanswered = sum(
            not any(sign in m.text for m in user.seen) for user in users for sign in signs
        )
        rows = Counter(row.user_id for row in await world.corrections())
        lost, doubled = sum(not rows[user.id] for user in users), sum(n > 1 for n in rows.values())
        return (
            f"unanswered {unanswered}, corrections lost {lost}, doubled {doubled}; replies"
            f" repeated {world.replies - 3_000}"
        )


async def rate(corpora, count, *command, **environment):
    async with rig(corpora) as world:
        world.telegram.latency, world.telegram.keep = 0.05, False
        async with world.bot(*command, **environment):
            await world.backlog(300, 300)
            return await world.backlog(count, 3_000)


async def throughput(corpora):
    echo = {
        n: await rate(corpora, 3_000, (sys.executable, "-m", "benchmarks.echo_bot", str(n)))
        for n in (16, 32, 64)
    }
    best = max(echo, key=echo.get)
    fast = await rate(corpora, 9_000, CAICAI_ENCODER="off")
    return (
        f"{await rate(corpora, 3_000):,.0f} a second; without the encoder {fast:,.0f}, which is"
        f" {fast / echo[best]:.2f}x the stock echo bot's {echo[best]:.0f} (concurrency {best})"
    )


async def latency(corpora):
    async with rig(corpora) as world, world.bot():
        yield "25 updates a second", spread(await world.steady())
        rows = corpora.reviews("train").query("target != 0.5").sample(10_000, random_state=0)
        await plant(
            world.store, ADMIN, list(zip(rows.text, rows.label, strict=True)), sharing="approved"
        )
        yield (
            "The same, during a retrain of 10,000 rows",
            spread(await world.steady(during=asyncio.create_task(world.timed("/retrain", ADMIN)))),
        )


async def files(corpora):
    rows = [
        ["订单", "评论"],
        *enumerate((re.sub("[\x00-\x1f]", " ", t) for t in zh_reviews(corpora, 5_000)), 1),
    ]
    async with rig(corpora) as world, world.bot():
        for name, content in (
            ("a.csv", as_csv(rows).decode().encode("gbk", "ignore")),
            ("a.xlsx", as_xlsx(rows)),
        ):
            user, start = world.user(next(world.chats)), time.perf_counter()
            user.post(document=updates.document(world.telegram, name, content))
            done = asyncio.create_task(until(lambda: len(user.seen) == 3, 300))
            delays = await world.steady(during=done)
            yield (
                f"5,000 reviews in `{name}`, with the report",
                f"{user.seen[-1].at - start:.1f} s; another chat's slowest reply"
                f" {delays.max():.0f} ms",
            )


async def memory(corpora):
    async with rig(corpora) as world, world.bot() as bot:
        world.telegram.keep, readings = False, []
        for _ in range(10):
            await world.backlog(5_000, 5_000)
            readings.append(megabytes(bot))
    return (
        " → ".join(f"{readings[at]:.0f}" for at in (0, 4, 9)) + " MB after 5,000, 25,000 and 50,000"
    )


async def full_store(corpora):
    async with rig(corpora) as world, world.bot():

        async def medians():
            kinds = (lambda: next(world.texts)), (lambda: "/stats")
            return [np.median([await world.timed(kind()) for _ in range(300)]) for kind in kinds]

        empty, chance = await medians(), random.Random(0)
        for start in range(0, 1_000_000, 10_000):
            chats = [chance.randrange(1_000, 21_000) for _ in range(10_000)]
            async with world.store.write() as tx:
                await tx.records.add(
                    [
                        Answer(
                            chance.getrandbits(63),
                            c,
                            start + n,
                            c,
                            c,
                            now(),
                            "gender",
                            next(world.texts),
                            "male",
                            "",
                        )
                        for n, c in enumerate(chats)
                    ]
                )
                await tx.tallies.add(chats)
        world.chats = iter(range(1_000, 21_000))
        full = await medians()
    return (
        f"a reply {empty[0]:.1f} → {full[0]:.1f} ms, `/stats` {empty[1]:.1f} → {full[1]:.1f} ms"
        " (medians)"
    )


async def measure(corpora):
    yield "20 kills across 3,000 updates", await kills(corpora)
    if databases.SERVER:
        async with databases.new_database() as url:
            yield "The same, killing one of two replicas on PostgreSQL", await kills(corpora, url)
    yield "Updates, with 50 ms of API latency and 3,000 chats", await throughput(corpora)
    for part in latency, files:
        async for row in part(corpora):
            yield row
    yield "Resident memory over 50,000 updates", await memory(corpora)
    yield "An empty store, then 1,000,000 stored answers", await full_store(corpora)


def run(corpora, _teacher):
    async def rows():
        return [row async for row in measure(corpora)]

    yield "serving", table(["Test", "Result"], asyncio.run(rows()))
