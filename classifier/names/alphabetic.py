"""Finds the given name among a name's words: that of its likeliest reading."""

from dataclasses import dataclass, replace
from typing import Final

import numpy as np

from classifier.characters import Offsets
from classifier.keytable import Keys
from classifier.names.markers import ends_as_a_surname
from classifier.names.pinyin import as_whole_name
from classifier.names.readings import KOREAN, PINYIN, VIETNAMESE, Readings, as_surname
from classifier.names.scripts import RIGHT_TO_LEFT_START
from classifier.names.spans import Spans
from classifier.names.spellings import alphabetic
from classifier.names.trimming import Trimmed
from classifier.names.words import Words, differs, following

_SURNAME_ALONE: Final = 0.5  # That a word alone is a surname, beside 1 for a pinyin given name.


@dataclass(frozen=True)
class GivenNames:
    """The given names that were found. Each field has a value for each."""

    row: Offsets
    language: Offsets
    first: Spans
    """The name that a person is called by."""
    second: Spans
    """Another given name, or a Vietnamese middle name; it may be empty."""
    syllables: Offsets
    """For pinyin: a row of first syllables, 0 for a name of one, and a row of last ones."""
    marker: Keys
    """The key of what marks a gender elsewhere in the name, such as -ova; else 0."""
    home: Offsets
    """The country that the surname points to, as its place in `HOMES`."""


def find_given_names(names: Trimmed, given_names: bool | None, country: str | None) -> GivenNames:
    """The likeliest reading of each name. A bare surname has none."""
    readings, table, words = Readings(names, given_names, country), alphabetic(), names.words
    syllables = readings.syllables.copy()
    weight, language = readings.weigh()

    lone = np.flatnonzero(readings.alone & (readings.size == 1) & ~readings.settled)
    if (unlisted := lone[table.value("given", readings.entry[lone]) == 0]).size:
        run_together, its_syllables = as_whole_name(readings.first[unlisted])
        better = run_together > weight[unlisted]
        at = unlisted[better]
        weight[at], language[at] = run_together[better], PINYIN
        syllables[:, at] = its_syllables[:, better]
    bare = np.zeros(weight.size, bool)
    bare[lone] = as_surname(readings.entry[lone]) * _SURNAME_ALONE > weight[lone]
    if (strange := unlisted[language[unlisted] != PINYIN]).size:
        bare[strange] |= ends_as_a_surname(readings.first[strange])

    best = np.full(readings.name.max() + 1, -1.0)
    chosen = np.zeros(best.size, np.intp)
    for all_in_place in np.split(np.arange(weight.size), np.cumsum(readings.counts[:-1])):
        place = all_in_place[weight[all_in_place] > best[readings.name[all_in_place]]]
        best[readings.name[place]], chosen[readings.name[place]] = weight[place], place
    chosen = chosen[~bare[chosen]]
    first, second = _spell(readings, chosen, language[chosen])
    return GivenNames(
        words.row[readings.start[chosen]],
        language[chosen],
        first,
        second,
        syllables[:, chosen],
        _marker(words, readings, chosen, language[chosen]),
        table.value("home", readings.surname[chosen]),
    )


def _spell(readings: Readings, chosen: Offsets, language: Offsets) -> tuple[Spans, Spans]:
    """The first and the second given name of the chosen readings."""
    table, letters = alphabetic(), readings.words.letters
    start, size, entry = readings.start[chosen], readings.size[chosen], readings.next_entry[chosen]
    joined = table.value("given", readings.both_entry[chosen]) > 0
    joined = (joined | (language == KOREAN) & readings.two_short[chosen]) & (language != VIETNAMESE)
    both = readings.both[chosen]
    # In Arabic and other scripts without capitals, the second name is the father's.
    has_second = table.share("given", entry) > as_surname(entry)
    has_second &= readings.script[chosen] < RIGHT_TO_LEFT_START
    is_eastern = table.value("chinese_surname", readings.eastern_surname[chosen]) > 0
    has_second |= readings.two_short[chosen] & is_eastern

    vietnamese = language == VIETNAMESE
    first = letters[np.where(vietnamese, start + size - 1, start)]
    second = letters[np.where(vietnamese, start + size - 2, readings.next[chosen])]
    has_second = (has_second & ~joined | vietnamese) & (size > 1)
    first = Spans(
        letters.codes,
        np.where(joined, both.ends, first.ends),
        np.where(joined, both.lengths, first.lengths),
    )
    return first, replace(second, lengths=second.lengths * has_second)


def _marker(words: Words, readings: Readings, chosen: Offsets, language: Offsets) -> Keys:
    """The last marker among each name's other words."""
    markers = readings.markers.copy()
    markers[readings.start[chosen[language != VIETNAMESE]]] = 0
    at = np.flatnonzero(markers)
    at = at[~following(~differs(words.row[at]))]
    by_name = np.zeros(words.row[-1] + 1, np.uint32)
    by_name[words.row[at]] = markers[at]
    found: Keys = by_name[words.row[readings.start[chosen]]]
    return found
