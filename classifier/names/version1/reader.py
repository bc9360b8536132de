"""Names as features (for `linear`) and as the given name's characters (for `naive-bayes`)."""

from collections.abc import Iterable, Sequence
from functools import cache, partial
from typing import Final

import numpy as np
from numpy.typing import NDArray

from classifier.characters import Kind, Mask, Offsets, fold_codes, join, tables
from classifier.hints import NO_HINTS, Hints
from classifier.names import features, han
from classifier.names.blocks import Block, credit
from classifier.names.spans import Spans
from classifier.names.version1 import written
from classifier.names.version1.keys import LATIN, latin_keys, pinyin_keys
from classifier.names.version1.latin import Given
from classifier.reading import Features

_TITLE_SCORE: Final = 4.6  # 99%


def _marking(characters: Iterable[str]) -> Mask:
    """By code point, whether it is one of these characters."""
    marked = np.zeros(tables().kind.size, bool)
    marked[fold_codes("".join(characters))] = True
    return marked


@cache
def _title_characters() -> tuple[Mask, Mask, Mask]:
    """The titles of one character; and of longer ones, the last character but one and the last."""
    pairs = [ending for ending in written.TITLE_ENDINGS if len(ending) == 2]
    return (
        _marking(ending for ending in written.TITLE_ENDINGS if len(ending) == 1),
        _marking(pair[0] for pair in pairs),
        _marking(pair[1] for pair in pairs),
    )


def _may_end_in_title(names: Spans) -> Mask:
    """A quick test that misses no title. The parser makes sure."""
    whole, last_but_one, last = _title_characters()
    ending = names.at(-1)
    return whole.take(ending) | (last_but_one.take(names.at(-2)) & last.take(ending))


def _spans(texts: Sequence[str]) -> Spans:
    return Spans.between_zeros(fold_codes(join(texts)))


class Names:
    """A batch of names, each reduced to its given name."""

    def __init__(self, texts: Sequence[str], hints: Hints = NO_HINTS) -> None:
        given_names = hints.given_names
        self.texts = texts
        self.stated = np.zeros(len(texts))
        self.latin: dict[int, Given] = {}
        self._han_texts = texts
        self.han = _spans(texts)
        is_given = np.full(len(texts), bool(given_names))

        # Most names are bare Han characters, and skip the parser.
        codes = self.han.codes
        unusual = _may_end_in_title(self.han)
        others = np.flatnonzero((tables().kind.take(codes) != Kind.HAN) & (codes != 0))
        unusual[self.han.ends.searchsorted(others)] = True
        if rows := np.flatnonzero(unusual).tolist():
            self._han_texts = han_texts = list(texts)
            for row in rows:
                name = written.parse(texts[row], given_names)
                han_texts[row] = name.han
                is_given[row] |= name.han_is_given
                self.stated[row] = name.title * _TITLE_SCORE
                if name.latin:
                    self.latin[row] = name.latin
            self.han = _spans(han_texts)
        self.given = self.han
        if self.han.codes.size > len(texts):
            self.given = han.given_part(self.han, is_given, given_names is False)

    def _scripts(self) -> list[tuple[features.Kinds, list[int] | slice, NDArray[np.uint32]]]:
        """For each script in the batch: its kinds of feature, its names' places and their keys."""
        found: list[tuple[features.Kinds, list[int] | slice, NDArray[np.uint32]]] = []
        if len(self.latin) < len(self.texts):
            found.append((features.HAN, slice(None), features.han_keys(self.given)))
        for pinyin, kinds, keys_of in (
            (True, features.PINYIN, pinyin_keys),
            (False, LATIN, latin_keys),
        ):
            names = {row: name.parts for row, name in self.latin.items() if name.pinyin == pinyin}
            if names:
                found.append((kinds, list(names), keys_of(list(names.values()))))
        return found

    def features(self) -> Features:
        """One position per name."""
        size, scripts = len(self.texts), self._scripts()
        strength = np.concatenate([kinds.strength for kinds, _, _ in scripts])
        keys, top = np.zeros((strength.size, size), np.uint32), 0
        for _, rows, block in scripts:
            keys[top : top + len(block), rows] = block
            top += len(block)
        return Features(keys, strength, np.arange(size), np.ones(size), np.ones(size, bool))

    def _given_text(self, row: int) -> str:
        if row in self.latin:
            return "".join(part for part in self.latin[row].parts if part[0] != "-")
        text = self._han_texts[row]
        return text[len(text) - self.given.lengths[row] :]

    def tokens(self) -> list[list[str]]:
        """The characters of each given name."""
        return [list(self._given_text(row)) for row in range(len(self.texts))]

    def attribute(self, weights: NDArray[np.floating]) -> list[dict[str, float]]:
        """Credit each feature to the first part of the given name, the last, or the whole."""

        def parts(rows: Offsets, at: int) -> Sequence[str]:
            row = int(rows[at])
            whole = self._given_text(row)
            own = self.latin[row].parts if row in self.latin else whole[-2:] or [""]
            return own[0], own[-1], whole

        scripts = ((k, np.arange(len(self.texts))[rows], keys) for k, rows, keys in self._scripts())
        return credit(
            [Block(k, rows, keys, partial(parts, rows)) for k, rows, keys in scripts], weights
        )
