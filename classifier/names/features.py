"""The hashed features of given names, by script and language."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

import numpy as np
from numpy.typing import NDArray

from classifier.characters import Offsets, tables
from classifier.keytable import Keys, key_of, scramble
from classifier.names.spans import Spans

FIRST, LAST, WHOLE = range(3)
"""The part of a name that a feature is credited to in an explanation."""


@dataclass(frozen=True)
class Kinds:
    """The rows of one script's keys."""

    names: list[str]
    salts: Keys
    strength: NDArray[np.float32]
    owners: list[int]


def kinds_of(*rows: tuple[str, float, int]) -> Kinds:
    """Rows of one name share their keys, and so their weights."""
    names, strengths, owners = (list(column) for column in zip(*rows, strict=True))
    salts = np.array([[key_of(name)] for name in names], np.uint32)
    return Kinds(names, salts, np.array(strengths, np.float32), owners)


HAN: Final = kinds_of(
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
PINYIN: Final = kinds_of(
    ("syllable", 0.4, FIRST),
    ("syllable", 0.4, LAST),
    ("first syllable", 0.4, FIRST),
    ("last syllable", 0.4, LAST),
    ("only syllable", 0.4, LAST),
    ("syllables", 0.8, WHOLE),
    ("doubled syllable", 1.0, WHOLE),
)
INNER: Final = 8
"""How many places give a run of four letters."""
LETTERS: Final = [
    ("word", 4.0),
    *[("end", 1.5)] * 6,
    *[("start", 0.55)] * 4,
    *[("inner", 0.8)] * INNER,
]
SECOND_NAME: Final = 0.25
"""What a second given name counts for, beside the first. It is often a family's name."""
SPELLING: Final = kinds_of(*[(name, strength, FIRST) for name, strength in LETTERS])
SECOND_SPELLING: Final = kinds_of(
    *[(name, strength * SECOND_NAME, LAST) for name, strength in LETTERS]
)
_PIECES: Final = 12
SHORT_PIECES: Final = kinds_of(
    ("first letter", 0.55, FIRST), *[("piece", 0.5, FIRST)] * (2 * _PIECES)
)
"""For alphabets other than Latin, whose lists are short: more of the weight goes to the letters."""
MARKER: Final = kinds_of(("word", 1.6, FIRST))
IN_COUNTRY: Final = kinds_of(("word in a country", 1.0, FIRST))
IN_SURNAMES_COUNTRY: Final = kinds_of(("word in a country", 0.7, FIRST))
"""Without a country, the surname's stands in for one: Andrea Bianchi. But people move."""
UNSPACED: Final = kinds_of(
    ("unspaced name", 1.0, WHOLE),
    ("unspaced end", 1.0, LAST),
    ("unspaced end", 0.7, WHOLE),
    ("unspaced end", 0.5, WHOLE),
    ("unspaced start", 0.7, FIRST),
    ("unspaced start", 0.5, WHOLE),
    ("unspaced character", 0.6, FIRST),
    ("unspaced character", 0.6, LAST),
    ("unspaced character", 0.6, WHOLE),
    ("unspaced size", 0.5, WHOLE),
)
VIETNAMESE: Final = kinds_of(
    ("vietnamese name", 1.0, LAST),
    ("vietnamese middle", 1.0, FIRST),
    ("vietnamese syllable", 0.5, LAST),
    ("vietnamese syllable", 0.5, FIRST),
    ("vietnamese pair", 0.7, WHOLE),
)
_PAIR: Final = np.uint32(0x27D4EB2F)
_KANA_KANJI_HANGUL: Final = 0x3040, 0x3400, 0xAC00  # Where each starts.


def keys_of(kinds: Kinds, values: Sequence[NDArray[np.integer]] | Keys) -> Keys:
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
    return keys_of(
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


def pinyin_keys(first: Offsets, last: Offsets) -> Keys:
    """Keys for given names of two syllables, or of one, whose first is then 0."""
    one, other, two = first.astype(np.uint32), last.astype(np.uint32), first != 0
    pair = (one * _PAIR + other) * two
    return keys_of(PINYIN, [one, other, one, other, other * ~two, pair, one == other])


def spelling_keys(names: Spans) -> Keys:
    """Keys for each whole name and its letters, in the order of `LETTERS`."""
    inner = names.piece_keys(4, INNER)
    starts = [inner[:1] if size == 4 else names.piece_keys(size) for size in range(2, 6)]
    return keys_of(SPELLING, np.concatenate([[names.keys()], names.ending_keys(6), *starts, inner]))


def short_piece_keys(names: Spans) -> Keys:
    """Keys for each name's first letter, and its runs of two and of three."""
    pieces = [names.piece_keys(1), names.piece_keys(2, _PIECES), names.piece_keys(3, _PIECES)]
    return keys_of(SHORT_PIECES, np.concatenate(pieces))


def marker_keys(markers: Keys) -> Keys:
    """Keys for what marks a gender beside the given name."""
    return keys_of(MARKER, [markers])


def country_keys(names: Spans, countries: Keys | int) -> Keys:
    """Keys for how each name's use in a country differs from its use in the world.

    `countries` holds `key_of` each name's ISO code, or of one for all.
    """
    return keys_of(IN_COUNTRY, [names.keys() * _PAIR + np.asarray(countries, np.uint32)])


def unspaced_keys(names: Spans) -> Keys:
    """Keys for Japanese and Korean given names."""
    size, first, last = names.lengths, names.at(0), names.at(-1)
    characters = [first * (size > 1), last, names.at(-2) * (size > 2)]
    starts = [first * (size > 1), names.piece_keys(2)[0] * (size > 2)]
    script = np.digitize(last, _KANA_KANJI_HANGUL)
    rows = [names.keys(), *names.ending_keys(3), *starts, *characters, size * 4 + script]
    return keys_of(UNSPACED, rows)


def vietnamese_keys(names: Spans, middles: Spans) -> Keys:
    """Keys for the name that a person is called by, which is the last, and the one before it."""
    name, middle = names.keys(), middles.keys()
    return keys_of(
        VIETNAMESE, [name, middle, name, middle, (middle * _PAIR + name) * (middle != 0)]
    )
