"""What a caller knows about cells' content, where a file's layout alone leaves doubt."""

import re
from collections.abc import Sequence
from typing import Final

_NUMERIC: Final = re.compile(r"[+-]?[\d.,:/\s%T年月日-]*\d[\d.,:/\s%TZ年月日+-]*([eE][+-]?\d+)?")
LONGEST_CODE: Final = 40  # Characters. A time with its zone has fewer.


class Content:
    """Knows numbers and dates. A caller that knows more overrides it."""

    def is_coded(self, cell: str) -> bool:
        """Whether a cell is a value from a small or regular set, and so no free text or heading."""
        cell = cell.strip()
        return len(cell) <= LONGEST_CODE and bool(_NUMERIC.fullmatch(cell))

    def stands_apart(self, _cell: str, _below: Sequence[str], /) -> bool:
        """Whether a cell is of another kind than the texts below it, as a heading is."""
        return False
