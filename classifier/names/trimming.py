"""Takes from names in alphabetic scripts what is no part of them: titles, initials and the like."""

from dataclasses import dataclass
from typing import Final

import numpy as np

from classifier.characters import Floats, Mask, Offsets
from classifier.names.scripts import LATIN_END
from classifier.names.spellings import Use
from classifier.names.words import Words, differs, following

# Shares of people, for spellings that the table has no figure for.
OTHER_SURNAME: Final = 1e-6
OTHER_GIVEN: Final = 2e-8
_RARE: Final = 2e-6  # Below this, a given name is less likely than any other use of the word.
_USUAL: Final = 2e-5  # From this, a given name may stand without its surname: "Susan B."
_AFTER_A_FULL_NAME: Final = 1e-5  # That a word follows a full name and a comma: "Jo Li, Austin".
_COMMON_SURNAME: Final = 1e-3  # Among Chinese, Korean or Vietnamese ones.
_MAX_WORDS: Final = 8
_VOWELS: Final = np.isin(np.arange(128), [ord(vowel) for vowel in "aeiouy"])
_GARBLED_FROM: Final = 5  # Consonants in a row, in a word that the table does not list.


class Order:
    """What the way a name is written says of its surname."""

    UNKNOWN: Final = 0
    FIRST: Final = 1  # "Smith, John", "ROSSI Anna"
    LAST: Final = 2  # "Anna ROSSI"
    ABSENT: Final = 3


@dataclass(frozen=True)
class Trimmed:
    """Names proper. One that gives nothing to go by has no words left."""

    words: Words
    order: Offsets
    title: Offsets
    """By name: -1 for a woman's title, 1 for a man's."""


def _none_before(marked: Mask, opens: Mask) -> Mask:
    """Whether no earlier word of its group is marked. `opens` marks each group's first word."""
    before = marked.cumsum() - marked
    found: Mask = before == np.maximum.accumulate(before * opens)
    return found


def _consonants(words: Words) -> Mask:
    """A row for each letter from the end: whether it is a Latin consonant."""
    letters = words.letters.backwards(words.letters.lengths.max(initial=1))
    found: Mask = (letters > 0) & (letters < _VOWELS.size) & ~_VOWELS.take(letters, mode="clip")
    return found


def _garbled(words: Words) -> Mask:
    """Whether each word has no vowel, or more consonants in a row than names have."""
    consonants = _consonants(words)
    runs = consonants
    for _ in range(_GARBLED_FROM - 1):
        runs = runs[:-1] & runs[1:]
    found: Mask = (consonants.sum(0) == words.letters.lengths) | runs.any(0)
    return found


class _Trimmer:
    """What each word of a batch is. The attributes are by word, unless they say otherwise."""

    def __init__(self, words: Words, is_given: Mask) -> None:
        self.words, self.is_given, self.names = words, is_given, is_given.size
        self.use = words.value("use")
        self.given, self.surname = words.share("given"), words.share("surname")
        self.eastern_surname = words.share("chinese_surname") + words.share("korean_surname")
        self.eastern_surname += words.share("vietnamese_surname")
        self.is_pinyin = words.value("last_syllable") > 0
        self.eastern = self.is_pinyin | (self.eastern_surname > 0)
        self.eastern |= words.value("vietnamese_given") > 0
        self.name_like = self.eastern | (self.given > _RARE) | (self.surname > 0)
        self.opens = words.opens_name | differs(words.clause) | differs(words.aside)
        self.closes = ~following(~self.opens)
        self.large = words.ends_large & (self.each(~words.ends_large) > 0)
        """In capitals, though its name is not."""

    def each(self, chosen: Mask) -> Offsets:
        """For each word, how many words of its name are chosen."""
        return self.words.count(chosen, self.names)[self.words.row]

    def of_first(self, values: Floats, chosen: Mask) -> Floats:
        """By name, the value of its first chosen word; else 0."""
        found, at = np.zeros(self.names), np.flatnonzero(chosen)
        at = at[differs(self.words.row[at])]
        found[self.words.row[at]] = values[at]
        return found

    def _after_given_name(self) -> Mask:
        """Whether its name opens with what is more likely a given name than a surname."""
        first = self.words.opens_name
        given, surname = self.given + self.is_pinyin, self.surname + self.eastern_surname
        likelier = (given > surname) & (self.eastern_surname < _COMMON_SURNAME)
        found: Mask = (self.each(first & likelier) > 0) & (self.words.clause == 0)
        return found

    def _short_surnames(self, no_vowel: Mask) -> Mask:
        """Words that are a surname though in capitals: "LI Na", "Xiuying MA", "IDE Yosei"."""
        first, after_given = self.words.opens_name, self._after_given_name()
        eastern = (self.eastern_surname > 0) & (first | after_given)
        of_three = (self.words.letters.lengths == 3) & ~no_vowel
        of_three &= first | after_given & self.name_like
        found: Mask = eastern | of_three | first & (self.use == Use.PARTICLE)
        return found

    def initials(self) -> Mask:
        """J, "J.", "MJ" and "JAB", but not the surname of "LI Na" or the end of "Min-a"."""
        words, size = self.words, self.words.letters.lengths
        short = size <= 3
        if not short.any():
            return short
        no_vowel = short.copy()
        no_vowel[short] = _garbled(words[short])
        in_a_word = words.hyphenated & ~words.ends_large | following(words.hyphenated & (size > 1))
        single = (size == 1) & (no_vowel | ~in_a_word)

        whole_name = words.opens_name & ~following(~words.opens_name) & ~self.is_given[words.row]
        in_capitals = self.large | words.ends_large & whole_name & (size == 2)
        in_capitals &= ~self._short_surnames(no_vowel)
        # Where all is in one case, only the letters can tell: "prinssen mj".
        has_case = words.ends_large | (words.letters.at(0) < LATIN_END)
        no_word = ~self.name_like & (no_vowel | (size == 2) & has_case)
        no_word &= words.ends_large | ~words.starts_large
        found: Mask = single | short & (size > 1) & (in_capitals | no_word)
        return found

    def titles(self, initials: Mask) -> Mask:
        """Titles, ranks and jobs. One that is a name too, such as Dean, must lead a full name."""
        words, use = self.words, self.use
        listed = (use >= Use.WOMANS_TITLE) & (use <= Use.TITLE)
        abbreviated = words.dotted & ~self.closes & ~initials & ~self.eastern & (self.given < _RARE)
        possible: Mask = listed | abbreviated & (self.surname < _USUAL)
        if not possible.any():
            return possible
        before_full_name = following((self.given > self.surname) & ~self.closes | possible)
        also_given = (self.given > _RARE) & (use == Use.TITLE)
        eastern = (
            self.eastern & (use == Use.TITLE) & (self.given < _USUAL)
        )  # De-an is rarer than Dean.
        leads_full_name = before_full_name & ~self.closes
        possible &= words.dotted | ~eastern & (~also_given | leads_full_name)
        # Before a title, a word that is no given name is part of it: "Product Manager".
        part_of_one = following(possible & ~self.closes) & ~self.closes & ~self.eastern
        possible |= part_of_one & (self.given < _RARE) & ~initials
        leading = _none_before(~possible & ~initials, self.opens)
        ends_name = self.closes & (words.clause == 0) & ~words.aside
        is_surname = ends_name & (self.each(~possible & (words.clause == 0)) == 1)
        found: Mask = possible & leading & ~ends_name | listed & ~self.name_like & ~is_surname
        return found

    def stated(self, titles: Mask) -> Offsets:
        """By name, the side that its titles state. "Jo Li, MS" has a degree, not a title."""
        words = self.words
        counts = titles & ~(words.ends_large & self.closes) & (self.each(~titles) > 0)
        men, women = (
            words.count(counts & (self.use == use), self.names) > 0
            for use in (Use.MANS_TITLE, Use.WOMANS_TITLE)
        )
        return men.astype(np.intp) - women

    def credentials(self, initials: Mask) -> Mask:
        """Degrees and suffixes. One that is a name too, such as Ma or Do, must be in capitals."""
        words = self.words
        after_full_name = (words.clause > 0) & (self.each(words.clause == 0) > 1)
        plain = ~self.name_like | initials | words.ends_large & after_full_name
        found: Mask = (self.use == Use.CREDENTIAL) & ~words.opens_name & plain
        return found

    def no_person(self, kept: Mask) -> Mask:
        """The words of a clause that names a body, and of a name that is only a placeholder."""
        words, use = self.words, self.use
        if not (use >= Use.PLACEHOLDER).any():
            return np.zeros(use.size, bool)
        clause = self.opens.cumsum()
        body = np.bincount(clause, use == Use.NO_PERSON)[clause] > 0
        # "Nan" is a name, while "NaN" and "nan" are what a program writes for nothing.
        is_name = self.is_pinyin & (words.starts_large & ~words.ends_large | (self.each(kept) > 1))
        real = kept & ~words.aside & ((use != Use.PLACEHOLDER) | is_name)
        only_placeholders = (self.each(real) == 0) & (self.each(use == Use.PLACEHOLDER) > 0)
        opens_with_body = self.each(body & words.opens_name) > 0
        found: Mask = body | only_placeholders | opens_with_body
        return found

    def comma_follows_surname(self, kept: Mask, initials: Mask) -> Mask:
        """By name, whether it reads "García López, Ana" and not "Ana García, Madrid"."""
        words = self.words
        before = kept & (words.clause == 0) & (self.use != Use.PARTICLE)
        after = (kept | initials) & (words.clause > 0) & ~words.aside
        given = np.maximum(self.given, np.where(self.is_pinyin, _RARE, OTHER_GIVEN))
        inverted = self.of_first(self.surname, before)
        spelt_out = words.count(after & ~initials, self.names) > 0
        inverted = np.maximum(inverted, OTHER_SURNAME * spelt_out)
        inverted *= self.of_first(np.where(initials, OTHER_SURNAME, given), after)
        in_order = self.of_first(given + self.eastern_surname, before) * _AFTER_A_FULL_NAME
        size = words.count(before & ~words.hyphenated, self.names)
        found: Mask = (words.count(after, self.names) > 0) & ((size <= 1) | (inverted > in_order))
        return found

    def ordered(self, kept: Mask, initials: Mask) -> tuple[Mask, Offsets]:
        """What commas and capitals say: the words that are left, and by name the `Order`."""
        words, row = self.words, self.words.row
        order, family = np.where(self.is_given, Order.ABSENT, Order.UNKNOWN), kept & False
        if words.clause.any():
            inverted = self.comma_follows_surname(kept, initials) & ~self.is_given
            second = self.of_first(words.clause.astype(float), kept & (words.clause > 0))
            kept = kept & ((words.clause == 0) | inverted[row] & (words.clause == second[row]))
            family = kept & inverted[row] & (words.clause == 0)
            order[row[family]] = Order.FIRST
        if (large := kept & self.large & (order[row] == Order.UNKNOWN)).any():
            large &= self.each(kept & ~large) > 0
            leads = large & _none_before(kept & ~large, words.opens_name)
            order[row[large]], order[row[leads]] = Order.LAST, Order.FIRST
            family |= leads
        # One word stands for the whole of a surname that comes first.
        proper = family & ((self.use != Use.PARTICLE) | ~following(family & ~words.opens_name))
        return kept & (~family | proper & _none_before(proper, words.opens_name)), order

    def lone_surnames(self, kept: Mask, initials: Mask, titles: Mask) -> Mask:
        """A word left alone by its initials or title: "J. Smith", "Prinssen MJ", "Dr Li"."""
        words = self.words
        # A particle that opens the name is the surname's: "van Gogh", but not "Di Wang".
        small = ~words.starts_large & (self.each(words.starts_large) > 0)
        particle = (self.use == Use.PARTICLE) & ~self.closes
        particle &= small | (self.given < _RARE) & ~self.eastern
        particle &= _none_before(kept & ~particle, words.opens_name)
        in_name = kept & ~words.hyphenated & ~particle
        alone = kept & (self.each(in_name) <= 1) & ~self.is_given[words.row]
        if not alone.any():
            return alone
        letters = np.bincount(words.row, initials * words.letters.lengths, self.names)[words.row]
        after_initials = ~_none_before(initials & ~words.aside, words.opens_name)
        doubted = (letters > 0) | (self.each(titles | particle) > 0)
        usual = (self.given >= _USUAL) & (self.given > self.surname + self.eastern_surname)
        usual |= words.hyphenated
        surname = doubted & (~usual | after_initials | (letters > 1))
        unlisted = alone & (words.entry == 0) & (self.each(kept) == 1)
        surname[unlisted] |= _garbled(words[unlisted])
        found: Mask = self.each(alone & surname) > 0
        return found


def trim(words: Words, is_given: Mask) -> Trimmed:
    """Keep each name's given names and surname. `is_given` marks the names that have no surname."""
    # Most names are a few plain words, and need no closer look.
    size, letters = np.bincount(words.row)[words.row], words.letters.lengths
    unusual = words.dotted | words.aside | words.ends_large | (words.clause > 0)
    unusual |= (words.value("use") > 0) | (letters <= 2) | (size > _MAX_WORDS)
    unusual |= (letters == 3) & ~words.starts_large
    unusual |= (size == 1) & (words.entry == 0)
    doubted = (words.count(unusual, is_given.size) > 0)[words.row]
    if not doubted.any():
        return Trimmed(words, is_given * Order.ABSENT, np.zeros(is_given.size, np.intp))
    kept = ~doubted
    kept[doubted], order, title = _trim(words[doubted], is_given)
    return Trimmed(words[kept], order, title)


def _trim(words: Words, is_given: Mask) -> tuple[Mask, Offsets, Offsets]:
    """The words to keep, and each name's order and title."""
    known = _Trimmer(words, is_given)
    initials = known.initials()
    titles = known.titles(initials)
    initials &= ~titles
    credentials = known.credentials(initials)
    kept = ~(initials | titles | credentials)
    kept &= ~known.no_person(kept)
    if words.aside.any():
        kept &= ~words.aside | (known.each(kept & ~words.aside) == 0)
    initials &= ~credentials | (known.each(kept) == 1)  # "Thorne MA" has no degree.
    kept, order = known.ordered(kept, initials)
    kept &= ~known.lone_surnames(kept, initials, titles) & (known.each(kept) <= _MAX_WORDS)
    return kept, order, known.stated(titles)
