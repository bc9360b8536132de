"""Cuts a text into words as jieba does, with its Rust port: ten times as fast, in half the room."""

import re
from typing import Final

# The port keeps `feel-good` and `4.5T` in one piece, which jieba cuts as `_PIECE` does.
_JOINED: Final = re.compile(r"[a-zA-Z0-9][._-][a-zA-Z0-9]")
_PIECE: Final = re.compile(r"[a-zA-Z0-9]+(?:\.\d+)?%?|[^a-zA-Z0-9]+")


def words(text: str, *, guess: bool = True) -> list[str]:
    """Cut a text in jieba's precise mode. The pieces join back into the text.

    With `guess`, it also finds words that its dictionary lacks. A lone surrogate becomes `?`.
    """
    import rjieba  # Importing it loads the dictionary.

    found = rjieba.cut(text.encode("utf-8", "replace").decode(), guess)
    if not _JOINED.search(text):
        return found
    return [p for word in found for p in (_PIECE.findall(word) if _JOINED.search(word) else [word])]
