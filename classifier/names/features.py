"""The hashed features of given names: Han, pinyin and other Latin-script ones."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Final

import numpy as np
from numpy.typing import NDArray

from classifier.characters import tables
from classifier.keytable import Keys, key_of, scramble
from classifier.names.han import Spans

FIRST, LAST, WHOLE = range(3)
"""The part of a name that a feature is credited to in an explanation."""


@dataclass(frozen=True)
class Kinds:
    """The rows of one script's keys."""

    names: list[str]
    salts: Keys
    strength: NDArray[np.float32]
    owners: list[int]


def _kinds(*rows: tuple[str, float, int]) -> Kinds:
    """Rows of one name share their keys, and so their weights."""
    names, strengths, owners = (list(column) for column in zip(*rows, strict=True))
    salts = np.array([[key_of(name)] for name in names], np.uint32)
    return Kinds(names, salts, np.array(strengths, np.float32), owners)


HAN: Final = _kinds(
    ("character", 0.55, FIRST),
    ("character", 0.55, LAST),
    ("character", 0.25, WHOLE),
    ("first", 0.35, FIRST),
    ("last", 0.35, LAST),
    ("only", 0.55, LAST),
    ("first sound", 0.15, FIRST),
    ("last sound", 0.15, LAST),
    ("first radical", 0.1, FIRST),
    ("last radical", 0.1, LAST),
    ("pair", 0.6, WHOLE),
    ("pair in any order", 0.3, WHOLE),
    ("sounds", 0.15, WHOLE),
    ("first and sound", 0.15, WHOLE),
    ("sound and last", 0.15, WHOLE),
    ("doubled", 1.0, WHOLE),
)
PINYIN: Final = _kinds(
    ("syllable", 0.4, FIRST),
    ("syllable", 0.4, LAST),
    ("first syllable", 0.4, FIRST),
    ("last syllable", 0.4, LAST),
    ("only syllable", 0.4, LAST),
    ("syllables", 0.8, WHOLE),
    ("doubled syllable", 1.0, WHOLE),
)
_INNER: Final = 8
_SPELLING: Final = [
    ("word", 4.0),
    *[("end", 1.5)] * 6,
    *[("start", 0.55)] * 4,
    *[("inner", 0.8)] * _INNER,
]
_SECOND_NAME: Final = 0.4
LATIN: Final = _kinds(
    *[(name, strength, FIRST) for name, strength in _SPELLING],
    *[(name, strength * _SECOND_NAME, LAST) for name, strength in _SPELLING],
)
_PAIR: Final = np.uint32(0x27D4EB2F)


def _keys(kinds: Kinds, values: Sequence[NDArray[np.integer]] | Keys) -> Keys:
    """Turn a row of values per kind into keys. A value of 0 is an absent feature."""
    matrix = np.asarray(values, np.uint32)
    keys = scramble(matrix + kinds.salts)
    keys *= matrix != 0
    return keys


def han_keys(given: Spans) -> Keys:
    """Keys for the last two characters of each given name, and the first of a longer one."""
    first, last = given.at(-2), given.at(-1)
    two = first != 0
    first_sound, last_sound = (tables().sound.take(c).astype(np.uint32) for c in (first, last))
    return _keys(
        HAN,
        [
            first,
            last,
            given.at(0) * (given.lengths > 2),
            first,
            last,
            last * ~two,
            first_sound,
            last_sound,
            first >> 6,  # Unicode orders Han characters by radical.
            last >> 6,
            (first * _PAIR + last) * two,
            (np.minimum(first, last) * _PAIR + np.maximum(first, last)) * two,
            (first_sound * _PAIR + last_sound) * (first_sound * last_sound != 0),
            (first * _PAIR + last_sound) * two,
            (first_sound * _PAIR + last) * two,
            (first == last) & two,
        ],
    )


@cache
def _syllable_ids() -> dict[str, int]:
    return {syllable: at for at, syllable in enumerate(tables().syllables)}


def pinyin_keys(names: Sequence[tuple[str, ...]]) -> Keys:
    """Keys for given names of one or two syllables."""
    ids = _syllable_ids()
    pairs = [[ids[part] for part in ("", *name)[-2:]] for name in names]
    first, last = np.array(pairs, np.uint32).T
    two = first != 0
    return _keys(
        PINYIN, [first, last, first, last, last * ~two, (first * _PAIR + last) * two, first == last]
    )


@lru_cache(maxsize=1 << 14)
def _spelling(word: str) -> tuple[int, ...]:
    if word.startswith("-"):  # A surname's ending has no letters to go by.
        return (key_of(word), *_spelling("")[1:])
    ends = [word[-size:] if size <= len(word) else "" for size in range(1, 7)]
    starts = [word[:size] if size <= len(word) else "" for size in range(2, 6)]
    inner = [word[at : at + 4] if at + 4 <= len(word) else "" for at in range(_INNER)]
    return tuple(key_of(piece) if piece else 0 for piece in (word, *ends, *starts, *inner))


def latin_keys(names: Sequence[tuple[str, ...]]) -> Keys:
    """Keys for each whole name and its letters; a second given name counts for less."""
    rows = [_spelling(name[0]) + _spelling(name[1] if name[1:] else "") for name in names]
    return _keys(LATIN, np.array(rows, np.uint32).T)
