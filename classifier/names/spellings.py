"""What is known of each spelling, such as how many people have it as a surname. Not its gender."""

from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import Any, Final, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from classifier import archive
from classifier.characters import DATA, Floats, Offsets
from classifier.keytable import Arrays, Keys
from classifier.names.spans import Sieve, Spans, span_key

_STEPS_PER_NAT: Final = 12  # A share is stored as a byte: to within 4%, and down to 1e-9.
_INDEX_FROM: Final = 1_000  # Words in one look-up, from which an index pays.
_SHARES: Final = np.append(0, np.exp(-np.arange(1, 256) / _STEPS_PER_NAT))
HOMES: Final = ("", *"BR CZ DE DK ES FI FR HU IT JP NL NO PL SE SK TR US".split())
"""The countries that a surname can point to."""


class Use:
    """What a word is when it is no part of a name: the values of the column `use`."""

    NONE: Final = 0
    WOMANS_TITLE: Final = 1
    MANS_TITLE: Final = 2
    TITLE: Final = 3  # A rank or a job, too.
    CREDENTIAL: Final = 4  # Or a suffix, such as Jr.
    PARTICLE: Final = 5
    PLACEHOLDER: Final = 6  # Alone or among its like: "guest", but not in "Christopher Guest".
    NO_PERSON: Final = 7  # Wherever it stands: "anonymous", "university".


def stored_shares(shares: NDArray[np.floating]) -> NDArray[np.uint8]:
    """Shares of people as a column. 0 stays 0."""
    steps = -np.log(np.maximum(shares, _SHARES[-1])) * _STEPS_PER_NAT
    return np.where(shares > 0, steps.round().clip(1, 255), 0).astype(np.uint8)


@dataclass(frozen=True, eq=False)
class Spellings:
    """A table with a row, or entry, for each spelling. Entry 0 is all zeros: not listed."""

    keys: Keys
    columns: Mapping[str, NDArray[Any]]

    def find(self, words: Spans) -> Offsets:
        """Each word's entry."""
        keys = words.keys()
        entries = self.keys.searchsorted(keys) if keys.size < _INDEX_FROM else self._look_up(keys)
        entries *= self.keys.take(entries, mode="clip") == keys
        return entries

    def _look_up(self, keys: Keys) -> Offsets:
        """As a binary search, but from the first entry that has the same leading bits."""
        starts, shift = self._index
        entries: Offsets = starts.take(keys >> shift).astype(np.intp)
        behind = np.flatnonzero(self.keys.take(entries) < keys)
        while (behind := behind[entries[behind] < self.keys.size - 1]).size:
            entries[behind] += 1
            behind = behind[self.keys.take(entries[behind]) < keys[behind]]
        return entries

    @cached_property
    def _index(self) -> tuple[NDArray[np.int32], int]:
        shift = 32 - self.keys.size.bit_length()
        sizes = np.bincount(self.keys >> shift, minlength=1 << (32 - shift)).astype(np.int32)
        return np.minimum(sizes.cumsum(dtype=np.int32) - sizes, self.keys.size - 1), shift

    def entry(self, word: str) -> int:
        """One folded word's entry."""
        key, keys = span_key(word), self.keys.data
        at = bisect_left(keys, key)
        return at if at < len(keys) and keys[at] == key else 0

    def value(self, column: str, entries: Offsets) -> NDArray[Any]:
        """A column's values."""
        return self.columns[column].take(entries)

    def share(self, column: str, entries: Offsets) -> Floats:
        """A column's shares of people."""
        return _SHARES.take(self.columns[column].take(entries))

    def share_of(self, column: str, word: str) -> float:
        """One folded word's share of people."""
        return float(_SHARES[self.columns[column][self.entry(word)]])

    def sieve(self, column: str) -> Sieve:
        """A quick test for the spellings that have a value in a column."""
        return Sieve(self.keys[self.columns[column] != 0])

    def to_bytes(self) -> bytes:
        """The content of the table's file."""
        gaps = np.diff(self.keys, prepend=np.uint32(0))
        # Byte by byte, the gaps compress a quarter better.
        return archive.pack(
            {}, {"gaps": gaps.view(np.uint8).reshape(-1, 4).T.copy(), **self.columns}
        )

    @classmethod
    def restore(cls, _header: archive.Header, arrays: Arrays) -> Self:
        """The reverse of `to_bytes`."""
        gaps = arrays.pop("gaps").T.copy().view(np.uint32).ravel()
        return cls(gaps.cumsum(dtype=np.uint32), arrays)


@cache
def alphabetic() -> Spellings:
    """Words of the scripts that put spaces between them.

    Shares: `given` and `surname` for the world at large; `chinese_surname`; `korean_given`,
    `korean_surname`, `vietnamese_given` and `vietnamese_surname`, each within its language.
    Numbers: `use`; `home`, a surname's country as its place in `HOMES`; `first_syllable` and
    `last_syllable` of its reading as pinyin; and `wade_giles`, its syllable in that spelling,
    which is negative if the spelling can be nothing else.
    """
    return archive.read(DATA / "alphabetic.spellings", Spellings.restore)


class Word(NamedTuple):
    """What the alphabetic table says of one word."""

    use: int
    given: float
    surname: float
    is_pinyin: bool
    is_eastern: bool
    """Whether it is a part of Korean or Vietnamese given names."""


@lru_cache(maxsize=1 << 14)
def look_up(word: str) -> Word:
    """One folded word of an alphabetic script, with its shares over all languages."""
    entry = alphabetic().entry(word)
    row = {name: int(column[entry]) for name, column in alphabetic().columns.items()}
    surname = max(_SHARES[step] for name, step in row.items() if name.endswith("surname"))
    eastern = bool(row["korean_given"] or row["vietnamese_given"])
    return Word(row["use"], _SHARES[row["given"]], surname, row["last_syllable"] > 0, eastern)


@cache
def unspaced() -> Spellings:
    """Names in kanji, kana and Hangul, and foreign ones in Chinese characters.

    Shares: `given` and `surname`; `in_given` and `in_surname` for a character.
    Numbers: `foreign`, 1 for a given name that is written first.
    """
    return archive.read(DATA / "unspaced.spellings", Spellings.restore)
