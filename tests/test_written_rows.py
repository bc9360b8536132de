"""The rows written for training are well formed, and apart from the texts that test the models."""

import ast
import re
from pathlib import Path

import pandas as pd

from bot.learning.gate import probes
from classifier import fold
from classifier.encoder.outputs import ACTS, TOPICS
from tests import cases
from tests.cases import negation
from training import verdicts, written_reviews
from training.encoder import negations


def bare(texts):
    return {re.sub(r"[\s,.!?。]", "", fold(text)) for text in texts} - {""}


def examples(file, *tests):
    """The strings in some of a file's tests, or in all of it, cut at bars."""
    tree = ast.parse((Path(__file__).parent / "classifier" / file).read_text(encoding="utf-8"))
    chosen = [node for node in tree.body if not tests or getattr(node, "name", "") in tests]
    assert len(chosen) >= len(tests)
    values = (getattr(node, "value", None) for top in chosen for node in ast.walk(top))
    return [text for value in values if isinstance(value, str) for text in value.split("|")]


def test_every_row_has_known_labels():
    rows = written_reviews.rows()
    assert len(rows) > 5_000
    assert set(rows.label) == {"positive", "negative", "neutral", "lukewarm", "mixed"}
    assert set(rows.act) == set(ACTS)
    assert set(pd.concat([rows.complaints, rows.praise]).str.split(";").explode()) == {*TOPICS, ""}


def test_no_text_that_tests_a_review_model_is_a_training_row():
    trained = bare(pd.concat([written_reviews.rows(), verdicts.rows(), negations.rows()]).text)
    tested = [
        *cases.hard_reviews().text,
        *cases.shop_talk().text,
        *negation.suite().text,
        *probes("sentiment").texts,
        *examples("test_reviews.py", "test_reviews_read_right", "test_verdicts", "test_routing"),
        *examples("test_encoder.py"),
    ]
    assert not trained & bare(tested)
