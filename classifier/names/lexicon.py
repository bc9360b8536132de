"""How common surnames and given names are. It says nothing of gender."""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import Final, Self

import numpy as np
from numpy.typing import NDArray

from classifier import archive
from classifier.characters import DATA, TABLE_SIZE, Codes, Mask
from classifier.keytable import Arrays, KeyTable

_UNSEEN_CHARACTER: Final = 2e-6


@dataclass(frozen=True, eq=False)
class Lexicon:
    """Shares of people, by folded spelling."""

    han_surnames: dict[str, float]
    han_given: dict[str, float]
    """By character, in any place in a given name."""
    han_opening: dict[str, float]
    """By character, as the first of two."""
    eastern_surnames: dict[str, float]
    """Romanised surnames that are often written first."""
    western_surnames: list[str]
    syllables: dict[str, float]
    """By pinyin syllable, in a given name."""
    latin_given: KeyTable
    """The logarithm of each Latin-script given name's share."""

    @cached_property
    def surname_odds(self) -> NDArray[np.float32]:
        """By code point, the log-odds of being a surname: row 0 alone, row 1 before another."""
        surname, given = self.han_shares
        found: NDArray[np.float32] = np.log(
            surname / np.stack([given, _by_code(self.han_opening, _UNSEEN_CHARACTER)])
        )
        return found

    @cached_property
    def han_shares(self) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """By code point, its share of surnames, and of the characters in given names."""
        return _by_code(self.han_surnames, 1e-9), _by_code(self.han_given, _UNSEEN_CHARACTER)

    def is_compound_surname(self, first: Codes, second: Codes) -> Mask:
        """Whether each pair of characters is a surname, such as 欧阳."""
        found, compounds = self._opens_a_compound.take(first), self._compounds
        at = np.flatnonzero(found)
        pair = first[at].astype(np.uint64) << np.uint64(32) | second[at]
        found[at] = compounds.take(compounds.searchsorted(pair), mode="clip") == pair
        return found

    @cached_property
    def _opens_a_compound(self) -> Mask:
        """By code point. Few names pass, which spares the others a search."""
        opens = np.zeros(TABLE_SIZE, bool)
        opens[self._compounds >> np.uint64(32)] = True
        return opens

    @cached_property
    def _compounds(self) -> NDArray[np.uint64]:
        """Sorted, each as its two code points side by side."""
        pairs = [name for name in self.han_surnames if len(name) == 2]
        return np.sort(np.array([ord(p[0]) << 32 | ord(p[1]) for p in pairs], np.uint64))

    @cached_property
    def western_set(self) -> frozenset[str]:
        """`western_surnames`, for look-up."""
        return frozenset(self.western_surnames)

    def to_bytes(self) -> bytes:
        """The content of the lexicon's file."""
        plain = [name for name in self.__dataclass_fields__ if name != "latin_given"]
        header = {"tables": {name: getattr(self, name) for name in plain}}
        return archive.pack(header, self.latin_given.to_arrays("latin_given"))

    @classmethod
    def restore(cls, header: archive.Header, arrays: Arrays) -> Self:
        """The reverse of `to_bytes`."""
        return cls(**header["tables"], latin_given=KeyTable.from_arrays(arrays, "latin_given"))


def _by_code(shares: dict[str, float], floor: float) -> NDArray[np.float32]:
    table = np.full(TABLE_SIZE, floor, np.float32)
    single = {ord(text): share for text, share in shares.items() if len(text) == 1}
    table[list(single)] += list(single.values())
    return table


@cache
def lexicon() -> Lexicon:
    """Load the shipped lexicon."""
    return archive.read(DATA / "names.lexicon", Lexicon.restore)
