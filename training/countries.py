"""Each country's own counts of given names, and how they differ from the world's."""

from functools import cache

import numpy as np
import pandas as pd

from classifier.engines.linear import Linear
from classifier.hints import Hints
from classifier.keytable import KeyTable, key_of
from classifier.names.features import country_keys
from classifier.names.scripts import spelling
from classifier.names.spans import Spans
from classifier.predictions import sigmoid
from classifier.tasks import GENDER
from training import faker_names, world_names
from training.corpora import Corpora
from training.world_names import SIDES, balanced, damped, merged, people, weighted

_CENSUS_FROM = 300_000  # People, from which a country's counts are a register's, not Wikidata's.
_FEWEST_BEARERS = 20  # In registers, which list many slips of the pen. Wikidata's count tenfold.
_DOUBLE_DIFFERS = 0.2  # In the share of men.
_WIKIDATA_PERSON = 10
_LISTED_NAME = 2  # People: what a name on a list of a country's usual ones stands for.
_WORLD_COUNTS_AS = 1.5  # People, beside a country's own.
_REGISTER_PERSON = 0.2  # Some registers repeat a person, year after year.
_LEAST_DIFFERENCE = 0.1  # In probability. Smaller ones would double the weights, for nothing.
_SUREST = 0.995


@cache
def counts(corpora: Corpora) -> pd.DataFrame:
    """`name`, `country`, and counts with as many women as men; `census` marks a register's."""
    table = corpora.table("names/train/world_by_country_counts")
    listed = faker_names.given_names().query("country != ''")
    table = pd.concat([table, weighted(listed, _LISTED_NAME)[table.columns]], ignore_index=True)
    table = table.assign(
        double=table.name.str.contains("[ -]"), first=table.name.str.extract(r"^([^ -]*)")[0]
    )
    spelt = {name: spelling(name) for name in {*table.name, *table["first"]}}
    table = table.assign(name=table.name.map(spelt), first=table["first"].map(spelt))
    table = table[table.name.str.fullmatch("[a-z]{2,}") & (people(table) > 0)]
    # A double name earns a place where it differs from its first half: Jean-Marie, José María.
    male_share = table.male / people(table)
    usual = male_share.groupby(table.name).mean()
    differs = (table.name.map(usual) - table["first"].map(usual)).abs() > _DOUBLE_DIFFERS
    table = table[~table.double | differs]
    table = table.groupby(["country", "name"], as_index=False)[SIDES].sum()
    table = table.assign(
        census=people(table).groupby(table.country).transform("sum") > _CENSUS_FROM
    )
    bearers = people(table) * np.where(table.census, 1, _WIKIDATA_PERSON)
    table = table[bearers.groupby(table.name).transform("sum") >= _FEWEST_BEARERS]
    return pd.concat(balanced(own) for _, own in table.groupby("country"))


def pooled(corpora: Corpora) -> pd.DataFrame:
    """All countries together, weighted for fitting."""
    return merged(damped(counts(corpora)))


def differences(corpora: Corpora, world: Linear) -> Linear:
    """The weights that take a name from the world's score to a country's."""
    japanese, indian = world_names.in_latin_letters(corpora)
    romanised = [
        balanced(own).assign(country=code, census=False)
        for code, own in (("JP", japanese), ("IN", indian))
    ]
    table = pd.concat([counts(corpora), *romanised])
    table = table.groupby(["country", "name", "census"], as_index=False).sum()
    names = table.name.unique().tolist()
    scores = pd.Series(world.predict(names, Hints(given_names=True)).scores, names)
    before = table.name.map(scores)
    trust = np.where(table.census, _REGISTER_PERSON, 1)
    share = (table.male * trust + _WORLD_COUNTS_AS * sigmoid(before)) / (
        people(table) * trust + _WORLD_COUNTS_AS
    )
    share = share.clip(1 - _SUREST, _SUREST)
    table = table.assign(weight=np.log(share / (1 - share)) - before)
    table = table[(share - sigmoid(before)).abs() >= _LEAST_DIFFERENCE].sort_values("country")
    keys = [
        country_keys(Spans.of(own.name.tolist()), key_of(code))[0]
        for code, own in table.groupby("country")
    ]
    distinct, first = np.unique(np.concatenate(keys), return_index=True)
    support = np.log2(1 + people(table).to_numpy()[first]).astype(np.uint8)
    return Linear(GENDER, KeyTable(distinct, table.weight.to_numpy()[first]), support)
