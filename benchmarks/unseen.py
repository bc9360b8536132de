"""Accuracy on the sources that no shipped model was fitted on."""

import pandas as pd

import classifier
from benchmarks.reporting import table
from training import sentiment
from training.weights import row_weights


def figures(model, rows):
    """Each source's accuracy, share of sure answers and accuracy of those, classes balanced."""
    found = model.predict(rows.text)
    rows = rows.assign(right=found.labels == rows.label, sure=found.sure)
    by_class = rows.assign(both=rows.right & rows.sure).groupby(["source", "label"])
    means = by_class[["right", "sure", "both"]].mean().groupby("source").mean()
    return 100 * means.assign(both=means.both / means.sure)


def run(corpora, _teacher):
    rows, fitting = corpora.kept_out().query("target != 0.5"), corpora.fitting_reviews()
    plain = figures(sentiment.fit(fitting.assign(weight=row_weights(fitting))), rows)
    fast, default = (figures(classifier.shipped("sentiment", fast=f), rows) for f in (True, False))
    found = pd.DataFrame(
        {
            "Linear, on the corpora alone": plain.right,
            "`--fast`": fast.right,
            "Default": default.right,
            "`sure` answers": default.sure,
            "Of those, right": default.both,
        }
    )
    means = found.groupby(found.index.str[:2]).mean().rename("**mean of {}_\\***".format)
    found = pd.concat([found, means, found.mean().to_frame("**mean**").T])
    lines = [[name, *(f"{value:.1f}" for value in values)] for name, values in found.iterrows()]
    yield "unseen", table(["Source", *found.columns], lines)
