"""What makes two texts the same text, for the keyed hashes under which votes are stored.

This is a stored format. A vote that is kept only as a hash can never be hashed again, so no
folding here may change, and none reads the models' tables. A better one is a new version: each is
looked up, and the newest is written.
"""

import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Final

import numpy as np

from storage.cipher import Cipher

TABLE: Final = Path(__file__).with_name("folding.npz")
"""Pairs of code points that take away case, width, accents and traditional forms."""
_PAST_THE_TABLE: Final = re.compile("[\U000323ff-\U0010ffff]")

_INVISIBLE: Final = re.compile("[\u00ad\u200b-\u200f\u2060\ufe0e\ufe0f\ufeff]")
_UNSPACED_LETTER: Final = "[\u3007\u3040-\u30ff\u3400-\u9fff\U00020000-\U000323fe]"
# Spelt out, since what `\w` matches changes with Python's version of Unicode.
_STOP: Final = "[.,;:!?~…。、]"
_IDLE_SPACE: Final = re.compile(
    f"(?<={_UNSPACED_LETTER}) | (?={_UNSPACED_LETTER})|(?<={_STOP}) | (?={_STOP})"
)
_QUESTION: Final = re.compile("[!?]{2,}")
_REPEATED_STOP: Final = re.compile(rf"({_STOP})\1+")
_CLOSING: Final = ".,;!~…。、"


@cache
def _table() -> dict[int, int]:
    with np.load(TABLE) as pairs:
        return dict(zip(pairs["written"].tolist(), pairs["folded"].tolist(), strict=True))


def _first(text: str) -> str:
    """Case, width, accents, script and the length of a space do not matter."""
    return " ".join(_PAST_THE_TABLE.sub(" ", text).translate(_table()).split())


def _second(text: str) -> str:
    """Nor do a closing mark, a repeated mark, and spaces beside Chinese or punctuation.

    A space between words stays (Li Na is not Lina), as do a question mark, and a mark inside the
    text (不，好吃 is not 不好吃).
    """
    folded = _IDLE_SPACE.sub("", _first(_INVISIBLE.sub("", text)))
    folded = _QUESTION.sub(lambda marks: "?" if "?" in marks[0] else "!", folded)
    return _REPEATED_STOP.sub(r"\1", folded).rstrip(_CLOSING) or folded


FOLDINGS: Final[dict[int, Callable[[str], str]]] = {1: _first, 2: _second}
NEWEST: Final = max(FOLDINGS)


def digest_of(cipher: Cipher, text: str, folding: int = NEWEST) -> bytes:
    """A text's keyed hash under one folding."""
    return cipher.digest(FOLDINGS[folding](text))


def every_digest(cipher: Cipher, text: str) -> set[bytes]:
    """The hashes under which votes on a text may be stored."""
    return {digest_of(cipher, text, folding) for folding in FOLDINGS}
