"""Cuts a review into clauses."""

import re
from collections.abc import Iterator
from typing import Final

from classifier import segmenter
from classifier.characters import fold
from classifier.names.scripts import HAN

_PAUSE: Final = re.compile(rf"[，。！？；!?;~～…\n]+|[,.](?!\d)|(?<=[{HAN}])\s+(?=[{HAN}])")
# "Nothing but trouble" and "can't help but smile" hold no contrast.
_ENGLISH_CONTRAST: Final = re.compile(
    r"\b(?:(?<!nothing )(?<!anything )(?<!everything )(?<!help )(?<!last )but"
    r"|however|although|though)\b",
    re.IGNORECASE,
)
_ENGLISH_LEAD: Final = re.compile(r"^\s*and\b", re.IGNORECASE)

_CONTRASTS: Final = frozenset("虽然 但是 但 可是 不过 只不过 然而 只是".split())
_LEADS: Final = frozenset("就是 而且 另外".split())
_MAY_HOLD_ONE: Final = re.compile("但|然而|[虽雖]然|不[过過]|[可只就]是|而且|另外")
# After these, 可是 and 只是 are the verb: 这可是正品, 不只是便宜.
_BEFORE_A_VERB: Final = frozenset("不 这 那 我 你 他 她 它 我们 也 还 都".split())
# 不过 is also "not get past" (比不过), and 不 with a word in 过 that jieba cuts in two (不过/期).
_CONTESTS: Final = frozenset("比 打 抢 跑 争 熬 撑 逃 躲 瞒 骗 斗 拗 抵 敌".split())
_AFTER_GUO: Final = frozenset("分 期 时 关 敏 瘾 夜 脑 膝 脚踝 膝盖 了 的".split())


def clauses(text: str) -> list[str]:
    """The runs between punctuation and words of contrast, without those."""
    runs = (run for piece in _PAUSE.split(text) for run in _ENGLISH_CONTRAST.split(piece))
    pieces = (piece.strip() for run in runs for piece in _cut_at_words(_ENGLISH_LEAD.sub("", run)))
    return [piece for piece in pieces if len(piece) > 1]


def _cut_at_words(run: str) -> Iterator[str]:
    """Cut at Chinese conjunctions, where they are words and not parts of words."""
    if not _MAY_HOLD_ONE.search(run):  # Most runs hold none, and jieba is slow.
        yield run
        return
    words = segmenter.words(fold(run))  # Folding keeps each character's place.
    start = end = 0
    for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
        leads = word in _LEADS and not run[start:end].strip()
        if leads or _is_conjunction(before, word, after):
            yield run[start:end]
            start = end + len(word)
        end += len(word)
    yield run[start:]


def _is_conjunction(before: str, word: str, after: str) -> bool:
    if word == "不过":
        ends_a_clause = bool(before) and not after  # 安检不过
        return not (ends_a_clause or before in _CONTESTS or after in _AFTER_GUO)
    if word in ("可是", "只是"):
        return before not in _BEFORE_A_VERB
    return word in _CONTRASTS
