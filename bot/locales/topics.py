"""How each topic is put into words."""

from typing import Final

from markupsafe import Markup

from bot.locales import Translator, translatable

_WORDS: Final = {
    "price": translatable("price"),
    "service": translatable("service"),
    "refunds": translatable("refunds and returns"),
    "delivery": translatable("delivery"),
    "packaging": translatable("packaging"),
    "order": translatable("missing or wrong items"),
    "quality": translatable("quality"),
    "authenticity": translatable("authenticity"),
    "appearance": translatable("appearance"),
    "size": translatable("size and portions"),
    "installation": translatable("installation"),
    "usability": translatable("ease of use"),
    "performance": translatable("performance"),
    "battery": translatable("battery"),
    "noise": translatable("noise"),
    "smell": translatable("smell"),
    "taste": translatable("taste"),
    "hygiene": translatable("hygiene"),
    "premises": translatable("premises"),
    "location": translatable("location"),
    "waiting": translatable("waiting time"),
    "bugs": translatable("crashes and bugs"),
    "account": translatable("login and payment"),
    "ads": translatable("adverts"),
    "content": translatable("content"),
}


def topic_word(_: Translator, topic: str) -> Markup:
    """The reader's word for a topic's id."""
    return _(_WORDS[topic])
