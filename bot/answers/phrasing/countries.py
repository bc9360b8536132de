"""The country that a message gives for a name.

However it was typed, it is kept with the name, as in `Andrea (IT)`. That makes it a text of its
own, so a vote on Andrea in Italy says nothing about Andrea in Germany.
"""

import re
from typing import Final

from bot.answers.phrasing.patterns import END, compiled
from classifier import NO_HINTS, Hints, country_named, fold

_TAGGED: Final = compiled(r"(.+) \(([A-Z]{2})\)")
_FLAG: Final = compiled("[\U0001f1e6-\U0001f1ff]{2}")
_FLAG_TO_LETTER: Final = ord("A") - 0x1F1E6
_HAN: Final = "[\u3400-\u9fff]"
_LONGEST_IN_HAN: Final = 7  # 印度尼西亚, 沙特阿拉伯, 波斯尼亚 and the like.
_WORDS: Final = r"[a-z.]+(?: [a-z.]+){0,2}"

# Each holds the country in its first group, and the whole match is taken out of the message.
_SET_APART: Final = [
    compiled(r"\s*[(\[]\s*([^()\[\]]{2,30}?)\s*[)\]]"),
    compiled(r"[\s,]*(?:country|国家|国籍)\s*[:=是]\s*([^,?]{2,30})"),
    *(
        compiled(rf",? ?\b(?:in|from) (?:the )?([a-z.]+(?: [a-z.]+){{{more}}}),?")
        for more in (2, 1, 0)
    ),
    compiled(r"\b(?:the |an? )?([a-z]+) name(?= [a-z])(?! is| or)"),
    *(
        compiled(pattern.replace("N", str(size)))
        for size in range(_LONGEST_IN_HAN, 1, -1)
        for pattern in (
            rf",?(?:在|来自)({_HAN}{{N}})的?,?",
            rf"^({_HAN}{{N}})(?:人名|名字?|人|的)\s*",
        )
    ),
]
_TRAILING: Final = compiled(
    rf"(?:,\s*|\s+(?={_HAN}))({_WORDS}|{_HAN}{{2,{_LONGEST_IN_HAN}}}){END}$"
)
# After a comma these are likelier to be the given name: "Smith, Jordan".
_ALSO_NAMES: Final = frozenset(
    "america chad china dominica england france georgia german holland india ireland israel jamaica"
    " jersey jordan kenya mali montserrat".split()
)
_ALONE: Final = compiled(
    rf"(?:(?:and|what about|how about) )?(?:in|from) (?:the )?({_WORDS}?){END}"
    rf"|那?(?:如果)?在?({_HAN}+?)的?呢{END}"
)


def with_country(name: str, country: str) -> str:
    """A name with its country, as one text."""
    return f"{split_country(name)[0]} ({country})"


def split_country(text: str) -> tuple[str, Hints]:
    """The reverse of `with_country`. Any other text comes back as it is, without hints."""
    if (tagged := _TAGGED.fullmatch(text)) and country_named(tagged[2]) == tagged[2]:
        return tagged[1], Hints(country=tagged[2])
    return text, NO_HINTS


def _named(typed: str) -> str | None:
    """A code counts only in capitals: "Al", "it" and "no" are words."""
    is_short_word = typed.isascii() and len(typed) <= 3 and not typed.isupper()
    return None if is_short_word and typed.lower() not in ("uk", "usa") else country_named(typed)


def take_country(text: str) -> tuple[str, str | None]:
    """A message without the words that give a country, and that country's code."""

    def without(found: re.Match[str]) -> str:
        return (text[: found.start()] + text[found.end() :]).strip()

    if flag := _FLAG.search(text):
        letters = "".join(chr(ord(sign) + _FLAG_TO_LETTER) for sign in flag[0])
        return without(flag), country_named(letters)
    folded = fold(text)
    for pattern in _SET_APART:
        found = pattern.search(folded)
        if found and (country := _named(text[found.start(1) : found.end(1)].strip())):
            return without(found), country
    # After a comma, a code is likelier to be a degree or initials: "Jane Doe, MD".
    found = _TRAILING.search(folded)
    if not found or found[1] in _ALSO_NAMES or (found[1].isascii() and len(found[1]) < 4):
        return text, None
    country = country_named(text[found.start(1) : found.end(1)])
    return (without(found) if country else text), country


def country_alone(text: str) -> str | None:
    """The country in a follow-up such as "and in Italy?" or 意大利呢."""
    found = _ALONE.fullmatch(fold(text))
    return _named(text[slice(*found.span(found.lastindex or 0))]) if found else None
