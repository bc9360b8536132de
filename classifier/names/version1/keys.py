"""The keys of given names in other scripts than Han, a name at a time."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Final

import numpy as np

from classifier.characters import tables
from classifier.keytable import Keys, key_of
from classifier.names import features
from classifier.names.features import FIRST, INNER, LAST, LETTERS, keys_of, kinds_of

_SECOND_NAME: Final = 0.4
LATIN: Final = kinds_of(
    *[(name, strength, FIRST) for name, strength in LETTERS],
    *[(name, strength * _SECOND_NAME, LAST) for name, strength in LETTERS],
)


@cache
def _syllable_ids() -> dict[str, int]:
    return {syllable: at for at, syllable in enumerate(tables().syllables)}


def pinyin_keys(names: Sequence[tuple[str, ...]]) -> Keys:
    """Keys for given names of one or two syllables."""
    ids = _syllable_ids()
    pairs = [[ids[part] for part in ("", *name)[-2:]] for name in names]
    return features.pinyin_keys(*np.array(pairs, np.intp).T)


@lru_cache(maxsize=1 << 14)
def _spelling(word: str) -> tuple[int, ...]:
    if word.startswith("-"):  # A surname's ending has no letters to go by.
        return (key_of(word), *_spelling("")[1:])
    ends = [word[-size:] if size <= len(word) else "" for size in range(1, 7)]
    starts = [word[:size] if size <= len(word) else "" for size in range(2, 6)]
    inner = [word[at : at + 4] if at + 4 <= len(word) else "" for at in range(INNER)]
    return tuple(key_of(piece) if piece else 0 for piece in (word, *ends, *starts, *inner))


def latin_keys(names: Sequence[tuple[str, ...]]) -> Keys:
    """Keys for each whole name and its letters; a second given name counts for less."""
    rows = [_spelling(name[0]) + _spelling(name[1] if name[1:] else "") for name in names]
    return keys_of(LATIN, np.array(rows, np.uint32).T)
