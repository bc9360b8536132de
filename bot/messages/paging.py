"""A long list, shown a page at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final, Self

from bot.locales import Translator
from bot.messages.replies import Button, button, in_rows

SIZE: Final = 8
_PER_ROW: Final = 4


@dataclass(frozen=True)
class Page:
    """One page. Its number starts at 0."""

    number: int
    pages: int

    @classmethod
    def of(cls, total: int, wanted: int) -> Self:
        """The page of `total` rows that is nearest to the wanted one."""
        pages = -(-total // SIZE)
        return cls(max(0, min(wanted, pages - 1)), pages)

    @property
    def start(self) -> int:
        """How many rows come before it."""
        return self.number * SIZE

    @property
    def stop(self) -> int:
        """Where the next page starts."""
        return self.start + SIZE

    def buttons(
        self, _: Translator, own: Sequence[Button], action: str, *arguments: int
    ) -> list[Sequence[Button]]:
        """The rows' own buttons, then those that turn the page by calling `action`."""
        steps = [(_("‹ Newer"), self.number - 1), (_("Older ›"), self.number + 1)]
        turns = [button(way, action, *arguments, to) for way, to in steps if 0 <= to < self.pages]
        return [*in_rows(own, _PER_ROW), turns]
