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
_DOMAINS: Final = np.array(
    [[ord(a) << 16 | ord(b)] for a, b in ("co", "cn", "or", "ne")], np.uint32
)
_PLACES: Final = scramble(np.arange(1, 33, dtype=np.uint32)) | np.uint32(1)


@dataclass(frozen=True)
class Units:
    """A batch as one run of units. Key 0 stands before the first text and after each."""

    keys: Keys
    kinds: NDArray[np.uint8]
    offsets: Offsets
    """Where each unit starts in the joined texts, counting the leading boundary."""


def _may_hold_links(codes: Codes, bounds: Offsets) -> set[int]:
    """The texts that have a letter or digit after a dot, and a trace of one of `_LINK_SIGNS`."""
    dots = np.flatnonzero(codes == ord("."))
    following = tables().kind.take(codes.take(dots + 1))
    dotted = bounds.searchsorted(dots[(following == Kind.LETTER) | (following == Kind.DIGIT)])
    if not dotted.size:
        return set()
    before, after = (codes.take(dots + step, mode="clip") for step in (-1, 1))
    domain = after << 16 | codes.take(dots + 2, mode="clip")
    traces = dots[(before == ord("w")) | (domain == _DOMAINS).any(0)]
    slashes = np.flatnonzero(codes == ord("/"))
    signed = bounds.searchsorted(np.concatenate([traces, slashes]))
    return set(dotted.tolist()).intersection(signed.tolist())


def _blank_links(codes: Codes, bounds: Offsets) -> None:
    """Turn links into spaces. Matching every text would take longer than scoring it."""
    for at in _may_hold_links(codes, bounds):
        own = codes[bounds[at - 1] : bounds[at]]
        text = to_text(own)
        if any(sign in text for sign in _LINK_SIGNS):
            for link in _LINK.finditer(text):
                own[link.start() : link.end()] = ord(" ")


def _word_keys(letters: Keys, firsts: Offsets) -> Keys:
    """Each word's key: the sum of its letters' keys, each times a factor for its place.

    Running sums stand in for `repeat` and `reduceat`, which are slow on runs this short.
    """
    ends = np.append(firsts[1:], letters.size)
    steps = np.ones(letters.size, np.intp)
    steps[0], steps[firsts[1:]] = 0, 1 - (ends - firsts)[:-1]
    factors = _PLACES.take(steps.cumsum() & _PLACES.size - 1)
    sums = (letters * factors).cumsum(dtype=np.uint32).take(ends - 1)
    sums[1:] -= sums[:-1].copy()
    return scramble(sums) | np.uint32(1)


def cut(texts: Sequence[str]) -> Units:
    """Fold the texts, drop links and spaces, and give each unit a key."""
    codes = fold_codes("\0" + join(texts))
    bounds = np.flatnonzero(codes == 0)
    _blank_links(codes, bounds)
    kinds = tables().kind.take(codes)
    kinds[bounds] = Kind.MARK
    keys = scramble(codes)
    in_words = (kinds == Kind.LETTER) | (kinds == Kind.DIGIT)
    leads = (kinds > Kind.SILENT) & ~in_words

    if (spelt := np.flatnonzero(in_words)).size:
        before = np.where(kinds[1:-1] == Kind.SILENT, kinds[:-2], kinds[1:-1])
        opens = np.concatenate([[False, True], before != kinds[2:]])
        firsts = np.flatnonzero(opens.take(spelt))
        starts = spelt.take(firsts)
        keys[starts] = _word_keys(keys.take(spelt), firsts)
        leads[starts] = True

    offsets = np.flatnonzero(leads)
    return Units(keys.take(offsets), kinds.take(offsets), offsets)
