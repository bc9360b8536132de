"""Runs of characters, and their keys, a whole batch at once."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Final, Self

import numpy as np
from numpy.typing import NDArray

from classifier.characters import Codes, Mask, Offsets, join, to_text
from classifier.keytable import Keys, key_of, scramble

_LONGEST: Final = 32  # A key covers this many characters, from the end. No name is longer.
_BACK: Final = np.arange(_LONGEST)[:, None]
_FACTORS: Final = scramble(_BACK.astype(np.uint32) + 1) | 1
"""By distance from the end, the factor for what a code point has above its lowest byte."""
_SIEVE_BITS: Final = 18  # Few enough for the processor's cache.


def code_points(text: str) -> Codes:
    """A text's code points, as they are."""
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


@cache
def _crc_tables() -> tuple[Keys, Keys]:
    """CRC-32 is linear: the XOR of a term for the length, and one for each byte and its place.

    Returns the terms by length, and those by distance from the end and byte.
    """
    by_length = np.array([zlib.crc32(bytes(size)) for size in range(_LONGEST + 1)], np.uint32)
    terms = [np.array([zlib.crc32(bytes([byte])) for byte in range(256)], np.uint32) ^ by_length[1]]
    while len(terms) < _LONGEST:
        terms.append(terms[-1] >> 8 ^ terms[0][terms[-1] & 255])
    return by_length, np.concatenate(terms)


def _terms(backwards: Codes) -> Keys:
    """The term of each character, given a row for each distance from the end."""
    _, terms = _crc_tables()
    size = len(backwards)
    if backwards.max(initial=0) < 256:
        return terms.take(_BACK[:size] * 256 + backwards)
    found: Keys = terms.take(_BACK[:size] * 256 + (backwards & 255))
    found ^= (backwards >> 8) * _FACTORS[:size]
    return found


@dataclass(frozen=True)
class Spans:
    """Runs in an array of code points. The key of an ASCII run is `key_of` its text."""

    codes: Codes
    ends: Offsets
    lengths: Offsets

    @classmethod
    def between_zeros(cls, codes: Codes) -> Self:
        """The texts of a batch that `join` put together."""
        ends = np.flatnonzero(codes == 0)
        lengths = ends.copy()
        lengths[1:] -= ends[:-1] + 1
        return cls(codes, ends, lengths)

    @classmethod
    def of(cls, texts: Sequence[str]) -> Self:
        """These texts, unfolded."""
        return cls.between_zeros(code_points(join(texts)))

    def __getitem__(self, chosen: Offsets | Mask) -> "Spans":
        return Spans(self.codes, self.ends[chosen], self.lengths[chosen])

    def replacing(self, rows: Sequence[int], others: "Spans") -> "Spans":
        """These runs, with others in some rows."""
        ends, lengths = self.ends.copy(), self.lengths.copy()
        ends[rows], lengths[rows] = others.ends + self.codes.size, others.lengths
        return Spans(np.concatenate([self.codes, others.codes]), ends, lengths)

    def text(self, row: int) -> str:
        """One run as a string."""
        return to_text(self.codes[self.ends[row] - self.lengths[row] : self.ends[row]])

    def head(self, size: Offsets | int) -> "Spans":
        """The first characters of each run."""
        size = np.minimum(size, self.lengths)
        return Spans(self.codes, self.ends - self.lengths + size, size)

    def tail(self, size: Offsets | int) -> "Spans":
        """The last characters of each run."""
        return Spans(self.codes, self.ends, np.minimum(size, self.lengths))

    def at(self, place: int) -> Codes:
        """Each run's character at a place, counted from the end if negative; else 0."""
        start = self.ends if place < 0 else self.ends - self.lengths
        codes: Codes = self.codes.take(start + place, mode="clip")
        codes *= self.lengths > (-place - 1 if place < 0 else place)
        return codes

    def holds(self, characters: Mask) -> Mask:
        """Whether each run has one of the chosen characters among `codes`."""
        if not characters.any():
            return np.zeros(len(self.ends), bool)
        before = np.zeros(characters.size + 1, np.int32)
        characters.cumsum(out=before[1:])
        found: Mask = before[self.ends] > before[self.ends - self.lengths]
        return found

    def pair_keys(self, place: int) -> Keys:
        """A quick key for two neighbouring characters, for a `Sieve` alone."""
        found: Keys = (self.at(place) * _FACTORS[0] + self.at(place + 1)) * _FACTORS[1]
        return found

    def backwards(self, size: int = _LONGEST) -> Codes:
        """A row for each of the last characters, the very last first; 0 before a run's start."""
        back = _BACK[:size]
        codes: Codes = self.codes.take(self.ends - 1 - back, mode="clip")
        codes *= back < self.lengths
        return codes

    def keys(self) -> Keys:
        """The key of each run; 0 for an empty one."""
        lengths = np.minimum(self.lengths, _LONGEST)
        terms = _terms(self.backwards(lengths.max(initial=0)))
        keys: Keys = np.bitwise_xor.reduce(terms) ^ _crc_tables()[0].take(lengths)
        return keys

    def ending_keys(self, longest: int) -> Keys:
        """A row for each size of ending from 1 to `longest`; 0 where the run is shorter."""
        keys = _terms(self.backwards(longest))
        for size in range(1, longest):
            keys[size] ^= keys[size - 1]
        keys ^= _crc_tables()[0][1 : longest + 1, None]
        keys *= _BACK[:longest] < self.lengths
        return keys

    def piece_keys(self, size: int, count: int = 1) -> Keys:
        """A row for the piece of this size at each of the first places; 0 where it does not fit."""
        places = _BACK[: size + count - 1]
        codes = self.codes.take(self.ends - self.lengths + places, mode="clip")
        by_length, terms = _crc_tables()
        low, high = (codes & 255).astype(np.intp), codes >> 8
        keys = np.full((count, len(self.ends)), by_length[size])
        for back in range(size):
            rows = slice(size - 1 - back, size - 1 - back + count)
            keys ^= terms[back * 256 :].take(low[rows]) ^ high[rows] * _FACTORS[back]
        keys *= places[size - 1 :] < self.lengths
        return keys


def span_key(text: str) -> int:
    """The key of one folded text, as `Spans.keys` makes it."""
    if text.isascii():
        return key_of(text[-_LONGEST:])
    codes = [ord(char) for char in text[-_LONGEST:]]
    key = zlib.crc32(bytes(code & 255 for code in codes))
    for code, factor in zip(reversed(codes), _FACTORS.ravel().tolist(), strict=False):
        key ^= (code >> 8) * factor
    return key & 0xFFFFFFFF


class Sieve:
    """A quick test of whether keys may be in a set. It passes all that are, and a few others."""

    def __init__(self, keys: Keys) -> None:
        self._cells: NDArray[np.bool_] = np.zeros(1 << _SIEVE_BITS, bool)
        self._cells[keys >> (32 - _SIEVE_BITS)] = True

    def passes(self, keys: Keys) -> Mask:
        """Whether each key may be in the set."""
        return self._cells.take(keys >> (32 - _SIEVE_BITS))
