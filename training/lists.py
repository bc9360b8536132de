"""Reads the word lists in `written/`."""

import re
from pathlib import Path


def sections(name: str, *, phrases: bool = False) -> dict[str, list[str]]:
    """A list's items by section: words, or with `phrases` the runs between bars and line ends."""
    text = (Path(__file__).parent / "written" / f"{name}.txt").read_text(encoding="utf-8")
    _, *pieces = re.split(r"^\[([a-z ]+)\]$", text, flags=re.MULTILINE)
    return {
        title: [
            item.strip() for item in re.split(r"[|\n]" if phrases else r"\s", body) if item.strip()
        ]
        for title, body in zip(pieces[::2], pieces[1::2], strict=True)
    }
