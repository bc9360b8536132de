"""Cuts a batch into units: a Han character, a word, a number, an emoji or a mark."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

import numpy as np
from numpy.typing import NDArray

from classifier.characters import Codes, Kind, Offsets, fold_codes, join, tables, to_text
from classifier.keytable import Keys, scramble

_LINK: Final = re.compile(
    r"(?<![a-z0-9.-])(?:https?://|www\.|t\.me/|[a-z0-9.@-]{1,80}\.(?:com|cn|org|net)\b)[!-~]*",
    re.ASCII,
)
_LINK_SIGNS: Final = ("://", "www.", "t.me/", ".com", ".cn", ".org", ".net")
_PLACES: Final = scramble(np.arange(1, 33, dtype=np.uint32)) | np.uint32(1)


@dataclass(frozen=True)
class Units:
    """A batch as one run of units. Key 0 stands before the first text and after each."""

    keys: Keys
    kinds: NDArray[np.uint8]
    offsets: Offsets
    """Where each unit starts in the joined texts, counting the leading boundary."""


def _blank_links(codes: Codes, bounds: Offsets) -> None:
    """Turn links into spaces. Only a text with a letter or digit after a dot meets the pattern."""
    after_dots = np.flatnonzero(codes == ord(".")) + 1
    following = tables().kind.take(codes.take(after_dots))
    suspects = bounds.searchsorted(
        after_dots[(following == Kind.LETTER) | (following == Kind.DIGIT)]
    )
    for at in set(suspects.tolist()):
        own = codes[bounds[at - 1] : bounds[at]]
        text = to_text(own)
        if any(sign in text for sign in _LINK_SIGNS):
            for link in _LINK.finditer(text):
                own[link.start() : link.end()] = ord(" ")


def cut(texts: Sequence[str]) -> Units:
    """Fold the texts, drop links and spaces, and give each unit a key."""
    codes = fold_codes("\0" + join(texts))
    bounds = np.flatnonzero(codes == 0)
    _blank_links(codes, bounds)
    kinds = tables().kind.take(codes)
    kinds[bounds] = Kind.MARK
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
