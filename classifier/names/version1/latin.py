"""Finds the given name among Latin-script words, by weighing each way to read them."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Final

from classifier.names import wade_giles
from classifier.names.lexicon import lexicon

# Shares of people, for spellings that the lexicon has no figure for.
_LISTED_SURNAME: Final = 3e-4
_OTHER_SURNAME: Final = 1e-6
_OTHER_GIVEN: Final = 2e-8
_TWO_PART_GIVEN: Final = 1e-5  # Ka-yan, Min Jun
# How people write.
_WESTERN_GIVEN_WITH_EASTERN_SURNAME: Final = 0.1
_PINYIN_SURNAME_FIRST: Final = 10.0
_REGIONAL_SURNAME_FIRST: Final = 3.0
_BEFORE_WESTERN_GIVEN: Final = 0.2
_TWO_SURNAMES: Final = 0.3
_WESTERN_SURNAME_FIRST: Final = 0.02
_SURNAME_ALONE: Final = 0.5
_WESTERN_GIVEN_ALONE: Final = 3.0
_ONE_SYLLABLE: Final = 0.25
_MAX_WORDS: Final = 7
_GENDERED_SURNAME: Final = re.compile(r".{2,}?[^u]([oe]va?|ska|skaya|[oe]vna|dottir)")
_INITIALS: Final = re.compile(r"[a-z](?:-[a-z])*|[bcdfghjklmnpqrstvwxz]{2}")


@dataclass(frozen=True)
class Given:
    """One or two pinyin syllables, or a first given name and perhaps a second.

    The ending of a surname with a form for each gender (-ov, -ova) stands in for the second.
    """

    parts: tuple[str, ...]
    pinyin: bool = False


Weighed = tuple[float, Given | None]


@lru_cache(maxsize=1 << 16)
def given_share(word: str) -> float:
    """The share of people outside China with this given name; 0 if it is not listed."""
    log_share = lexicon().latin_given.get(word)
    return math.exp(log_share) if log_share else 0.0


def surname_share(word: str) -> float:
    """The share of people with this surname; 0 if it is not listed."""
    known = lexicon()
    return max(known.eastern_surnames.get(word, 0), _LISTED_SURNAME * (word in known.western_set))


def as_pinyin(words: Sequence[str]) -> Weighed:
    """The likeliest reading of words as a given name of one or two syllables."""
    return _as_pinyin("-".join(words))


@lru_cache(maxsize=1 << 14)
def _as_pinyin(spelling: str) -> Weighed:
    shares = lexicon().syllables
    parts = spelling.replace("lv", "lu").replace("nv", "nu").split("-")
    parts = wade_giles.to_pinyin(parts, shares)
    options = [tuple(parts)]
    if len(parts) == 1:
        # Unmarked, a second syllable opens with a vowel less often: Li-na before Lin-a.
        word = parts[0]
        cuts = range(max(1, len(word) - 6), min(7, len(word)))
        options += [(word[:at], word[at:]) for at in cuts if word[:at] in shares]
    best: Weighed = 0.0, None
    for option in options:
        if len(option) <= 2 and all(part in shares for part in option):
            share = math.prod(shares[part] for part in option)
            share *= _ONE_SYLLABLE if len(option) == 1 else 0.1 if option[1][0] in "aeo" else 1
            if share > best[0]:
                best = share, Given(option, pinyin=True)
    return best


def _as_western(words: Sequence[str]) -> Weighed:
    parts = "-".join(words).split("-")
    joined = "".join(parts[:2])
    if len(parts) > 1 and given_share(joined):
        return max(given_share(joined), _TWO_PART_GIVEN), Given((joined,))
    second = [part for part in parts[1:2] if given_share(part) > surname_share(part)]
    return given_share(parts[0]) or _OTHER_GIVEN, Given((parts[0], *second))


def _as_given(words: Sequence[str], western_odds: float) -> Weighed:
    (share, western), pinyin = _as_western(words), as_pinyin(words)
    if pinyin[1] and "-" in "-".join(words):
        return pinyin  # Written syllable by syllable: Dan-Yang is no Dan.
    return max(pinyin, (share * western_odds, western), key=_weight)


def _with_surname(surname: str, words: Sequence[str], first: bool) -> Weighed:
    """The reading in which `surname` stands first or last beside the given `words`."""
    share, parts = surname_share(surname), "-".join(words).split("-")
    if surname not in lexicon().eastern_surnames:
        weight, given = _as_western(words)
        if not share and (pinyin := as_pinyin(words))[0] > weight * 1e3:
            weight, given = pinyin
        if first:  # Without a comma, an unlisted surname rarely leads: "Kowalczyk Anna".
            share = share or _OTHER_SURNAME / 20 * (len(parts) == 1)
            return weight * share * _WESTERN_SURNAME_FIRST, given
        if given and not given.pinyin and (ending := _GENDERED_SURNAME.fullmatch(surname)):
            given = Given((given.parts[0], f"-{ending[1]}"))
        return weight * (share or _OTHER_SURNAME), given
    weight, given = _as_given(words, _WESTERN_GIVEN_WITH_EASTERN_SURNAME)
    if len(parts) == 2 and max(map(len, parts)) <= 5:
        weight = max(weight, _TWO_PART_GIVEN)
        if given == Given((parts[0],)):
            given = Given(tuple(parts))
    if first and given and given.pinyin:
        weight *= _PINYIN_SURNAME_FIRST
    elif first:
        weight *= _REGIONAL_SURNAME_FIRST if len(parts) == 2 else _BEFORE_WESTERN_GIVEN
    return weight * share, given


def _readings(words: Sequence[str], may_be_given: bool) -> Iterator[Weighed]:
    if len(words) > 1:
        yield _with_surname(words[-1], words[:-1], first=False)
        yield _with_surname(words[0], words[1:], first=True)
        if (compound := "".join(words[:2])) in lexicon().eastern_surnames:
            yield _with_surname(compound, words[2:], True) if words[2:] else (1.0, None)
        weight, given = as_pinyin(words[1:])
        # Both parents' surnames: Yangchen Haotong
        for at in range(2, min(7, len(words[0])) if given else 0):
            shares = [lexicon().eastern_surnames.get(p, 0) for p in (words[0][:at], words[0][at:])]
            yield weight * math.prod(shares) * _TWO_SURNAMES, given
        if may_be_given:
            weight, given = as_pinyin(words)  # Xiu Ying
            yield weight * 0.02, given
        return
    word = words[0]
    yield surname_share(word) * _SURNAME_ALONE, None
    yield _as_given(words, _WESTERN_GIVEN_ALONE)
    for at in range(2, min(9, len(word))):  # Wangxiuying, xiuyingwang
        for surname, rest in (word[:at], word[at:]), (word[-at:], word[:-at]):
            weight, given = as_pinyin([rest.strip("-")])
            odds = 0.3 if surname == word[:at] else 0.03
            yield weight * lexicon().eastern_surnames.get(surname, 0) * odds, given


def _weight(reading: Weighed) -> float:
    return reading[0]


def given_name(words: Sequence[str], given_names: bool | None) -> Given | None:
    """The given name among folded words; None for a bare surname or initials."""
    spelt = [word for word in words if surname_share(word) or not _INITIALS.fullmatch(word)]
    if not spelt or len(words) > _MAX_WORDS:
        return None
    if given_names:
        return _as_given(spelt, 1)[1]
    if len(spelt) == 1 and spelt[0] != words[0]:
        return None  # J. Smith
    return max(_readings(spelt, given_names is None), key=_weight)[1]
