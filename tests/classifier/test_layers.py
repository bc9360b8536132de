"""Layers move texts between all the verdicts."""

import numpy as np
import pytest

import classifier
from classifier import GENDER, SENTIMENT, Examples, Hints
from tests import samples
from tests.samples import SIXTH, SLANG

UNSEEN = "刚到的台灯很嘎啦噗"  # Its other words lean to neither side.


def taught(model, texts, verdict, agreed=False):
    rows = Examples.labelled(
        model.task, texts, [verdict] * len(texts), agreed=[agreed] * len(texts)
    )
    return model.with_layer(model.learn(rows))


@pytest.mark.parametrize("first", SENTIMENT.targets)
@pytest.mark.parametrize("second", SENTIMENT.targets)
@pytest.mark.parametrize("fast", [pytest.param(False, marks=pytest.mark.slow), True])
@pytest.mark.usefixtures("with_encoder")
def test_a_layer_moves_unseen_reviews_from_any_verdict_to_any_other(first, second, fast):
    model = taught(classifier.shipped(SENTIMENT, fast=fast), SLANG, first)
    assert model.guess(UNSEEN).verdict == first
    model = taught(model, SLANG, second)
    assert model.guess(UNSEEN).verdict == second
    assert model.guess("味道很好，下次还来").verdict == "positive"
    assert classifier.from_bytes(model.to_bytes()).guess(SIXTH) == model.guess(SIXTH)


def test_a_layer_makes_a_given_name_unisex_under_other_surnames():
    base = classifier.shipped(GENDER)
    assert base.guess("周雅婷").verdict == "female"
    model = taught(base, ["王雅婷", "李雅婷", "张雅婷"], "unisex")
    assert [model.guess(name).verdict for name in ("周雅婷", "周秀英")] == ["unisex", "female"]


@pytest.mark.parametrize("engine", ["shipped", "naive-bayes"])
def test_agreeing_with_a_middle_verdict_moves_no_lean(engine):
    base = (
        classifier.shipped(GENDER)
        if engine == "shipped"
        else classifier.train(GENDER, *zip(*samples.labelled_names(), strict=True), engine=engine)
    )
    names = ["陈晓宁", "王宁", "李晓", "安安", "王芳"]
    before, after = base.predict(names), taught(base, names[:1], "unisex", True).predict(names)
    assert np.array_equal(before.scores, after.scores)
    assert not (after.sure & ~before.sure).any()


def test_the_keyword_and_the_hint_say_the_same():
    model = classifier.shipped(GENDER)
    assert model.guess("王", given_names=True) == model.guess("王", Hints(given_names=True))
    assert model.guess("王", given_names=True) != model.guess("王")
