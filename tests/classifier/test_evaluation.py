from types import SimpleNamespace

import numpy as np
import pytest

import classifier
from classifier import GENDER, SENTIMENT, ClassifierError
from classifier.labels import coding


def test_the_figures_are_those_worked_by_hand():
    chances = np.array([0.92, 0.92, 0.08, 0.62, 0.5])
    found = classifier.Predictions(GENDER, np.log(chances / (1 - chances)), chances != 0.5)
    model = SimpleNamespace(task=GENDER, trace=None, predict=lambda texts, hints: found)
    result = classifier.evaluate(
        model, list("abcdef"), ["male", "female", "female", "male", "male", "unisex"]
    )
    assert (result.rows, result.left_out, result.accuracy) == (5, 1, 0.6)
    assert result.confusion["male"] == {"female": 0, "male": 2, "unknown": 1}
    assert (result.classes["female"].precision, result.classes["female"].recall) == (1, 0.5)
    assert (result.sure_share, result.sure_accuracy) == (0.6, 2 / 3)
    assert result.calibration_error == pytest.approx((0.76 + 0.38) / 4)


@pytest.mark.parametrize(
    ("task", "values", "labels"),
    [
        (GENDER, "男|女|M| f|?", "male female male female -"),
        (GENDER, "0|1.0", "female male"),
        (SENTIMENT, "好評|差评|POS|Neutral", "positive negative positive neutral"),
        (SENTIMENT, "1|2|3|4星|★★★★★", "negative negative neutral positive positive"),
        (SENTIMENT, "-1|0|1", "negative neutral positive"),
    ],
)
def test_a_columns_coding_is_worked_out(task, values, labels):
    meaning = coding(task, values.split("|"))
    assert [meaning.get(value, "-") for value in values.split("|")] == labels.split()


@pytest.mark.parametrize(
    ("task", "values"), [(GENDER, "12"), (SENTIMENT, "12"), (SENTIMENT, "123"), (SENTIMENT, "04")]
)
def test_an_ambiguous_coding_must_be_stated(task, values):
    with pytest.raises(ClassifierError, match="--labels"):
        coding(task, values)
    assert coding(task, values, {values[0]: task.labels[1]}) == {values[0]: task.labels[1]}
