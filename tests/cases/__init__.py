"""Model-labelled reviews that no model is fitted on, for the tests and the benchmarks."""

from pathlib import Path

import pandas as pd

import classifier


def hard_reviews():
    """`kind`, `text` and `label`."""
    return pd.read_csv(Path(__file__).parent / "reviews.csv", keep_default_na=False)


def shop_talk():
    """`kind`, `text` and `complains`. Thresholds are set on the `tuning` rows, one in three."""
    rows = pd.read_csv(Path(__file__).parent / "shop_talk.csv", keep_default_na=False)
    return rows.assign(complains=rows.kind.str.startswith("complaint"), tuning=rows.index % 3 == 0)


def judged(model, cases):
    """The cases with `right`, and `misleading` (sure and wrong).

    A side is judged by the lean, and any other label by the verdict.
    """
    found = model.predict(cases.text)
    sided = cases.label.isin(classifier.SENTIMENT.labels)
    right = (found.labels == cases.label).where(sided, found.verdicts == cases.label)
    return cases.assign(right=right, misleading=found.sure & ~right)
