"""What a caller knows about its texts, beyond what they say."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Final

from classifier.errors import ClassifierError


@dataclass(frozen=True)
class Hints:
    """Facts about a batch. None means "not known"."""

    given_names: bool | None = None
    """True if the names carry no surname, False if they all do; None weighs it for each name."""
    country: str | None = None
    """Where the names' bearers live, as an ISO 3166 two-letter code in capitals."""
    countries: Sequence[str | None] = field(default=(), repr=False, hash=False)
    """Or a country for each text, in predicting. Where it is None, `country` stands."""

    def __post_init__(self) -> None:
        for code in {self.country, *self.countries}:
            if code is not None and not re.fullmatch("[A-Z]{2}", code):
                raise ClassifierError(
                    f"{code!r} is not a two-letter country code in capitals, such as 'IT';"
                    " country_named gives the code for a name"
                )

    def by_country(self, texts: int) -> list[tuple["Hints", list[int]]]:
        """The hints for each of `countries`, with the places of its texts."""
        if len(self.countries) != texts:
            raise ClassifierError(f"there are {texts} texts but {len(self.countries)} countries")
        places = defaultdict(list)
        for place, code in enumerate(self.countries):
            places[code or self.country].append(place)
        return [(replace(self, country=code, countries=()), own) for code, own in places.items()]

    def of_texts(self, places: Iterable[int]) -> "Hints":
        """The hints for some of the texts."""
        return (
            replace(self, countries=[self.countries[at] for at in places])
            if self.countries
            else self
        )

    def with_given_names(self, given_names: bool | None) -> "Hints":
        """These hints, with what the `given_names` keyword says, if it was passed."""
        return self if given_names is None else replace(self, given_names=given_names)


NO_HINTS: Final = Hints()
