"""Words as pinyin: their syllables, and how common those are in names."""

from functools import cache
from typing import Final

import numpy as np

from classifier.characters import Floats, Mask, Offsets, tables
from classifier.names.lexicon import lexicon
from classifier.names.spans import Sieve, Spans
from classifier.names.spellings import alphabetic

# How common each way of writing is, beside 1 for the usual one.
_VOWEL_OPENS_SYLLABLE: Final = 0.1
_ONE_SYLLABLE: Final = 0.25
_TWO_SURNAMES: Final = 0.03  # Both parents': Yangchen Haotong
_RUN_TOGETHER: Final = 0.3, 0.03  # Wangxiuying, xiuyingwang
_LONGEST_SURNAME: Final = 6  # Letters, for a Chinese one that is run together with its given name.


@cache
def _syllable_shares() -> tuple[Floats, Floats, Floats]:
    """By syllable: its share as the first of two (1 for none), as the last, and as a surname."""
    syllables, known = tables().syllables, lexicon()
    shares = np.array([known.syllables.get(syllable, 0) for syllable in syllables])
    surnames = np.array([known.eastern_surnames.get(syllable, 0) for syllable in syllables])
    return np.append(_ONE_SYLLABLE, shares[1:]), shares, surnames


@cache
def _opens_with_vowel() -> Mask:
    return np.array([syllable[:1] in "aeo" for syllable in tables().syllables])


def pinyin_share(syllables: Offsets) -> Floats:
    """The share of Chinese people with each given name, from its first and last syllables."""
    (first, last), (as_first, as_last, _) = syllables, _syllable_shares()
    # Unmarked, a second syllable opens with a vowel less often: Li-na before Lin-a.
    vowel = np.where(_opens_with_vowel()[last] & (first > 0), _VOWEL_OPENS_SYLLABLE, 1)
    share: Floats = as_first[first] * as_last[last] * vowel
    return share


def as_two_surnames(entries: Offsets) -> Floats:
    """The share of Chinese people whose surname each word is, as both parents' run together."""
    two = syllables_of(entries)
    share: Floats = _syllable_shares()[2][two].prod(0) * _TWO_SURNAMES * (two[0] != two[1])
    return share


def syllables_of(entries: Offsets) -> Offsets:
    """A row of each word's first syllable as pinyin, 0 if it has but one, and a row of its last."""
    columns = "first_syllable", "last_syllable"
    return np.array([alphabetic().value(column, entries) for column in columns], np.intp)


@cache
def _chinese_surnames() -> Sieve:
    return alphabetic().sieve("chinese_surname")


def as_whole_name(words: Spans) -> tuple[Floats, Offsets]:
    """The weight and syllables of each word as a Chinese surname and given name in one."""
    table, sizes = alphabetic(), range(2, _LONGEST_SURNAME + 1)
    ends = [words.piece_keys(size) for size in sizes] + [words.ending_keys(_LONGEST_SURNAME)[1:]]
    way, at = np.nonzero(_chinese_surnames().passes(np.concatenate(ends)))
    leads, size, whole = way < len(sizes), way % len(sizes) + sizes[0], words[at]
    rest = whole.lengths - size
    surname = Spans(whole.codes, whole.ends - rest * leads, size)
    syllables = syllables_of(table.find(Spans(whole.codes, whole.ends - size * ~leads, rest)))
    weights = table.share("chinese_surname", table.find(surname)) * pinyin_share(syllables)
    weights *= np.where(leads, *_RUN_TOGETHER)
    order = weights.argsort()  # Of a word's readings, the one that is written last stays.
    best, found = np.zeros(len(words.ends)), np.zeros((2, len(words.ends)), np.intp)
    best[at[order]], found[:, at[order]] = weights[order], syllables[:, order]
    return best, found
