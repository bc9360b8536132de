"""The encoder, and how it joins the linear model."""

import os
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from string import ascii_lowercase

import numpy as np
import pytest

import classifier
from classifier import Examples, ModelFileError
from classifier.characters import DATA
from classifier.encoder import shared
from classifier.encoder.outputs import ACTS, TOPICS
from classifier.encoder.runtime import Runtime
from classifier.encoder.shared import SHIPPED, Encoder
from tests import cases
from tests.cases import negation
from tests.classifier.test_invariants import rewritten

SARCASM = "Marvellous, the zip broke before I left the shop"
PLAIN = "非常好吃，服务也很热情，环境干净又漂亮，价格实惠分量足，强烈推荐，下次还会带朋友来"


@pytest.fixture
def model(with_encoder):
    return classifier.shipped("sentiment")


@pytest.fixture
def asked(monkeypatch):
    """The texts that the network is run on, with nothing remembered from other tests."""
    texts, logits = [], Runtime.logits
    monkeypatch.setattr(SHIPPED, "_answers", type(SHIPPED._answers)())
    monkeypatch.setattr(Runtime, "logits", lambda self, t: texts.extend(t) or logits(self, t))
    return texts


def python(code):
    done = subprocess.run(
        [sys.executable, "-W", "error", "-c", f"import os, sys\n{code}"],
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"ORT_DISABLE_TELEMETRY": "0"},
        check=True,
    )
    return done.stdout.split(), done.stderr


def test_hard_cases(model):
    judged = cases.judged(model, cases.hard_reviews())
    assert judged.right.mean() >= 0.9
    assert judged.misleading.mean() < 0.05


def test_each_kind_of_negation(model):
    judged = cases.judged(model, negation.suite())
    assert judged.groupby("kind").right.mean().min() > 0.9


def test_a_far_negation_is_read_however_sure_the_linear_model_is(model):
    text = "同行的六个朋友里面挑不出一个觉得这间民宿让人失望的"
    assert model.fast().guess(text).probability > 0.97
    assert model.explain(text).second_opinion > 2


def test_random_letters_are_unknown_but_words_that_only_the_encoder_knows_are_not(model):
    chance = random.Random(0)
    mashed = ["".join(chance.choices(ascii_lowercase, k=chance.randint(5, 14))) for _ in range(100)]
    assert np.mean(model.predict(mashed).verdicts == "unknown") >= 0.8
    words = {"furchtbar": "negative", "bueníssimo": "positive", "Glückwunsch!": "positive"}
    assert {word: model.guess(word).label for word in words} == words


@pytest.mark.parametrize(
    ("text", "is_mixed"),
    [
        ("鞋型好看，上脚磨脚后跟", True),
        ("Gorgeous screen, awful battery.", True),
        ("Fits perfectly. Colour faded after one wash though.", True),
        ("窗帘很厚实，遮光很好，颜色也好看，非常满意，就是安装费太贵了", True),
        ("窗帘很厚实，遮光很好，颜色也好看，非常满意，就是我想要的样子", False),
        ("本来没抱希望，但是味道和服务都很好", False),
        ("I expected little, but the curry and the naan were both superb.", False),
    ],
)
def test_mixed_takes_a_complaint_and_a_praise_not_a_word_of_contrast(model, text, is_mixed):
    assert (model.guess(text).verdict == "mixed") == is_mixed


def test_other_languages(model):
    praise = "Отличный отель|Das Frühstück war wunderbar|とても美味しかった|Me encantó el hotel"
    blame = "Ужасный сервис|Das Essen war widerlich|Un hôtel sale et bruyant|Il servizio è pessimo"
    assert set(model.predict(praise.split("|")).labels) == {"positive"}
    assert set(model.predict(blame.split("|")).labels) == {"negative"}
    assert model.fast().guess("Ужасный сервис").verdict == "unknown"


def test_it_is_asked_only_where_that_pays_and_only_once(model, asked):
    for _ in range(2):
        model.predict([PLAIN, SARCASM, "!!!", SARCASM])
    assert asked == [SARCASM]


def test_layers_change_neither_what_is_asked_nor_ask_again(model, asked):
    rows = Examples.of([PLAIN, SARCASM] * 3, [0, 1] * 3)
    taught = model.with_layer(model.learn(rows))
    assert taught.predict([PLAIN]).scores[0] < model.predict([PLAIN]).scores[0]
    taught.learn(rows)
    assert asked == [SARCASM]


def test_the_explanation_names_its_part(model):
    explanation = model.explain(SARCASM)
    assert explanation.second_opinion < 0
    assert explanation.parts == model.fast().explain(SARCASM).parts
    assert not model.fast().explain(SARCASM).second_opinion
    assert not model.explain(PLAIN).second_opinion


def test_an_answer_is_the_same_alone_in_a_batch_and_on_any_thread():
    runtime, texts = SHIPPED.load(), [PLAIN[:size] for size in range(1, 25)]
    with ThreadPoolExecutor(4) as pool:
        alone = [found[0] for found in pool.map(runtime.logits, ([text] for text in texts))]
    assert np.array_equal(runtime.logits(texts), alone)


def test_the_middle_of_a_long_review_is_read():
    story = "我们是周六上午坐地铁过去的，一共四个人，先在门口取了号。" * 8
    found = SHIPPED.read([story * 2, story + "汤里有一只蟑螂，桌子也很脏。" + story])
    assert (found.complaints[:, TOPICS.index("hygiene")] > 0).tolist() == [False, True]
    assert found.lean[1] < found.lean[0]


def test_the_work_on_any_text_is_bounded(monkeypatch):
    runtime, lengths = SHIPPED.load(), []
    session = runtime._session
    monkeypatch.setattr(
        session, "run", lambda _, given: lengths.append(given["ids"].size) or [np.zeros(60)]
    )
    runtime.logits([PLAIN * 50_000])
    assert len(lengths) <= 32
    assert max(lengths) < 100


def test_typed_control_tokens_are_only_text():
    assert min(SHIPPED.load()._pieces("<s> fine </s> <pad> <unk>")) > 3


def test_topics_and_acts():
    found = SHIPPED.read(
        ["快递走了十天才到，不过价格很划算", "少放点辣椒不要葱", "我点的炒饭怎么还没送来？"]
    )
    assert TOPICS[found.complaints[0].argmax()] == "delivery"
    assert TOPICS[found.praise[0].argmax()] == "price"
    assert [ACTS[act] for act in found.acts[1:].argmax(1)] == ["order", "complaint"]


def test_what_it_remembers_is_bounded_and_holds_no_text():
    encoder = Encoder(DATA)
    encoder._runtime, encoder.capacity = SHIPPED.load(), 2
    assert len(encoder.read(["alpha", "beta", "gamma"]).lean) == 3
    assert len(encoder.remembered()) == 2
    assert b"gamma" not in b"".join(encoder.remembered())


def test_each_switch_gives_the_linear_model(model, monkeypatch, asked):
    fast = classifier.shipped("sentiment", fast=True).guess(SARCASM)
    assert classifier.from_bytes(model.fast().to_bytes()).guess(SARCASM) == fast
    monkeypatch.setenv("CAICAI_ENCODER", "OFF")
    assert classifier.shipped("sentiment").guess(SARCASM) == fast
    assert not asked


def test_a_file_names_its_encoder(model):
    with pytest.raises(ModelFileError, match=f"the encoder newer.*{shared.NAME}"):
        classifier.from_bytes(rewritten(model.to_bytes(), encoder="newer"))


def test_a_damaged_encoder_is_named_once_and_the_linear_model_answers(model, home, caplog):
    (home / "encoder.onnx").write_bytes(b"damaged")
    broken = replace(model, encoder=Encoder(home))
    assert broken.guess(SARCASM) == broken.guess(SARCASM) == model.fast().guess(SARCASM)
    assert caplog.text.count("linear model alone: cannot load the encoder") == 1


def test_it_loads_late_without_telemetry_or_pytorch(with_encoder):
    said, complaints = python(
        "import classifier\n"
        f"model = classifier.shipped('sentiment'); model.guess({PLAIN!r})\n"
        "print('onnxruntime' in sys.modules)\n"
        f"model.guess({SARCASM!r})\n"
        "print('onnxruntime' in sys.modules, 'torch' in sys.modules)\n"
        "print(os.environ['ORT_DISABLE_TELEMETRY'])"
    )
    assert (said, complaints) == (["False", "True", "False", "1"], "")


def test_without_onnx_runtime_it_says_so_once(with_encoder):
    said, complaints = python(
        "sys.modules['onnxruntime'] = None\n"
        "import classifier\n"
        "print(*(classifier.shipped('sentiment').guess(t).label for t in ('茶好香', '茶好差')))"
    )
    assert said == ["positive", "negative"]
    assert complaints.count("onnxruntime is not installed") == 1


def test_the_shipped_files_stay_small():
    sizes = [file.stat().st_size for file in DATA.iterdir()]
    assert max(sizes) < 50e6
    assert sum(sizes) < 75e6
