"""Reads what follows `/teach`: terms, each with its label."""

import re
from typing import Final

from classifier import SENTIMENT
from classifier.glossary import LABELS, Meaning, key_of
from classifier.labels import label_named

MOST_UNITS: Final = 8
"""Chinese characters or words. Anything longer is a review, and is corrected instead."""
_MOST_CHARACTERS: Final = 60
_GAP: Final = re.compile(r"\s*(?:->|=>|[=＝:：,，→])\s*|\s+")
_LINK: Final = re.compile(r"\s+(?:is|are|means|as|是|算|表示)$", re.IGNORECASE)
_UNSPACED: Final = re.compile(r"(.+?)(?:算是|是|算|表示)?(\w\w)")
_LIST: Final = re.compile(r"[、,，;；]")
_QUOTES: Final = "\"'“”‘’「」『』<>《》 \t"
_SENTENCE: Final = re.compile(r"[,，。!！?？;；]|\.\s")


def is_term(text: str) -> bool:
    """Whether a text is short and plain enough to be a term."""
    fits = 0 < len(key_of(text)) <= MOST_UNITS and len(text) <= _MOST_CHARACTERS
    return fits and not _SENTENCE.search(text)


def _label(word: str) -> str | None:
    label = label_named(SENTIMENT, word)
    return label if label in LABELS else None


def _split(line: str) -> tuple[str, str] | None:
    """A line's terms, and its label: last, as it should be; else first, or last with no gap."""
    if gaps := list(_GAP.finditer(line)):
        if label := _label(line[gaps[-1].end() :].removeprefix("是")):
            return _LINK.sub("", line[: gaps[-1].start()]), label
        if label := _label(line[: gaps[0].start()]):
            return line[gaps[0].end() :], label
    if (found := _UNSPACED.fullmatch(line)) and (label := _label(found[2])):
        return found[1], label
    return None


def read_meanings(text: str) -> list[Meaning] | None:
    """The terms of every line. None if a line has no label, or no term."""
    meanings = []
    for line in filter(None, map(str.strip, text.splitlines())):
        if not (found := _split(line.rstrip("。.!！"))):
            return None
        terms = [term for own in _LIST.split(found[0]) if (term := own.strip(_QUOTES))]
        if not terms:
            return None
        meanings += [Meaning(term, found[1]) for term in terms]
    return meanings
