"""Cuts a batch of names in alphabetic scripts into words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from classifier.characters import Floats, Mask, Offsets, join
from classifier.names.scripts import Role, capitals, fold_name, roles
from classifier.names.spans import Spans, code_points
from classifier.names.spellings import alphabetic

_AND_OTHERS: Final = re.compile(r"\bet\.? al\b", re.IGNORECASE)
_THAI_TITLE: Final = re.compile("(?<![\u0e00-\u0e7f])(นางสาว|นาง|นาย|เด็กหญิง|เด็กชาย|คุณ)")


@dataclass(frozen=True)
class Words:
    """The words of a batch, in order. A hyphen parts two words, as a space does."""

    letters: Spans
    """Folded, with nothing between neighbours, so that two can be read as one."""
    entry: Offsets
    """In the table of alphabetic spellings."""
    row: Offsets
    """The name that it belongs to."""
    clause: Offsets
    """How many commas stand before it in its name."""
    aside: Mask
    """Whether it stands in brackets or quotation marks."""
    hyphenated: Mask
    """Whether a hyphen ties it to the word before."""
    dotted: Mask
    """Whether it ends in a full stop, as an abbreviation does."""
    starts_large: Mask
    ends_large: Mask
    """Whether its last letter is a capital."""

    def __getitem__(self, chosen: Mask) -> "Words":
        if chosen.all():
            return self
        at = np.flatnonzero(chosen)
        return Words(*(getattr(self, field.name)[at] for field in fields(self)))

    def share(self, column: str) -> Floats:
        """Each word's share of people, in a column of the table."""
        return alphabetic().share(column, self.entry)

    def value(self, column: str) -> NDArray[Any]:
        """Each word's value in a column of the table."""
        return alphabetic().value(column, self.entry)

    @cached_property
    def opens_name(self) -> Mask:
        """Whether it is its name's first word."""
        return differs(self.row)

    def count(self, chosen: Mask, names: int) -> Offsets:
        """How many of each name's words are chosen."""
        return np.bincount(self.row[chosen], minlength=names)


def differs(values: NDArray[Any]) -> Mask:
    """Whether each value is the first of a run of equal ones."""
    found = np.ones(values.size, bool)
    np.not_equal(values[1:], values[:-1], out=found[1:])
    return found


def following(values: NDArray[Any]) -> NDArray[Any]:
    """For each word, the value of the next; 0 for the last."""
    found = np.zeros_like(values)
    found[:-1] = values[1:]
    return found


def cut_into_words(texts: Sequence[str]) -> Words:
    """Find the words, and look each one up."""
    joined = join(texts).replace(" - ", ",")
    if "t al" in joined or "t. al" in joined or "T AL" in joined:  # Quicker than the search.
        joined = _AND_OTHERS.sub("", joined)
    typed = code_points(joined if joined.isascii() else _THAI_TITLE.sub(r"\1 ", joined))
    folded = fold_name(typed)
    role = roles().take(folded)
    if not role.all():
        heard = role != Role.SILENT
        typed, folded, role = typed[heard], folded[heard], role[heard]
    is_letter = role == Role.LETTER
    edges = np.flatnonzero(np.diff(is_letter, prepend=False))
    starts, stops = edges[::2], edges[1::2]  # The batch ends in a NUL, so every word stops.
    lengths = stops - starts
    letters = Spans(folded[is_letter], lengths.cumsum(), lengths)
    name_ends = np.flatnonzero(role == Role.END)
    row = name_ends.searchsorted(starts)

    def marks_before(mark: int) -> Offsets:
        marks = np.flatnonzero(role == mark)
        if not marks.size:
            return np.zeros(row.size, np.intp)
        in_earlier_names = np.append(0, marks.searchsorted(name_ends))
        found: Offsets = marks.searchsorted(starts) - in_earlier_names[row]
        return found

    return Words(
        letters,
        alphabetic().find(letters),
        row,
        clause=marks_before(Role.COMMA),
        aside=(marks_before(Role.BRACKET) & 1).astype(bool),
        hyphenated=(role[starts - 1] == Role.HYPHEN) & is_letter.take(starts - 2, mode="wrap"),
        dotted=(role[stops] == Role.DOT) & ~is_letter.take(stops + 1, mode="clip"),
        starts_large=capitals().take(typed[starts], mode="clip"),
        ends_large=capitals().take(typed[stops - 1], mode="clip"),
    )
