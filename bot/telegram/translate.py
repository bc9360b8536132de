"""Turns Telegram's updates into the conversation's events, keeping only what those need."""

import re
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Final, NamedTuple

from pydantic import ValidationError
from telegram import User as BotUser
from telegram.constants import ChatMemberStatus, ChatType, MessageEntityType, UpdateType

from bot.chat.commands import COMMANDS, Typed, read_command
from bot.chat.events import Event, Kind, Quoted
from bot.messages.outlet import Document
from bot.telegram.updates import (
    CallbackQuery,
    Envelope,
    MemberChange,
    Message,
    Original,
    UnreadableUpdate,
    Update,
    User,
)
from bot.watch.listener import Said
from storage.cipher import Cipher

ALLOWED_UPDATES: Final = (
    UpdateType.MESSAGE,
    UpdateType.EDITED_MESSAGE,
    UpdateType.CALLBACK_QUERY,
    UpdateType.INLINE_QUERY,
    UpdateType.MY_CHAT_MEMBER,
)
_EDITS_WITHIN: Final = 86_400  # Seconds from the message. A later edit is no news.
_READS_QUOTED_TEXT: Final = (None, "name", "review", "why")
# Inside these, a command or the bot's name is shown to people, and not said to the bot.
_VERBATIM: Final = (
    MessageEntityType.CODE,
    MessageEntityType.PRE,
    MessageEntityType.URL,
    MessageEntityType.EMAIL,
)


class Lane(Enum):
    """How an event is handled."""

    INBOX = auto()
    INLINE = auto()
    OVERHEARD = auto()
    """Group talk not meant for the bot. Like inline queries, it is never stored."""
    EDITED = auto()
    """An edit of a group's message. It gets no answer and no reaction, but may be watched."""


class Arrival(NamedTuple):
    """An update's event, and where it goes."""

    lane: Lane
    event: Event
    album: str | None = None
    said: Said | None = None
    """What to read, if its group is watched."""


@dataclass(frozen=True)
class Translation:
    """Knows which bot it is."""

    me: BotUser
    cipher: Cipher

    def __call__(self, content: object) -> Arrival | None:
        """The event in an update's JSON; None for one to ignore.

        Raises `ValidationError` for an update that is not as the Bot API describes it.
        """
        update, found = Update.model_validate(content), None
        if update.message:
            found = self._message(update.message)
        elif update.edited_message:
            found = self._edit(update.edited_message)
        elif update.my_chat_member:
            found = _membership(update.my_chat_member)
        elif update.callback_query:
            found = Arrival(Lane.INBOX, _press(update.callback_query))
        elif query := update.inline_query:
            user = query.from_user
            # Chat 0 has no layer of its own, and no settings.
            event = Event(
                0, 0, user.id, text=query.query, language=user.language_code, press_id=query.id
            )
            return Arrival(Lane.INLINE, event)
        return found and self._numbered(update.update_id, found)

    def apology(self, content: object) -> Arrival | None:
        """An event that tells the sender of an unreadable update, if that was meant for the bot."""
        try:
            update = UnreadableUpdate.model_validate(content)
        except ValidationError:
            return None
        event = _placed(update.message, _sender(update.message)).notice(Kind.FAILED)
        found = Arrival(Lane.INBOX, event)
        return self._numbered(update.update_id, found) if event.private else None

    def _numbered(self, update_id: int, found: Arrival) -> Arrival:
        # Update ids start afresh after an idle week, so the id alone could pass for a repeat.
        event = found.event
        identity = f"{update_id} {event.chat_id} {event.message_id} {event.press_id} {event.text}"
        return found._replace(event=replace(event, id=self.cipher.number(identity)))

    def _message(self, message: Message) -> Arrival | None:
        chat, sender = message.chat, _sender(message)
        if moved := message.migrate_to_chat_id or message.migrate_from_chat_id:
            old, new = (chat.id, moved) if message.migrate_to_chat_id else (moved, chat.id)
            # It queues in the chat that it was posted in, ahead of what follows there.
            return Arrival(
                Lane.INBOX, Event(0, chat.id, None, Kind.MOVED, private=False, text=f"{old} {new}")
            )
        from_bot = sender is not None and sender.is_bot
        via_us = message.via_bot is not None and message.via_bot.id == self.me.id
        if from_bot or via_us or message.is_automatic_forward:
            return None
        text, command, addressee = self._split(message)
        if addressee not in (None, self._username):
            return None
        event, document = _placed(message, sender), _document(message)
        has_media = event.private and message.media is not None
        if not (text or command or addressee or document or has_media):
            return None
        with_text = command in _READS_QUOTED_TEXT and not text and not document
        quoted = self._quoted(message, with_text, command)
        event = replace(
            event,
            text=text,
            command=command,
            addressed=event.private or addressee is not None or bool(quoted and quoted.ours),
            author_id=_author(message),
            anonymous_admin=message.sender_chat is not None and message.sender_chat.id == chat.id,
            quoted=quoted,
            document=document,
        )
        if event.addressed or command in COMMANDS:
            return Arrival(Lane.INBOX, event, message.media_group_id, _said(event))
        if command:
            return None
        return Arrival(Lane.OVERHEARD, event, message.media_group_id, _said(event))

    def _edit(self, message: Message) -> Arrival | None:
        """Telegram also sends one for changes that are not the author's, without `edit_date`."""
        recent = message.edit_date and message.edit_date - message.date < _EDITS_WITHIN
        if not (recent and (found := self._message(message)) and found.said):
            return None
        return Arrival(Lane.EDITED, found.event, said=replace(found.said, edited=True))

    @property
    def _username(self) -> str:
        return (self.me.username or "").lower()

    def _split(self, message: Message) -> Typed:
        """Find a command, or a mention of the bot, in the text itself.

        Telegram marks neither where a letter adjoins, and Chinese is typed without spaces.
        """
        text = message.text
        if (typed := read_command(text)) and not _is_verbatim(message, 0):
            return typed
        # The first group is a command in the midst of a text, which asks for nothing.
        mention = rf"(/\w{{1,64}})?@{self._username}(?!\w|\.[a-z])"
        for found in re.finditer(mention, text, re.ASCII | re.IGNORECASE):
            if not found[1] and not _is_verbatim(message, found.start()):
                rest = f"{text[: found.start()].strip()} {text[found.end() :].strip()}"
                return Typed(rest.strip().lstrip(",，:： "), None, self._username)
        return Typed(text.strip())

    def _quoted(self, message: Message, with_text: bool, command: str | None) -> Quoted | None:
        part = message.quote.text if message.quote and with_text else ""
        if elsewhere := message.external_reply:
            return Quoted(0, part, _person(elsewhere.origin.sender_user))
        original = message.reply_to_message
        # Every message in a topic "replies" to the one that made the topic.
        if not original or original.forum_topic_created is not None:
            return None
        if original.from_user and original.from_user.id == self.me.id:
            # `/why` is about the answer, whichever of its words are quoted.
            return Quoted(original.message_id, "" if command == "why" else part, ours=True)
        whole = original.text if with_text else ""
        return Quoted(original.message_id, part or whole, _author(original))


def _is_verbatim(message: Message, position: int) -> bool:
    spans = [entity for entity in message.entities if entity.type in _VERBATIM]
    if not spans:
        return False
    units = len(message.text[:position].encode("utf-16-le", "surrogatepass")) // 2
    return any(0 <= units - span.offset < span.length for span in spans)


def _placed(message: Envelope, user: User | None) -> Event:
    """An event of a user's, at a message, with nothing said yet."""
    direct = message.direct_messages_topic
    return Event(
        id=0,
        chat_id=message.chat.id,
        user_id=user.id if user else None,
        private=message.chat.type == ChatType.PRIVATE,
        message_id=message.message_id,
        thread_id=message.message_thread_id if message.is_topic_message and not direct else None,
        direct_topic_id=direct.topic_id if direct else None,
        language=user.language_code if user else None,
        title=message.chat.title,
    )


def _said(event: Event) -> Said | None:
    """A group message as a watch reads it: by its sender, whoever first wrote it."""
    if event.private or event.command or event.anonymous_admin or not event.text:
        return None
    return Said(
        event.chat_id,
        event.title,
        event.message_id,
        event.thread_id,
        event.user_id,
        event.text,
        answers_bot=event.quoted.message_id if event.quoted and event.quoted.ours else None,
    )


def _membership(change: MemberChange) -> Arrival | None:
    old, new = change.old_chat_member, change.new_chat_member
    if change.chat.type not in (ChatType.GROUP, ChatType.SUPERGROUP):
        return None
    if new.status in (ChatMemberStatus.LEFT, ChatMemberStatus.BANNED) or not new.is_member:
        kind = Kind.REMOVED
    elif old.status == ChatMemberStatus.ADMINISTRATOR != new.status:
        kind = Kind.DEMOTED
    else:
        return None
    return Arrival(Lane.INBOX, Event(0, change.chat.id, None, kind, private=False))


def _document(message: Message) -> Document | None:
    if not (file := message.document) or message.animation is not None:  # A GIF comes as both.
        return None
    return Document(file.file_id, file.file_name or "file", file.file_size)


def _sender(message: Envelope) -> User | None:
    """With `sender_chat` set, `from_user` is a stand-in that many people share."""
    return None if message.sender_chat else message.from_user


def _person(user: User | None) -> int | None:
    return user.id if user and not user.is_bot else None


def _author(message: Original) -> int | None:
    origin = message.forward_origin
    return _person(origin.sender_user if origin else _sender(message))


def _press(query: CallbackQuery) -> Event:
    user = query.from_user
    if not query.message:
        return Event(
            0, user.id, user.id, Kind.PRESS, language=user.language_code, press_id=query.id
        )
    return replace(
        _placed(query.message, user), kind=Kind.PRESS, text=query.data, press_id=query.id
    )
