"""Floors for the shipped models. They need the corpora, and are skipped without them."""

import numpy as np
import pytest

import classifier
from training.corpora import Corpora


@pytest.mark.parametrize(("name", "floor"), [("hanzi", 0.82), ("pinyin", 0.749), ("world", 0.95)])
def test_names(corpora, name, floor):
    rows = Corpora(corpora).table(f"names/dev/{name}_full")
    result = classifier.evaluate(
        classifier.shipped("gender"), rows.name.tolist(), rows.gender.tolist()
    )
    assert result.accuracy >= floor
    assert result.calibration_error < 0.03
    assert np.mean(np.array(classifier.route(rows.name)) == "gender") >= 0.98


@pytest.mark.parametrize(("language", "floor"), [("zh_", 0.905), ("en_", 0.85)])
def test_reviews_without_the_encoder(corpora, language, floor):
    rows = Corpora(corpora).reviews("dev").query("target != 0.5")
    rows = rows[rows.source.str.startswith(language)]
    right = rows.label == classifier.shipped("sentiment", fast=True).predict(rows.text).labels
    assert right.groupby(rows.source).mean().mean() >= floor
    assert np.mean(np.array(classifier.route(rows.text)) == "sentiment") >= 0.95


@pytest.mark.parametrize(("split", "floor"), [("dev", 0.88), ("dev_languages", 0.78)])
def test_a_sample_of_reviews_with_the_encoder(corpora, with_encoder, split, floor):
    rows = Corpora(corpora).reviews(split).query("target != 0.5").groupby("source").head(60)
    assert np.mean(rows.label == classifier.shipped("sentiment").predict(rows.text).labels) >= floor
