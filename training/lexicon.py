"""Builds the lexicon: how common each surname and given name is."""

import re

import numpy as np
import pandas as pd

from classifier.characters import fold, tables
from classifier.keytable import KeyTable
from classifier.names.lexicon import Lexicon
from training.corpora import Corpora
from training.lists import sections

_RARE_SURNAME = 5.0  # The corpus gives this floor to every surname below it...
_RARE_SURNAME_SHARE = 0.3  # ...so most are rarer than they look.
_REGIONAL_SPELLING = 0.05
KOREAN_OR_VIETNAMESE = 2e-3
# Read as a surname, these differ from their usual reading.
_SURNAME_READINGS = {
    "曾": "zeng", "单": "shan", "解": "xie", "仇": "qiu", "区": "ou", "查": "zha", "朴": "piao",
    "乐": "yue", "覃": "qin", "翟": "zhai", "缪": "miao", "吕": "lv", "盖": "ge", "尉迟": "yuchi",
}  # fmt: skip


def pinyin(text: str) -> list[str]:
    """The syllables of folded Han text."""
    return [tables().syllables[tables().sound[ord(char)]] for char in text]


def spelling(name: str) -> str:
    """A Latin-script name as the reader looks it up."""
    return re.sub(r"[\W_]", "", fold(name))


def _shares(counts: "pd.Series[float]") -> dict[str, float]:
    totals = counts.groupby(level=0).sum()
    return {str(key): float(f"{n:.3g}") for key, n in (totals / totals.sum()).items() if key and n}


def build(corpora: Corpora) -> Lexicon:
    """Count surnames and given names in the training corpora."""
    listed = corpora.table("names/surnames")
    weight = listed.freq.where(listed.freq > _RARE_SURNAME, _RARE_SURNAME * _RARE_SURNAME_SHARE)
    surnames = _shares(weight.set_axis(listed.surname.map(fold)))

    ccnc = corpora.table("names/train/ccnc_character_counts")
    given = _shares((ccnc.male + ccnc.female).set_axis(ccnc.character.map(fold)))
    everyday = pd.concat([corpora.table(f"names/train/{s}_counts") for s in ("cyy", "fucusy")])
    pairs = everyday[everyday.name.str.len() == 2]
    first = _shares((pairs.male + pairs.female).set_axis(pairs.name.map(fold).str[0]))
    opening = {c: float(f"{0.7 * first.get(c, 0) + 0.3 * share:.3g}") for c, share in given.items()}
    by_sound = pd.Series(given).set_axis([pinyin(char)[0] for char in given])

    written = sections("names")
    eastern = dict.fromkeys(written["korean and vietnamese surnames"], KOREAN_OR_VIETNAMESE)
    for name, share in surnames.items():
        for form in {"".join(pinyin(name)), _SURNAME_READINGS.get(name, "")} - {""}:
            eastern[form] = eastern.get(form, 0) + share
    regional: dict[str, float] = {}
    for name, _, *cells in corpora.table("names/surnames_romanised").itertuples(index=False):
        for form in set(re.findall("[a-z]{2,}", fold(" ".join(cells)))):
            share = surnames.get(fold(name), 0) * _REGIONAL_SPELLING
            regional[form] = regional.get(form, 0) + share
    eastern |= {form: share for form, share in regional.items() if share > eastern.get(form, 0)}

    syllables = _shares(by_sound)
    return Lexicon(
        surnames,
        given,
        opening,
        dict(sorted(eastern.items())),
        sorted(set(written["western surnames"])),
        syllables,
        _latin_given(corpora, set(syllables)),
    )


def _latin_given(corpora: Corpora, syllables: set[str]) -> KeyTable:
    births = corpora.table("names/train/us_ssa_counts")
    shares = pd.Series(_shares((births.male + births.female).set_axis(births.name.map(spelling))))
    world = corpora.table("names/train/world_nomquamgender")
    elsewhere = pd.Series(_shares(world["count"].set_axis(world.name.map(spelling)) + 10))
    # The world list holds pinyin names too, which must not outweigh their own reading as pinyin.
    sounds = "|".join(sorted(syllables))
    elsewhere = elsewhere[~elsewhere.index.str.fullmatch(f"(?:{sounds}){{1,2}}")]
    both = pd.concat([shares, elsewhere]).groupby(level=0).max()
    return KeyTable.of(dict(zip(both.index, np.log(both.to_numpy()).round(1), strict=True)))
