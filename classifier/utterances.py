"""How much a text looks like a review: the evidence for the router's second step."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Final

import numpy as np

from classifier.characters import fold
from classifier.keytable import key_of
from classifier.names.shape import dictionary
from classifier.reading import Features
from classifier.reviews.reader import Reviews

_SHORT: Final = 60  # Characters. A longer text has words enough to go by.
_LONGEST_NOUN: Final = 4
_NOUNS: Final = frozenset({"n", "ns", "nz", "nt", "nr", "nrt"})
_STRENGTH: Final = 2.0  # A form counts for as much as a few words do.
_ASKING: Final = {
    "mark": r"\?\W*$",
    "particle": r"[吗么呢嘛]\W*$",
    "word": r"[哪几谁]|什么|啥|多[少久]|(?<!不)[怎咋]么?样|如何|(?:请|想)问|(.)[不没]\1",
    "start": r"^(?:hi\W+)?(?:how|wh(?:at|e\w+|ich|o)|do(?:es)?|is|are|can|could|will|any\w*)\b",
}
_QUESTION: Final = {name: re.compile(pattern) for name, pattern in _ASKING.items()}
_PAUSE: Final = re.compile(r"[,.!;。]\s*\w")
_OTHER_SCRIPT: Final = re.compile("[\u0370-\u0e7f\u3041-\u30fa\uac00-\ud7a3]")
_MOST_FORMS: Final = 3


def _forms(text: str) -> Iterator[str]:
    """What the text is as a whole: a question, a bare noun. Its words alone do not show that."""
    size = len(text).bit_length()
    if _OTHER_SCRIPT.search(text[:_SHORT]):
        yield f"other script {min(size, 5)}"
    if len(text) > _SHORT:
        return
    folded = fold(text).strip()
    if asking := [name for name, pattern in _QUESTION.items() if pattern.search(folded)]:
        yield f"asks {asking} {bool(_PAUSE.search(folded))}"
    if folded.isascii():
        words = text.split()
        if len(words) <= 3:
            yield f"words {len(words)} {text.istitle()}"
    elif len(folded) <= _LONGEST_NOUN and (tag := dictionary().tag(folded)):
        yield f"word {tag}"
    elif len(folded) <= 2 * _LONGEST_NOUN:
        cuts = ((folded[:at], folded[at:]) for at in range(2, len(folded) - 1))
        if any(_NOUNS.issuperset(map(dictionary().tag, cut)) for cut in cuts):
            yield "two nouns"


class Utterances(Reviews):
    """A batch of texts as reviews, with features for the form of each."""

    def features(self) -> Features:
        """The forms stand at each text's first position."""
        found = super().features()
        keys = np.zeros((_MOST_FORMS, found.content.size), np.uint32)
        for start, text in zip(found.starts.tolist(), self.texts, strict=True):
            for row, form in enumerate(_forms(text)):
                keys[row, start] = key_of(form)
        strength = np.append(found.strength, np.full(_MOST_FORMS, _STRENGTH, np.float32))
        return replace(found, keys=np.concatenate([found.keys, keys]), strength=strength)
