"""Learning at size, and under poison."""

import asyncio

import numpy as np

from benchmarks.reporting import table
from benchmarks.rig import megabytes, rig, spread
from bot.learning import teaching
from tests.teaching import own_vote, plant
from tests.world import ADMIN

_OPPOSITE = {"positive": "negative", "negative": "positive"}


def labelled(corpora, count):
    rows = (
        corpora.reviews("train")
        .query("target != 0.5")
        .drop_duplicates("text")
        .sample(count, random_state=0)
    )
    return list(zip(rows.text, rows.label, strict=True))


async def retrain(world):
    """Seconds, and the delays of other chats' replies meanwhile."""
    timing = asyncio.create_task(world.timed("/retrain", ADMIN, patience=900))
    delays = await world.steady(during=timing)
    return await timing / 1000, delays


async def one_layer(corpora, count):
    async with rig(corpora) as world, world.bot() as bot:
        await plant(
            world.store, 2, labelled(corpora, count), sharing="approved", suspended_in_chat=True
        )
        seconds, delays = await retrain(world)
        return (
            f"{seconds:.1f} s, peak {megabytes(bot, 'VmHWM'):.0f} MB; replies meanwhile:"
            f" {spread(delays)}"
        )


async def many_chats(corpora):
    async with rig(corpora) as world, world.bot() as bot:
        votes = [
            own_vote(world.store, 1_000 + number // 10, text, label)
            for number, (text, label) in enumerate(labelled(corpora, 100_000))
        ]
        async with world.store.write() as tx:
            await teaching.add(tx, votes)
        seconds, _ = await retrain(world)
        world.texts = iter(["/review 味道还不错"] * 10_000)
        await world.backlog(10_000, 10_000)
        return (
            f"retrained in {seconds:.0f} s; peak {megabytes(bot, 'VmHWM'):.0f} MB after answering"
            " in each"
        )


async def poison(corpora):
    texts = corpora.reviews("dev").text.sample(1_000, random_state=0)
    async with rig(corpora) as world, world.bot():

        async def answers():
            users = [world.user(next(world.chats)) for _ in texts]
            for user, text in zip(users, texts, strict=True):
                user.post(f"/review {text}")
            await world.settle()
            return np.array([user.seen[0].headline for user in users])

        before, rows = (
            await answers(),
            [(text, _OPPOSITE[label]) for text, label in labelled(corpora, 5_000)],
        )
        for account in range(50):
            await plant(world.store, 1_000 + account, rows[account::50], sharing="offered")
        await retrain(world)
        yield (
            "50 accounts offer 5,000 inverted rows",
            f"{np.sum(await answers() != before)} of 1,000 answers change in other chats",
        )
        async with world.store.write() as tx:
            for offer in await tx.corrections.find(sharing="offered"):
                await teaching.judge(tx, offer, approve=True)
        await retrain(world)
        verdict = world.user(ADMIN).seen[-1].text.partition("would fall ")[2].partition(". ")[0]
        yield (
            "The same, approved by mistake",
            f"held back, since the probes would fall {verdict};"
            f" {np.sum(await answers() != before)} change",
        )


async def measure(corpora):
    rows = [
        [f"Retraining {count:,} rows", await one_layer(corpora, count)]
        for count in (10_000, 100_000)
    ]
    rows.append(["10,000 chats, each with a layer of 10 rows", await many_chats(corpora)])
    return rows + [row async for row in poison(corpora)]


def run(corpora, _teacher):
    yield "scale", table(["Test", "Result"], asyncio.run(measure(corpora)))
