import hashlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.answers.folding import FOLDINGS, NEWEST, TABLE, digest_of
from storage.cipher import Cipher

fold = FOLDINGS[NEWEST]


def test_the_foldings_are_frozen():
    """Stored hashes depend on these. Add a version; never change one."""
    assert hashlib.sha256(TABLE.read_bytes()).hexdigest()[:16] == "2009925d41fb83ba"
    text = " Ａnaïs  歐陽 , 好\u200b吃!!? Li Na \U000e0041 ❤\ufe0f。。"
    assert FOLDINGS[1](text) == "anais 欧阳 , 好\u200b吃!!? li na ❤\ufe0f。。"
    assert FOLDINGS[2](text) == "anais欧阳,好吃?li na ❤"
    assert digest_of(Cipher("key"), text, 1).hex() == "553b4c913e5881d1de593f1683e119e7"


@pytest.mark.parametrize(
    "same",
    [
        [
            "很好用",
            "很好用！",
            "很好用!!!",
            "很 好用",
            "很好用。",
            "很好用～",
            "很好用\u200b",
            "很好用……",
        ],
        ["好用吗？", "好用吗 ?", "好用吗？？", "好用嗎!?"],
        ["Great value", "great  VALUE.", "Great value !"],
        ["good, but slow", "good,but slow", "good , but slow..."],
        ["iPhone很好用", "iphone 很好用"],
        ["王芳", "王 芳", "王　芳"],
    ],
)
def test_these_are_the_same_text(same):
    assert len(set(map(fold, same))) == 1


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Li Na", "Lina"),
        ("好用", "好用？"),
        ("不，好吃", "不好吃"),
        ("Yang, Liu", "Yang Liu"),
        ("ok :)", "ok :("),
        ("好👍", "好👎"),
        ("1.5", "15"),
        ("!", "..."),
    ],
)
def test_these_are_not(one, other):
    assert fold(one) != fold(other)


@given(st.text(st.sampled_from(" aA好國!?.,。~\u200b")) | st.text())
def test_texts_that_an_older_folding_took_for_the_same_still_are(text):
    assert fold(FOLDINGS[1](text)) == fold(text)
