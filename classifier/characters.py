"""Text as arrays of folded code points.

Folding maps one character to one: width, case, Latin accents and traditional forms go, and
offsets into the folded text are offsets into the original.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Final

import numpy as np
from numpy.typing import NDArray

DATA: Final = Path(__file__).parent / "data"
TABLE_SIZE: Final = 0x32400  # Through the last Han block; anything later reads as a space.

Codes = NDArray[np.uint32]
Offsets = NDArray[np.intp]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]


class Kind:
    """What a character is. Plain integers: NumPy compares with an enum far more slowly."""

    SPACE: Final = 0
    SILENT: Final = 1  # Apostrophes, combining accents, joiners: dropped without ending a word.
    MARK: Final = 2
    DIGIT: Final = 3
    LETTER: Final = 4
    EMOJI: Final = 5
    HAN: Final = 6


@dataclass(frozen=True)
class Tables:
    """Facts about each code point, indexed by it."""

    folded: Codes
    kind: NDArray[np.uint8]
    sound: NDArray[np.uint16]
    """An index into `syllables`; 0 for no reading."""
    syllables: list[str]


@cache
def tables() -> Tables:
    """Load the shipped character tables."""
    with np.load(DATA / "characters.npz") as file:
        folded = (file["shift"] + np.arange(TABLE_SIZE)).astype(np.uint32)
        folded[-1] = ord(" ")
        kind = file["kind"]
        kind[-1] = Kind.SPACE
        return Tables(folded, kind, file["sound"], file["syllables"].tolist())


def fold_codes(text: str) -> Codes:
    """The folded code points of a text."""
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
    return tables().folded.take(codes, mode="clip")


def to_text(codes: Codes) -> str:
    """The text that these code points spell."""
    return codes.tobytes().decode("utf-32-le", "surrogatepass")


@cache
def _ascii_folds() -> dict[int, int]:
    """For a short text, `str.translate` is quicker than arrays, but only on ASCII."""
    return dict(enumerate(tables().folded[:128].tolist()))


def fold(text: str) -> str:
    """Fold a text: `Ａnaïs 歐陽` becomes `anais 欧阳`."""
    return text.translate(_ascii_folds()) if text.isascii() else to_text(fold_codes(text))


def join(texts: Sequence[str]) -> str:
    """Join a batch into one string in which a NUL ends each text."""
    joined = "\0".join(texts)
    if joined.count("\0") >= len(texts):
        joined = "\0".join(text.replace("\0", " ") for text in texts)
    return joined + "\0"
