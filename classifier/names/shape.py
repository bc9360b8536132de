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
from classifier.characters import DATA, fold, join
from classifier.hints import NO_HINTS, Hints
from classifier.keytable import Arrays, KeyTable, key_of
from classifier.names import written
from classifier.names.lexicon import lexicon
from classifier.names.scripts import HAN, LATIN_END, UNSPACED, WORD, fold_name, spelling
from classifier.names.spans import Spans, code_points
from classifier.names.spellings import Use, look_up, unspaced
from classifier.names.unspaced import japanese_or_korean
from classifier.reading import Features

TAGS: Final = ("nr", "nrt", "nrfg", "ns", "nz", "nt", "n", "v", "vn", "a", "i", "l")
"""jieba's tags, numbered from 2. Any other has the number 1."""
_MAX_UNSPACED: Final = 16
_MAX_WORDS: Final = 10  # With titles and credentials.
_RUN: Final = re.compile(f"[{UNSPACED}]+")
_ALL_HAN: Final = re.compile(f"[{HAN}]+")
_OTHER: Final = re.compile(r"\d|[^\w\s'\u0300-\u036f\u064b-\u0652\u0900-\u0e4e]")
_NO_PART: Final = Use.WOMANS_TITLE, Use.MANS_TITLE, Use.TITLE, Use.CREDENTIAL


@dataclass(frozen=True)
class Dictionary:
    """Ordinary words, by folded spelling."""

    tags: KeyTable
    """For jieba's words of up to four characters: 8 times a tag's number, plus a frequency band."""
    uses: KeyTable
    """For a Han character or a Latin-script word: the logarithm of its share of running text."""
    things: KeyTable
    """1 for a listed place, brand or everyday thing, in any script and of any number of words."""

    def tag(self, word: str) -> str | None:
        """A folded word's part of speech, if it is one of `TAGS`."""
        number = int(self.tags.get(word)) // 8
        return TAGS[number - 2] if number > 1 else None

    def to_bytes(self) -> bytes:
        """The content of the dictionary's file."""
        arrays = self.tags.to_arrays("tags") | self.uses.to_arrays("uses")
        return archive.pack({}, arrays | self.things.to_arrays("things"))

    @classmethod
    def restore(cls, _header: archive.Header, arrays: Arrays) -> Self:
        """The reverse of `to_bytes`."""
        return cls(*(KeyTable.from_arrays(arrays, name) for name in ("tags", "uses", "things")))


@cache
def dictionary() -> Dictionary:
    """Load the shipped dictionary."""
    return archive.read(DATA / "words.dictionary", Dictionary.restore)


def _band(share: float, width: float = 1.5) -> int:
    return round(math.log(share) / width) if share else 0


@lru_cache(maxsize=1 << 14)
def name_like(char: str) -> float:
    """How much more a character is used in given names than in running text, in logs."""
    return math.log(lexicon().han_given.get(char, 1e-7)) - (dictionary().uses.get(char) or -16)


def _han_evidence(name: str, transliterated: bool, japanese: bool) -> Iterator[str]:
    surnames, tags = lexicon().han_surnames, dictionary().tags
    if japanese:  # The shares below are of Chinese names.
        yield from (f"kanji tag {int(tags.get(name)) // 8}", f"whole {name}")
        return
    size = min(len(name), 6)
    cut = 2 if len(name) > 1 and name[:2] in surnames else 1
    surname = _band(surnames.get(name[:cut], 0))
    tag = int(tags.get(name))
    rest = [name_like(char) for char in name[cut:]] or [name_like(name[0])]
    least, mean = round(min(rest)), round(sum(rest) / len(rest))
    yield from (f"size {size} {cut} {transliterated}", f"surname {size} {cut} {surname}")
    yield from (f"least {size} {least}", f"mean {size} {mean}", f"both {surname} {mean // 2}")
    yield f"opening {size} {round(name_like(name[0]))}"
    yield from (f"tag {tag}", f"tag {size} {tag // 8}", f"tag {tag // 8} {surname} {mean > 0}")
    yield from (f"first {name[0]}", f"last {name[-1]}", f"whole {name}")
    yield f"doubled {size} {name[-2:] == name[-1] * 2} {mean // 2}"
    if size > 2:
        yield from (f"head {int(tags.get(name[:2]))}", f"tail {int(tags.get(name[-2:]))}")
        yield from (f"inner {char}" for char in name[1:-1][:4])


def _cut_evidence(names: list[written.Written]) -> dict[int, list[str]]:
    """For the names that read best as Japanese or Korean, how usual their two parts are."""
    spans = Spans.between_zeros(fold_name(code_points(join([name.characters for name in names]))))
    is_given = np.array([name.is_given for name in names])
    spaces = np.array([name.surname_size for name in names])
    rows, given = japanese_or_korean(spans, is_given, spaces, False, None)
    found: dict[int, list[str]] = {}
    if not rows.size:
        return found
    table, surnames = unspaced(), spans[rows].head(spans.lengths[rows] - given.lengths)
    shares = table.share("surname", table.find(surnames)), table.share("given", table.find(given))
    for at, row in enumerate(rows.tolist()):
        whole, sizes = spans.text(row), f"{surnames.lengths[at]} {given.lengths[at]}"
        script = "kanji" if _ALL_HAN.match(whole) else "hangul" if whole[0] >= "가" else "kana"
        surname, own = (_band(float(column[at]), 2) for column in shares)
        found[row] = [
            f"{script} sizes {sizes} {bool(surname)} {bool(own)}",
            f"{script} surname {surname}",
            f"{script} given {own} {min(given.lengths[at], 3)}",
            f"{script} last {whole[-1]}",
            f"{script} end {whole[-2:]}",
        ]
        if script == "kanji":
            found[row] += [f"kanji in surname {char}" for char in surnames.text(at)]
        else:
            found[row] += [f"{script} has {char}" for char in set(whole)]
            found[row] += [f"letters {pair}" for pair in pairwise(whole)]
    return found


@lru_cache(maxsize=1 << 14)
def _word_bands(word: str) -> tuple[int, int, int, int]:
    known, use = look_up(word), round(dictionary().uses.get(word) / 1.5)
    return (
        use,
        _band(known.given, 2),
        _band(known.surname, 2),
        known.is_pinyin + 2 * known.is_eastern,
    )


def _word_evidence(typed: list[str]) -> Iterator[str]:
    words = []
    for at, word in enumerate(typed):
        known = look_up(spelt := spelling(word))
        is_name = known.given > 1e-5 or known.is_pinyin
        if len(typed) > 1 and (len(spelt) == 1 or (known.use in _NO_PART and not is_name)):
            form = f"{word[0].isupper()} {word[-1].isupper()}"
            yield from (f"aside {known.use} {min(at, 2)} {form}", f"aside {spelt} {at == 0} {form}")
        elif spelt:
            words.append((word, spelt))
    capitals = sum(word[0].isupper() and not word[1:2].isupper() for word, _ in words)
    case = "title" if capitals == len(words) else "some" if capitals else "flat"
    # Scripts differ in how much of their names the table lists, and in having capitals.
    script = "" if not words or ord(words[0][1][0]) < LATIN_END else ord(words[0][1][0]) >> 7
    yield f"words {len(words)} {case} {script}"
    for at, (word, spelt) in enumerate(words):
        place = (
            "only" if len(words) == 1 else {0: "first", len(words) - 1: "last"}.get(at, "middle")
        )
        use, given, surname, eastern = _word_bands(spelt)
        yield from (f"{place} use {use} given {given}", f"{place} use {use} {case}")
        yield from (f"{place} use {use} surname {surname}", f"{place} given {given} {script}")
        yield f"{place} surname {surname} {eastern} {use < -6}"
        yield f"{place} is {look_up(spelt).use} {word.isupper() and min(len(spelt), 4)}"
        yield f"word {spelt}" if use or script else f"unlisted {place} {min(len(spelt), 4)}"
        if script:
            yield f"{place} listed {bool(given)} {bool(surname)}"
            marked = f"^{spelt}$"
            yield from (f"letters {marked[n : n + 3]}" for n in range(min(len(spelt), 20)))
        elif len(words) == 1 and not (use or given or surname):
            yield from (f"letters {pair}" for pair in pairwise(f"^{spelt}$"))


def is_a_thing(text: str) -> bool:
    """Whether a text is only a listed place, brand or everyday thing."""
    return len(text) <= written.MAX_LENGTH and bool(dictionary().things.get(fold(text).strip()))


def too_long(text: str) -> bool:
    """Whether a text is longer than any name."""
    if len(text) > written.MAX_LENGTH:
        return True
    return sum(map(len, _RUN.findall(text))) > _MAX_UNSPACED or len(WORD.findall(text)) > _MAX_WORDS


def _evidence(text: str, name: written.Written, cut: list[str]) -> Iterator[str]:
    folded, typed = fold(text), WORD.findall(text)
    runs = _RUN.findall(folded)
    if too_long(text) or not (runs or any(map(spelling, typed))):
        return
    characters, kept = "".join(runs), fold(name.characters)
    yield f"runs {min(len(runs), 3)} {min(len(typed), 3)} {name.is_given} {bool(name.title)}"
    yield from {f"mark {'0' if m.isdigit() else m}" for m in _OTHER.findall(folded.strip()[:-1])}
    yield from (f"end {'0' if m.isdigit() else m}" for m in _OTHER.findall(folded.strip()[-1:]))
    if kept:
        yield f"dropped {min(len(characters) - len(kept), 3)} {name.is_given} {len(kept)}"
        if kept != characters:
            yield from (f"beside {pair}" for pair in pairwise(characters.replace(kept, "^", 1)))
        yield from cut
        if _ALL_HAN.fullmatch(kept):
            yield from _han_evidence(kept, name.is_given, bool(cut))
    elif characters:
        surname = _band(lexicon().han_surnames.get(characters, 0))
        yield f"beside words {min(len(characters), 3)} {surname}"
    if typed:
        yield from _word_evidence(typed)


class Shapes:
    """A batch of texts as evidence for "this is a name". One too long to be a name has none."""

    def __init__(self, texts: Sequence[str], _hints: Hints = NO_HINTS) -> None:
        self.texts = texts
        self.stated = np.zeros(len(texts))

    def tokens(self) -> list[list[str]]:
        """Each text's pieces of evidence."""
        names = [
            written.parse(text, None) if _RUN.search(text) else written.Written()
            for text in self.texts
        ]
        cuts = _cut_evidence(names) if any(name.characters for name in names) else {}
        return [
            list(_evidence(text, name, cuts.get(row, [])))
            for row, (text, name) in enumerate(zip(self.texts, names, strict=True))
        ]

    def features(self) -> Features:
        """One position per piece of evidence."""
        runs = [[0, *map(key_of, pieces)] for pieces in self.tokens()]
        keys = np.array([[key for run in runs for key in run]], np.uint32)
        starts = np.cumsum([0, *map(len, runs[:-1])])
        return Features(keys, np.ones(1, np.float32), starts, np.ones(len(runs)), keys[0] != 0)

    def attribute(self, weights: NDArray[np.floating]) -> list[dict[str, float]]:
        """Each piece of evidence, with its weight."""
        runs = np.split(weights[0], self.features().starts[1:])
        return [
            dict(zip(pieces, run[1:].tolist(), strict=True))
            for pieces, run in zip(self.tokens(), runs, strict=True)
        ]
