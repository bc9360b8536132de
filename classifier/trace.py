"""Tells whether a set of rows was trained on, without holding any row."""

from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import blake2b
from typing import Final, Self

import numpy as np
from numpy.typing import NDArray

# A text sets one bit of a table that ends up an eighth full. So one in eight of all other texts
# matches too: no text can be read back or confirmed, but many that match stand out.
_BITS_A_TEXT: Final = 8
_BY_CHANCE: Final = 0.001  # How seldom new rows may be taken for old. Four old ones are enough.


def _hashes(texts: Iterable[str]) -> NDArray[np.uint64]:
    plain = {" ".join(text.lower().split()).encode("utf-8", "surrogatepass") for text in texts}
    return np.frombuffer(b"".join(blake2b(text, digest_size=8).digest() for text in plain), "<u8")


@dataclass(frozen=True, eq=False)
class Trace:
    """A Bloom filter that is too small to say anything sure about a single text."""

    packed: NDArray[np.uint8]

    @classmethod
    def of(cls, texts: Iterable[str]) -> Self:
        """The trace of a model's training rows."""
        hashes = _hashes(texts)
        bits = np.zeros(_BITS_A_TEXT * max(hashes.size, 1), bool)
        bits[hashes % np.uint64(bits.size)] = True
        return cls(np.packbits(bits))

    def share_in(self, texts: Iterable[str]) -> float:
        """About what share of these distinct texts left the trace; 0 unless it is beyond chance."""
        from scipy.special import bdtrc

        bits, hashes = np.unpackbits(self.packed), _hashes(texts)
        if not (bits.size and hashes.size):
            return 0.0
        matches, chance = int(bits[hashes % np.uint64(bits.size)].sum()), float(bits.mean())
        if bdtrc(matches - 1, hashes.size, chance) > _BY_CHANCE:
            return 0.0
        return (matches / hashes.size - chance) / (1 - chance)
