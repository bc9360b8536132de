"""Tells Japanese and Korean names from Chinese ones, and splits their surnames off."""

from functools import cache
from typing import Final

import numpy as np

from classifier.characters import Floats, Kind, Mask, Offsets, tables
from classifier.names.han import has_compound_surname
from classifier.names.lexicon import lexicon
from classifier.names.spans import Sieve, Spans, code_points
from classifier.names.spellings import unspaced

_LONGEST: Final = 14  # Characters: a long name in kana.
_UNLISTED: Final = 0.1  # The share of people whose surname, or given name, the table lacks.
_UNSEEN_CHARACTER: Final = 1e-6
# The share of unlisted names of each size, in kanji.
_KANJI_SURNAME_SIZES: Final = np.array([0, 0.03, 0.87, 0.1, 1e-4])
_KANJI_GIVEN_SIZES: Final = np.array([0, 0.1, 0.7, 0.2, 2e-3, 1e-5])
_GIVEN_ALONE: Final = 0.1
_SURNAME_ALONE: Final = 0.03
_AGAINST_A_SPACE: Final = 1e-4  # For a cut elsewhere than at the space that was typed.
# Japanese names among those in Han characters: for most callers, in Japan, and in China.
_JAPANESE: Final = 0.01
_JAPANESE_IN: Final = {"JP": 1e6} | dict.fromkeys(("CN", "TW", "HK", "MO", "SG"), 1e-4)
_FOUR_CHARACTERS: Final = 3e-3  # Of Chinese names: both parents' surnames, or a long given name.
_RARE_SURNAME: Final = 1e-4
_JAPANESE_ENDINGS: Final = code_points("子郎")


@cache
def _japanese_surnames() -> Sieve:
    return unspaced().sieve("surname")


@cache
def _suspect_characters() -> tuple[Mask, Mask]:
    """By code point, whether a Chinese name seldom opens with it, and seldom ends with it."""
    endings = np.zeros(tables().kind.size, bool)
    endings[_JAPANESE_ENDINGS] = True
    return lexicon().han_shares[0] < _RARE_SURNAME, endings


def _spelt_out(column: str, entries: Offsets, inside: Mask) -> Floats:
    """Row by row, the product of the characters' shares so far."""
    shares = np.maximum(unspaced().share(column, entries), _UNSEEN_CHARACTER)
    return np.where(inside, shares, 1).cumprod(0)


def _split(names: Spans, is_given: Mask, space: Offsets, full: bool) -> tuple[Floats, Offsets]:
    """The weight of each name's likeliest cut, and the size of its given name."""
    table, size, count = unspaced(), names.lengths, len(names.ends)
    cut = np.arange(size.max() + 1)[:, None]
    fits, rest = cut <= size, np.maximum(size - cut, 0)
    starts = np.broadcast_to(names.ends - size, rest.shape)

    def entries(ends: Offsets, lengths: Offsets) -> Offsets:
        pieces = Spans(names.codes, ends.ravel(), (lengths * fits).ravel())
        return table.find(pieces).reshape(-1, count)

    characters, inside = entries(starts + cut + 1, np.minimum(rest, 1)), rest > 0
    as_surname = np.ones(rest.shape)
    as_surname[1:] = _spelt_out("in_surname", characters, inside)[:-1]
    as_given = _spelt_out("in_given", characters[::-1], inside[::-1])[::-1]
    kanji = tables().kind.take(names.at(0)) == Kind.HAN
    as_surname *= np.where(kanji, _KANJI_SURNAME_SIZES.take(cut, mode="clip"), cut > 1)
    as_given *= np.where(kanji, _KANJI_GIVEN_SIZES.take(rest, mode="clip"), rest > 0)

    surname = table.share("surname", entries(starts + cut, size - rest)) + _UNLISTED * as_surname
    given = table.share("given", entries(starts + size, rest)) + _UNLISTED * as_given
    surname[0] = np.where(is_given, 1, _GIVEN_ALONE * (not full))
    surname[1:] *= ~is_given
    weights = surname * np.where(inside, given, _SURNAME_ALONE) * fits
    weights *= np.where((space > 0) & (cut != space), _AGAINST_A_SPACE, 1)
    return weights.max(0), size - weights.argmax(0)


def _as_chinese(names: Spans, is_given: Mask) -> Floats:
    """The share of Chinese people who would have each name."""
    surnames, in_given = lexicon().han_shares
    size, letters = names.lengths, names.backwards(4)
    shares = np.where(letters > 0, in_given.take(letters), 1).astype(float)
    first, as_given = names.at(0), shares.prod(0)
    weight = as_given / in_given.take(first) * surnames.take(first)
    two_surnames = shares[:2].prod(0) * surnames.take(first) * surnames.take(names.at(1))
    long = np.maximum(weight, two_surnames) * _FOUR_CHARACTERS * (size == 4)
    weight = np.where(size > 3, long, np.maximum(weight, as_given * (size < 3)))
    weight[has_compound_surname(names)] = 1
    found: Floats = np.where(is_given, as_given, weight)
    return found


def japanese_or_korean(
    names: Spans, is_given: Mask, space: Offsets, full: bool, country: str | None
) -> tuple[Offsets, Spans]:
    """The rows whose names are not Chinese, and their given names.

    `space` is where a space was typed in each name, or 0.
    """
    size, (odd_opening, odd_ending) = names.lengths, _suspect_characters()
    not_han = names.holds((tables().kind.take(names.codes) != Kind.HAN) & (names.codes != 0))
    suspect = not_han | (size > 0) & (country == "JP")
    suspect |= ~is_given & (
        (size > 3)
        | (size == 3) & (odd_opening.take(names.at(0)) | odd_ending.take(names.at(-1)))
        | (size > 1) & _japanese_surnames().passes(names.piece_keys(2)[0])
    )
    rows = np.flatnonzero(suspect & (size <= _LONGEST))
    found = names[rows]
    if not rows.size:
        return rows, found
    weight, given_size = _split(found, is_given[rows], space[rows], full)
    weight *= _JAPANESE_IN.get(country or "", _JAPANESE)
    chosen = not_han[rows] | (weight > _as_chinese(found, is_given[rows]))
    return rows[chosen], found.tail(given_size)[chosen]
