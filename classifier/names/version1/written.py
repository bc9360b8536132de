"""A name as people write it, reduced to its script, its title and its name proper."""

import re
from dataclasses import dataclass
from itertools import compress
from typing import Final

from classifier.characters import Kind, fold_codes, tables, to_text
from classifier.names.scripts import HAN, LETTER
from classifier.names.version1.latin import Given, given_name

MAX_LENGTH: Final = 100
"""Longer texts are not read as names."""

_HAN_TITLES: Final = {
    title: side
    for side, titles in {
        -1: "女士 小姐 太太 夫人 阿姨 大妈 大姐 大嫂 奶奶 姑娘 妈妈 姐姐 妹妹 婆婆"
        " 老板娘 姐 姨 婶 嫂",
        1: "先生 叔叔 大叔 大爷 大哥 爷爷 爸爸 哥哥 弟弟 伯伯 哥 叔 爷",
        0: "老师 同学 医生 大夫 教授 博士 经理 师傅 律师 主任 老板 同志 总",
    }.items()
    for title in titles.split()
}
_HAN_TITLE: Final = re.compile(f"(.+?)({'|'.join(_HAN_TITLES)})")
TITLE_ENDINGS: Final = [title[-2:] for title in _HAN_TITLES]
_LATIN_TITLES: Final = {
    title: side
    for side, titles in {
        -1: "ms mrs miss madam madame mme mlle lady dame frau senora senorita sra srta",
        1: "mr mister sir lord monsieur herr senor",
        0: "dr doctor prof professor mx rev",
    }.items()
    for title in titles.split()
}
_SUFFIXES: Final = frozenset({"jr", "sr", "ii", "iii", "iv", "phd", "md", "esq"})
_DOTS: Final = re.compile(r"[·•‧・∙.]")
_HAN_CHARACTER: Final = re.compile(f"[{HAN}]")
_WORD: Final = re.compile(rf"{LETTER}+(?:[-‐‑–]{LETTER}+)*")
_HYPHEN: Final = re.compile("[‐‑–]")
_TONE_NUMBER: Final = re.compile(r"(?<=[a-z])[1-5](?!\d)")


@dataclass(frozen=True)
class Written:
    """One name: Han characters that may still hold a surname, or a Latin-script given name."""

    han: str = ""
    han_is_given: bool = False
    latin: Given | None = None
    title: int = 0
    """-1 for a woman's title, 1 for a man's."""


def _audible(text: str) -> tuple[str, str]:
    """A text without its silent characters, as written and as folded."""
    if text.isascii() and text.isprintable() and "'" not in text and "`" not in text:
        return text, text.lower()
    codes = fold_codes(text)
    heard = tables().kind.take(codes) != Kind.SILENT
    return "".join(compress(text, heard.tolist())), to_text(codes[heard])


def parse(text: str, given_names: bool | None) -> Written:
    """Drop titles, spaces and ornaments, and pick the script that carries the given name."""
    if len(text) > MAX_LENGTH:
        return Written()
    text, folded = _audible(text)
    clauses = [_words(part) for part in _TONE_NUMBER.sub("", folded).split(",")]
    words = [word for clause in clauses for word in clause]
    titles = 0
    while titles < len(words) and words[titles] in _LATIN_TITLES:
        titles += 1
    places = [match.start() for match in _HAN_CHARACTER.finditer(folded)]
    if titles == len(words) and not places:
        titles = 0  # Alone, it may be a name: Dame, Lady.
    title = next((side for word in words[:titles] if (side := _LATIN_TITLES[word])), 0)
    words = words[titles:]

    han = "".join(folded[at] for at in places)
    titled = _HAN_TITLE.fullmatch("?" * bool(words) + han) if not given_names else None
    if titled:
        title = title or _HAN_TITLES[titled[2]]
        places = places[: -len(titled[2])]
    if places and (not words or (len(places) > 1 and "".join(words).isascii())):
        # A transliterated name leads with the given name: 玛丽·居里.
        dot = _DOTS.search(folded, places[0], places[-1])
        given = [at for at in places if not dot or at < dot.start()]
        return Written("".join(text[at] for at in given), bool(dot), title=title)

    surname_first = len(clauses) > 1 and bool(clauses[0]) and bool(clauses[1])
    if surname_first and not given_names:
        return Written(latin=given_name(clauses[1], True), title=title)
    if titles and len(words) == 1:
        return Written(title=title)  # "Dr Grace" gives a surname.
    return Written(latin=given_name(words, True if places else given_names), title=title)


def _words(folded: str) -> list[str]:
    return [word for word in _WORD.findall(_HYPHEN.sub("-", folded)) if word not in _SUFFIXES]
