"""One review, as a report keeps it to show."""

from dataclasses import dataclass
from datetime import date
from typing import Final

LONGEST_TEXT: Final = 1_000
"""Characters. The labelled rows have the rest."""


@dataclass(frozen=True, slots=True)
class Review:
    """What a file lacks is None, or empty."""

    file: str
    row: int
    day: date | None
    group: str
    stars: float | None
    text: str
    verdict: str
    complaints: dict[str, float]
    praise: dict[str, float]
    """Its topics, each with how plainly it is raised."""
