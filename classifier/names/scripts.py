"""The scripts that names are read in, and the letters that count as one in a name."""

import re
from functools import cache
from typing import Final

import numpy as np
from numpy.typing import NDArray

from classifier.characters import Codes, Kind, Mask, tables, to_text
from classifier.names.spans import code_points

HAN: Final = "\u3007\u3400-\u4dbf\u4e00-\u9fff\U00020000-\U000323ff"
UNSPACED: Final = f"{HAN}々\u3041-\u3096\u30a1-\u30faー\uac00-\ud7a3"
"""Han, kana and Hangul, in which surname and given name are run together."""
LETTER: Final = rf"[^\W\d_{HAN}]"
WORD: Final = re.compile(
    rf"(?:[^\W\d_{UNSPACED}]|['’\u0300-\u036f\u064b-\u0652\u0900-\u0963\u0981-\u0e4e])+"
)
"""A word of an alphabetic script, with its apostrophes, accents and vowel signs."""
HAS_UNSPACED: Final = re.compile(f"[{UNSPACED}]")
LATIN_END: Final = 0x370
CYRILLIC: Final = range(0x400, 0x530)
RIGHT_TO_LEFT_START: Final = 0x590
"""From Hebrew on, scripts have no capitals, and their given names come first."""

_KATAKANA: Final = slice(0x30A1, 0x30F5)
_KATAKANA_TO_HIRAGANA: Final = 0x60
_WRITTEN_VOWELS: Final = slice(0x900, 0xF00)  # Indic, Thai and Lao write vowels as marks.
_VARIANTS: Final = {
    "أإآٱ": "ا", "ىیےئ": "ي", "ک": "ك", "ھہ": "ه", "ё": "е", "ς": "σ", "ά": "α", "έ": "ε",
    "ή": "η", "ίϊΐ": "ι", "ό": "ο", "ύϋ": "υ", "ώ": "ω", "ə": "a", "ँ": "ं",
}  # fmt: skip
_UNHEARD: Final = "ـ़ʻʼ"  # Arabic's stretch, Devanagari's nukta, and apostrophes that are letters.


class Role:
    """What a character does in a name. Plain integers, as for `Kind`."""

    SILENT: Final = 0
    LETTER: Final = 1
    SPACE: Final = 2
    HYPHEN: Final = 3
    DOT: Final = 4
    COMMA: Final = 5  # Or whatever else ends a clause.
    BRACKET: Final = 6  # Or a quotation mark.
    END: Final = 7


@cache
def _variants() -> Codes:
    folded = np.arange(_KATAKANA.stop + 1, dtype=np.uint32)
    folded[_KATAKANA] -= _KATAKANA_TO_HIRAGANA
    for variants, plain in _VARIANTS.items():
        folded[code_points(variants)] = ord(plain)
    table = tables().folded.copy()
    table[: folded.size] = np.where(
        table[: folded.size] < folded.size,
        folded.take(table[: folded.size], mode="clip"),
        table[: folded.size],
    )
    return table


def fold_name(codes: Codes) -> Codes:
    """Fold code points as `fold` does, and also katakana and the variants of other alphabets."""
    return _variants().take(codes, mode="clip")


@cache
def roles() -> NDArray[np.uint8]:
    """Each folded code point's `Role`."""
    kind = tables().kind
    table = np.full(kind.size, Role.SPACE, np.uint8)
    table[(kind == Kind.LETTER) | (kind == Kind.HAN)] = Role.LETTER
    table[(kind == Kind.SILENT) | (kind == Kind.DIGIT)] = Role.SILENT
    table[_WRITTEN_VOWELS][kind[_WRITTEN_VOWELS] == Kind.SILENT] = Role.LETTER
    for characters, role in (
        (_UNHEARD, Role.SILENT),
        ("-‐‑–", Role.HYPHEN),
        (".", Role.DOT),
        (",;|@—،", Role.COMMA),
        ('()[]<>{}"“”„«»【】「」', Role.BRACKET),
        ("\0", Role.END),
    ):
        table[code_points(characters)] = role
    return table


@cache
def capitals() -> Mask:
    """By code point, whether it is a capital. Past the table's end, none is."""
    return np.strings.isupper(np.arange(0x2000, dtype=np.uint32).view("U1"))


def spelling(text: str) -> str:
    """A word or name as it is looked up: its folded letters alone."""
    if text.isascii() and text.isalpha():
        return text.lower()
    codes = fold_name(code_points(text))
    return to_text(codes[roles().take(codes) == Role.LETTER])


@cache
def is_unspaced() -> Mask:
    """By folded code point, whether it is of `UNSPACED`."""
    table = np.zeros(tables().kind.size, bool)
    for first, last in re.findall("(.)(?:-(.))?", UNSPACED):
        table[ord(first) : ord(last or first) + 1] = True
    return table
