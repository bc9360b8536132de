"""What a caller knows about its texts, beyond what they say."""

from dataclasses import dataclass, replace
from typing import Final


@dataclass(frozen=True)
class Hints:
    """Facts that hold for a whole batch. None means "not known"."""

    given_names: bool | None = None
    """True if the names carry no surname, False if they all do; None weighs it for each name."""

    def with_given_names(self, given_names: bool | None) -> "Hints":
        """These hints, with what the `given_names` keyword says, if it was passed."""
        return self if given_names is None else replace(self, given_names=given_names)


NO_HINTS: Final = Hints()
