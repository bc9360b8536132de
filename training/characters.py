"""Builds the per-character tables, so that models do not move with Unicode or OpenCC releases."""

import re
import unicodedata
from pathlib import Path

import numpy as np
from opencc import OpenCC
from pypinyin import lazy_pinyin

from classifier.characters import TABLE_SIZE, Kind

_APOSTROPHES = "'’‘`´ʼ"
_UNDECOMPOSED = dict(zip("øłđðıßæœþ", "olddisaot", strict=True))
_HAN_BLOCKS = [(0x3007, 0x3007), (0x3400, 0x4DBF), (0x4E00, 0x9FFF), (0x20000, 0x3FFFD)]
_EMOJI_BLOCKS = [(0x2600, 0x27BF), (0x2B00, 0x2BFF), (0x1F300, 0x1FAFF)]
_SKIN_TONES = range(0x1F3FB, 0x1F400)


def _within(char: str, blocks: list[tuple[int, int]]) -> bool:
    return any(low <= ord(char) <= high for low, high in blocks)


def _kind(char: str) -> int:
    category = unicodedata.category(char)
    if char in _APOSTROPHES or ord(char) in _SKIN_TONES or category in ("Mn", "Me", "Cf"):
        return Kind.SILENT
    if _within(char, _HAN_BLOCKS):
        return Kind.HAN
    if _within(char, _EMOJI_BLOCKS):
        return Kind.EMOJI
    if category[0] in "LM":
        return Kind.LETTER
    if category == "Nd":
        return Kind.DIGIT
    return Kind.MARK if category[0] in "PS" or char == "\n" else Kind.SPACE


def _fold(char: str, converters: list[OpenCC]) -> str:
    if char in _APOSTROPHES:
        return "'"
    compatible = unicodedata.normalize("NFKC", char).lower()
    if len(compatible) > 1:
        compatible = char.lower()
    base = unicodedata.normalize("NFD", compatible)[0]
    if unicodedata.name(base, "").startswith("LATIN"):
        return _UNDECOMPOSED.get(base, base)
    char = compatible[0]
    if _within(char, _HAN_BLOCKS):
        for converter in converters:
            char = converter.convert(char)
    return char


def build(path: Path) -> None:
    """Write each code point's folded form, kind and toneless pinyin syllable."""
    converters = [OpenCC("t2s"), OpenCC("tw2s"), OpenCC("hk2s")]
    step = [ord(_fold(chr(code), converters)) for code in range(TABLE_SIZE)]
    # Twice, so that folding folded text changes nothing.
    folded = [chr(step[code]) for code in step]
    readings = [lazy_pinyin(char)[0] if _kind(char) == Kind.HAN else "" for char in folded]
    readings = [re.sub("[^a-z]", "", reading.replace("v", "u")) for reading in readings]
    syllables, sound = np.unique(readings, return_inverse=True)
    np.savez_compressed(
        path,
        shift=np.array([ord(char) - code for code, char in enumerate(folded)], np.int32),
        kind=np.array([_kind(char) for char in folded], np.uint8),
        sound=sound.astype(np.uint16),
        syllables=syllables,
    )
