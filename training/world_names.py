"""Given names from beyond China and the Latin-script world list, as `name`, `female` and `male`."""

import re
from functools import cache

import numpy as np
import pandas as pd
from opencc import OpenCC

from classifier.names.scripts import HAS_UNSPACED, spelling
from classifier.tasks import GENDER
from training import faker_names
from training.corpora import Corpora
from training.lists import sections

SIDES = list(GENDER.labels)
SURNAME = " garcia"
"""It follows a given name in fitting. It is common, and points to no one country."""
HANGUL = "[\uac00-\ud7a3]+"
_ALPHABETIC_SOURCES = (
    "ru_names_counts", "he_israel_counts", "fa_names", "ar_names", "th_candidates_counts",
    "hi_haridwar_counts", "bn_names", "wikidata_nonlatin_names",
)  # fmt: skip
_FEWEST_RUSSIANS = 2  # Most names that one Russian bears are slips of the pen.
_FEWEST_KOREANS = 20  # Each is listed in several romanisations.
_ROMANISED_BY_RULE = 0.2  # The world list has Korean names as their bearers spell them.
_OLDER_KOREAN = 6.0  # The births are of 2008 to 2019, and fashions have changed.


def merged(*tables: pd.DataFrame) -> pd.DataFrame:
    """The tables' counts, added up by name."""
    return pd.concat(tables)[["name", *SIDES]].groupby("name", as_index=False).sum()


def weighted(table: pd.DataFrame, weight: "float | pd.Series[float]") -> pd.DataFrame:
    """The table with its counts multiplied."""
    return table.assign(female=table.female * weight, male=table.male * weight)


def people(table: pd.DataFrame) -> "pd.Series[float]":
    """How many bear each name."""
    return table.female + table.male


def balanced(table: pd.DataFrame) -> pd.DataFrame:
    """The table with as many women as men."""
    totals = table[SIDES].sum().clip(lower=1)
    return table.assign(**{side: table[side] * totals.mean() / totals[side] for side in SIDES})


def damped(table: pd.DataFrame) -> pd.DataFrame:
    """Counts on a log scale, from 1 for one person, so that common names do not drown the rest."""
    return weighted(table, np.log2(1 + people(table)) / people(table))


def counts(corpora: Corpora, source: str) -> pd.DataFrame:
    """A source's names, by their folded spelling."""
    table = corpora.table(f"names/train/{source}")
    table = merged(table.assign(name=table.name.map(spelling)))
    return table[(table.name != "") & (people(table) > 0)]


@cache
def _to_traditional() -> OpenCC:
    return OpenCC("jp2t")


def with_chinese_forms(table: pd.DataFrame) -> pd.DataFrame:
    """Japanese names, and beside them the same as Chinese readers write them: 渡辺 and 渡边."""
    written = _to_traditional().convert("\n".join(table.name)).split("\n")
    chinese = table.assign(name=[spelling(re.sub("(.)々", r"\1\1", name)) for name in written])
    return pd.concat([table, chinese[chinese.name != table.name]], ignore_index=True)


def in_other_alphabets(corpora: Corpora) -> list[pd.DataFrame]:
    """A table for each source of names in Cyrillic, Arabic, Thai and other alphabets."""
    tables = []
    listed = faker_names.given_names()
    sources = {source: counts(corpora, source) for source in _ALPHABETIC_SOURCES}
    sources["faker"] = merged(listed.assign(name=listed.name.map(spelling)))
    for source, table in sources.items():
        fewest = _FEWEST_RUSSIANS if source.startswith("ru") else 0
        other = ~table.name.map(str.isascii) & ~table.name.str.contains(HAS_UNSPACED)
        tables.append(table[other & (people(table) >= fewest)])
    return tables


def korean_romanised(corpora: Corpora) -> pd.DataFrame:
    """Korean given names in Latin letters."""
    table = counts(corpora, "ko_births_romanised_counts")
    return table[people(table) >= _FEWEST_KOREANS]


def without_long_vowels(romaji: "pd.Series[str]") -> "pd.Series[str]":
    """Japanese names as passports spell them: Yuuko and Kouji become Yuko and Koji."""
    return romaji.str.replace("(?<=[ou])u|(?<=o)o", "", regex=True)


def in_latin_letters(corpora: Corpora) -> list[pd.DataFrame]:
    """Japanese and Indian given names in Latin letters."""
    japanese = counts(corpora, "ja_personal_names")
    japanese = japanese[japanese.name.map(str.isascii)]
    short = japanese.assign(name=without_long_vowels(japanese.name))
    return [
        merged(japanese, short[short.name != japanese.name]),
        counts(corpora, "in_bihar_latin_counts"),
    ]


def romanised(corpora: Corpora) -> pd.DataFrame:
    """Those, and the Korean ones, weighted for fitting."""
    korean = weighted(damped(korean_romanised(corpora)), _ROMANISED_BY_RULE)
    return merged(*map(damped, in_latin_letters(corpora)), korean)


def vietnamese(corpora: Corpora) -> pd.DataFrame:
    """Vietnamese given names, each after its middle name if it has one."""
    table = pd.concat([corpora.table(f"names/train/{s}") for s in ("vi_uit_counts", "vi_names")])
    return merged(table.assign(name=[" ".join(map(spelling, n.split())) for n in table.name]))


def japanese_and_korean(corpora: Corpora) -> list[pd.DataFrame]:
    """A table for each source of given names in kanji, kana or Hangul."""
    sources = (
        "ja_personal_names",
        "ja_wikipedia_counts",
        "ko_births_counts",
        "wikidata_nonlatin_names",
    )
    tables = [counts(corpora, source) for source in sources]
    written = sections("names")
    older = [
        pd.DataFrame({"name": written[f"older korean {side}"], side: 2**_OLDER_KOREAN - 1})
        for side in SIDES
    ]
    tables = [with_chinese_forms(t[t.name.str.contains(HAS_UNSPACED)]) for t in tables]
    return [*tables, merged(*older)]


def alphabetic_rows(corpora: Corpora) -> pd.DataFrame:
    """Rows for fitting: names in other alphabets, and Vietnamese ones."""
    others = merged(*(balanced(damped(table)) for table in in_other_alphabets(corpora)))
    viet = balanced(vietnamese(corpora))
    return pd.concat(
        [others.assign(name=others.name + SURNAME), viet.assign(name="nguyen " + viet.name)]
    )


def unspaced_rows(corpora: Corpora) -> pd.DataFrame:
    """Rows for fitting: Japanese and Korean names."""
    rows = merged(*(balanced(damped(table)) for table in japanese_and_korean(corpora)))
    return rows.assign(name=np.where(rows.name.str.fullmatch(HANGUL), "김 ", "佐藤 ") + rows.name)
