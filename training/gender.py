"""Trains the shipped gender model: one model for Han, pinyin and other Latin-script names.

Each builder returns given names with weighted counts, beside a surname that settles how the name
is read.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from classifier.characters import fold
from classifier.engines.linear import Linear
from classifier.examples import Examples
from classifier.hints import Hints
from classifier.keytable import KeyTable
from classifier.names.features import HAN, LATIN, PINYIN, Kinds, latin_keys, pinyin_keys
from classifier.names.latin import as_pinyin, given_share
from classifier.tasks import GENDER
from training.corpora import Corpora
from training.lexicon import pinyin, spelling
from training.lists import sections

_SIDES = list(GENDER.labels)
_HAN = "[\u3400-\u9fff]"


@dataclass(frozen=True)
class Recipe:
    """Weights of sources, beside 1 for a person in the everyday lists, and shares of priors."""

    rare: float = 0.17
    """sofasofa is mostly rare names."""
    machine_made: float = 0.2
    """alphainf's labels look machine-made."""
    rare_pinyin: float = 0.025
    machine_made_pinyin: float = 0.025
    world_pinyin: float = 0.3
    world: float = 1.3
    births: float = 0.1
    transliterated: float = 12.0
    character_prior: float = 0.55
    lone_character_prior: float = 0.15
    sounds_prior: float = 0.25
    ending_prior: float = 8.0
    """As a first name; in the second place it counts 0.4 of that."""
    syllable_prior: float = 0.6
    lone_syllable_prior: float = 0.08


def _merged(*tables: pd.DataFrame) -> pd.DataFrame:
    return pd.concat(tables)[["name", *_SIDES]].groupby("name", as_index=False).sum()


def _weighted(table: pd.DataFrame, weight: "float | pd.Series[float]") -> pd.DataFrame:
    return table.assign(female=table.female * weight, male=table.male * weight)


def han_names(corpora: Corpora, rare: float, machine_made: float) -> pd.DataFrame:
    """Han given names, with the genders balanced within each source."""
    parts = []
    sources = {
        "sofasofa": rare,
        "alphainf_counts": machine_made,
        "cyy_counts": 1,
        "fucusy_counts": 1,
    }
    for source, weight in sources.items():
        table = corpora.table(f"names/train/{source}")
        if "gender" in table:
            table = table.join(pd.get_dummies(table.gender, dtype=float))
        totals = table[_SIDES].sum()
        parts.append(
            (table[_SIDES] * weight * totals.mean() / totals).assign(name=table.name.map(fold))
        )
    names = _merged(*parts)
    return names[names.name.str.fullmatch(_HAN + "{1,2}")]


def _world_names(corpora: Corpora) -> pd.DataFrame:
    """A name counts by how many sources attest it, not by how many people bear it."""
    world = corpora.table("names/train/world_nomquamgender")
    world = world.assign(
        name=world.name.map(spelling), female=world.p_female, male=1 - world.p_female
    )
    return _merged(_weighted(world, world.sources.clip(upper=12)))


def _world_pinyin(corpora: Corpora) -> pd.DataFrame:
    """The world list's two-syllable pinyin names, as `xiu-ying`."""
    world = _world_names(corpora)
    readings = [as_pinyin([name])[1] if given_share(name) < 1e-6 else None for name in world.name]
    world["name"] = ["-".join(given.parts) if given else "" for given in readings]
    return world[world.name.str.contains("-")]


def han_rows(corpora: Corpora, recipe: Recipe) -> pd.DataFrame:
    """Chinese names, and Western ones in Chinese characters."""
    han, written = han_names(corpora, recipe.rare, recipe.machine_made), sections("names")
    foreign = [
        pd.DataFrame(
            {"name": [f"{name}·王" for name in written[side]], side: recipe.transliterated}
        )
        for side in _SIDES
    ]
    return _merged(han.assign(name="王" + han.name), *foreign)


def pinyin_rows(corpora: Corpora, recipe: Recipe) -> pd.DataFrame:
    """The Han names romanised, and the world list's pinyin names."""
    han = han_names(corpora, recipe.rare_pinyin, recipe.machine_made_pinyin)
    han["name"] = ["-".join(pinyin(name)) for name in han.name]
    rows = _merged(han, _weighted(_world_pinyin(corpora), recipe.world_pinyin / 2))
    return rows[rows.name.str.fullmatch("[a-z]+(-[a-z]+)?")].assign(name="wang " + rows.name)


def latin_rows(corpora: Corpora, recipe: Recipe) -> pd.DataFrame:
    """The world list and United States births."""
    births = corpora.table("names/train/us_ssa_counts")
    total = births.female + births.male
    births = _weighted(births, recipe.births * total.map(np.log10) ** 2 / total)
    world = _weighted(_world_names(corpora), recipe.world)
    # The world list pools Spanish Juan with Chinese Juan, which is read as pinyin here.
    pooled = [name for name in births.name[total > 5_000] if as_pinyin([name])[1]]
    world = world[~world.name.isin(pooled)]
    births = _weighted(births, 1 + 9 * births.name.isin(pooled))
    rows = _merged(world, births.assign(name=births.name.map(spelling)))
    return rows.assign(name=rows.name + " smith")


def _log_odds(counts: pd.DataFrame, smoothing: float) -> "pd.Series[float]":
    both = counts.groupby("name")[_SIDES].sum()
    odds = (both.male + smoothing) / (both.female + smoothing) * both.female.sum() / both.male.sum()
    return odds.map(np.log)


def prior(corpora: Corpora, recipe: Recipe) -> KeyTable:
    """Starting weights from sources that list no Han names: CCNC's characters, and world pinyin."""
    counts = corpora.table("names/train/ccnc_character_counts")
    counts = counts.assign(name=counts.character.map(fold))
    counts = counts[counts.name.str.fullmatch(_HAN)]
    sounds = counts.assign(name=[pinyin(char)[0] for char in counts.name])
    by_character, by_syllable = _log_odds(counts, 2), _log_odds(sounds[sounds.name != ""], 2)
    by_sounds = _log_odds(_world_pinyin(corpora), 0.5)
    sounding = dict(zip(sounds.name, counts.name, strict=True))
    spelt = ["".join(sounding[part] for part in name.split("-")) for name in by_sounds.index]

    characters = GENDER.read(list(by_character.index), Hints(given_names=True)).features().keys
    pairs = GENDER.read(spelt, Hints(given_names=True)).features().keys
    syllables = pinyin_keys([(syllable,) for syllable in by_syllable.index])
    keys, values = [], []

    def start(kinds: Kinds, kind: str, found: np.ndarray, odds: "pd.Series[float]") -> None:
        row = next(at for at, name in enumerate(kinds.names) if name == kind and found[at].any())
        keys.append(found[row])
        values.append(odds.to_numpy() / kinds.strength[row])

    start(HAN, "character", characters, by_character * recipe.character_prior)
    start(HAN, "only", characters, by_character * recipe.lone_character_prior)
    start(HAN, "sounds", pairs, by_sounds * recipe.sounds_prior)
    start(PINYIN, "syllable", syllables, by_syllable * recipe.syllable_prior)
    start(PINYIN, "only syllable", syllables, by_syllable * recipe.lone_syllable_prior)
    endings = pd.Series(
        {
            e: sign
            for side, sign in zip(_SIDES, (-1, 1), strict=True)
            for e in sections("names")[f"{side} endings"]
        }
    )
    start(LATIN, "word", latin_keys([(e,) for e in endings.index]), endings * recipe.ending_prior)
    distinct, first = np.unique(np.concatenate(keys), return_index=True)
    return KeyTable(distinct, np.concatenate(values)[first])


def fit(rows: pd.DataFrame, start: KeyTable) -> Linear:
    """Fit to counted names."""
    rows = rows[rows.female + rows.male > 0]
    total = rows.female + rows.male
    examples = Examples.of(rows.name.tolist(), rows.male / total, total, Hints(given_names=False))
    # Held-out rows would all be unseen names, but most people's names have been seen.
    return Linear.fit(GENDER, examples, prior=start, calibrate=False)


def train(corpora: Corpora, recipe: Recipe | None = None) -> Linear:
    """Fit the model."""
    recipe = recipe or Recipe()
    rows = pd.concat([build(corpora, recipe) for build in (han_rows, pinyin_rows, latin_rows)])
    return fit(rows, prior(corpora, recipe)).pruned(0.005)
