"""Names that mean a woman in one country and a man in another."""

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
    if model.task != GENDER or HAS_UNSPACED.search(text):
        return []
    if (model.guess(text).probability or 1) > _SETTLED:
        return []
    verdicts = {code: model.guess(text, Hints(country=code)).verdict for code in _LARGE}
    sides = [[(code, side) for code in _LARGE if verdicts[code] == side] for side in GENDER.labels]
    return [found for side in sides for found in side[:_MOST_FOR_A_SIDE]] if all(sides) else []
