"""Cuts a message that lists several names."""

import re
from typing import Final

from classifier.characters import fold
from classifier.names import latin
from classifier.names.lexicon import lexicon
from classifier.names.reader import Names
from classifier.names.written import HAN, LETTER, parse

_BREAK: Final = re.compile(r"[\n\t、;；/|&]|\sand\s|\s[和与與]\s", re.IGNORECASE)
_SOFT_BREAK: Final = re.compile(rf"([,，]\s*|(?<=[{HAN}])\s+(?=[{HAN}]))")
_BULLET: Final = re.compile(r"^\s*(?:\d{1,4}[.)）:]|[-*•])\s*")
_ONE_WORD: Final = re.compile(rf"{LETTER}+(?:['’-]{LETTER}+)*")
_HAN_ONLY: Final = re.compile(f"[{HAN} ]+")
_SUFFIX: Final = re.compile(r"(?:jr|sr|i{2,3}|iv|ph\.?d|m\.?d|esq)\.?", re.IGNORECASE)


def _is_surname(han: str) -> bool:
    return fold(han) in lexicon().han_surnames and not Names([han]).tokens()[0]


def _belong_together(left: str, gap: str, right: str) -> bool:
    """Whether two neighbours are one name: "王 芳", "王芳 女士", "Smith, John"."""
    if _SUFFIX.fullmatch(right):
        return True
    if _HAN_ONLY.fullmatch(left):
        ends_given_name = len(right) == 1 and not _is_surname(right)
        if gap.isspace() and (ends_given_name or parse(f"王{right}", None).han == "王"):
            return True
        return _is_surname(left) and len(right) <= 2
    word = re.sub(r"\W", "", fold(left))
    surname = latin.surname_share(word) or 1e-6
    return bool(_ONE_WORD.fullmatch(left)) and surname > latin.given_share(word) / 6


def split_names(text: str) -> list[str]:
    """The names in a list, taking line ends, commas and the like as separators."""
    names: list[str] = []
    for line in _BREAK.split(text):
        first, *rest = _SOFT_BREAK.split(_BULLET.sub("", line).strip())
        names.append(first)
        for gap, piece in zip(rest[::2], rest[1::2], strict=True):
            if piece and _belong_together(names[-1], gap, piece):
                names[-1] += gap + piece
            else:
                names.append(piece)
    return [name.strip() for name in names if any(char.isalpha() for char in name)]
