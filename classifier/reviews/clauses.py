"""Cuts a review into clauses."""

import re
from typing import Final

from classifier.names.written import HAN

_BREAK: Final = re.compile(
    rf"[，。！？；!?;~～…\n]+|[,.](?!\d)|(?<=[{HAN}])\s+(?=[{HAN}])"
    r"|虽然|雖然|但是|(?<!不)但|可是|不过(?!如此)|不過(?!如此)|然而|只是|\b(?:but|however|although|though)\b",
    re.IGNORECASE,
)
_LEAD: Final = re.compile(r"^(?:就是|而且|另外|and\b)\s*", re.IGNORECASE)


def clauses(text: str) -> list[str]:
    """The runs between punctuation and words of contrast, without those."""
    pieces = (_LEAD.sub("", piece.strip()) for piece in _BREAK.split(text))
    return [piece for piece in pieces if len(piece) > 1]
