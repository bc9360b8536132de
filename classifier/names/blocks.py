"""Given names as blocks of keys, one for each group of features that they have."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Final

import numpy as np
from numpy.typing import NDArray

from classifier.characters import Mask, Offsets, tables
from classifier.hints import Hints
from classifier.keytable import Keys, key_of
from classifier.names import features, han
from classifier.names.alphabetic import GivenNames
from classifier.names.markers import marker_named
from classifier.names.readings import PINYIN, VIETNAMESE
from classifier.names.scripts import LATIN_END
from classifier.names.spans import Spans
from classifier.names.spellings import HOMES
from classifier.names.unspaced import japanese_or_korean

_HOME_KEYS: Final = np.array([key_of(code) for code in HOMES], np.uint32)


@dataclass(frozen=True)
class Block:
    """The names of a batch that share their kinds of feature."""

    kinds: features.Kinds
    rows: Offsets | slice
    keys: Keys
    parts: Callable[[int], Sequence[str]]
    """For one of its names, what its features are credited to: the first part, last and whole."""


def credit(blocks: Sequence[Block], weights: NDArray[np.floating]) -> list[dict[str, float]]:
    """Each name's weights by part. `weights` has the blocks' rows, and a column for each name."""
    found: list[dict[str, float]] = [{} for _ in range(weights.shape[1])]
    top = 0
    for block in blocks:
        own = weights[top : top + len(block.keys), block.rows].T.tolist()
        top += len(block.keys)
        for at, row in enumerate(np.arange(len(found))[block.rows].tolist()):
            parts = block.parts(at) if any(own[at]) else ()
            for owner, weight in zip(block.kinds.owners, own[at], strict=True):
                if weight:
                    found[row][parts[owner]] = found[row].get(parts[owner], 0) + weight
    return found


def unspaced_blocks(
    names: Spans, texts: Sequence[str], is_given: Mask, spaces: Offsets, hints: Hints
) -> Iterator[Block]:
    """Chinese names, and Japanese and Korean ones. `texts` holds `names` as they were typed."""
    full = hints.given_names is False
    rows, given = japanese_or_korean(names, is_given, spaces, full, hints.country)
    chinese = han.given_part(names, is_given, full)
    chinese.lengths[rows] = 0

    def typed(row: int, size: int) -> str:
        return texts[row][len(texts[row]) - size :]

    def chinese_parts(row: int) -> Sequence[str]:
        whole = typed(row, chinese.lengths[row])
        return whole[-2:][:1], whole[-1:], whole

    def other_parts(at: int) -> Sequence[str]:
        whole = typed(rows[at], given.lengths[at])
        return whole[:1], whole[-1:], whole

    if rows.size < len(texts):
        yield Block(features.HAN, slice(None), features.han_keys(chinese), chinese_parts)
    if rows.size:
        yield Block(features.UNSPACED, rows, features.unspaced_keys(given), other_parts)


def alphabetic_blocks(found: GivenNames, rows: Offsets, country: str | None) -> Iterator[Block]:
    """Given names in letters. `rows` holds each one's place in the batch."""
    syllables = tables().syllables
    first, second = found.first, found.second

    def block(
        chosen: Mask,
        kinds: features.Kinds,
        keys: Callable[[Offsets], Keys],
        parts: Callable[[int], Sequence[str]],
    ) -> Iterator[Block]:
        if (at := np.flatnonzero(chosen)).size:
            yield Block(kinds, rows[at], keys(at), lambda own: parts(at[own]))

    def pinyin_parts(at: int) -> Sequence[str]:
        one, other = (syllables[syllable] for syllable in found.syllables[:, at])
        return one, other, one + other

    def vietnamese_parts(at: int) -> Sequence[str]:
        return second.text(at), first.text(at), f"{second.text(at)} {first.text(at)}".strip()

    pinyin, vietnamese = (found.language == one for one in (PINYIN, VIETNAMESE))
    spelt = ~pinyin & ~vietnamese
    yield from block(
        pinyin,
        features.PINYIN,
        lambda at: features.pinyin_keys(*found.syllables[:, at]),
        pinyin_parts,
    )
    yield from block(
        vietnamese,
        features.VIETNAMESE,
        lambda at: features.vietnamese_keys(first[at], second[at]),
        vietnamese_parts,
    )
    yield from block(
        spelt,
        features.SPELLING,
        lambda at: features.spelling_keys(first[at]),
        lambda at: [first.text(at)] * 3,
    )
    yield from block(
        first.at(0) >= LATIN_END,
        features.SHORT_PIECES,
        lambda at: features.short_piece_keys(first[at]),
        lambda at: [first.text(at), "", ""],
    )
    yield from block(
        spelt & (second.lengths > 0),
        features.SECOND_SPELLING,
        lambda at: features.spelling_keys(second[at]),
        lambda at: [second.text(at)] * 3,
    )
    yield from block(
        ~pinyin & (found.marker != 0),
        features.MARKER,
        lambda at: features.marker_keys(found.marker[at]),
        lambda at: [marker_named(int(found.marker[at])), "", ""],
    )
    if country:
        yield from block(
            spelt,
            features.IN_COUNTRY,
            lambda at: features.country_keys(first[at], key_of(country)),
            lambda at: [f"{first.text(at)} ({country})", "", ""],
        )
    else:
        yield from block(
            spelt & (found.home > 0),
            features.IN_SURNAMES_COUNTRY,
            lambda at: features.country_keys(first[at], _HOME_KEYS[found.home[at]]),
            lambda at: [f"{first.text(at)} ({HOMES[found.home[at]]})", "", ""],
        )
