"""Updates, as Telegram would send them."""

import re
import time

from tests.botapi.server import ME, Sent, chat_json

# As TDLib finds them: a letter or digit of any script on either side means that there is none.
_ENTITIES = {
    "bot_command": r"(?<![\w/<>])/[a-zA-Z0-9_]{1,64}(@[a-zA-Z0-9_]{3,32})?(?![\w/<>@])",
    "mention": r"(?<!\w)@[a-zA-Z0-9_]{2,32}(?!\w)",
}


def user_json(user_id, language="en"):
    return {"id": user_id, "is_bot": False, "first_name": "U", "language_code": language}


def _units(text):
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _entities(text):
    return [
        {"type": kind, "offset": _units(text[: found.start()]), "length": _units(found[0])}
        for kind, pattern in _ENTITIES.items()
        for found in re.finditer(pattern, text)
    ]


def message(telegram, user_id, chat_id, text=None, *, language="en", reply_to=None, **more):
    """A message's JSON. `reply_to` is one of these, or one of the bot's."""
    content = {
        "message_id": next(telegram.ids),
        "date": int(time.time()),
        "chat": chat_json(chat_id),
        "from": user_json(user_id, language),
    }
    if text is not None:
        field, entities = (
            ("caption", "caption_entities")
            if {"document", "photo"} & set(more)
            else ("text", "entities")
        )
        content |= {field: text, entities: _entities(text)}
    if reply_to:
        content["reply_to_message"] = _ours(reply_to) if isinstance(reply_to, Sent) else reply_to
    return content | more


def _ours(sent):
    topic = sent.params.get("direct_messages_topic_id")
    return ({"direct_messages_topic": {"topic_id": topic}} if topic else {}) | {
        "message_id": sent.id,
        "date": 1,
        "chat": chat_json(sent.chat_id),
        "from": ME,
        "text": sent.text,
    }


def press(telegram, user_id, sent, data, language="en"):
    """A callback query's JSON."""
    return {
        "id": str(next(telegram.ids)),
        "from": user_json(user_id, language),
        "chat_instance": "1",
        "message": _ours(sent),
        "data": data,
    }


def membership(chat_id, old, new):
    """A `my_chat_member` update's JSON."""
    return {
        "chat": chat_json(chat_id),
        "from": user_json(1),
        "date": int(time.time()),
        "old_chat_member": {"status": old, "user": ME},
        "new_chat_member": {"status": new, "user": ME},
    }


def document(telegram, name, content):
    """The `document` of a message."""
    file_id = f"file{next(telegram.ids)}"
    telegram.files[file_id] = content
    return {
        "file_id": file_id,
        "file_unique_id": file_id,
        "file_name": name,
        "file_size": len(content),
    }
