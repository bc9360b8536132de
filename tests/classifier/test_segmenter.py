"""The port cuts as jieba itself does."""

import warnings

import pytest
from hypothesis import given
from hypothesis import strategies as st

from classifier import segmenter

PIECES = [*"很好吃 这家店 杭研 T恤 不过 喔 feel good 4 18 - . _ % + ， 😀 é".split(), " ", "\r\n"]


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Invalid escapes, and an import of pkg_resources.
        import jieba

    cutter = jieba.Tokenizer()
    cutter.tmp_dir = tmp_path_factory.mktemp("jieba")
    cutter.initialize()
    return cutter


@given(st.lists(st.sampled_from(PIECES), max_size=10).map("".join), st.booleans())
def test_the_words_are_those_of_jieba(original, text, guess):
    assert segmenter.words(text, guess=guess) == original.lcut(text, HMM=guess)


def test_a_lone_surrogate_keeps_its_place():
    assert segmenter.words("好吃\ud800便宜") == ["好吃", "?", "便宜"]
