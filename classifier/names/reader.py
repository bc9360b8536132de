"""Names as features (for `linear`) and as the given name's characters (for `naive-bayes`)."""

from collections.abc import Sequence
from functools import cache, cached_property
from typing import Final

import numpy as np
from numpy.typing import NDArray

from classifier.characters import Kind, Mask, Offsets, join, tables
from classifier.hints import NO_HINTS, Hints
from classifier.names import alphabetic, features, han, written
from classifier.names.blocks import Block, alphabetic_blocks, credit, unspaced_blocks
from classifier.names.readings import PINYIN
from classifier.names.scripts import fold_name, is_unspaced
from classifier.names.spans import Sieve, Spans, code_points
from classifier.names.trimming import trim
from classifier.names.words import cut_into_words
from classifier.reading import Features

_TITLE_SCORE: Final = 4.6  # 99%
_COLUMN_SAMPLE: Final = 5_000


def _spans(texts: Sequence[str]) -> Spans:
    return Spans.between_zeros(fold_name(code_points(join(texts) if len(texts) else "")))


@cache
def _endings() -> tuple[Mask, Sieve]:
    """Tests for the last character, and the last two, of what may be more than a name."""
    single = np.zeros(tables().kind.size, bool)
    single[[ord(ending) for ending in written.ENDINGS if len(ending) == 1]] = True
    return single, Sieve(_spans([e for e in written.ENDINGS if len(e) == 2]).pair_keys(-2))


class Names:
    """A batch of names, each reduced to its given name."""

    def __init__(self, texts: Sequence[str], hints: Hints = NO_HINTS) -> None:
        self.texts, self._hints = texts, hints
        self.stated = np.zeros(len(texts))
        self._is_given = np.full(len(texts), bool(hints.given_names))
        self._spaces = np.zeros(len(texts), np.intp)
        self._characters = texts
        self.unspaced = names = _spans(texts)
        """The names in Han, kana or Hangul, without their titles; the others are empty."""
        self._word_rows = np.empty(0, np.intp)
        self._alphabetic: alphabetic.GivenNames | None = None

        has_unspaced = is_unspaced().take(names.at(0))
        if not has_unspaced.all():
            has_unspaced = names.holds(is_unspaced().take(names.codes))
        words: dict[int, str] = {}
        if has_unspaced.any():
            words = self._parse(has_unspaced)
        else:
            self.unspaced = names.tail(0)
        rows = np.flatnonzero(~has_unspaced & (names.lengths <= written.MAX_LENGTH))
        if rows.size == len(texts):
            self._read_words(rows, texts)
        elif rows.size or words:
            chosen = [*(texts[row] for row in rows.tolist()), *words.values()]
            self._read_words(np.array([*rows, *words], np.intp), chosen)

    def _parse(self, has_unspaced: Mask) -> dict[int, str]:
        """Reduce names to their characters. Returns those whose given name is in other words."""
        names, (last, last_two), words = self.unspaced, _endings(), {}
        # Most names are two or three Han characters, and skip the parser.
        unusual = names.holds((tables().kind.take(names.codes) != Kind.HAN) & (names.codes != 0))
        long = np.flatnonzero(names.lengths > 3)
        unusual[long] |= ~han.has_compound_surname(names[long])
        unusual |= last.take(names.at(-1))
        unusual |= last_two.passes(names.pair_keys(-2))
        if rows := np.flatnonzero(unusual & has_unspaced).tolist():
            self._characters = characters = list(self.texts)
            for row in rows:
                name = written.parse(characters[row], self._hints.given_names)
                characters[row], self._spaces[row] = name.characters, name.surname_size
                self._is_given[row] |= name.is_given
                self.stated[row] = name.title * _TITLE_SCORE
                if name.words:
                    words[row] = name.words
            names = names.replacing(rows, _spans([characters[row] for row in rows]))
        self.unspaced = names.tail(names.lengths * has_unspaced)
        return words

    def _read_words(self, rows: Offsets, texts: Sequence[str]) -> None:
        words = cut_into_words(texts)
        if not words.row.size:
            return
        names = trim(words, self._is_given[rows])
        self.stated[rows] = np.where(names.title, names.title * _TITLE_SCORE, self.stated[rows])
        if names.words.row.size:
            self._word_rows = rows
            self._alphabetic = alphabetic.find_given_names(
                names, self._hints.given_names, self._hints.country
            )

    @property
    def is_pinyin(self) -> Mask:
        """Whether each given name was read as pinyin."""
        found = np.zeros(len(self.texts), bool)
        if given := self._alphabetic:
            found[self._word_rows[given.row]] = given.language == PINYIN
        return found

    @cached_property
    def _blocks(self) -> list[Block]:
        blocks: list[Block] = []
        if self.unspaced.lengths.any():
            blocks += unspaced_blocks(
                self.unspaced, self._characters, self._is_given, self._spaces, self._hints
            )
        if given := self._alphabetic:
            blocks += alphabetic_blocks(given, self._word_rows[given.row], self._hints.country)
        return blocks

    def features(self) -> Features:
        """One position per name."""
        size, blocks = len(self.texts), self._blocks
        strength = np.concatenate([np.zeros(0, np.float32), *(b.kinds.strength for b in blocks)])
        keys, top = np.zeros((strength.size, size), np.uint32), 0
        for block in blocks:
            keys[top : top + len(block.keys), block.rows] = block.keys
            top += len(block.keys)
        return Features(keys, strength, np.arange(size), np.ones(size), np.ones(size, bool))

    def tokens(self) -> list[list[str]]:
        """The characters of each given name."""
        found: list[list[str]] = [[] for _ in self.texts]
        for block in self._blocks:
            for at, row in enumerate(np.arange(len(found))[block.rows].tolist()):
                found[row] += block.parts(at)[features.WHOLE].replace(" ", "")
        return found

    def attribute(self, weights: NDArray[np.floating]) -> list[dict[str, float]]:
        """Credit each feature to the first part of the given name, the last, or the whole."""
        return credit(self._blocks, weights)


def are_given_names(column: Sequence[str]) -> bool | None:
    """Whether a column's Han names lack surnames: True, False, or None for both kinds."""
    names = Names(column[:_COLUMN_SAMPLE]).unspaced
    odds = han.surname_odds(names)[names.lengths > 1]
    if odds.size < 5:
        return None
    share = 0.5
    for _ in range(30):  # Expectation-maximisation for the share of full names.
        full = share * np.exp(odds)
        share = float(np.mean(full / (full + 1 - share + 1e-12)))
    if share < 0.03 and not np.any(names.lengths[names.lengths > 1][odds > 0] > 2):
        return True
    return False if share > 0.97 else None
