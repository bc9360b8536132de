from functools import partial

import numpy as np
import pytest

import classifier
from classifier.folds import held_out
from classifier.trace import Trace
from tests import samples

TEXTS, LABELS = map(list, zip(*samples.labelled_reviews(), strict=True))
OPPOSITE = {"positive": "negative", "negative": "positive"}


@pytest.fixture
def base():
    return classifier.shipped("sentiment", fast=True)


def test_an_adapted_model_learns_its_rows_and_keeps_what_it_knew(base):
    slang = [f"{thing}{how}嘎啦噗" for thing in ("菜", "书", "茶", "鞋", "歌") for how in "很真太"]
    texts, labels = [*TEXTS[::3], *slang], [*LABELS[::3], *["negative"] * len(slang)]
    adapted = classifier.train("sentiment", texts, labels, base=base)
    found = classifier.from_bytes(adapted.to_bytes()).predict([samples.SIXTH, "wonderful hotel"])
    assert found.labels.tolist() == ["negative", "positive"]
    assert classifier.train("sentiment", texts, labels).guess("wonderful hotel").label == "unknown"


def test_labels_that_mean_something_else_get_a_model_from_nothing(base):
    labels = [OPPOSITE[label] for label in LABELS]
    model = classifier.train("sentiment", TEXTS, labels, base=base)
    assert classifier.evaluate(model, TEXTS, labels).accuracy > 0.95


def test_only_a_linear_model_of_the_task_is_adapted(base):
    with pytest.raises(classifier.TrainingError, match="only the linear"):
        classifier.train("sentiment", TEXTS, LABELS, base=base, engine="naive-bayes")
    with pytest.raises(classifier.TrainingError, match="linear sentiment model"):
        classifier.train("sentiment", TEXTS, LABELS, base=classifier.shipped("gender"))


def test_cross_validation_is_not_fooled_by_copies_of_rows(base):
    random = np.random.default_rng(0)
    texts = ["".join(map(chr, random.integers(0x4E00, 0x9000, 6))) for _ in range(60)] * 3
    labels = random.choice(list(OPPOSITE), 60).tolist() * 3
    fit = partial(classifier.train, "sentiment", calibrate=False)
    assert classifier.evaluate(fit(texts, labels), texts, labels).accuracy == 1
    found = classifier.cross_validate(fit, base, texts, labels)
    assert (found.rows, found.accuracy < 0.6) == (180, True)
    assert found.rival_accuracy == classifier.evaluate(base, texts, labels).accuracy
    assert classifier.cross_validate(fit, base, TEXTS[:31], LABELS[:31]) is None  # One negative.


def test_a_large_file_holds_out_only_enough_rows():
    (held,) = held_out([str(number) for number in range(20_000)], [0, 1] * 10_000)
    assert (held.sum(), held[::2].sum()) == (4_000, 2_000)


@pytest.mark.parametrize("engine", ["linear", "naive-bayes"])
def test_an_evaluation_says_what_share_of_its_rows_was_trained_on(engine):
    trained = classifier.train("sentiment", TEXTS[::2], LABELS[::2], engine=engine)
    model = classifier.from_bytes(trained.to_bytes())
    assert classifier.evaluate(model, TEXTS[::2], LABELS[::2]).trained_on == 1
    assert classifier.evaluate(model, TEXTS, LABELS).trained_on == pytest.approx(0.5, abs=0.15)
    assert classifier.evaluate(model, TEXTS[1::2], LABELS[1::2]).trained_on == 0


def test_a_trace_cannot_confirm_a_text():
    trace = Trace.of(f"row {number}" for number in range(1_000))
    assert trace.packed.size == 1_000
    assert trace.share_in(["row 1"]) == 0
    assert 0.1 < np.unpackbits(trace.packed).mean() < 0.13  # The share of strangers that match.
