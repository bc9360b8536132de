"""Weighs each way to read a name's words.

A reading is a place for the surname (last, first or nowhere) and a language for the rest. Its
weight is the share of people who would write their name so.
"""

from typing import Final

import numpy as np

from classifier.characters import Floats, Mask, Offsets
from classifier.names.markers import markers_of
from classifier.names.pinyin import as_two_surnames, pinyin_share, syllables_of
from classifier.names.scripts import CYRILLIC, RIGHT_TO_LEFT_START
from classifier.names.spans import Spans
from classifier.names.spellings import alphabetic
from classifier.names.trimming import OTHER_GIVEN, OTHER_SURNAME, Order, Trimmed

# Shares of people.
_TWO_PART_GIVEN: Final = 1e-5  # Ka-yan, Min Jun
_SHORT_PART: Final = 5  # Letters in each of those parts, at most.
_GENDERED_SURNAME: Final = 1e-5  # Not listed, but it ends as one does: Erokhova.
_DOUBLE_SURNAME: Final = 1e-4  # Any last word with a hyphen in it.
_OTHER_VIETNAMESE: Final = 1e-7
# How people write, beside 1 for a given name before its surname.
_WESTERN_GIVEN_WITH_CHINESE_SURNAME: Final = 0.1
_PINYIN_WITH_WESTERN_SURNAME: Final = 1e-3
_PINYIN_SURNAME_FIRST: Final = 10.0
_REGIONAL_SURNAME_FIRST: Final = 3.0
_BEFORE_WESTERN_GIVEN: Final = 0.2
_WESTERN_SURNAME_FIRST: Final = 0.02
_UNLISTED_SURNAME_FIRST: Final = 0.01
_BEFORE_TWO_NAMES: Final = 0.1
_THREE_WORDS_OF_PINYIN: Final = 0.01  # Ou Yang Xiuying
_WESTERN_GIVEN_ALONE: Final = 3.0
_SYLLABLES_ALONE: Final = 0.02  # Xiu Ying
_NO_MIDDLE_NAME: Final = 0.25  # Of Vietnamese names.
# Beside 1 for Chinese names. Their shares are of their own people, who are fewer.
_KOREAN: Final = 0.1
_VIETNAMESE: Final = 0.1
_AT_HOME: Final = 100.0  # For the language of the country that the caller names.
_CHINESE_COUNTRIES: Final = frozenset({"CN", "TW", "HK", "MO", "SG"})
_SURNAME_FIRST_COUNTRIES: Final = frozenset({"HU", "JP"})
_SURNAME_FIRST_AT_HOME: Final = 10.0  # Abroad, and in English, they mostly write it last.

WESTERN, PINYIN, KOREAN, VIETNAMESE = range(4)
"""The languages of a reading. `WESTERN` stands for all but the other three."""


class Readings:
    """Each place that a name's surname may have. The attributes have a value for each."""

    def __init__(self, names: Trimmed, given_names: bool | None, country: str | None) -> None:
        self.words, self.country = (words := names.words), country
        start = np.flatnonzero(words.opens_name)
        stop = np.append(start[1:], words.row.size)
        order = names.order[words.row[start]]
        # A surname with a hyphen is several words.
        whole_words = np.flatnonzero(~words.hyphenated | words.opens_name)
        first_word = np.flatnonzero(words.opens_name[whole_words])
        size = np.diff(first_word, append=whole_words.size)
        second_word = whole_words.take(first_word + 1, mode="clip")
        last_word = whole_words[first_word + size - 1]

        has_surname = (size > 1) & (order != Order.ABSENT)
        last = np.flatnonzero(has_surname & (order != Order.FIRST))
        first = np.flatnonzero(has_surname & (order != Order.LAST))
        may_lack_one = (order == Order.UNKNOWN) & (stop - start == 2) & (given_names is None)
        nowhere = np.flatnonzero(~has_surname | may_lack_one)
        self.name = np.concatenate([last, first, nowhere])
        """Which name each reading is of, counting only names that have words."""
        self.counts = last.size, first.size, nowhere.size
        self.leads = np.repeat([False, True, False], self.counts)
        self.alone = np.repeat([False, False, True], self.counts)
        self.settled = ((order == Order.FIRST) | (order == Order.ABSENT))[self.name]
        """Whether the way that the name is written leaves no other place."""
        self.doubtful = self.alone & has_surname[self.name]
        """Two words that are more likely a full name."""

        self.start = np.concatenate([start[last], second_word[first], start[nowhere]])
        self.size = np.concatenate([last_word[last], stop[first], stop[nowhere]]) - self.start
        """The given names are this many words, from `start`."""
        self.next = self.start + (self.size > 1)
        self.surname_at = np.concatenate([stop[last] - 1, start[first], start[nowhere]])
        simple = np.concatenate(
            [(stop - last_word)[last] == 1, (second_word - start)[first] == 1, nowhere < 0]
        )
        self.surname = words.entry[self.surname_at] * (simple | ~self.leads & ~self.alone)
        self.eastern_surname = self.surname * simple
        """As `surname`, an entry of the table; but 0 for one with a hyphen."""
        self.entry, self.next_entry = words.entry[self.start], words.entry[self.next]

        letters = words.letters
        self.first, self.second = letters[self.start], letters[self.next]
        adjacent = self.second.ends - self.second.lengths == self.first.ends
        self.both = Spans(letters.codes, self.second.ends, self.first.lengths + self.second.lengths)
        """The first two given words as one: Min-jun, Jean Marie."""
        self.both_entry = np.zeros(self.name.size, np.intp)
        self.both_entry[adjacent] = alphabetic().find(self.both[adjacent])
        longest = np.maximum(self.first.lengths, self.second.lengths)
        self.two_short = (self.size == 2) & adjacent & (longest <= _SHORT_PART)
        self.script = self.first.at(0)
        self.markers = markers_of(letters)
        self.syllables, self.skips = self._pinyin()

    def _at_home(self, countries: frozenset[str] | set[str]) -> float:
        """How much the caller's country adds to a language of these countries."""
        return _AT_HOME if self.country in countries else 1.0

    def _pinyin(self) -> tuple[Offsets, Mask]:
        """The syllables of each given name, or zeros; and whether they are its second word's."""
        table = alphabetic()
        one, other = syllables_of(self.entry), syllables_of(self.next_entry)
        spelt = [table.value("wade_giles", entry) for entry in (self.entry, self.next_entry)]
        wade_giles = (spelt[0] < 0) | (spelt[1] < 0) | (self.country == "TW")
        wade_giles &= (spelt[0] != 0) & (spelt[1] != 0)
        two = np.array([one[1], other[1]]) * ((one[0] + other[0] == 0) & (one[1] > 0))
        two = np.where(wade_giles, np.abs(spelt), two)
        # Before a whole given name, a syllable is the rest of the surname: Ou Yang Xiuying.
        skips = self.leads & (one[1] > 0) & (one[0] == 0) & (other[0] > 0) & (self.size == 2)
        found: Offsets = np.where(self.size == 1, one, np.where(skips, other, two))
        return found * (self.size <= 2), skips

    def weigh(self) -> tuple[Floats, Offsets]:
        """The weight of each place, in the language that suits it best, and that language."""
        table, leads, alone = alphabetic(), self.leads, self.alone
        joined = table.share("given", self.both_entry)
        western = np.maximum(table.share("given", self.entry), OTHER_GIVEN)
        western = np.maximum(western, np.maximum(joined, _TWO_PART_GIVEN) * (joined > 0))
        pinyin = pinyin_share(self.syllables) * np.where(self.skips, _THREE_WORDS_OF_PINYIN, 1)
        pinyin *= self._at_home(_CHINESE_COUNTRIES)

        # Beside a Chinese surname, or none, the given name alone says which language it is in.
        chinese = table.share("chinese_surname", self.eastern_surname)
        alone_odds = np.where(self.settled, 1, _WESTERN_GIVEN_ALONE) * ~self.doubtful
        rival = western * np.where(alone, alone_odds, _WESTERN_GIVEN_WITH_CHINESE_SURNAME)
        # Written syllable by syllable, Dan-Yang is no Dan.
        is_pinyin = (pinyin > 0) & ((pinyin >= rival) | (self.size == 2) & ~self.skips)
        eastern = np.where(is_pinyin, pinyin, rival)
        eastern = np.maximum(eastern, _TWO_PART_GIVEN * (self.two_short & ~alone))
        first_odds = np.where(self.size == 2, _REGIONAL_SURNAME_FIRST, _BEFORE_WESTERN_GIVEN)
        eastern *= np.where(leads, np.where(is_pinyin, _PINYIN_SURNAME_FIRST, first_odds), 1)
        parents = as_two_surnames(self.eastern_surname)
        chinese = np.maximum(chinese, parents * (leads & is_pinyin))
        eastern *= np.where(alone, np.where(self.doubtful, _SYLLABLES_ALONE, 1), chinese)

        surname = self._western_surname() * ~alone
        may_be_chinese = (western == OTHER_GIVEN) | (table.value("surname", self.surname) == 0)
        weights: list[tuple[Floats, Offsets | int]] = [
            (western * surname, WESTERN),
            (pinyin * surname * _PINYIN_WITH_WESTERN_SURNAME * may_be_chinese, PINYIN),
            (eastern, np.where(is_pinyin, PINYIN, WESTERN)),
            (self._korean(), KOREAN),
            (self._vietnamese(), VIETNAMESE),
        ]
        best, language = np.full(leads.size, -1.0), np.zeros(leads.size, np.intp)
        for weight, its_language in weights:
            language = np.where(weight > best, its_language, language)
            best = np.maximum(best, weight)
        return best, language

    def _western_surname(self) -> Floats:
        """The surname's share of people, times the odds of its place."""
        share = alphabetic().share("surname", self.surname)
        share = np.maximum(share, _GENDERED_SURNAME * (self.markers[self.surname_at] != 0))
        share = np.maximum(share, _DOUBLE_SURNAME * self.words.hyphenated[self.surname_at])
        cyrillic = (self.script >= CYRILLIC.start) & (self.script < CYRILLIC.stop)
        usual = cyrillic | self.settled
        odds = _WESTERN_SURNAME_FIRST * (self.script < RIGHT_TO_LEFT_START)
        odds *= np.where(self.size > 1, _BEFORE_TWO_NAMES, 1)
        odds *= _SURNAME_FIRST_AT_HOME if self.country in _SURNAME_FIRST_COUNTRIES else 1
        # Without a comma, an unlisted surname rarely leads: "Kowalczyk Anna".
        unlisted = np.where(usual, 1, _UNLISTED_SURNAME_FIRST * (self.size == 1))
        first = np.where(share > 0, share, OTHER_SURNAME * unlisted)
        first *= np.where(usual, 1, odds)
        return np.where(self.leads, first, np.where(share > 0, share, OTHER_SURNAME))

    def _korean(self) -> Floats:
        table = alphabetic()
        given = table.share("korean_given", np.where(self.size == 1, self.entry, self.both_entry))
        given = np.maximum(given, _TWO_PART_GIVEN * self.two_short) * (self.size <= 2)
        odds = _KOREAN * self._at_home({"KR", "KP"})
        weight: Floats = given * table.share("korean_surname", self.eastern_surname) * odds
        return weight

    def _vietnamese(self) -> Floats:
        table, entries = alphabetic(), self.words.entry
        weight: Floats = table.share("vietnamese_surname", self.eastern_surname)
        if not (at := np.flatnonzero(weight)).size:
            return weight
        start, size = self.start[at], self.size[at]
        called, first = (
            table.share("vietnamese_given", entries[w]) for w in (start + size - 1, start)
        )
        # Most people have a middle name, so its share is weighed as a Chinese name's syllables are.
        middle = np.where(size > 1, np.maximum(first, _OTHER_VIETNAMESE), _NO_MIDDLE_NAME)
        order = np.where(self.leads[at], _PINYIN_SURNAME_FIRST, 1)
        called = np.maximum(called, _OTHER_VIETNAMESE * (size > 1))
        weight[at] *= called * middle * order * _VIETNAMESE * self._at_home({"VN"})
        return weight


def as_surname(entries: Offsets) -> Floats:
    """The share of all people who have each word as their surname."""
    table = alphabetic()
    found = table.share("surname", entries) + table.share("chinese_surname", entries)
    found += table.share("korean_surname", entries) * _KOREAN**2
    return found + table.share("vietnamese_surname", entries) * _VIETNAMESE**2
