"""What a caller knows about its texts, beyond what they say."""

import re
from dataclasses import dataclass, replace
from typing import Final

from classifier.errors import ClassifierError


@dataclass(frozen=True)
class Hints:
    """Facts that hold for a whole batch. None means "not known"."""

    given_names: bool | None = None
    """True if the names carry no surname, False if they all do; None weighs it for each name."""
    country: str | None = None
    """Where the names' bearers live, as an ISO 3166 two-letter code in capitals."""

    def __post_init__(self) -> None:
        if self.country is not None and not re.fullmatch("[A-Z]{2}", self.country):
            raise ClassifierError(
                f"{self.country!r} is not a two-letter country code in capitals, such as 'IT';"
                " country_named gives the code for a name"
            )

    def with_given_names(self, given_names: bool | None) -> "Hints":
        """These hints, with what the `given_names` keyword says, if it was passed."""
        return self if given_names is None else replace(self, given_names=given_names)


NO_HINTS: Final = Hints()
