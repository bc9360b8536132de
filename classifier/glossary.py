"""Reads a trade's own words by swapping each for a plain one that has the taught side.

The model then treats the term as it treats any opinion word: under a negation, in a question or a
wish, beside a contrast. Weights for the term would have to be taught each of those.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import Final, NamedTuple

from classifier import segmenter
from classifier.characters import fold
from classifier.names.scripts import HAN
from classifier.verdicts import NEUTRAL

LABELS: Final = ("positive", "negative", NEUTRAL)
_CHINESE: Final = dict(zip(LABELS, ("好", "糟糕", "这个"), strict=True))
_ENGLISH: Final = dict(zip(LABELS, ("good", "disappointing", "this"), strict=True))

_HAN: Final = re.compile(f"[{HAN}]")
_WORD: Final = re.compile(rf"[{HAN}]|(?:(?![{HAN}])[^\W_])+|[^\s\ufe0f]")
_SHORT_SYLLABLE: Final = re.compile("(?<![aeiou])[aeiou][b-df-hj-np-tvz]$")
# The models have seen few faults denied ("it doesn't disappointing"), so where a negation stands
# right before a negative term, the two become praise. 会不会 and 有没有 only ask.
_DENIAL: Final = re.compile(
    r"(?:(?!(?<=会)不会|(?<=有)没有)(?:不|没有?|未|无|唔|冇)(?:会|太|很|再|怎么|那么|容易|易|任何|出现|见)*"
    r"|(?:\b(?:not|no|never|without|hardly|barely|zero|cannot|doesnt|didnt|isnt|wont)"
    r"|\b\w+n['’]t)(?: +(?:any|at all|even|ever|really|so|that|too|very|been))* *)$"
)
_DENIAL_REACH: Final = 24  # Characters.
_PRAISE: Final = "很好", "good"
# What jieba may join to a term without making another word of it: 太烂, 烂了, 不掉/粉.
_MODIFIERS: Final = frozenset("很太不没真好超挺够最更老会还总都也就又能要点易了的得啦")


class Meaning(NamedTuple):
    """A term as it was taught, and its side."""

    term: str
    label: str


class Use(NamedTuple):
    """Where a text has a term."""

    start: int
    end: int
    meaning: Meaning


Key = tuple[str, ...]


def key_of(term: str) -> Key:
    """The same for two terms that differ only in case, script or spacing."""
    return tuple(_WORD.findall(fold(term)))


def _inflections(word: str) -> list[str]:
    """An English word with its regular endings: pills, fading, clogged, dries."""
    if not (word.isascii() and word.isalpha() and len(word) > 2):
        return []
    if re.search("[^aeiou]y$", word):
        return [word[:-1] + "ies", word[:-1] + "ied", word + "ing"]
    plural = word + ("es" if word.endswith(("s", "x", "z", "ch", "sh")) else "s")
    stems = [word.removesuffix("e")]
    if _SHORT_SYLLABLE.search(word):  # It doubles in a word of one syllable, and may in others.
        stems = [word + word[-1], *stems * (len(re.findall("[aeiou]+", word)) > 1)]
    return [plural, *(stem + ending for stem in stems for ending in ("ed", "ing"))]


def _forms(key: Key) -> Iterator[Key]:
    """A term with any one of its words inflected."""
    for at, word in enumerate(key):
        yield from ((*key[:at], form, *key[at + 1 :]) for form in _inflections(word))


class Glossary:
    """Some terms, of which a later one replaces an earlier. It is false if it has none."""

    def __init__(self, meanings: Iterable[Meaning] = ()) -> None:
        taught = {key: own for own in meanings if (key := key_of(own.term))}
        self._meanings = {form: own for key, own in taught.items() for form in _forms(key)} | taught
        self._lengths: dict[str, set[int]] = defaultdict(set)
        for key in self._meanings:
            self._lengths[key[0]].add(len(key))

    def __bool__(self) -> bool:
        return bool(self._meanings)

    def uses(self, text: str) -> list[Use]:
        """The terms in a text, from left to right. Of two that overlap, the first and longest."""
        if not self._meanings:
            return []
        folded = fold(text)  # Folding keeps each character's place.
        found: list[Use] = []
        cuts: list[int] = []
        for use in self._matches(folded):
            if found and use.start < found[-1].end:
                continue
            if _HAN.search(folded, use.start, use.end):
                cuts = cuts or [0, *accumulate(map(len, segmenter.words(folded, guess=False)))]
                if _breaks_a_word(folded, use, cuts):
                    continue
            found.append(use)
        return found

    def _matches(self, folded: str) -> Iterator[Use]:
        places = list(_WORD.finditer(folded))
        words = tuple(place[0] for place in places)
        for at, word in enumerate(words):
            for length in sorted(self._lengths.get(word, ()), reverse=True):
                key = words[at : at + length]
                if own := self._meanings.get(key):
                    yield Use(places[at].start(), places[at + len(key) - 1].end(), own)

    def reworded(self, text: str) -> str:
        """The text with a stand-in for each term."""
        uses = self.uses(text)
        if not uses:
            return text
        folded, chinese = fold(text), _HAN.search(text)
        pieces: list[str] = []
        done = 0
        for start, end, meaning in uses:
            denial = _DENIAL.search(folded, max(done, start - _DENIAL_REACH), start)
            if denial and meaning.label == "negative":
                pieces += text[done : denial.start()], _PRAISE[not chinese]
            else:
                pieces += text[done:start], (_CHINESE if chinese else _ENGLISH)[meaning.label]
            done = end
        return "".join([*pieces, text[done:]])

    def takes_a_side(self, text: str) -> bool:
        """Whether a text has a positive or negative term."""
        return any(use.meaning.label != NEUTRAL for use in self.uses(text))

    def is_term(self, text: str) -> bool:
        """Whether a text is a term and no more."""
        return bool(self._meanings) and key_of(text) in self._meanings


def _breaks_a_word(folded: str, use: Use, cuts: list[int]) -> bool:
    """Whether a term is only a part of other words: 烂 of 灿烂, or 掉粉 of 洗掉粉底."""
    before = folded[max(cut for cut in cuts if cut <= use.start) : use.start]
    after = folded[use.end : min(cut for cut in cuts if cut >= use.end)]
    return not _MODIFIERS.issuperset("".join(_HAN.findall(before + after)))
