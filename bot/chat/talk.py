"""Replies to small talk. None holds a verdict's word, so none can pass for an answer."""

from typing import Final

from markupsafe import Markup

from bot.answers.phrasing.talk import Talk
from bot.locales import Translator, translatable

_REPLIES: Final = {
    Talk.GREETING: translatable(
        "Hello! Send me a name, such as Grace Kelly, or a review, and I will guess."
    ),
    Talk.ABOUT: translatable(
        "I am Caicai, a bot. I guess the gender of a name and the sentiment of a review. Send me"
        " one, a list or a spreadsheet. /help has the rest."
    ),
    Talk.ACCURACY: translatable(
        "I learned from public lists of names and reviews, and I can be wrong. Each answer says how"
        " sure I am, and /why shows what moved it."
    ),
    Talk.PRIVACY: translatable(
        "I keep what I answer for 7 days, encrypted, and learn from it only if you agree. /privacy"
        " has the details, and /forget deletes it all."
    ),
    Talk.THANKS: translatable("You're welcome. Send me another whenever you like."),
    Talk.COMPLAINT: translatable(
        "Sorry about that. Tap the right label under my answer, or just tell me, and I will learn."
    ),
    Talk.GOODBYE: translatable("Bye for now."),
    Talk.NOTED: translatable("Send me another name or review whenever you like."),
}


def reply(_: Translator, kind: Talk) -> Markup:
    """A short reply that says what to do next."""
    return _(_REPLIES[kind])
