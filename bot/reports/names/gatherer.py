"""Gathers a few numbers about each person of a file, batch by batch."""

import numpy as np
import pandas as pd

from bot.answers.people import Place, is_abbreviated
from bot.reports.findings.periods import periods_of
from bot.reports.findings.section import Facets, Timescale
from bot.reports.labeller import Batch
from bot.reports.names.findings import findings_of
from bot.reports.names.section import NamesSection
from classifier import GENDER
from classifier.weights import Weights


class NamesGatherer:
    """Give it each batch that holds names, from a labeller that is `weighing`; then `finish`."""

    def __init__(self) -> None:
        self._people: list[pd.DataFrame] = []
        self._weights = Weights.of(np.empty(0), np.empty(0, np.intp))
        self._initials = 0

    def add(self, batch: Batch, facets: Facets) -> None:
        """Take in the people of the rows that count."""
        if batch.people is None or batch.entries is None:
            raise ValueError("the batch's names were not weighed")
        rows, _ = batch.by_task[GENDER.name]
        places, entries = batch.people.places, batch.entries
        counted = facets.counted[rows] & (places != Place.NOBODY)
        people = {
            "key": entries.keys,
            "entry": entries.places,
            "place": places.astype(np.int8),
            "day": facets.days[rows],
            "group": pd.Series(facets.groups[rows], dtype=object),
        }
        self._people.append(pd.DataFrame(people)[counted])
        self._weights = entries.weights
        unknown = np.flatnonzero(counted & (entries.places < 0)).tolist()
        self._initials += sum(is_abbreviated(batch.people.names[at]) for at in unknown)

    def finish(self, timescale: Timescale) -> NamesSection:
        """Work out the findings."""
        people = pd.concat(self._people, ignore_index=True)
        _unit, names = periods_of(people.day.value_counts(), timescale)
        people["period"] = names.reindex(people.day, fill_value="").to_numpy()
        return NamesSection(findings_of(people, self._weights, self._initials))
