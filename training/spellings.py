"""Builds the tables of spellings: how common each name is, and what other words are for."""

from collections.abc import Iterable, Mapping
from importlib.metadata import distribution
from itertools import product

import numpy as np
import pandas as pd
from nameparser import Lexicon as Vocabulary

from classifier.characters import tables
from classifier.names import wade_giles
from classifier.names.lexicon import lexicon
from classifier.names.pinyin import pinyin_share
from classifier.names.scripts import HAS_UNSPACED, spelling
from classifier.names.spans import Spans
from classifier.names.spellings import HOMES, Spellings, Use, stored_shares
from training import countries, faker_names, world_names
from training.corpora import Corpora
from training.lexicon import KOREAN_OR_VIETNAMESE
from training.lists import sections
from training.world_names import people

# Shares of all people, for surnames that come without a count.
_COMMON_SURNAME = 3e-4
_LISTED_SURNAME = 2e-5
_ONE_COUNTRY = 0.05  # What a share of one country's people is of the world's, or of who asks.
_COMMON_AT_HOME = 1e-4  # From this share of a country, a name that is also pinyin is listed.
_UNUSUAL_SPELLING = 0.1
_RARER_THAN_PINYIN = 3e-7  # Junya is Japanese beside Koga, and Chinese beside Wang.
_UNITED_STATES = 0.5
_RANK_OFFSET = 1.5  # Korean and Vietnamese surnames are listed by rank, and fall off as its square.
_COUNTRIES = {
    "pt": "BR", "cs": "CZ", "de": "DE", "da": "DK", "es": "ES", "fi": "FI", "fr": "FR", "hu": "HU",
    "it": "IT", "ja": "JP", "nl": "NL", "no": "NO", "pl": "PL", "sv": "SE", "sk": "SK", "tr": "TR",
    "en": "US",
}  # fmt: skip
# These lists mix several languages' surnames, or are not of their language's main country.
_MIXED_LOCALES = "en_IN en_KE en_NG en_PK en_TH fr_DZ fr_BE nl_BE de_LU de_CH es_AR".split()
_USES = {
    "placeholders": Use.PLACEHOLDER,
    "credentials": Use.CREDENTIAL,
    "titles": Use.TITLE,
    "womens titles": Use.WOMANS_TITLE,
    "mens titles": Use.MANS_TITLE,
    "no person": Use.NO_PERSON,
}


def _shares(names: Iterable[str], counts: Iterable[float]) -> "pd.Series[float]":
    totals = (
        pd.Series(list(counts), [spelling(name) for name in names], float).groupby(level=0).sum()
    )
    return totals / totals.sum()


def _of_people(table: pd.DataFrame) -> "pd.Series[float]":
    return _shares(table.name, people(table))


def _by_rank(names: list[str]) -> "pd.Series[float]":
    return _shares(names, (np.arange(len(names)) + _RANK_OFFSET) ** -2)


def _greatest(*columns: "pd.Series[float]") -> "pd.Series[float]":
    return pd.concat(columns).groupby(level=0).max()


def _table(
    shares: Mapping[str, "pd.Series[float]"], numbers: Mapping[str, "pd.Series[int]"]
) -> Spellings:
    frame = pd.concat({**shares, **numbers}, axis=1).drop("", errors="ignore").fillna(0)
    keys, first = np.unique(Spans.of(["", *frame.index]).keys(), return_index=True)
    columns = {name: stored_shares(frame[name].to_numpy()) for name in shares}
    columns |= {name: frame[name].to_numpy().astype(own.dtype) for name, own in numbers.items()}
    return Spellings(keys, {name: np.insert(own, 0, 0)[first] for name, own in columns.items()})


def census_surnames() -> "pd.Series[float]":
    """Surnames of the United States' census of 1990, with their shares."""
    path = distribution("names").locate_file("names/dist.all.last")
    table = pd.read_table(
        str(path), sep=r"\s+", names=["name", "percent", "sum", "rank"], keep_default_na=False
    )
    # The shares are rounded to nothing past the first few thousand, but their running sum is not.
    smoothed = table["sum"].diff().rolling(201, center=True, min_periods=1).mean()
    return _shares(table.name, table.percent.where(table.percent >= 0.005, smoothed))


def _surnames(corpora: Corpora) -> "pd.Series[float]":
    japanese = corpora.table("names/surnames_ja")
    short = world_names.without_long_vowels(japanese.romaji)
    listed = set(faker_names.surnames().name.map(spelling))
    return _greatest(
        census_surnames() * _UNITED_STATES,
        pd.Series(_COMMON_SURNAME, lexicon().western_surnames),
        pd.Series(_LISTED_SURNAME, sorted(listed)),
        *(_shares(spelt, japanese["count"]) * _ONE_COUNTRY for spelt in (japanese.romaji, short)),
        _of_people(corpora.table("names/surnames_ru")) * _ONE_COUNTRY,
    )


def _homes(corpora: Corpora) -> "pd.Series[int]":
    """The country of each surname that only one language's lists have."""
    listed, japanese = faker_names.surnames(), corpora.table("names/surnames_ja").romaji
    listed = listed[~listed.locale.isin(_MIXED_LOCALES)]
    languages = pd.concat(
        [
            listed.locale.str[:2].set_axis(listed.name.map(spelling)),
            pd.Series("ja", [*japanese, *world_names.without_long_vowels(japanese)]),
        ]
    ).groupby(level=0)
    homes = languages.first()[languages.nunique() == 1].map(_COUNTRIES).dropna()
    homes = homes.drop(list(lexicon().eastern_surnames), errors="ignore")
    return homes.map(HOMES.index).astype(np.uint8)


def _given(corpora: Corpora, pinyin: "pd.Index[str]") -> "pd.Series[float]":
    births = _of_people(corpora.table("names/train/us_ssa_counts"))
    world = corpora.table("names/train/world_nomquamgender")
    world = _shares(world.name, world["count"] + 10)
    table = countries.counts(corpora)
    # A country with few people listed would make each of its names look common.
    everyone = people(table).groupby(table.country).transform("sum").clip(lower=20_000)
    at_home = (people(table) / everyone).groupby(table.name).max()
    in_registers = (people(table) / everyone)[table.census].groupby(table.name).max()
    others = [*world_names.in_latin_letters(corpora), *world_names.in_other_alphabets(corpora)]
    elsewhere = _greatest(
        world, at_home * _ONE_COUNTRY, *(_of_people(t) * _ONE_COUNTRY for t in others)
    )
    # These lists hold pinyin names too, which must not outweigh their own reading as pinyin.
    common = in_registers[in_registers > _COMMON_AT_HOME] * _ONE_COUNTRY
    japanese = (_of_people(others[0]) * _ONE_COUNTRY).clip(upper=_RARER_THAN_PINYIN)
    return _greatest(births, common, japanese, elsewhere.drop(pinyin, errors="ignore"))


def _pinyin() -> pd.DataFrame:
    """For each spelling of one or two syllables, the likeliest `first` and `last`."""
    syllables = tables().syllables
    ids = {syllable: at for at, syllable in enumerate(syllables) if syllable in lexicon().syllables}
    spelt = ids | {f"{initial}v": ids[f"{initial}u"] for initial in "ln"}
    pairs = product([("", 0), *spelt.items()], spelt.items())
    table = pd.DataFrame(
        [(one + other, first, last) for (one, first), (other, last) in pairs],
        columns=["name", "first", "last"],
    )
    table["share"] = pinyin_share(table[["first", "last"]].to_numpy().T)
    table = table.sort_values("share", ascending=False, kind="stable").drop_duplicates("name")
    return table.set_index("name")[["first", "last"]].astype(np.uint16)


def _wade_giles() -> "pd.Series[int]":
    found = {}
    for spelt in wade_giles.spellings(lexicon().syllables):
        syllable = wade_giles.as_pinyin(spelt, lexicon().syllables)
        if syllable in lexicon().syllables:
            sign = -1 if wade_giles.TELLTALE.search(spelt) else 1
            found[spelt] = sign * tables().syllables.index(syllable)
    return pd.Series(found, dtype=np.int16)


def _uses() -> "pd.Series[int]":
    """The vocabulary of nameparser, and over it the written lists."""
    vocabulary, written = Vocabulary.default(), sections("names")
    kinds = {"credential": Use.CREDENTIAL, "title": Use.TITLE, "particle": Use.PARTICLE}
    uses = {
        spelling(word): use
        for kind, use in kinds.items()
        for word in vocabulary.words(kind=kind)
        if not any(
            char.isdigit() or char in "./" for char in word
        )  # Such a word is read in pieces.
    }
    for section, use in _USES.items():
        uses |= dict.fromkeys(map(spelling, written[section]), use)
    return pd.Series({word: use for word, use in uses.items() if len(word) > 1}, dtype=np.uint8)


def _korean_surnames(corpora: Corpora, given: "pd.Series[float]") -> "pd.Series[float]":
    table = corpora.table("names/surnames_ko")
    share = _by_rank(list(table.surname)).reindex(table.surname.map(spelling)).to_numpy()
    table = table.assign(share=share, name=table.romanised.str.split("|")).explode("name")
    # The first two spellings are the usual ones. Of the others, some are given names: Joy for Choi.
    unusual, names = table.groupby(level=0).cumcount() > 1, table.name.map(spelling)
    shares = table.share.where(~unusual, table.share * _UNUSUAL_SPELLING).set_axis(names)
    return _greatest(shares[~(unusual & (names.map(given) > _COMMON_AT_HOME)).to_numpy()])


def alphabetic(corpora: Corpora) -> Spellings:
    """The table that `classifier.names.spellings.alphabetic` describes."""
    written, pinyin = sections("names"), _pinyin()
    eastern = pd.Series(lexicon().eastern_surnames)
    not_chinese = eastern.index.isin(written["korean and vietnamese surnames"]) & (
        eastern == KOREAN_OR_VIETNAMESE
    )
    given = _given(corpora, pinyin.index)
    viet = world_names.vietnamese(corpora)
    viet = viet.assign(name=viet.name.str.split()).explode("name")
    shares = {
        "given": given,
        "surname": _surnames(corpora),
        "chinese_surname": eastern[~not_chinese],
        "korean_given": _of_people(world_names.korean_romanised(corpora)),
        "korean_surname": _korean_surnames(corpora, given),
        "vietnamese_given": _of_people(viet),
        "vietnamese_surname": _by_rank(written["vietnamese surnames"]),
    }
    numbers = {
        "use": _uses(),
        "home": _homes(corpora),
        "first_syllable": pinyin["first"],
        "last_syllable": pinyin["last"],
        "wade_giles": _wade_giles(),
    }
    return _table(shares, numbers)


def _characters(shares: "pd.Series[float]") -> "pd.Series[float]":
    """Each character's share among its script's, in a list of distinct names."""
    characters = pd.Series(list("".join(shares.index))).value_counts()
    script = np.digitize([ord(char) for char in characters.index], [0x3400, 0xAC00])
    return characters / characters.groupby(script).transform("sum")


def unspaced(corpora: Corpora) -> Spellings:
    """The table that `classifier.names.spellings.unspaced` describes."""
    written, listed = sections("names"), corpora.table("names/surnames_ja")
    kanji = _shares(listed.surname, listed["count"]).rename_axis("name").reset_index(name="share")
    kanji = world_names.with_chinese_forms(kanji).groupby("name").share.max()
    japanese = _greatest(kanji, _shares(listed.kana, listed["count"]))
    given = _greatest(*(_of_people(table) for table in world_names.japanese_and_korean(corpora)))
    given = given[given.index.str.contains(HAS_UNSPACED)]
    shares = {
        "given": given,
        "surname": _greatest(japanese, _by_rank(written["korean surnames"])),
        "in_given": _characters(given),
        "in_surname": _characters(japanese),
    }
    foreign = sorted({spelling(name) for name in written["female"] + written["male"]})
    return _table(shares, {"foreign": pd.Series(1, foreign, np.uint8)})
