"""Cuts a batch into units: a Han character, a word, a number, an emoji or a mark."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

import numpy as np
from numpy.typing import NDArray

from classifier.characters import Kind, Offsets, fold_codes, join, tables
from classifier.keytable import Keys
from classifier.reading import scramble

_LINK_HINTS: Final = ("://", "www.", "WWW.", ".com", ".cn", ".org", ".net", "t.me/")
_LINK: Final = re.compile(
    r"(?<![a-z0-9.-])(?:https?://|www\.|t\.me/|[a-z0-9.@-]{1,80}\.(?:com|cn|org|net)\b)[!-~]*",
    re.IGNORECASE | re.ASCII,
)
_PLACES: Final = scramble(np.arange(1, 33, dtype=np.uint32)) | np.uint32(1)


@dataclass(frozen=True)
class Units:
    """A batch as one run of units. Key 0 stands before the first text and after each."""

    keys: Keys
    kinds: NDArray[np.uint8]
    offsets: Offsets
    """Where each unit starts in the joined texts, counting the leading boundary."""


def _blank_links(text: str) -> str:
    return _LINK.sub(lambda link: " " * len(link[0]), text)


def _without_links(texts: Sequence[str]) -> str:
    """The joined texts. Few hold a link, so only those meet the pattern."""
    joined, spans = join(texts), set()
    for hint in _LINK_HINTS:
        at = joined.find(hint)
        while at >= 0:
            end = joined.find("\0", at)
            spans.add((joined.rfind("\0", 0, at) + 1, end))
            at = joined.find(hint, end)
    pieces, done = ["\0"], 0
    for start, end in sorted(spans):
        pieces += joined[done:start], _blank_links(joined[start:end])
        done = end
    return "".join([*pieces, joined[done:]])


def cut(texts: Sequence[str]) -> Units:
    """Fold the texts, drop links and spaces, and give each unit a key."""
    codes = fold_codes(_without_links(texts))
    kinds = tables().kind.take(codes)
    kinds[codes == 0] = Kind.MARK
    keys = scramble(codes)
    leads = kinds > Kind.SILENT

    spelt = np.flatnonzero((kinds == Kind.LETTER) | (kinds == Kind.DIGIT))
    if spelt.size:
        before = kinds.take(spelt - 1)
        after_silent = np.flatnonzero(before == Kind.SILENT)
        before[after_silent] = kinds.take(spelt[after_silent] - 2)
        continues = before == kinds.take(spelt)
        firsts = np.flatnonzero(~continues)
        place = np.arange(spelt.size) - firsts.repeat(np.diff(firsts, append=spelt.size))
        letters = keys.take(spelt) * _PLACES.take(place & 31)
        keys[spelt[firsts]] = scramble(np.add.reduceat(letters, firsts, dtype=np.uint32)) | 1
        leads[spelt] = ~continues

    offsets = np.flatnonzero(leads)
    return Units(keys.take(offsets), kinds.take(offsets), offsets)
