"""Turns Telegram's updates into the conversation's events, keeping only what those need."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Final

from telegram import CallbackQuery, Chat, Message, MessageEntity, MessageOriginUser, Update, User

from bot.chat.commands import COMMANDS
from bot.chat.events import Event, Kind, Quoted
from bot.messages.outlet import Document
from storage.cipher import Cipher

ALLOWED_UPDATES: Final = (Update.MESSAGE, Update.CALLBACK_QUERY, Update.INLINE_QUERY)
_READS_QUOTED_TEXT: Final = (None, "name", "review", "why")
_CONTENT: Final = (
    "photo",
    "sticker",
    "voice",
    "video",
    "video_note",
    "audio",
    "animation",
    "contact",
    "location",
    "poll",
    "dice",
)


class Lane(Enum):
    """How an event is handled."""

    INBOX = auto()
    INLINE = auto()
    OVERHEARD = auto()
    """Group talk not meant for the bot. Like inline queries, it is never stored."""


@dataclass(frozen=True)
class Translation:
    """Knows which bot it is."""

    me: User
    cipher: Cipher

    def __call__(self, update: Update) -> tuple[Lane, Event] | None:
        """An update's event; None for one to ignore, such as an edit."""
        found: tuple[Lane, Event] | None = None
        if update.message:
            found = self._message(update.message)
        elif update.callback_query:
            found = _press(update.callback_query)
        elif query := update.inline_query:
            user = query.from_user
            # Chat 0 has no layer of its own, and no settings.
            event = Event(
                0, 0, user.id, text=query.query, language=user.language_code, press_id=query.id
            )
            return Lane.INLINE, event
        if not found:
            return None
        # Update ids start afresh after an idle week, so the id alone could pass for a repeat.
        lane, event = found
        identity = (
            f"{update.update_id} {event.chat_id} {event.message_id} {event.press_id} {event.text}"
        )
        return lane, replace(event, id=self.cipher.number(identity))

    def _message(self, message: Message) -> tuple[Lane, Event] | None:
        chat, sender = message.chat, _sender(message)
        if moved := message.migrate_to_chat_id or message.migrate_from_chat_id:
            old, new = (chat.id, moved) if message.migrate_to_chat_id else (moved, chat.id)
            # It queues in the chat that it was posted in, ahead of what follows there.
            return Lane.INBOX, Event(
                0, chat.id, None, Kind.MOVED, private=False, text=f"{old} {new}"
            )
        from_bot = sender is not None and sender.is_bot
        via_us = message.via_bot is not None and message.via_bot.id == self.me.id
        if from_bot or via_us or message.is_automatic_forward:
            return None
        private = chat.type == Chat.PRIVATE
        text, command, addressee = self._split(message)
        if addressee not in (None, self._username):
            return None
        document = _document(message)
        if not (text or command or addressee or document or (private and _has_content(message))):
            return None
        quoted = self._quoted(message, command in _READS_QUOTED_TEXT and not text and not document)
        addressed = private or addressee is not None or bool(quoted and quoted.ours)
        event = Event(
            id=0,
            chat_id=chat.id,
            user_id=sender.id if sender else None,
            private=private,
            text=text,
            command=command,
            addressed=addressed,
            message_id=message.message_id,
            thread_id=message.message_thread_id if message.is_topic_message else None,
            author_id=_author(message),
            language=sender.language_code if sender else None,
            anonymous_admin=message.sender_chat is not None and message.sender_chat.id == chat.id,
            quoted=quoted,
            document=document,
        )
        if addressed or command in COMMANDS:
            return Lane.INBOX, event
        return (Lane.OVERHEARD, event) if text and not command else None

    @property
    def _username(self) -> str:
        return (self.me.username or "").lower()

    def _split(self, message: Message) -> tuple[str, str | None, str | None]:
        """The text less its command or mention of the bot; the command; and the bot named."""
        text = message.text or message.caption or ""
        entities = message.parse_entities() if message.text else message.parse_caption_entities()
        for entity, written in entities.items():
            if entity.type == MessageEntity.BOT_COMMAND and entity.offset == 0:
                command, _, addressee = written[1:].lower().partition("@")
                return text[len(written) :].strip(), command, addressee or None
        for entity, written in entities.items():
            if entity.type == MessageEntity.MENTION and written[1:].lower() == self._username:
                # Offsets count UTF-16 units.
                before = text.encode("utf-16-le")[: 2 * entity.offset].decode("utf-16-le")
                rest = f"{before.strip()} {text[len(before) + len(written) :].strip()}"
                return rest.strip().lstrip(",，:： "), None, self._username
        return text.strip(), None, None

    def _quoted(self, message: Message, with_text: bool) -> Quoted | None:
        original = message.reply_to_message
        if (
            not original or original.forum_topic_created
        ):  # Every message in a topic "replies" to that.
            return None
        if original.from_user and original.from_user.id == self.me.id:
            return Quoted(original.message_id, ours=True)
        text = (original.text or original.caption or "") if with_text else ""
        return Quoted(original.message_id, text, _author(original))


def _document(message: Message) -> Document | None:
    if not (file := message.document) or message.animation:  # A GIF comes as both.
        return None
    return Document(file.file_id, file.file_name or "file", file.file_size or 0)


def _has_content(message: Message) -> bool:
    return any(getattr(message, kind) for kind in _CONTENT)


def _sender(message: Message) -> User | None:
    """With `sender_chat` set, `from_user` is a stand-in that many people share."""
    return None if message.sender_chat else message.from_user


def _author(message: Message) -> int | None:
    origin, author = message.forward_origin, _sender(message)
    if origin:
        author = origin.sender_user if isinstance(origin, MessageOriginUser) else None
    return author.id if author and not author.is_bot else None


def _press(query: CallbackQuery) -> tuple[Lane, Event]:
    message, user = query.message, query.from_user
    in_topic = isinstance(message, Message) and message.is_topic_message
    return Lane.INBOX, Event(
        id=0,
        chat_id=message.chat.id if message else user.id,
        user_id=user.id,
        kind=Kind.PRESS,
        private=not message or message.chat.type == Chat.PRIVATE,
        text=(query.data or "") if message else "",
        message_id=message.message_id if message else 0,
        thread_id=message.message_thread_id if isinstance(message, Message) and in_topic else None,
        language=user.language_code,
        press_id=query.id,
    )
