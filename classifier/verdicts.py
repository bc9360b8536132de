"""The verdicts that take no side. A task's two labels are the verdicts that do."""

from typing import Final

UNISEX: Final = "unisex"
"""The name is given to both."""
NEUTRAL: Final = "neutral"
"""The text holds no opinion, or a lukewarm one."""
MIXED: Final = "mixed"
"""The text praises one thing and faults another."""
UNSURE: Final = "unsure"
"""The model leans one way, but cannot tell."""
UNKNOWN: Final = "unknown"
"""There is nothing to go by."""
