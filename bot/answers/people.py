"""Cuts cells that list several people, as the exports of bibliographic databases do."""

import html
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from typing import Final

import numpy as np
from numpy.typing import NDArray

from classifier.names.lists import split_names
from classifier.names.scripts import HAN, LETTER


class Style(Enum):
    """What parts the people in a column's cells. A semicolon always does."""

    SEMICOLONS = auto()
    """No word does: "Hale, Robert; Food and Health Group"."""
    WORDS = auto()
    """Also "and", "&" and "、", but a comma follows a surname."""
    COMMAS = auto()
    """Also commas, and spaces between Han names: "Hale R, Carter E"."""


class Place(IntEnum):
    """Where a name stands in its list. A sole author is first, and not last."""

    NOBODY = 0
    FIRST = 1
    MIDDLE = 2
    LAST = 3


@dataclass(frozen=True)
class People:
    """The names in some cells, in order. A cell without any has one entry, placed `NOBODY`."""

    names: Sequence[str]
    rows: NDArray[np.intp]
    """Each name's cell."""
    _listed: Mapping[int, Place]
    """The places of the names that were cut out of a cell."""

    @property
    def places(self) -> NDArray[np.intp]:
        """Each name's `Place`."""
        places = np.array([bool(name.strip()) for name in self.names], np.intp) * Place.FIRST
        places[list(self._listed)] = list(self._listed.values())
        return places


_SEMICOLON: Final = re.compile("[;；]")
_AND: Final = re.compile(r"、|,?\s(?:and|&)\s", re.IGNORECASE)
_LINE: Final = re.compile(r"[\n|]")
_COMMA: Final = re.compile("[,，]")
_SIGNS: Final = (*";；、,，&\n|(（[等12", " and ", " AND ", "et al")
"""Without one of these a cell is one name as it stands, unless spaces part names."""
_MARKS: Final = re.compile(
    r"[(（\[][\d,，\s-]+[)）\]]"  # Scopus's author id, or the numbers of affiliations.
    rf"|(?<=[{HAN}])\d\d?(?:[,，]\d\d?)*\*?(?=[\s,，;；、]|$)"  # 李建军1,2
)
_AND_OTHERS: Final = re.compile(
    rf"(?:[,，;；]?[\s,，;；](?:et\.? al|and others|others|等)|(?<=[{HAN}]{{2}})等)[.。]?\s*$"
)
_INITIALS: Final = r"(?:[A-Z]\.?[ -]?){1,4}"
_ONLY_INITIALS: Final = re.compile(_INITIALS)
_ENDS_IN_INITIALS: Final = re.compile(rf"(?=.*[a-z]).* {_INITIALS}")
_HAN_NAME: Final = re.compile(f"[{HAN}]{{2,4}}")
_HAN_LIST: Final = re.compile(rf"(?:{_HAN_NAME.pattern}[,，]\s*)+{_HAN_NAME.pattern}")
_WHOLE_NAME: Final = re.compile(rf"[{HAN}]\s*[{HAN}]|{LETTER}[.,]*\s+{LETTER}")
_LISTED: Final = 0.05  # Of a column's cells. Fewer may be odd names, or notes.


def _at_commas(text: str) -> list[str]:
    names: list[str] = []
    for piece in split_names(text):
        if names and _ONLY_INITIALS.fullmatch(piece):  # van der Berg, A.
            names[-1] += f", {piece}"
        else:
            names.append(piece)
    return names


def _is_comma_list(cell: str) -> bool:
    """Whether a cell cannot be one name. "García Márquez, Gabriel José" and "山田 太郎" can."""
    *before, last = _AND.split(cell)
    if before and _COMMA.search(last):  # Each name has a comma of its own.
        return any(map(_is_comma_list, before))
    pieces = _at_commas(cell)
    if len(pieces) < 2 or not all(map(_WHOLE_NAME.search, pieces)):
        return False
    plain = all(_HAN_NAME.fullmatch(p) or _ENDS_IN_INITIALS.fullmatch(p) for p in pieces)
    return len(pieces) > 2 or (plain and bool(_COMMA.search(cell)))


def style_of(column: Sequence[str]) -> Style:
    """How a column parts its people, from a sample of its cells."""
    cells = [_MARKS.sub("", cell) for cell in column]
    listed = [cell for cell in cells if _SEMICOLON.search(cell)]
    others = [cell for cell in cells if not _SEMICOLON.search(cell)]
    by_commas = sum(_has_gap(cell) and _is_comma_list(cell) for cell in others)
    if by_commas > _LISTED * len(cells):
        return Style.COMMAS
    by_words = sum(bool(_AND.search(cell)) for cell in others)
    return Style.SEMICOLONS if len(listed) > by_words else Style.WORDS


def _has_gap(text: str) -> bool:
    """A quick test that misses no list. Cutting one asks the model."""
    return bool(_COMMA.search(text)) or (not text.isascii() and len(text.split()) > 2)


def _pieces(cell: str, style: Style) -> list[str]:
    if _SEMICOLON.search(cell):
        names: list[str] = []
        for piece in _SEMICOLON.split(cell):
            name = piece.strip().removeprefix("and ")
            # PubMed parts people by commas, and puts a semicolon before a group.
            may_be_list = style is Style.COMMAS or _HAN_LIST.fullmatch(name)
            names += _at_commas(name) if may_be_list and _is_comma_list(name) else [name]
        return names
    lines = _LINE.split(cell.strip())
    pieces = lines if all(map(_WHOLE_NAME.search, lines)) else [cell]
    if style is not Style.SEMICOLONS or "、" in cell:
        pieces = [name for piece in pieces for name in _AND.split(piece)]
    if style is Style.COMMAS or _HAN_LIST.fullmatch(cell):
        pieces = [name for piece in pieces for name in _at_commas(piece)]
    return pieces


def _listed(cell: str, style: Style) -> tuple[list[str], list[Place]]:
    """One cell's names and their places. A list that ends in "et al." has no last author."""
    text, is_cut = _AND_OTHERS.subn("", _MARKS.sub("", html.unescape(cell)))
    names = [name for piece in _pieces(text, style) if (name := piece.strip())]
    if not names:
        return [""], [Place.NOBODY]
    places = [Place.FIRST, *[Place.MIDDLE] * (len(names) - 1)]
    if len(names) > 1 and not is_cut:
        places[-1] = Place.LAST
    return names, places


def _with_a_sign(cells: Sequence[str]) -> list[int]:
    """The cells that may not be one name as they stand. In most files they are few."""
    whole = "\0".join(cells)
    signs = [re.escape(sign) for sign in _SIGNS if sign in whole]
    if not signs:
        return []
    ends = (np.fromiter(map(len, cells), np.intp, len(cells)) + 1).cumsum()
    found = [sign.start() for sign in re.finditer("|".join(signs), whole)]
    return sorted(set(ends.searchsorted(found, "right").tolist()))


def people_in(cells: Sequence[str], style: Style) -> People:
    """The people that each cell names."""
    names: list[str] = []
    places: dict[int, Place] = {}
    sizes, done = np.ones(len(cells), np.intp), 0
    for row in range(len(cells)) if style is Style.COMMAS else _with_a_sign(cells):
        names += cells[done:row]
        own, own_places = _listed(cells[row], style)
        places.update(enumerate(own_places, len(names)))
        names += own
        sizes[row], done = len(own), row + 1
    return People([*names, *cells[done:]], np.arange(len(cells)).repeat(sizes), places)


def is_abbreviated(name: str) -> bool:
    """Whether a name is a surname with initials: "Hale, R", "Hale R.J.", "R. Hale"."""
    given = name.partition(",")[2].strip()
    if given:
        return bool(_ONLY_INITIALS.fullmatch(given)) and (len(given) < 4 or not name.isupper())
    return bool(_ENDS_IN_INITIALS.fullmatch(name) or re.fullmatch(r"(?:[A-Z]\. ?)+\S+", name))
