"""The share of women in made-up author lists: coverage, false trends, and real ones found."""

import numpy as np
import pandas as pd

import classifier
from benchmarks.reporting import table
from bot.answers.people import Place
from bot.reports.names.findings import findings_of
from classifier.weights import Weights, scripts_of

SETS = ["hanzi_full", "pinyin_full", "world_full"]
MIXES = {"Hanzi to pinyin": (0, 1), "The world's to pinyin": (2, 1), "The world's to Hanzi": (2, 0)}
SIZES = [300, 3_000, 15_000]
FEMALE = [0.1, 0.3, 0.5, 0.7, 0.9]
YEARS = 10
DRAWS = 100


class Names:
    """The development names that the model can judge, with their scores."""

    def __init__(self, corpora):
        sets = [
            corpora.table(f"names/dev/{name}").assign(source=at) for at, name in enumerate(SETS)
        ]
        rows = pd.concat(sets, ignore_index=True)
        found = classifier.shipped("gender").predict(rows.name)
        rows = rows.assign(score=found.scores)[found.known].reset_index(drop=True)
        self.scores = rows.score.to_numpy()
        self.scripts = pd.factorize(np.array(scripts_of(rows.name.tolist())))[0]
        self.pools = rows.groupby(["source", rows.gender == "female"]).indices

    def draw(self, random, size, mix, female):
        """A list's findings, its true share, and the share of names that lean female.

        The second set grows from a tenth to nine tenths of the people. `female` gives the first
        year's chance and the last one's. A person signs 2.5 papers on average, and a few sign 30.
        """
        papers = np.minimum(random.zipf(2, size), 30)
        papers = papers[: papers.cumsum().searchsorted(size) + 1]
        years = random.integers(YEARS, size=papers.size)
        progress = years / (YEARS - 1)
        sources = np.where(random.random(papers.size) < 0.1 + 0.8 * progress, mix[1], mix[0])
        women = random.random(papers.size) < np.interp(progress, (0, 1), female)
        names = np.zeros(papers.size, int)
        for (source, woman), pool in self.pools.items():
            own = (sources == source) & (women == woman)
            names[own] = random.choice(pool, own.sum())
        distinct, entries = np.unique(names.repeat(papers), return_inverse=True)
        years = (years.repeat(papers) + random.integers(-1, 2, entries.size)).clip(0, YEARS - 1)
        people = pd.DataFrame(
            {"key": entries, "entry": entries, "place": Place.FIRST, "group": ""}
        ).assign(period=(2010 + years).astype(str))
        weights = Weights.of(self.scores[distinct], self.scripts[distinct])
        counted = np.mean(self.scores[distinct][entries] < 0)
        return findings_of(people, weights, 0), np.average(women, weights=papers), counted


def figures(names, random, size, mix, draws):
    steady = []
    for female in FEMALE:
        for _ in range(draws):
            found, truth, counted = names.draw(random, size, mix, (female, female))
            share = found.whole.all.women
            errors = abs(share.estimate - truth), abs(counted - truth)
            covered = share.low <= truth <= share.high
            steady.append((covered, (share.high - share.low) / 2, *errors, bool(found.change)))
    by_share = np.reshape(steady, (len(FEMALE), draws, -1)).mean(1)
    covered, width, error, counting, claimed = by_share.mean(0)
    rising = (names.draw(random, size, mix, (0.2, 0.5))[0].change for _ in range(draws))
    return [
        f"{covered:.0%} ({by_share[:, 0].min():.0%})",
        f"±{100 * width:.1f}",
        f"{100 * error:.1f}",
        f"{100 * counting:.1f}",
        f"{claimed:.1%}",
        f"{np.mean([bool(change and change.is_higher) for change in rising]):.0%}",
    ]


def run(corpora, *_, draws=DRAWS):
    names, random = Names(corpora), np.random.default_rng(0)
    rows = [
        [name, f"{size:,}", *figures(names, random, size, mix, draws)]
        for name, mix in MIXES.items()
        for size in SIZES
    ]
    header = ["Drift", "Authorships", "Covered (worst share)", "Interval", "Error"]
    yield "shares", table([*header, "Error of counting", "False trend", "Real trend found"], rows)
