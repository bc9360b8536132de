"""Delivers the conversation's replies through the Bot API."""

import asyncio
import logging
import re
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Final, TypeVar
from urllib.parse import urlsplit

from telegram import (
    Bot,
    File,
    InlineQueryResultArticle,
    InputTextMessageContent,
    LinkPreviewOptions,
    Message,
    ReplyParameters,
)
from telegram.constants import ParseMode
from telegram.error import (
    BadRequest,
    ChatMigrated,
    Forbidden,
    InvalidToken,
    NetworkError,
    TelegramError,
)

from bot.chat.inline import Suggestion
from bot.messages.outlet import (
    MAX_UPLOAD,
    Address,
    Document,
    MediaForbiddenError,
    TooLargeError,
    UnsharedFileError,
)
from bot.messages.replies import Reply
from bot.telegram.members import Members
from bot.telegram.pacing import Pacer
from bot.telegram.raw import call_raw
from bot.telegram.retry import USUAL_TRIES, retry_call

_NO_PREVIEW: Final = LinkPreviewOptions(is_disabled=True)
_TOAST: Final = 200
# Refusals that come from the state of the chat, not from a fault in the message.
_GONE: Final = (
    "not found",
    "not modified",
    "can't be edited",
    "rights",
    "topic_",
    "topic must be specified",
    "chat_",
    "peer_id_invalid",
    "message_id_invalid",
    "reaction_invalid",
    "deactivated",
)
_NO_MEDIA: Final = re.compile(
    r"rights to send (documents|photos)|chat_send_(docs|photos|media)_forbidden", re.IGNORECASE
)
_TOO_BIG: Final = "file is too big"
_GLANCES_AT_ONCE: Final = 64  # A quarter of the transport's connections.
T = TypeVar("T")
log = logging.getLogger(__name__)


def _layout(reply: Reply) -> dict[str, Any]:
    """As plain JSON, since the library's objects are slow to build."""
    rows = [
        [{"text": b.label, "callback_data": b.data} for b in row] for row in reply.buttons if row
    ]
    keyboard = {"reply_markup": {"inline_keyboard": rows}} if rows else {}
    preview = {} if reply.attachment else {"link_preview_options": {"is_disabled": True}}
    return {"parse_mode": "HTML", **keyboard, **preview}


class TelegramOutlet(Members):
    """The conversation's `Outlet`. `moved` is called when a group turns out to be a supergroup."""

    def __init__(
        self, bot: Bot, pacer: Pacer, moved: Callable[[int, int], Awaitable[None]]
    ) -> None:
        super().__init__(bot, moved)
        self._pacer = pacer
        self._reactions = Pacer(0)  # Their own queue, so that they hold no answer up.
        self._glances = asyncio.Semaphore(_GLANCES_AT_ONCE)

    @property
    def own_link(self) -> str:
        """With a parameter, which brings the Start button back in a chat that has been used."""
        return f"{self._bot.link}?start=watch"

    async def _deliver(self, chat_id: int, call: Callable[[], Awaitable[T]]) -> T | None:
        async def paced() -> T:
            await self._pacer.wait(chat_id)
            return await call()

        try:
            return await retry_call(paced, USUAL_TRIES)
        except (BadRequest, Forbidden) as error:
            reason = error.message.lower()
            if _NO_MEDIA.search(reason):
                raise MediaForbiddenError from None
            if _TOO_BIG in reason:
                raise TooLargeError from None
            # Forbidden: blocked, or removed from the group.
            if isinstance(error, Forbidden) or any(sign in reason for sign in _GONE):
                return None
            raise
        except NetworkError:
            # However long an outage lasts, it costs an update only one of its tries.
            await retry_call(self._bot.get_me)
            raise

    async def send(self, to: Address, reply: Reply) -> int | None:
        """Send a message, a file or a picture."""
        options: dict[str, Any] = {
            "chat_id": to.chat_id,
            "message_thread_id": to.thread_id,
            "direct_messages_topic_id": to.direct_topic_id,
            "api_kwargs": _layout(reply),
        }
        if to.quoting:
            options["reply_parameters"] = ReplyParameters(
                to.quoting, allow_sending_without_reply=True
            )
        text, file = str(reply.text), reply.attachment
        call: Callable[[], Awaitable[Message]]
        if file is None:
            call = partial(self._bot.send_message, text=text, **options)
        elif len(file.content) > MAX_UPLOAD:
            raise TooLargeError
        elif file.picture:
            call = partial(
                self._bot.send_photo,
                photo=file.content,
                caption=text,
                filename=file.name,
                **options,
            )
        else:
            call = partial(
                self._bot.send_document,
                document=file.content,
                caption=text,
                filename=file.name,
                **options,
            )
        try:
            sent = await self._deliver(to.chat_id, call)
        except ChatMigrated as error:
            await self._moved(to.chat_id, error.new_chat_id)
            # Its buttons would name the old chat, so it goes without them.
            await self.send(Address(error.new_chat_id), Reply(reply.text, (), file))
            return None
        return sent.message_id if sent else None

    async def edit(self, chat_id: int, message_id: int, reply: Reply) -> None:
        """Change a message, if it is still there and would differ."""
        call = partial(
            self._bot.edit_message_text,
            str(reply.text),
            chat_id,
            message_id,
            api_kwargs=_layout(reply),
        )
        with suppress(ChatMigrated):
            await self._deliver(chat_id, call)

    async def acknowledge(self, press_id: str, notice: str) -> None:
        """Answer a callback query. A late answer is refused, which undoes nothing."""
        with suppress(TelegramError):
            await retry_call(
                partial(self._bot.answer_callback_query, press_id, notice[:_TOAST] or None), 2
            )

    async def relay(self, to: Address, chat_id: int, message_id: int) -> bool:
        """Forward a message. Only a copy can be a reply, or leave a group that forbids forwards."""
        options: dict[str, Any] = {
            "chat_id": to.chat_id,
            "from_chat_id": chat_id,
            "message_id": message_id,
            "disable_notification": True,
        }
        # The bot does not know whether the group protects its content, so no copy travels on.
        copy = partial(call_raw, self._bot, "copyMessage", protect_content=True, **options)
        if to.quoting:
            reply = {"message_id": to.quoting, "allow_sending_without_reply": True}
            calls = [partial(copy, reply_parameters=reply)]
        else:
            calls = [partial(call_raw, self._bot, "forwardMessage", **options), copy]
        for call in calls:
            with suppress(BadRequest, ChatMigrated, MediaForbiddenError):
                if await self._deliver(to.chat_id, call):
                    return True
        return False

    async def download(self, document: Document) -> bytes | None:
        """Fetch a file."""
        try:
            file = await retry_call(partial(self._bot.get_file, document.file_id), USUAL_TRIES)
            return await retry_call(partial(self._fetch, file), USUAL_TRIES)
        except BadRequest as error:
            if _TOO_BIG in error.message.lower():
                raise TooLargeError from None
            return None

    async def _fetch(self, file: File) -> bytes | None:
        try:
            return bytes(await file.download_as_bytearray())
        except (InvalidToken, OSError):  # The library reads any 404 as a bad token.
            if urlsplit(self._bot.base_file_url).hostname == "api.telegram.org":
                return None
        log.warning(
            "The server at TELEGRAM_API_URL does not serve files: run it with --local, and let the"
            " bot read its folder at the same path"
        )
        raise UnsharedFileError

    async def react(self, chat_id: int, message_id: int, emoji: str) -> None:
        """Put a quiet reaction on a message, if the group allows it."""
        await self._reactions.wait(chat_id)
        await self._glance(partial(self._bot.set_message_reaction, chat_id, message_id, emoji), 3)

    async def suggest(self, query_id: str, suggestions: Sequence[Suggestion]) -> None:
        """Answer an inline query. Telegram would otherwise show one user's results to others."""
        results = [
            InlineQueryResultArticle(
                str(number),
                found.title,
                InputTextMessageContent(
                    str(found.reply.text), ParseMode.HTML, link_preview_options=_NO_PREVIEW
                ),
                description=found.description,
            )
            for number, found in enumerate(suggestions)
        ]
        await self._glance(
            partial(self._bot.answer_inline_query, query_id, results, 10, is_personal=True), 2
        )

    async def _glance(self, call: Callable[[], Awaitable[object]], tries: int) -> None:
        """Make a call that may be lost, leaving most connections to the replies."""

        async def bounded() -> None:
            async with self._glances:
                await call()

        with suppress(TelegramError):
            await retry_call(bounded, tries)
