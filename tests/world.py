"""The real bot on a real database, talking to the loopback server, and people who use it."""

import asyncio
import socket
import time
from dataclasses import dataclass

from bot.learning.opening import location, open_store
from bot.settings import Settings
from bot.telegram.runner import serve
from tests.botapi import updates
from tests.botapi.server import TOKEN
from tests.sheets import as_csv, labelled_rows

ADMIN = 7_000_000_001  # Over 32 bits, as real ids are.
GROUP = -1_001_234_567_890


async def until(condition, seconds=20):
    """Wait for a condition, plain or async, and return its value."""
    deadline = time.monotonic() + seconds
    while not (value := await found if asyncio.iscoroutine(found := condition()) else found):
        assert time.monotonic() < deadline, "it did not happen in time"
        await asyncio.sleep(0.005)
    return value


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


class World:
    def __init__(self, telegram, store):
        self.telegram = telegram
        self.store = store
        self.running = []

    def settings(self, **changes):
        base = {"TELEGRAM_BOT_TOKEN": TOKEN, "TELEGRAM_API_URL": self.telegram.url}
        return Settings(**base | {"admin_ids": [ADMIN], "rate_limit": 0} | changes)

    async def start(self, **changes):
        def contacts():
            return self.telegram.polls + self.telegram.webhook_calls

        before, stop = contacts(), asyncio.Event()
        task = asyncio.create_task(serve(self.settings(**changes), stop))
        self.running.append((task, stop))
        await until(lambda: task.done() or contacts() > before)
        if task.done():
            await self.running.pop()[0]
        return task

    async def stop(self):
        while self.running:
            task, stop = self.running.pop()
            if not task.done():
                stop.set()
                await task

    async def restart(self, **changes):
        await self.stop()
        await self.start(**changes)

    async def settle(self, seconds=60):
        """Wait until every update has been confirmed and handled."""

        async def idle():
            for task, _ in self.running:
                if task.done():
                    task.result()
            if self.telegram.pending:
                return False
            async with self.store.read() as tx:
                return not (await tx.inbox.sizes())[0]

        await until(idle, seconds)

    async def corrections(self, **values):
        async with self.store.read() as tx:
            return await tx.corrections.find(**values)

    def user(self, user_id=42, chat_id=None, language="en"):
        return User(self, user_id, chat_id or user_id, language)


def open_default_store():
    return open_store(location(Settings()))


@dataclass
class User:
    world: World
    id: int
    chat_id: int
    language: str

    @property
    def seen(self):
        return self.world.telegram.sent[self.chat_id]

    def post(self, text=None, **more):
        """Send a message without waiting, and return it."""
        message = updates.message(
            self.world.telegram, self.id, self.chat_id, text, language=self.language, **more
        )
        self.world.telegram.push(message=message)
        return message

    async def send(self, text=None, **more):
        """Send a message, and return the bot's replies."""
        before = len(self.seen)
        self.post(text, **more)
        await self.world.settle()
        return self.seen[before:]

    async def ask(self, text=None, **more):
        """Send a message, and return the one reply."""
        (reply,) = await self.send(text, **more)
        return reply

    async def press(self, message, label=None, data=None):
        """Press a button, and return the toast."""
        query = updates.press(
            self.world.telegram, self.id, message, data or message.data(label), self.language
        )
        self.world.telegram.push(callback_query=query)
        await self.world.settle()
        return self.world.telegram.toasts[query["id"]]

    async def upload(self, name, content, caption=None):
        return await self.send(
            caption, document=updates.document(self.world.telegram, name, content)
        )

    async def agree(self):
        await self.send("/privacy agree")
        return self

    async def teach(self, text, label):
        """Ask about a text and correct the answer, which is returned."""
        command = "/name" if label in ("female", "male", "unisex") else "/review"
        answer = await self.ask(f"{command} {text}")
        await self.send(f"/correct {label}", reply_to=answer)
        return answer

    async def label(self, texts, caption=None, heading="text"):
        """Send texts as a file, and return the labelled rows. Any question is answered "Both"."""
        status, *_ = await self.upload("a.csv", as_csv([[heading], *zip(texts)]), caption)
        if status.buttons:
            await self.press(status, "Both")
        return labelled_rows(self.seen[-1].file[1])

    async def verdict(self, text):
        """The first line of the answer about a review."""
        return (await self.ask(f"/review {text}")).headline
