"""The command menus, by language and scope."""

import logging
from collections.abc import Iterable
from functools import partial
from typing import Final

from telegram import (
    Bot,
    BotCommandScope,
    BotCommandScopeAllChatAdministrators,
    BotCommandScopeAllPrivateChats,
    BotCommandScopeChat,
    BotCommandScopeDefault,
)
from telegram.error import BadRequest, Forbidden

from bot.chat.commands import Who, menu
from bot.locales import Translator
from bot.messages.quoting import plain
from bot.telegram.retry import retry_call

# Menus go by two-letter codes, so both Chinese scripts share one.
_LANGUAGES: Final = {None: "en", "zh": "zh-Hans"}
log = logging.getLogger(__name__)


async def set_menus(bot: Bot, admin_ids: Iterable[int]) -> None:
    """Show each person the commands that they may use. The handlers check for themselves."""
    scopes: list[tuple[BotCommandScope, Who]] = [
        (BotCommandScopeDefault(), Who.ANYONE),
        (BotCommandScopeAllPrivateChats(), Who.CHAT_ADMIN),
        (BotCommandScopeAllChatAdministrators(), Who.CHAT_ADMIN),
        *((BotCommandScopeChat(user_id), Who.BOT_ADMIN) for user_id in sorted(admin_ids)),
    ]
    for scope, who in scopes:
        try:
            for code, language in _LANGUAGES.items():
                _ = Translator(language)
                commands = [(name, plain(_(summary))) for name, summary in menu(who).items()]
                await retry_call(partial(bot.set_my_commands, commands, scope, code))
        except (BadRequest, Forbidden):
            log.warning(
                "A bot admin gets their menu once they have written to the bot and it restarts"
            )
