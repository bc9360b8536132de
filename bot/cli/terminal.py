"""The conversation's second adapter: a terminal, with buttons as numbered choices."""

import asyncio
import secrets
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from bot.background.threads import off_loop
from bot.chat.commands import read_command
from bot.chat.conversation import Conversation
from bot.chat.events import Event, Kind
from bot.chat.services import open_services
from bot.chat.upkeep import keep_up
from bot.learning.exchange import OPERATOR
from bot.messages.outlet import Address, Document
from bot.messages.quoting import plain
from bot.messages.replies import Reply
from bot.settings import Settings


class Terminal:
    """The conversation's `Outlet`. Only the latest message's buttons can be chosen."""

    own_link = ""

    def __init__(self, language: str | None) -> None:
        self._language = language
        self._choices: list[str] = []
        self._message_id = 0
        self._notice = ""

    def event(self, line: str) -> Event:
        """What a typed line means."""
        event = Event(
            secrets.randbits(63),
            OPERATOR,
            OPERATOR,
            text=line,
            author_id=OPERATOR,
            language=self._language,
        )
        if line.isdecimal() and len(line) < 3 and 0 < int(line) <= len(self._choices):
            return replace(
                event,
                kind=Kind.PRESS,
                text=self._choices[int(line) - 1],
                message_id=self._message_id,
            )
        if typed := read_command(line):
            return replace(event, command=typed.command, text=typed.text)
        return event

    def _print(self, message_id: int, reply: Reply) -> None:
        print(plain(reply.text))
        if reply.attachment:
            path = Path(tempfile.mkdtemp(prefix="caicai-")) / reply.attachment.name
            path.write_bytes(reply.attachment.content)
            print(path)
        if buttons := [button for row in reply.buttons for button in row]:
            self._message_id, self._choices = message_id, [button.data for button in buttons]
            print(
                "  ".join(f"[{number}] {button.label}" for number, button in enumerate(buttons, 1))
            )
        self._notice = ""
        print(flush=True)

    async def send(self, to: Address, reply: Reply) -> int | None:
        """Print a message. Telegram's chats cannot be reached from here."""
        if to.chat_id != OPERATOR:
            return None
        self._print(message_id := time.time_ns() // 1000, reply)  # Later than any earlier run's.
        return message_id

    async def edit(self, _chat_id: int, message_id: int, reply: Reply, /) -> None:
        """Print the message again."""
        self._print(message_id, reply)

    async def acknowledge(self, _press_id: str, notice: str, /) -> None:
        """Keep a notice for `flush`, since a message that follows would repeat it."""
        self._notice = notice

    def flush(self) -> None:
        """Print the last notice, if no message followed it."""
        if self._notice:
            print(self._notice, end="\n\n", flush=True)
            self._notice = ""

    async def is_admin(self, _chat_id: int, _user_id: int, /) -> bool:
        """The terminal is no group."""
        return False

    is_admin_now = is_admin

    async def admins(self, _chat_id: int, /) -> frozenset[int]:
        """The terminal is no group."""
        return frozenset()

    async def sees_all(self, _chat_id: int, /) -> bool:
        """No group's messages come here."""
        return False

    async def relay(self, _to: Address, _chat_id: int, _message_id: int, /) -> bool:
        """No group's messages come here."""
        return False

    async def download(self, _document: Document, /) -> bytes | None:
        """No file can be sent here; `caicai label` reads files."""
        return None


def _next_line(prompt: str) -> str | None:
    # Unbuffered, since a thread that waits inside a buffer would stop the interpreter from exiting.
    print(prompt, end="", flush=True)
    line = sys.stdin.buffer.raw.readline()  # type: ignore[union-attr]
    return line.decode(sys.stdin.encoding, "replace").strip("\ufeff \t\r\n") if line else None


async def converse(settings: Settings, language: str | None) -> None:
    """Answer lines until the input ends."""
    terminal, typed = Terminal(language), sys.stdin.isatty()
    async with open_services(
        settings.model_copy(update={"admin_ids": frozenset({OPERATOR})})
    ) as services:
        conversation = Conversation(services, terminal)
        upkeep = asyncio.create_task(keep_up(conversation, settings.retrain_interval))
        try:
            if typed:
                await conversation.converse(terminal.event("/start"))
            while (line := await off_loop(_next_line, "> " * typed)) is not None:
                if line:
                    await conversation.converse(terminal.event(line))
                    terminal.flush()
        finally:
            upkeep.cancel()
            with suppress(asyncio.CancelledError):
                await upkeep
