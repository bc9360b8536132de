"""What every model does, whatever its task and engine."""

import io
import json
import zipfile
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import classifier
from classifier import Examples, ModelFileError, TrainingError
from classifier.contrast import contrasts
from classifier.encoder.shared import SHIPPED
from classifier.keytable import KeyTable
from classifier.routing import read_messages
from tests import samples

PIECES = [
    *"王芳李伟欧阳小不好是很慢但，。 ·\n\0😀'-\u0301𠮷",
    "先生",
    "not ",
    "good",
    "Li ",
    "Ms ",
    "http://a.b",
    "\ud800",
]
texts = st.one_of(st.text(), st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
ROWS = {"gender": samples.labelled_names(), "sentiment": samples.labelled_reviews()}


def trained(task, engine):
    return classifier.train(task, *zip(*ROWS[task], strict=True), engine=engine)


@pytest.fixture(
    scope="module",
    params=[(t, e) for t in ROWS for e in ("fast", "linear", "naive-bayes")]
    + [("sentiment", "encoder")],
    ids=str,
)
def model(request):
    task, engine = request.param
    if engine == "encoder":
        return replace(classifier.shipped(task), encoder=SHIPPED)
    return classifier.shipped(task, fast=True) if engine == "fast" else trained(task, engine)


pytestmark = pytest.mark.usefixtures("with_encoder")


@given(st.lists(texts, max_size=6))
def test_a_batch_equals_one_by_one(model, batch):
    together = model.predict(batch)
    alone = [model.predict([text]) for text in batch]
    assert together.scores == pytest.approx([one.scores[0] for one in alone], abs=1e-4)
    assert together.known.tolist() == [one.known[0] for one in alone]
    assert np.isfinite(together.scores).all()
    assert together.verdicts.tolist() == [one[0].verdict for one in alone]
    assert together.sure.tolist() == [one.verdict in model.task.labels for one in together]


def test_a_large_batch_equals_a_small_one(model):
    few = [text for text, _ in ROWS[model.task.name]] + ["", "Grace Kelly", "not good", "Wang Fang"]
    assert model.predict(few * 1500).scores == pytest.approx(
        np.tile(model.predict(few).scores, 1500), abs=1e-4
    )


@given(texts)
def test_an_explanation_adds_up_to_the_score(model, text):
    assert model.explain(text).score == pytest.approx(model.predict([text]).scores[0], abs=1e-4)


@given(st.lists(texts, max_size=6))
def test_a_batch_is_explained_as_one_by_one(model, batch):
    for together, text in zip(model.explain_all(batch), batch, strict=True):
        alone = model.explain(text)
        assert together.prediction.verdict == alone.prediction.verdict
        assert together.score == pytest.approx(alone.score, abs=1e-4)
        assert {part.text: part.weight for part in together.parts} == pytest.approx(
            {part.text: part.weight for part in alone.parts}
        )
    assert contrasts(model, batch) == [classifier.contrast(model, text) for text in batch]


@given(st.lists(st.tuples(texts, st.sampled_from([None, None, *ROWS])), max_size=6))
def test_a_batch_is_routed_as_one_by_one(batch):
    assert read_messages(batch) == [classifier.read_message(*asked) for asked in batch]


@given(texts)
def test_any_text_can_be_routed(text):
    message = classifier.read_message(text)
    assert message.task in ("gender", "sentiment", "none")
    assert message.items


def test_it_fits_its_rows(model):
    assert classifier.evaluate(model, *zip(*ROWS[model.task.name], strict=True)).accuracy == 1


def test_no_evidence_is_unknown(model):
    assert set(model.predict(["", "  ", "?!", "12345", "ሰላም"])) == {
        classifier.Prediction("unknown", None, False)
    }


def test_saving_round_trips_and_predicting_changes_nothing(model, home):
    few = [text for text, _ in ROWS[model.task.name]] + ["从未见过的字"]
    model.save(home / "m")
    assert np.array_equal(
        classifier.load(home / "m").predict(few).scores, model.predict(few).scores
    )
    assert model.to_bytes() == (home / "m").read_bytes()


def test_a_layer_is_repeatable_moves_the_answer_and_leaves_the_base_alone(model):
    text = ROWS[model.task.name][0][0]
    before = model.predict([text]).scores[0]
    rows = Examples.of([text] * 3, float(before < 0))
    assert model.learn(rows) == model.learn(rows)
    taught = model.with_layer(model.learn(rows))
    assert (taught.predict([text]).scores[0] - before) * before < 0
    assert model.predict([text]).scores[0] == before
    assert classifier.from_bytes(taught.to_bytes()).guess(text) == taught.guess(text)


def test_rows_without_words_teach_nothing(model):
    for rows in [], [""]:
        assert model.with_layer(model.learn(Examples.of(rows, 1))).guess("").label == "unknown"


def rewritten(data, **changes):
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(out := io.BytesIO(), "w") as new:
        for name in old.namelist():
            content = old.read(name)
            new.writestr(
                name,
                json.dumps(json.loads(content) | changes) if name.endswith("json") else content,
            )
    return out.getvalue()


@pytest.mark.parametrize("engine", ["linear", "naive-bayes"])
def test_a_damaged_or_newer_file_is_named(engine):
    data = trained("gender", engine).to_bytes()
    flipped = data[:150] + bytes([data[150] ^ 1]) + data[151:]
    for damaged in b"", b"hello", data[:-40], flipped, rewritten(data, task="age"):
        with pytest.raises(ModelFileError, match="damaged"):
            classifier.from_bytes(damaged)
    with pytest.raises(ModelFileError, match="format 99.*upgrade"):
        classifier.from_bytes(rewritten(data, format=99))
    with pytest.raises(ModelFileError, match="version 99 of the gender features.*upgrade"):
        classifier.from_bytes(rewritten(data, features=99))


def test_a_model_file_names_its_feature_version(model):
    with zipfile.ZipFile(io.BytesIO(model.to_bytes())) as file:
        assert json.loads(file.read("header.json"))["features"] == model.task.feature_version


@pytest.mark.parametrize(
    ("labels", "options", "cause"),
    [
        (["male", "male"], {}, "no row is female"),
        (["male", "boy"], {}, "'boy' is not a gender label"),
        (["male"], {}, "2 texts but 1 labels"),
        (["male", "female"], {"alpha": 2}, "for the naive-bayes engine"),
        (["male", "female"], {"alpha": 0, "engine": "naive-bayes"}, "above 0"),
    ],
)
def test_training_names_what_is_wrong(labels, options, cause):
    with pytest.raises(TrainingError, match=cause):
        classifier.train("gender", ["王伟", "王芳"], labels, **options)


@pytest.mark.parametrize("ranked", [False, True])
def test_the_index_of_a_key_table_is_exact(ranked):
    random = np.random.default_rng(0)
    keys = np.unique(random.integers(1, 2**32, 400_000, np.uint32))
    values = random.normal(size=keys.size) * 10.0 ** random.integers(-7, 3, keys.size)
    table = KeyTable(keys, values, random.integers(0, 12, keys.size, np.uint8) if ranked else None)
    asked = np.concatenate(
        [keys, keys + np.uint32(1), random.integers(0, 2**32, 400_000, np.uint32)]
    )
    expected = dict(zip(keys.tolist(), table.values.tolist(), strict=True))
    assert table[asked].tolist() == [expected.get(key, 0) for key in asked.tolist()]
