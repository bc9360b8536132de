"""What reviews praise and complain of most."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Final

import numpy as np

from classifier import Model, fold, segmenter
from classifier.names.shape import dictionary
from classifier.reviews.clauses import clauses

_TAKES_A_SIDE: Final = 1.0
_STRONG: Final = 2.0
_LONGEST_CLAUSE: Final = 80
_NEGATORS: Final = frozenset(
    "不 没 没有 不太 不是 不够 不怎么 not no never isn't wasn't doesn't don't didn't".split()
)
_DEGREE: Final = re.compile(
    r"^(?:太|很|真|超级|超|挺|特别|非常|比较|有点|蛮|巨)(?=.)|(?<=.)[了的啊]$"
)
# Words that name no aspect.
_EMPTY: Final = frozenset(
    "东西 感觉 时候 结果 总体 整体 真是 真心 大家 有点 有些 方面 地方 问题 情况 评价 好评 差评"
    " 个人 一点"
    " thing things stuff way one it it's its this that that's these they their them i i'm my me we"
    " our you your he she his her the a an and or but if of to in on at for with as by from about"
    " is are was were be been has have had do does did get got would will can could very so too"
    " really quite just pretty definitely also even still all some any much more most such lot bit"
    " there what which who how when than".split()
)
# Opinions that say nothing without their aspect.
_GENERIC: Final = frozenset(
    "好 不错 棒 满意 喜欢 差 不好 垃圾 失望 一般"
    " good great best love loved nice bad worst terrible".split()
)
Phrase = tuple[str, str]
"""An aspect, which may be empty, and an opinion of it."""
Said = dict[Phrase, dict[int, str]]
"""For each phrase, a clause from each review that says it."""


@dataclass(frozen=True)
class Topic:
    """A phrase such as 物流 慢, how many reviews say it, and one clause that does."""

    phrase: str
    reviews: int
    sample: str


def _words(clause: str) -> list[str]:
    folded = fold(clause)
    pieces = re.findall(r"[a-z][a-z']*", folded) if folded.isascii() else segmenter.words(folded)
    words = (piece if piece in _NEGATORS else _DEGREE.sub("", piece) for piece in pieces)
    return [word for word in words if word[:1].isalpha()]


class _Vocabulary:
    """Sorts a file's words into aspects and opinions, by part of speech and by sentiment."""

    def __init__(self, model: Model, words: set[str]) -> None:
        listed = sorted(words - _EMPTY - _NEGATORS)
        self._nouns: set[str] = set()
        self._verbs: set[str] = set()
        self._opinions: dict[str, float] = {}
        for word, lean in zip(listed, model.predict(listed).scores.tolist(), strict=True):
            tag, compound = dictionary().tag(word), len(word) > 1 and not word.isascii()
            if compound and tag in ("n", "vn", "nz", "v") and abs(lean) < _STRONG + 0.5:
                (self._verbs if tag == "v" else self._nouns).add(word)
            elif tag == "a" or abs(lean) >= (_TAKES_A_SIDE if compound else _STRONG):
                self._opinions[word] = lean
            elif word.isascii():
                self._nouns.add(word)

    def phrases(self, words: list[str], side: int) -> Iterator[Phrase]:
        """Each opinion that fits a clause's side (1 or -1), with the aspect nearest to it."""
        for at, word in enumerate(words):
            if word not in self._opinions:
                continue
            negated = not _NEGATORS.isdisjoint(words[max(0, at - 2) : at])
            if self._opinions[word] * side * (-1 if negated else 1) < -_TAKES_A_SIDE:
                continue
            opinion = (("not " if word.isascii() else "不") if negated else "") + word
            before, after = words[max(0, at - 4) : at][::-1], words[at + 1 : at + 2]
            near = after + before if word.isascii() else before + after
            aspects = [w for pool in (self._nouns, self._verbs) for w in near if w in pool]
            if aspects or opinion not in _GENERIC:
                yield (aspects[0] if aspects else ""), opinion


def topics(model: Model, reviews: Sequence[str], most: int = 5) -> tuple[list[Topic], list[Topic]]:
    """The complaints and the praise, ranked by how distinctive of their side they are."""
    model = model.fast()  # Every clause and word is scored, and the constants are for its scale.
    owners, pieces = [], []
    for number, review in enumerate(reviews):
        for clause in clauses(review):
            if len(clause) <= _LONGEST_CLAUSE * (2 if clause.isascii() else 1):
                owners.append(number)
                pieces.append(clause)
    scores = model.predict(pieces).scores
    chosen = np.flatnonzero(np.abs(scores) >= _TAKES_A_SIDE).tolist()
    words = {clause: _words(clause) for clause in {pieces[at] for at in chosen}}
    vocabulary = _Vocabulary(model, {word for clause in words.values() for word in clause})

    said: dict[int, Said] = {-1: defaultdict(dict), 1: defaultdict(dict)}
    for at in chosen:
        side = 1 if scores[at] > 0 else -1
        for phrase in vocabulary.phrases(words[pieces[at]], side):
            said[side][phrase][owners[at]] = pieces[at]
    return _ranked(said[-1], said[1], most), _ranked(said[1], said[-1], most)


def _ranked(side: Said, other: Said, most: int) -> list[Topic]:
    def distinctiveness(phrase: Phrase) -> float:
        """A bare opinion says less than one with its aspect, so it needs far more reviews."""
        here, there = len(side[phrase]), len(other.get(phrase, ()))
        return (here if phrase[0] else here**0.5) * math.log((here + 1) / (there + 1))

    found: dict[str, Topic] = {}
    for phrase in sorted(side, key=lambda phrase: (-distinctiveness(phrase), phrase)):
        if len(found) < most and len(side[phrase]) > 1 and distinctiveness(phrase) > 0:
            usual = Counter(side[phrase].values())
            sample = max(
                usual, key=lambda clause: (5 <= len(clause) <= 40, usual[clause], -len(clause))
            )
            found.setdefault(
                phrase[0] or phrase[1], Topic(" ".join(phrase).strip(), len(side[phrase]), sample)
            )
    return sorted(found.values(), key=lambda topic: -topic.reviews)
