"""A suite of templates for each kind of negation, in the manner of CheckList (Ribeiro et al.).

No frame of `training/written/frames.txt` has their things or, past the plain ones, their wording.
"""

from itertools import product

import pandas as pd

# Things, words of praise, and words of blame.
_WORDS = {
    "en": (
        ["the ferry crossing", "this kettle", "the audiobook", "our guide"],
        ["good", "great", "excellent", "wonderful"],
        ["bad", "terrible", "awful", "disappointing"],
    ),
    "zh": (
        ["这趟轮渡", "这个水壶", "这部有声书", "那位导游"],
        ["好", "出色", "靠谱", "让人满意"],
        ["差", "糟糕", "差劲", "让人失望"],
    ),
}
# Each kind's templates, and whether they keep (1) or reverse (-1) their word's side.
_TEMPLATES = {
    "plain": (-1, [
        "{thing} is not {word}.", "{thing} really wasn't {word}.",
        "{thing}并不{word}。", "{thing}一点儿都不{word}。",
    ]),
    "distant": (-1, [
        "I don't reckon, having had a week to reflect, that {thing} is {word}.",
        "Neither of my flatmates would describe {thing} as {word}.",
        "It would not be accurate, in my experience, to call {thing} {word}.",
        "我不觉着上个月表哥介绍的{thing}{word}。",
        "前后比较了几家，我没法讲{thing}{word}。",
        "我们一行人里找不出一个认为{thing}{word}的。",
    ]),
    "last": (-1, [
        "I imagined {thing} would prove {word}, but it did not.",
        "People kept telling me {thing} was {word}. Well, it isn't.",
        "If you are wondering whether {thing} is {word}, the answer is no.",
        "来之前我猜{thing}会很{word}，其实不是。",
        "同事都讲{thing}很{word}，然而并没有。",
        "至于{thing}是否{word}，我的答案是不。",
    ]),
    "doubled": (1, [
        "I won't deny that {thing} is {word}.", "You could never claim {thing} isn't {word}.",
        "不能讲{thing}不{word}。", "谁也否认不了{thing}很{word}。",
    ]),
    "of something else": (1, [
        "I don't usually write reviews, and {thing} is {word}.",
        "It wasn't raining that day, and {thing} was {word}.",
        "我平时不写评价，{thing}很{word}。", "那天没下雨，{thing}很{word}。",
    ]),
}  # fmt: skip


def suite():
    """`kind`, `language`, `text` and `label`."""
    rows = []
    for kind, (keeps, templates) in _TEMPLATES.items():
        for template in templates:
            language = "en" if template.isascii() else "zh"
            things, praise, blame = _WORDS[language]
            for thing, word in product(things, praise + blame):
                text = template.format(thing=thing, word=word)
                label = "positive" if (word in praise) == (keeps > 0) else "negative"
                rows.append((kind, language, text[0].upper() + text[1:], label))
    return pd.DataFrame(rows, columns=["kind", "language", "text", "label"])
