import math

import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB

import classifier
from classifier import Examples, segmenter
from tests import samples


def bayes(task, texts, labels, **options):
    return classifier.train(task, texts, labels, engine="naive-bayes", **options)


def test_names_follow_the_textbook_formula():
    classes = [["丽芳", "芳芳", "文静", "小丽", "静"], ["文强", "志强", "小伟", "伟"]]
    labels = ["female"] * 5 + ["male"] * 4

    def score(names, name):
        size, letters = len(names), "".join(names)
        chances = [(letters.count(c) + 1) / (size + len(set(letters))) for c in name]
        absent = sum(math.log(1 - letters.count(c) / size) for c in set(letters))
        return math.log(size / 9) + absent + sum(math.log(p / (1 - p)) for p in chances)

    model = bayes("gender", classes[0] + classes[1], labels, given_names=True)
    for name in "文芳", "强强", "伟龙":
        expected = score(classes[1], name) - score(classes[0], name)
        assert model.predict([name], given_names=True).scores[0] == pytest.approx(
            expected, abs=1e-12
        )
    explanation = model.explain("王芳")
    assert explanation.priors == (5 / 9, 4 / 9)
    assert explanation.parts[0].likelihoods == (4 / 10, 1 / 9)


def test_a_character_in_every_name_gives_finite_scores():
    model = bayes("gender", ["芳芳", "伟"], ["female", "male"], given_names=True)
    found = model.predict(["芳", "伟", "芳伟"], given_names=True)
    assert np.isfinite(found.scores).all()
    assert found.labels[:2].tolist() == ["female", "male"]


@pytest.mark.parametrize("alpha", [1, 0.3])
def test_reviews_agree_with_scikit_learn(alpha):
    texts, labels = zip(
        *samples.labelled_reviews()[5:], ("Very GOOD 的 value", "positive"), strict=True
    )
    asked = ["物流很快，味道一般", "good 包装", "环境太吵"]
    cut = [" ".join(segmenter.words(text)) for text in (*texts, *asked)]
    counts = CountVectorizer(stop_words=["东西", "very"]).fit_transform(cut)
    expected = MultinomialNB(alpha=alpha).fit(counts[:-3], labels).predict_proba(counts[-3:])
    model = bayes(
        "sentiment",
        texts,
        labels,
        alpha=alpha,
        stopwords=["东西", "Very"],
        vocabulary=[*texts, *asked],
    )
    assert model.predict(asked).probabilities == pytest.approx(expected.max(1), abs=1e-12)


@pytest.mark.parametrize("task", ["gender", "sentiment"])
def test_a_layer_equals_training_on_both_sets_of_rows(task):
    rows = samples.labelled_names() if task == "gender" else samples.labelled_reviews()
    texts, labels = zip(*rows, strict=True)
    base = bayes(task, texts[::2], labels[::2])
    layered = base.with_layer(base.learn(Examples.labelled(base.task, texts[1::2], labels[1::2])))
    assert layered.predict(texts).scores == pytest.approx(
        bayes(task, texts, labels).predict(texts).scores
    )
