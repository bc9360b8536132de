"""Wade-Giles, the spelling of many Taiwanese names, as pinyin."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Final

# Spellings that neither pinyin nor Korean romanisation has.
TELLTALE: Final = re.compile(r"^(?:hs|ts|tz|jen|jui)|(?:ih|ieh|ueh|ien)$")
_FINALS: Final = {"ieh": "ie", "ueh": "ue", "ien": "ian", "ung": "ong", "ih": "i", "yen": "yan"}
# Names drop the apostrophe that tells t' from t, so most initials have two readings.
_INITIALS: Final = {
    "hs": ("x",),
    "ch": ("ch", "zh", "j", "q"),
    "ts": ("z", "c"),
    "tzu": ("zi", "ci"),
    "j": ("r",),
    "k": ("g", "k"),
    "p": ("b", "p"),
    "t": ("d", "t"),
}


def as_pinyin(part: str, shares: Mapping[str, float]) -> str:
    """One syllable's commonest reading."""
    for old, new in _FINALS.items():
        if part.endswith(old):
            part = part.removesuffix(old) + new
    initial = next((old for old in _INITIALS if part.startswith(old)), "")
    options = [new + part.removeprefix(initial) for new in _INITIALS.get(initial, ("",))]
    return max(options, key=lambda option: shares.get(option, 0))


def spellings(syllables: Iterable[str]) -> list[str]:
    """Every way that these pinyin syllables may be spelt, and some that none is."""
    found = set(syllables)
    for old, news in _INITIALS.items():
        found |= {old + s.removeprefix(new) for s in found for new in news if s.startswith(new)}
    for old, new in _FINALS.items():
        found |= {s.removesuffix(new) + old for s in found if s.endswith(new)}
    return sorted(found)


def to_pinyin(parts: Sequence[str], shares: Mapping[str, float]) -> list[str]:
    """Respell a given name's syllables, each as its commonest reading, if they are Wade-Giles."""
    if len(parts) == 2 and any(map(TELLTALE.search, parts)):
        return [as_pinyin(part, shares) for part in parts]
    return list(parts)
