"""Names that mean a woman in one country and a man in another."""

from collections.abc import Sequence
from itertools import compress
from typing import Final

from classifier.hints import Hints
from classifier.model import Model
from classifier.names.scripts import HAS_UNSPACED
from classifier.tasks import GENDER

_LARGE: Final = "US", "DE", "FR", "GB", "IT", "ES", "BR"  # Those whose names are best counted.
_MOST_FOR_A_SIDE: Final = 2
_SETTLED: Final = 0.95  # Asking each country takes time. Disputed names stay under about 0.9.


def country_differences(model: Model, text: str) -> list[tuple[str, str]]:
    """Large countries that are sure of a name, each with its side; empty unless they disagree.

    The women's come first, and no more than two for a side.

    >>> import classifier
    >>> dict(country_differences(classifier.shipped("gender"), "Andrea"))["IT"]
    'male'
    """
    return differences_of(model, [text])[0]


def differences_of(model: Model, texts: Sequence[str]) -> list[list[tuple[str, str]]]:
    """`country_differences`, for a batch."""
    spelt = [text for text in texts if model.task == GENDER and not HAS_UNSPACED.search(text)]
    doubtful = (
        list(compress(spelt, model.predict(spelt).probabilities <= _SETTLED)) if spelt else []
    )
    if not doubtful:
        return [[] for _ in texts]
    verdicts = [model.predict(doubtful, Hints(country=code)).verdicts for code in _LARGE]
    found = dict(zip(doubtful, map(_sides, zip(*verdicts, strict=True)), strict=True))
    return [found.get(text, []) for text in texts]


def _sides(verdicts: Sequence[str]) -> list[tuple[str, str]]:
    said = list(zip(_LARGE, verdicts, strict=True))
    sides = [[(code, own) for code, own in said if own == side] for side in GENDER.labels]
    return [found for side in sides for found in side[:_MOST_FOR_A_SIDE]] if all(sides) else []
