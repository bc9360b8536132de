import pytest

from classifier.reviews.clauses import clauses


@pytest.mark.parametrize(
    "text",
    [
        *"质量不过关 質量不過關 再好不过了 但愿能用久一点 也不过如此".split(),
        *"不但好吃还便宜 但凡有点良心 吃得不过瘾".split(),
        *"用了不过敏 价格也不过分 颜色不过时 比不过别家 安检不过 再简单不过的操作".split(),
        *"这可是正品 不只是便宜 大家认可是真的 自然而然就会了 信不过这家 实在说不过去".split(),
        "nothing but trouble",
        "the butter was fresh",
    ],
)
def test_a_word_that_holds_a_conjunction_stays_whole(text):
    assert clauses(text) == [text]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("味道不错但送餐太慢", ["味道不错", "送餐太慢"]),
        ("东西不错不过分量少", ["东西不错", "分量少"]),
        ("還可以不過太貴", ["還可以", "太貴"]),
        ("虽然很贵但是好吃", ["很贵", "好吃"]),
        ("好看，只不过质量不过关", ["好看", "质量不过关"]),
        ("很好用，就是有点贵", ["很好用", "有点贵"]),
        ("Cheap but slow, and 3.5 hours late", ["Cheap", "slow", "3.5 hours late"]),
    ],
)
def test_a_conjunction_ends_a_clause(text, expected):
    assert clauses(text) == expected
