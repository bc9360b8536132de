"""Finds the name in a pasted signature."""

import re
from typing import Final

import classifier
from bot.answers.phrasing.patterns import compiled, whole_words
from classifier import GENDER, fold

_LONGEST: Final = 400  # Characters: a name, a job, an address and a few ways to get in touch.
_CLOSING: Final = compiled(
    whole_words(
        "regards best_regards kind_regards warm_regards best_wishes best sincerely cheers thanks"
        " yours_sincerely yours_faithfully yours_truly yours thank_you many_thanks all_the_best"
    )
    + r"(?:[,!.]\s*|\s*\n)|(?:此致\s*敬礼|顺祝商祺|祝好|敬上|谢谢)[!,。]?\s+|[—-]{2,}\s*"
)
_CONTACT: Final = compiled(r"[\w.]@\w+\.|\d[\d ()-]{6,20}\d|www\.|https?://")


def name_in_signature(text: str) -> str | None:
    """The first line of a block of contact details, or the line after a letter's closing words."""
    if len(text) > _LONGEST:
        return None
    closing = _CLOSING.match(fold(text))
    first, *others = re.split(r"\s*[\n|｜]\s*", text[closing.end() if closing else 0 :])
    has_details = any(_CONTACT.search(fold(line)) for line in others)
    return (
        first if (closing or has_details) and classifier.route([first]) == [GENDER.name] else None
    )
