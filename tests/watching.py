"""A shop's watched group, with its owner and a customer."""

import time
from dataclasses import dataclass

from sqlalchemy import func, select

from storage import Remark, schema
from storage.remarks import Status
from tests.world import GROUP, User, World, until

OWNER, PARTNER, CUSTOMER = 61, 62, 70
# Plain enough for the linear model, so that most tests can do without the encoder.
COLD = "送餐太慢了，等了两个小时，太差了"
RUDE = "服务态度非常差，很失望"
GOOD = "味道非常好，很好吃，很满意"
HOURS = "明天几点开门"


@dataclass
class Shop:
    world: World
    chat_id: int = GROUP
    language: str = "en"

    def member(self, user_id=CUSTOMER):
        return self.world.user(user_id, self.chat_id, self.language)

    def private(self, user_id=OWNER):
        return self.world.user(user_id, language=self.language)

    async def watch(self, *admins):
        for admin in admins or [OWNER]:
            self.world.telegram.admins[self.chat_id].add(admin)
            await self.member(admin).send("/watch")
        return self

    async def hear(self, *texts, by=CUSTOMER, told=OWNER, **more):
        """Post messages together, and return what one admin gets for them."""
        before = len(self.private(told).seen)
        for text in texts:
            self.member(by).post(text, **more)
        await quiet(self.world)
        return self.private(told).seen[before:]


async def quiet(world):
    """Wait until every update is handled, and every alert that can be delivered is up to date."""

    async def idle():
        async with world.store.read() as tx:
            new = await tx.remarks.chats_with_new()
            return not (new or await tx.alerts.users_due(time.time() + 60))

    await world.settle()
    await until(idle, 60)


async def press(user: User, message, label=None, data=None):
    toast = await user.press(message, label, data)
    await quiet(user.world)
    return toast


async def kept(store):
    """The number of rows in each of watching's tables that has any."""
    async with store.read() as tx:
        counts = {
            table.name: await tx.connection.scalar(select(func.count()).select_from(table))
            for table in schema.WATCHING
        }
    return {name: count for name, count in counts.items() if count}


async def plant(store, remarks, messages=0, chat_id=GROUP, at=None):
    """Store remarks, given as (verdict, topic) pairs, as if they and more talk had been read."""
    async with store.write() as tx:
        group = await tx.watches.group(chat_id)
        ids = [group.last_message_id + 1 + n for n in range(max(messages, len(remarks)))]
        await tx.remarks.add(
            [
                Remark(
                    tx.remarks.id_of(chat_id, ids[n]),
                    *(chat_id, ids[n], None, CUSTOMER, verdict, (topic,), Status.OPEN),
                    at or time.time(),
                    group.messages + n,
                )
                for n, (verdict, topic) in enumerate(remarks)
            ]
        )
        await tx.watches.count({chat_id: ids})


async def all_that_is_stored(store):
    """Every value in every table, decrypted, as one text."""
    values = []
    async with store.read() as tx:
        for table in schema.metadata.sorted_tables:
            for row in (await tx.connection.execute(select(table))).mappings():
                values += [
                    store.cipher.open(value) if name.startswith("sealed_") and value else value
                    for name, value in row.items()
                ]
    return " ".join(v.decode(errors="ignore") if isinstance(v, bytes) else str(v) for v in values)
