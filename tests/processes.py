"""The bot as a process of its own, to be signalled and killed."""

import asyncio
import os
import sys
from contextlib import suppress

from tests.botapi.server import TOKEN
from tests.world import ADMIN


class BotProcess:
    def __init__(self, telegram, log, **environment):
        self.log = log
        self.process = None
        self.environment = {
            "TELEGRAM_BOT_TOKEN": TOKEN,
            "TELEGRAM_API_URL": telegram.url,
            "CAICAI_ADMIN_IDS": ADMIN,
            "CAICAI_RATE_LIMIT": 0,
        } | environment

    async def start(self, command=(sys.executable, "-W", "error", "-m", "bot", "run")):
        environment = os.environ | {name: str(value) for name, value in self.environment.items()}
        with self.log.open("ab") as log:
            self.process = await asyncio.create_subprocess_exec(
                *command, env=environment, stdout=log, stderr=log
            )
        return self

    async def kill(self):
        with suppress(ProcessLookupError):
            self.process.kill()
        await self.process.wait()

    async def __aenter__(self):
        return await self.start()

    async def __aexit__(self, *_):
        await self.kill()
