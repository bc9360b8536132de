"""The fields of the Bot API's updates that the bot reads, and no others.

python-telegram-bot parses every field, so one that it does not expect costs it the whole batch.
"""

from typing import Annotated

from pydantic import AliasChoices, BaseModel, Field

Id = Annotated[int, Field(gt=-(1 << 63), lt=1 << 63)]  # It must fit a 64-bit column.
_MEDIA = AliasChoices(
    *"photo sticker voice video video_note audio animation paid_media story contact location poll"
    " dice game checklist".split()
)


class User(BaseModel):
    """A person or a bot."""

    id: Id
    is_bot: bool = False
    language_code: str | None = None


class Chat(BaseModel):
    """A private chat, a group or a channel."""

    id: Id
    type: str = ""
    title: str = ""


class Entity(BaseModel):
    """A marked part of a text. It is measured in UTF-16 units."""

    type: str
    offset: int
    length: int


class File(BaseModel):
    """A message's `document`."""

    file_id: str
    file_name: str | None = None
    file_size: int = 0


class Origin(BaseModel):
    """Where a message was first sent. It has no user if that was hidden, or was a chat."""

    sender_user: User | None = None


class ExternalReply(BaseModel):
    """A message in another chat or topic, to which a message replies."""

    origin: Origin


class Quote(BaseModel):
    """The part of a message that a reply quotes."""

    text: str


class DirectTopic(BaseModel):
    """One subscriber's thread in a channel's direct messages."""

    topic_id: Id


class Envelope(BaseModel):
    """Where a message is, and who sent it."""

    message_id: Id
    chat: Chat
    from_user: User | None = Field(None, alias="from")
    sender_chat: Chat | None = None
    is_topic_message: bool = False
    message_thread_id: Id | None = None
    direct_messages_topic: DirectTopic | None = None


class Original(Envelope):
    """What is read of a message that another replies to."""

    text: str = Field("", validation_alias=AliasChoices("text", "caption"))
    forward_origin: Origin | None = None
    forum_topic_created: object = None


class Message(Original):
    """A new message. A caption counts as its text."""

    entities: tuple[Entity, ...] = Field(
        (), validation_alias=AliasChoices("entities", "caption_entities")
    )
    reply_to_message: Original | None = None
    external_reply: ExternalReply | None = None
    quote: Quote | None = None
    via_bot: User | None = None
    is_automatic_forward: bool = False
    document: File | None = None
    animation: object = None
    media: object = Field(None, validation_alias=_MEDIA)
    """Anything else that a person can send."""
    media_group_id: str | None = None
    migrate_to_chat_id: Id | None = None
    migrate_from_chat_id: Id | None = None
    date: int = 0
    edit_date: int = 0


class Member(BaseModel):
    """Someone's place in a chat."""

    status: str
    is_member: bool = True
    """A restricted user need not be."""


class MemberChange(BaseModel):
    """A change to the bot's own place in a chat."""

    chat: Chat
    old_chat_member: Member
    new_chat_member: Member


class CallbackQuery(BaseModel):
    """A button press."""

    id: str
    from_user: User = Field(alias="from")
    message: Envelope | None = None
    data: str = ""


class InlineQuery(BaseModel):
    """What someone has typed after the bot's name, in any chat."""

    id: str
    from_user: User = Field(alias="from")
    query: str


class Update(BaseModel):
    """Of any other kind, only the id is read."""

    update_id: int
    message: Message | None = None
    edited_message: Message | None = None
    my_chat_member: MemberChange | None = None
    callback_query: CallbackQuery | None = None
    inline_query: InlineQuery | None = None


class UnreadableUpdate(BaseModel):
    """What may still be known of a message that is not as the Bot API describes it."""

    update_id: int
    message: Envelope
