"""Asks Telegram who a group's admins are, and whether the bot sees its messages."""

import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, Final

from telegram import Bot
from telegram.constants import ChatMemberStatus
from telegram.error import BadRequest, ChatMigrated, Forbidden

from bot.messages.outlet import LeftGroupError
from bot.telegram.raw import call_raw
from bot.telegram.retry import USUAL_TRIES, retry_call

_ADMINS_FRESH: Final = 60.0
_ADMIN: Final = (ChatMemberStatus.ADMINISTRATOR, ChatMemberStatus.OWNER)


class Members:
    """The questions of an `Outlet`. `moved` is called when a group turns out to be a supergroup."""

    def __init__(self, bot: Bot, moved: Callable[[int, int], Awaitable[None]]) -> None:
        self._bot = bot
        self._moved = moved
        self._admins: dict[int, frozenset[int]] = {}
        self._admins_since = 0.0

    async def _ask(self, method: str, **parameters: object) -> Any:
        return await retry_call(partial(call_raw, self._bot, method, 0, **parameters), USUAL_TRIES)

    async def admins(self, chat_id: int) -> frozenset[int]:
        """Among bots, the list has only this one."""
        try:
            members = await self._ask("getChatAdministrators", chat_id=chat_id)
        except ChatMigrated as error:
            await self._moved(chat_id, error.new_chat_id)
            return await self.admins(error.new_chat_id)
        except (BadRequest, Forbidden) as error:
            if isinstance(error, Forbidden) or "chat not found" in error.message.lower():
                raise LeftGroupError from None
            raise
        return frozenset(member["user"]["id"] for member in members)

    async def is_admin(self, chat_id: int, user_id: int) -> bool:
        """From the list of admins, since `getChatMember` is sure to work only for an admin bot."""
        if time.monotonic() - self._admins_since > _ADMINS_FRESH:
            self._admins, self._admins_since = {}, time.monotonic()
        if (admins := self._admins.get(chat_id)) is None:
            try:
                admins = self._admins[chat_id] = await self.admins(chat_id)
            except (BadRequest, LeftGroupError):
                return False
        return user_id in admins

    async def is_admin_now(self, chat_id: int, user_id: int) -> bool:
        """The list may leave an anonymous admin out, so someone who is missing is asked after."""
        if user_id in await self.admins(chat_id):
            return True
        try:
            member = await self._ask("getChatMember", chat_id=chat_id, user_id=user_id)
        except (BadRequest, Forbidden, ChatMigrated):
            return False
        return member["status"] in _ADMIN

    async def sees_all(self, chat_id: int) -> bool:
        """It does as an admin, or with privacy mode off."""
        try:
            if self._bot.id in await self.admins(chat_id):
                return True
        except LeftGroupError:
            return False
        return bool((await self._ask("getMe")).get("can_read_all_group_messages"))
