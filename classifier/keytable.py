"""A sparse map from 32-bit keys to numbers, read a whole array at a time."""

import zlib
from bisect import bisect_left
from collections.abc import Mapping
from functools import cached_property
from typing import Any, Final, Self

import numpy as np
from numpy.typing import NDArray

Keys = NDArray[np.uint32]
Arrays = dict[str, NDArray[Any]]

# A half-precision value leaves the low 13 bits of a float32 free. The index keeps the low 12 bits
# of the key there, and a flag for a cell that several keys fall in.
_CHECK: Final = np.uint32(0x0FFF)
_CROWDED: Final = np.uint32(0x1000)
_MIN_INDEX_BITS: Final = 20  # With the check bits, a cell then identifies its key exactly.
_INDEX_FROM: Final = 25_000  # Keys in one look-up from which building the index pays.
_INDEXED_FROM: Final = 500  # From which it beats a binary search, once it is built.
_MUCH_USED: Final = 3, 6, 10  # The ranks from which a key takes a cell from those below.
_SPREAD: Final = np.uint32(0x9E3779B1), np.uint32(15), np.uint32(0x85EBCA6B)


def scramble(values: Keys) -> Keys:
    """Spread numbers over the 32-bit keys, one to one. 0 stays 0."""
    first, shift, second = _SPREAD
    keys = values * first
    keys ^= keys >> shift
    keys *= second
    return keys


def key_of(text: str) -> int:
    """The key of a string, the same on every platform and run. Never 0, which means "no key"."""
    return zlib.crc32(text.encode("utf-8", "surrogatepass")) or 1


class KeyTable:
    """Half-precision values by key; a missing key reads as 0."""

    def __init__(
        self, keys: Keys, values: NDArray[np.floating], uses: NDArray[np.uint8] | None = None
    ) -> None:
        """Take distinct keys in ascending order, and their values.

        `uses` ranks the keys by how often they will be asked for, which only saves time.
        """
        self._uses = uses
        self.keys = keys
        self.values = values.astype(np.float16, copy=False)

    @classmethod
    def of(cls, values: Mapping[str, float]) -> Self:
        """Build a table keyed by strings."""
        keys = np.array([key_of(text) for text in values], np.uint32)
        keys, first = np.unique(keys, return_index=True)
        return cls(keys, np.array(list(values.values()), np.float32)[first])

    def get(self, text: str) -> float:
        """The value of one string."""
        key, keys = key_of(text), self.keys.data
        at = bisect_left(keys, key)
        return float(self.values[at]) if at < len(keys) and keys[at] == key else 0.0

    def __getitem__(self, keys: Keys) -> NDArray[np.float32]:
        """The values of an array of keys, in its shape."""
        enough = _INDEXED_FROM if "_index" in vars(self) else _INDEX_FROM
        return self._search(keys) if keys.size < enough else self._look_up(keys)

    def _search(self, keys: Keys) -> NDArray[np.float32]:
        if not self.keys.size:
            return np.zeros(keys.shape, np.float32)
        at = self.keys.searchsorted(keys)
        present = self.keys.take(at, mode="clip") == keys
        values: NDArray[np.float32] = self.values.take(at, mode="clip").astype(np.float32) * present
        return values

    def _look_up(self, keys: Keys) -> NDArray[np.float32]:
        cells, shift, overflow = self._index
        found = cells.take(keys >> shift, mode="wrap")
        check = (found ^ (keys & _CHECK)) & (_CHECK | _CROWDED)
        found &= ~(_CHECK | _CROWDED)
        found *= (check & _CHECK) == 0
        values = found.view(np.float32)
        displaced = np.flatnonzero(check > _CROWDED)
        find = overflow._look_up if overflow.keys.size > _INDEX_FROM else overflow._search
        values.put(displaced, find(scramble(keys.take(displaced))))
        return values

    @cached_property
    def _index(self) -> tuple[Keys, np.uint32, "KeyTable"]:
        """A cell for each run of keys, and a table of those that found theirs taken."""
        bits = max(_MIN_INDEX_BITS, self.keys.size.bit_length() + 1)
        shift = np.uint32(32 - bits)
        slots = self.keys >> shift
        cells = np.zeros(1 << bits, np.uint32)
        entries = self.values.astype(np.float32).view(np.uint32) | (self.keys & _CHECK)
        cells[slots] = entries
        if self._uses is not None:
            for least in _MUCH_USED:
                used = np.flatnonzero(self._uses >= least)
                cells[slots[used]] = entries[used]
        displaced = np.flatnonzero(cells.take(slots) != entries)
        cells[slots[displaced]] |= _CROWDED
        moved = scramble(self.keys[displaced])
        order = moved.argsort()
        return cells, shift, KeyTable(moved[order], self.values[displaced[order]])

    def to_arrays(self, name: str) -> Arrays:
        """The table as named arrays. Gaps between keys compress better than the keys."""
        gaps = np.diff(self.keys, prepend=np.uint32(0))
        return {f"{name}.gaps": gaps, f"{name}.values": self.values}

    @classmethod
    def from_arrays(
        cls, arrays: Mapping[str, NDArray[Any]], name: str, uses: NDArray[np.uint8] | None = None
    ) -> Self:
        """The reverse of `to_arrays`."""
        gaps, values = arrays[f"{name}.gaps"], arrays[f"{name}.values"]
        if gaps.shape != values.shape or (uses is not None and uses.shape != gaps.shape):
            raise ValueError("keys and values differ in number")
        return cls(gaps.cumsum(dtype=np.uint32), values, uses)


EMPTY: Final = KeyTable(np.zeros(0, np.uint32), np.zeros(0))
