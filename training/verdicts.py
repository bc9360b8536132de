"""Short verdicts in their plain, stressed and negated forms. The corpora have few so short."""

import pandas as pd

from training.lists import sections

# A template, and how far it keeps (1) or reverses (-1) its word.
_CHINESE = {
    "{}": 1, "很{}": 1, "太{}了": 1, "真{}": 1, "非常{}": 1,
    "不{}": -1, "不太{}": -0.9, "不是很{}": -0.8, "一点也不{}": -1, "不怎么{}": -0.9, "唔{}": -1,
    "不是不{}": 0.5,
}  # fmt: skip
_ENGLISH = {
    "{}": 1, "very {}": 1, "it was {}": 1,
    "not {}": -1, "not very {}": -0.9, "it wasn't {}": -1, "not {} at all": -1,
}  # fmt: skip
_NO_FAULT = {
    False: {"没有{}": 1, "没{}": 1, "没有任何{}": 1, "没什么{}": 1, "有{}": -1, "{}很多": -1},
    True: {"no {}": 1, "no {} at all": 1, "never had any {}": 1, "lots of {}": -1},
}
_NOT_BAD = 0.75  # "Not bad" praises less than "not good" blames.


def rows() -> pd.DataFrame:
    """`text` and `target` for every form."""
    listed = sections("verdicts", phrases=True)
    leanings: dict[str, float] = {}
    for side, title in (1, "positive words"), (-1, "negative words"):
        for word in listed[title]:
            for template, keeps in (_ENGLISH if word.isascii() else _CHINESE).items():
                damping = _NOT_BAD if side < 0 and keeps < 0 else 1
                leanings[template.format(word)] = side * keeps * damping
    for fault in listed["faults"]:
        leanings |= {form.format(fault): side for form, side in _NO_FAULT[fault.isascii()].items()}
    for side, title in (1, "positive"), (-1, "negative"), (0, "lukewarm"):
        leanings |= dict.fromkeys(listed[title], side)
    return pd.DataFrame(
        {"text": list(leanings), "target": [(1 + x) / 2 for x in leanings.values()]}
    )
