"""How much a text looks like a name: the router's evidence."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise
from typing import Final, Self

import numpy as np
from numpy.typing import NDArray

from classifier import archive
from classifier.characters import DATA, fold
from classifier.hints import NO_HINTS, Hints
from classifier.keytable import Arrays, KeyTable, key_of
from classifier.names import latin, written
from classifier.names.lexicon import lexicon
from classifier.reading import Features

TAGS: Final = ("nr", "nrt", "nrfg", "ns", "nz", "nt", "n", "v", "vn", "a", "i", "l")
"""jieba's tags, numbered from 2. Any other has the number 1."""
_MAX_HAN: Final = 16
_MAX_WORDS: Final = 7
_HAN_RUN: Final = re.compile(f"[{written.HAN}]+")
_WORD: Final = re.compile(rf"(?:{written.LETTER}|['’\u0300-\u036f])+")
_LATIN: Final = re.compile("[a-z]")
_OTHER: Final = re.compile(r"\d|[^\w\s'\u0300-\u036f]")


@dataclass(frozen=True)
class Dictionary:
    """Ordinary words, by folded spelling."""

    tags: KeyTable
    """For jieba's words of up to four characters: 8 times a tag's number, plus a frequency band."""
    uses: KeyTable
    """For a Han character or an English word: the logarithm of its share of running text."""

    def tag(self, word: str) -> str | None:
        """A folded word's part of speech, if it is one of `TAGS`."""
        number = int(self.tags.get(word)) // 8
        return TAGS[number - 2] if number > 1 else None

    def to_bytes(self) -> bytes:
        """The content of the dictionary's file."""
        return archive.pack({}, self.tags.to_arrays("tags") | self.uses.to_arrays("uses"))

    @classmethod
    def restore(cls, _header: archive.Header, arrays: Arrays) -> Self:
        """The reverse of `to_bytes`."""
        return cls(KeyTable.from_arrays(arrays, "tags"), KeyTable.from_arrays(arrays, "uses"))


@cache
def dictionary() -> Dictionary:
    """Load the shipped dictionary."""
    return archive.read(DATA / "words.dictionary", Dictionary.restore)


def _band(share: float, width: float = 1.5) -> int:
    return round(math.log(share) / width) if share else 0


@lru_cache(maxsize=1 << 14)
def _name_like(char: str) -> float:
    """How much more a character is used in given names than in running text, in logs."""
    return math.log(lexicon().han_given.get(char, 1e-7)) - (dictionary().uses.get(char) or -16)


def _han_evidence(name: str, transliterated: bool) -> Iterator[str]:
    surnames, tags = lexicon().han_surnames, dictionary().tags
    size = min(len(name), 6)
    cut = 2 if len(name) > 1 and name[:2] in surnames else 1
    surname = _band(surnames.get(name[:cut], 0))
    tag = int(tags.get(name))
    rest = [_name_like(char) for char in name[cut:]] or [_name_like(name[0])]
    least, mean = round(min(rest)), round(sum(rest) / len(rest))
    yield from (f"size {size} {cut} {transliterated}", f"surname {size} {cut} {surname}")
    yield from (f"least {size} {least}", f"mean {size} {mean}", f"both {surname} {mean // 2}")
    yield f"opening {size} {round(_name_like(name[0]))}"
    yield from (f"tag {tag}", f"tag {size} {tag // 8}", f"tag {tag // 8} {surname} {mean > 0}")
    yield from (f"first {name[0]}", f"last {name[-1]}", f"whole {name}")
    yield f"doubled {size} {name[-2:] == name[-1] * 2} {mean // 2}"
    if size > 2:
        yield from (f"head {int(tags.get(name[:2]))}", f"tail {int(tags.get(name[-2:]))}")
        yield from (f"inner {char}" for char in name[1:-1][:4])


@lru_cache(maxsize=1 << 14)
def _word_bands(word: str) -> tuple[int, int, int, bool]:
    use = round(dictionary().uses.get(word) / 1.5)
    shares = latin.given_share(word), latin.surname_share(word)
    return use, _band(shares[0], 2), _band(shares[1], 3), latin.as_pinyin([word])[1] is not None


def _word_evidence(typed: list[str]) -> Iterator[str]:
    capitals = sum(word[0].isupper() and not word[1:2].isupper() for word in typed)
    case = "title" if capitals == len(typed) else "some" if capitals else "flat"
    words = [re.sub(r"\W", "", fold(word)) for word in typed]
    yield f"words {len(words)} {case}"
    for at, word in enumerate(words):
        place = (
            "only" if len(words) == 1 else {0: "first", len(words) - 1: "last"}.get(at, "middle")
        )
        use, given, surname, pinyin = _word_bands(word)
        yield from (f"{place} use {use} given {given}", f"{place} use {use} {case}")
        yield from (f"{place} surname {surname} {pinyin} {use < -6}", f"{place} given {given}")
        yield f"word {word}" if use else f"unlisted {place} {min(len(word), 4)}"
        if len(words) == 1 and not (use or given or surname):
            yield from (f"letters {pair}" for pair in pairwise(f"^{word}$"))


def too_long(text: str) -> bool:
    """Whether a text is longer than any name."""
    if len(text) > written.MAX_LENGTH:
        return True
    return sum(map(len, _HAN_RUN.findall(text))) > _MAX_HAN or len(_WORD.findall(text)) > _MAX_WORDS


def _evidence(text: str) -> Iterator[str]:
    if too_long(text):
        return
    folded, typed = fold(text), _WORD.findall(text)
    runs = _HAN_RUN.findall(folded)
    han = "".join(runs)
    if not (_LATIN.search(folded) if typed else han):
        return  # No letters, or a script that no model here reads names in.
    name = written.parse(text, None)
    yield f"runs {min(len(runs), 3)} {min(len(typed), 3)} {name.han_is_given} {bool(name.title)}"
    yield from {f"mark {'0' if m.isdigit() else m}" for m in _OTHER.findall(folded.strip()[:-1])}
    yield from (f"end {'0' if m.isdigit() else m}" for m in _OTHER.findall(folded.strip()[-1:]))
    if name.han:
        yield f"dropped {min(len(han) - len(name.han), 3)} {name.han_is_given} {len(name.han)}"
        yield from _han_evidence(fold(name.han), name.han_is_given)
    elif han:
        yield f"beside words {min(len(han), 3)} {_band(lexicon().han_surnames.get(han, 0))}"
    if typed:
        yield from _word_evidence(typed)


class Shapes:
    """A batch of texts as evidence for "this is a name". One too long to be a name has none."""

    def __init__(self, texts: Sequence[str], _hints: Hints = NO_HINTS) -> None:
        self.texts = texts
        self.stated = np.zeros(len(texts))

    def tokens(self) -> list[list[str]]:
        """Each text's pieces of evidence."""
        return [list(_evidence(text)) for text in self.texts]

    def features(self) -> Features:
        """One position per piece of evidence."""
        runs = [[0, *map(key_of, pieces)] for pieces in self.tokens()]
        keys = np.array([[key for run in runs for key in run]], np.uint32)
        starts = np.cumsum([0, *map(len, runs[:-1])])
        return Features(keys, np.ones(1, np.float32), starts, np.ones(len(runs)), keys[0] != 0)

    def attribute(self, weights: NDArray[np.floating]) -> list[tuple[str, float]]:
        """Each piece of evidence, with its weight."""
        return list(zip(self.tokens()[0], weights[0, 1:].tolist(), strict=True))
