"""Trains the shipped gender model: one model for names in every script.

Each builder returns given names with weighted counts, beside a surname that settles how the name
is read.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from classifier.characters import fold, tables
from classifier.engines.linear import Linear
from classifier.examples import Examples
from classifier.hints import Hints
from classifier.keytable import EMPTY, KeyTable
from classifier.names.features import HAN, MARKER, PINYIN, Kinds, han_keys, marker_keys, pinyin_keys
from classifier.names.markers import MARKERS
from classifier.names.spans import Spans, span_key
from classifier.names.version1.latin import as_pinyin, given_share
from classifier.tasks import GENDER
from training import countries, world_names
from training.corpora import Corpora
from training.lexicon import pinyin, spelling
from training.lists import sections
from training.world_names import SIDES, merged, weighted

_SMALLEST_WEIGHT = 0.02  # Halves the file, and costs under 0.1 points.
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
    by_country: float = 0.3
    listed_already: float = 0.05
    """The world list draws on the same registers."""
    romanised: float = 0.5
    """Japanese, Korean and Indian names in Latin letters."""
    transliterated: float = 12.0
    character_prior: float = 0.55
    lone_character_prior: float = 0.15
    sounds_prior: float = 0.25
    marker_prior: float = 3.2
    syllable_prior: float = 0.6
    lone_syllable_prior: float = 0.08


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
        totals = table[SIDES].sum()
        parts.append(
            (table[SIDES] * weight * totals.mean() / totals).assign(name=table.name.map(fold))
        )
    names = merged(*parts)
    return names[names.name.str.fullmatch(_HAN + "{1,2}")]


def _world_names(corpora: Corpora) -> pd.DataFrame:
    """A name counts by how many sources attest it, not by how many people bear it."""
    world = corpora.table("names/train/world_nomquamgender")
    world = world.assign(
        name=world.name.map(spelling), female=world.p_female, male=1 - world.p_female
    )
    return merged(weighted(world, world.sources.clip(upper=12)))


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
        for side in SIDES
    ]
    return merged(han.assign(name="王" + han.name), *foreign)


def pinyin_rows(corpora: Corpora, recipe: Recipe) -> pd.DataFrame:
    """The Han names romanised, and the world list's pinyin names."""
    han = han_names(corpora, recipe.rare_pinyin, recipe.machine_made_pinyin)
    han["name"] = ["-".join(pinyin(name)) for name in han.name]
    rows = merged(han, weighted(_world_pinyin(corpora), recipe.world_pinyin / 2))
    return rows[rows.name.str.fullmatch("[a-z]+(-[a-z]+)?")].assign(name="wang " + rows.name)


def latin_rows(corpora: Corpora, recipe: Recipe) -> pd.DataFrame:
    """The world list, United States births, other countries' counts and romanised names."""
    births = corpora.table("names/train/us_ssa_counts")
    total = births.female + births.male
    births = weighted(births, recipe.births * total.map(np.log10) ** 2 / total)
    world = weighted(_world_names(corpora), recipe.world)
    # The world list pools Spanish Juan with Chinese Juan, which is read as pinyin here.
    pooled = [name for name in births.name[total > 5_000] if as_pinyin([name])[1]]
    world = world[~world.name.isin(pooled)]
    births = weighted(births, 1 + 9 * births.name.isin(pooled))
    national = countries.pooled(corpora)
    again = np.where(national.name.isin([*world.name, *pooled]), recipe.listed_already, 1)
    romanised = world_names.romanised(corpora)
    rows = merged(
        world,
        births.assign(name=births.name.map(spelling)),
        weighted(national, recipe.by_country * pd.Series(again)),
        weighted(romanised[~romanised.name.isin(pooled)], recipe.romanised),
    )
    return rows.assign(name=rows.name + world_names.SURNAME)


def _log_odds(counts: pd.DataFrame, smoothing: float) -> "pd.Series[float]":
    both = counts.groupby("name")[SIDES].sum()
    odds = (both.male + smoothing) / (both.female + smoothing) * both.female.sum() / both.male.sum()
    return odds.map(np.log)


def chinese_prior(corpora: Corpora, recipe: Recipe) -> KeyTable:
    """Starting weights from sources that list no Han names: CCNC's characters, and world pinyin."""
    counts = corpora.table("names/train/ccnc_character_counts")
    counts = counts.assign(name=counts.character.map(fold))
    counts = counts[counts.name.str.fullmatch(_HAN)]
    sounds = counts.assign(name=[pinyin(char)[0] for char in counts.name])
    by_character, by_syllable = _log_odds(counts, 2), _log_odds(sounds[sounds.name != ""], 2)
    by_sounds = _log_odds(_world_pinyin(corpora), 0.5)
    sounding = dict(zip(sounds.name, counts.name, strict=True))
    spelt = ["".join(sounding[part] for part in name.split("-")) for name in by_sounds.index]

    characters = han_keys(Spans.of(list(by_character.index)))
    pairs = han_keys(Spans.of(spelt))
    ids = np.array([tables().syllables.index(syllable) for syllable in by_syllable.index])
    syllables = pinyin_keys(0 * ids, ids)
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
    distinct, first = np.unique(np.concatenate(keys), return_index=True)
    return KeyTable(distinct, np.concatenate(values)[first])


def marker_prior(recipe: Recipe) -> KeyTable:
    """Weights for -ova, Kaur and their like, since the sources list given names alone."""
    keys = marker_keys(np.array([span_key(marker) for marker in MARKERS], np.uint32))[0]
    values = np.array(list(MARKERS.values())) * recipe.marker_prior / MARKER.strength[0]
    return KeyTable(np.sort(keys), values[keys.argsort()])


def fit(rows: pd.DataFrame, start: KeyTable = EMPTY) -> Linear:
    """Fit to counted names."""
    rows = rows[rows.female + rows.male > 0]
    total = rows.female + rows.male
    examples = Examples.of(rows.name.tolist(), rows.male / total, total, Hints(given_names=False))
    # Held-out rows would all be unseen names, but most people's names have been seen.
    return Linear.fit(GENDER, examples, prior=start, calibrate=False)


def _together(*parts: Linear) -> Linear:
    """One model from several. A key that two of them have goes to the one that saw it more."""
    keys = np.concatenate([part.weights.keys for part in parts])
    values = np.concatenate([part.weights.values for part in parts])
    support = np.concatenate([part.support for part in parts])
    order = np.lexsort((-support.astype(int), keys))
    kept = order[np.unique(keys[order], return_index=True)[1]]
    return Linear(GENDER, KeyTable(keys[kept], values[kept]), support[kept])


def fit_chinese(corpora: Corpora, recipe: Recipe) -> Linear:
    """The weights of Han characters and of pinyin."""
    rows = pd.concat([han_rows(corpora, recipe), pinyin_rows(corpora, recipe)])
    return fit(rows, chinese_prior(corpora, recipe)).pruned(0.005)


def fit_alphabetic(corpora: Corpora, recipe: Recipe) -> Linear:
    """The weights of names that are spelt out in letters."""
    rows = pd.concat([latin_rows(corpora, recipe), world_names.alphabetic_rows(corpora)])
    return fit(rows, marker_prior(recipe)).pruned(_SMALLEST_WEIGHT)


def fit_unspaced(corpora: Corpora) -> Linear:
    """The weights of Japanese and Korean names."""
    return fit(world_names.unspaced_rows(corpora)).pruned(_SMALLEST_WEIGHT)


def train(corpora: Corpora, recipe: Recipe | None = None) -> Linear:
    """Fit each group of scripts by itself, then what each country adds."""
    recipe = recipe or Recipe()
    world = _together(
        fit_chinese(corpora, recipe), fit_alphabetic(corpora, recipe), fit_unspaced(corpora)
    )
    return _together(world, countries.differences(corpora, world))
