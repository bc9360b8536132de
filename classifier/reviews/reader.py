"""Reviews as n-grams of units (for `linear`) and as jieba words (for `naive-bayes`)."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import Final

import numpy as np
from numpy.typing import NDArray

from classifier import segmenter
from classifier.characters import Floats, Kind, Offsets, fold, join
from classifier.hints import NO_HINTS, Hints
from classifier.reading import Features
from classifier.reviews.negation import Negation, negation
from classifier.reviews.placeholders import is_placeholder, may_be_placeholders
from classifier.reviews.ratings import Rating, may_state_one, stated_rating
from classifier.reviews.units import Units, cut

_TOKEN: Final = re.compile(r"\w\w+")
_BOUNDARY: Final = np.uint32(0x2545F491)
_PREVIOUS: Final = np.uint32(0x27D4EB2F)
_SECOND_PREVIOUS: Final = np.uint32(0x165667B1)
_NEGATED: Final = np.uint32(0x7FEB352D)
_CANCELLED: Final = np.uint32(0x5BD1E995)
_STRENGTH: Final = np.ones(3, np.float32)


class Reviews:
    """A batch of reviews. Position `i` holds the 1-, 2- and 3-gram that end at unit `i + 1`."""

    def __init__(self, texts: Sequence[str], _hints: Hints = NO_HINTS) -> None:
        self.texts = texts
        self.stated = np.zeros(len(texts))

    @cached_property
    def _units(self) -> Units:
        return cut(self.texts)

    @cached_property
    def _negation(self) -> Negation:
        return negation(self._units)

    @cached_property
    def _bounds(self) -> Offsets:
        return np.flatnonzero(self._units.keys == 0)

    @cached_property
    def ratings(self) -> dict[int, Rating]:
        """The scores that the texts state, by row."""
        places = may_state_one(self._units)
        rows, offsets = self._bounds.searchsorted(places) - 1, self._units.offsets
        within = offsets[places] - offsets[self._bounds[rows]] - 1
        marks: dict[int, list[int]] = {}
        for row, offset in zip(rows.tolist(), within.tolist(), strict=True):
            marks.setdefault(row, []).append(offset)
        found = ((row, stated_rating(self.texts[row], own)) for row, own in marks.items())
        return {row: rating for row, rating in found if rating}

    @cached_property
    def placeholders(self) -> list[int]:
        """The rows that only say that there is no review."""
        rows = may_be_placeholders(self._units, self._bounds).tolist()
        return [row for row in rows if is_placeholder(self.texts[row])]

    def features(self) -> Features:
        """N-grams, of which the short ones have a second key for use under a negation."""
        units, under = self._units.keys.copy(), self._negation.scope
        units[self._negation.cancelled] = _CANCELLED
        bounds = self._bounds
        units[bounds] = _BOUNDARY
        keys = np.empty((3, units.size - 1), np.uint32)
        single, pair, triple = keys
        np.add(units[:-1] * _PREVIOUS, units[1:], out=pair)
        np.add(units[:-2] * _SECOND_PREVIOUS, pair[1:], out=triple[1:])
        triple[bounds[:-1]] = 0
        np.add(units[1:], under[1:] * _NEGATED, out=single)
        pair += (under[1:] & under[:-1]) * _NEGATED
        scale = np.sqrt(40 / (np.diff(bounds) + 4))
        return Features(keys, _STRENGTH, bounds[:-1], scale, self._units.kinds[1:] >= Kind.LETTER)

    def tokens(self) -> list[list[str]]:
        """Lower-cased jieba words of two or more word characters."""
        return [_TOKEN.findall(" ".join(segmenter.words(text)).lower()) for text in self.texts]

    def attribute(self, weights: NDArray[np.floating]) -> list[dict[str, float]]:
        """Add the units' weights up by word. A negation keeps what it negates."""
        joined = "\0" + join(self.texts)
        offsets, closes = self._units.offsets[1:], self._units.keys[1:] == 0
        word_ends = np.fromiter(map(len, segmenter.words(fold(joined))), np.intp).cumsum()
        ends = word_ends[word_ends.searchsorted(self._units.offsets, side="right")]
        cuts = np.flatnonzero((ends[1:] > ends[:-1]) & ~self._negation.scope[1:] | closes)
        shares = np.add.reduceat(self._by_unit(weights), cuts)
        columns = offsets[cuts[:-1]], ends[cuts[1:]], offsets[cuts[1:]], shares[:-1]
        found: list[dict[str, float]] = [{}]
        for start, end, limit, share in zip(*(column.tolist() for column in columns), strict=True):
            if joined[start] == "\0":
                found.append({})
                continue
            stop = end
            while stop < limit and not joined[stop].isspace():  # jieba cuts "don't" and 👍🏽 apart.
                stop += 1
            phrase = joined[start:stop].strip()
            found[-1][phrase] = found[-1].get(phrase, 0) + share
        return found

    def _by_unit(self, weights: NDArray[np.floating]) -> Floats:
        """Share each n-gram evenly among its units. A boundary's share goes to the unit by it."""
        bounds, sizes = self._bounds, np.diff(self._bounds)
        first, last = bounds[:-1].repeat(sizes), (bounds[1:] - 2).repeat(sizes)
        places, shares = np.arange(first.size), np.zeros(first.size)
        for size, row in enumerate(weights, 1):
            for back in range(size):
                units = np.maximum(np.minimum(places - back, last), first)
                shares += np.bincount(units, row / size, first.size)
        return shares
