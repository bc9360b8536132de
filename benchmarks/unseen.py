"""Accuracy on sources left out of every step of training, for variants of the recipe."""

from dataclasses import replace
from unittest.mock import patch

import numpy as np
import pandas as pd
from sklearn.neural_network import MLPClassifier

from benchmarks.reporting import table
from classifier import SENTIMENT, Examples, deep
from classifier.engines.regression import Design
from classifier.reviews import reader
from training import sentiment
from training.sentiment import Recipe

# Leaving sources out one by one would take hours, so they go in two groups, each with its twins.
FOLDS = [
    [
        "zh_maoyan_film",
        "zh_douban_film_b",
        "zh_steam",
        "zh_scenic",
        "zht_app_icook",
        "en_cr",
        "en_vader_amazon",
    ],
    [
        "zh_jd_clauses",
        "zh_jd_appliances",
        "zh_takeaway",
        "zh_chat_sentiment",
        "zh_car_forum",
        "en_vader_tweets",
    ],
]
SHIPPED = Recipe()
RECIPES = {
    "Without clauses and words from the teachers": replace(
        SHIPPED, chinese_fragments=0, english_fragments=0
    ),
    "Sources weighted almost equally": replace(SHIPPED, evenness=0.8),
    "Five times the weight on Chinese clauses": replace(SHIPPED, chinese_fragments=0.5),
}


def embedding_layer(train, test):
    """Scores from 16-number embeddings of the commoner features, summed and passed through ReLU."""
    design = Design.of(SENTIMENT, Examples.of([*train.text, *test.text], 0))
    matrix = design.keeping(design.occurrences() > 40).matrix
    network = MLPClassifier((16,), batch_size=512, random_state=0)
    for _ in range(2):
        network.partial_fit(
            matrix[: len(train)], train.target, sentiment.row_weights(train, SHIPPED), [0, 1]
        )
    chance = network.predict_proba(matrix[len(train) :])[:, 1].clip(1e-4, 1 - 1e-4)
    return np.log(chance / (1 - chance))


def fold_scores(corpora, teacher, sources, test):
    model, head = sentiment.train(corpora, teacher, without=sources)
    yield "**The shipped recipe**", (scores := model.predict(test.text).scores)
    for name, recipe in RECIPES.items():
        yield name, sentiment.train(corpora, teacher, recipe, sources)[0].predict(test.text).scores
    negation = reader.negation
    with patch.object(
        reader, "negation", lambda units: negation(replace(units, keys=units.keys & 0))
    ):
        yield (
            "Without negation scope",
            sentiment.train(corpora, teacher, without=sources)[0].predict(test.text).scores,
        )
    rows = corpora.reviews("train").query("target != 0.5")
    yield (
        "With a small embedding layer",
        scores + 0.5 * embedding_layer(rows[~rows.source.isin(sources)], test),
    )
    yield (
        "With the `deep` extra",
        deep.with_second_opinion(model, lambda: teacher.embeddings, head).predict(test.text).scores,
    )


def run(corpora, teacher):
    rows = (
        corpora.reviews("train")
        .query("target != 0.5")
        .sample(frac=1, random_state=0)
        .groupby("source")
        .head(2_500)
    )
    tests = [rows[rows.source.isin(sources)] for sources in FOLDS]
    folds = [
        pd.DataFrame(dict(fold_scores(corpora, teacher, s, test)), test.index)
        for s, test in zip(FOLDS, tests, strict=True)
    ]
    test, scores = pd.concat(tests), pd.concat(folds)
    right, english = scores.gt(0).eq(test.target == 1, axis=0), test.source.str.startswith("en")
    parts = ~english, ~english & (test.text.str.len() <= 15), english
    # Balanced within each source, then averaged over the sources.
    columns = [
        100 * right[part].groupby([test.source, test.target]).mean().mean() for part in parts
    ]
    lines = [[name, *(f"{column[name]:.1f}" for column in columns)] for name in scores]
    yield "unseen", table(["Variant", "Chinese", "Chinese, up to 15 characters", "English"], lines)
