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
_OPINION: Final = 1.0
_LONGEST_CLAUSE: Final = 80
_NEGATORS: Final = frozenset(
    "不 没 没有 不太 不是 不够 不怎么 not no never isn't wasn't doesn't don't didn't".split()
)
_DEGREE: Final = re.compile(
    r"^(?:太|很|真|超级|超|挺|特别|非常|比较|有点|蛮|好(?=[慢快差贵大小难])|巨)(?=.)|(?<=.)[了的啊]$"
)
# Words that name no aspect, and words that link an aspect to its opinion.
_EMPTY: Final = frozenset(
    "东西 感觉 时候 结果 总体 整体 真是 真心 大家 有点 有些 方面 地方 问题 情况 总体而言 人 事 点 话 评价 好评 差评 个人 一点"
    " thing things stuff one it this that they i we you he she the a an and or of to in on at for with is are"
    " was were be been has have had very so too really quite just pretty my our their its it's all but as by"
    " from would will also there what which than more most such lot bit me them get got do does did much".split()
)


@dataclass(frozen=True)
class Topic:
    """A phrase such as 物流 慢, how many reviews say it, and one clause that does."""

    phrase: str
    reviews: int
    sample: str


def _words(clause: str) -> list[str]:
    folded = fold(clause)
    pieces = re.findall(r"[a-z][a-z']*", folded) if folded.isascii() else segmenter.words(folded)
    return [
        _DEGREE.sub("", piece) if piece not in _NEGATORS else piece
        for piece in pieces
        if piece.strip()[:1].isalpha()
    ]


class _Vocabulary:
    """Sorts a file's words into aspects and opinions."""

    def __init__(self, model: Model, words: set[str]) -> None:
        listed = sorted(words)
        self.lean = dict(zip(listed, model.predict(listed).scores.tolist(), strict=True))
        tags = {word: dictionary().tag(word) for word in listed}
        meaningful = words - _EMPTY - _NEGATORS
        self.aspects = {
            word
            for word in meaningful
            if (
                abs(self.lean[word]) < 2
                if word.isascii()
                else tags[word] in ("n", "vn", "nz", "v")
                and len(word) > 1
                and abs(self.lean[word]) < 2.5
            )
        }
        self.nouns = {word for word in self.aspects if tags[word] != "v"}
        self.opinions = {
            word
            for word in meaningful
            if tags[word] == "a"
            or (
                word not in self.aspects
                and abs(self.lean[word]) >= (2 if word.isascii() or len(word) == 1 else _OPINION)
            )
        }

    def phrases(self, words: list[str]) -> Iterator[tuple[str, str]]:
        """Each opinion with the aspect nearest to it, which may be none."""
        for at, word in enumerate(words):
            if word in self.opinions:
                negated = not _NEGATORS.isdisjoint(words[max(0, at - 2) : at])
                opinion = (("not " if word.isascii() else "不") if negated else "") + word
                before, after = words[max(0, at - 4) : at][::-1], words[at + 1 : at + 2]
                near = after + before if word.isascii() else before + after
                ranked = [w for pool in (self.nouns, self.aspects) for w in near if w in pool]
                yield (ranked[0] if ranked else ""), opinion


def topics(model: Model, reviews: Sequence[str], most: int = 5) -> tuple[list[Topic], list[Topic]]:
    """The complaints and the praise, ranked by how distinctive of their side they are."""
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

    said: list[dict[tuple[str, str], dict[int, str]]] = [defaultdict(dict), defaultdict(dict)]
    for at in chosen:
        for phrase in vocabulary.phrases(words[pieces[at]]):
            said[int(scores[at] > 0)][phrase][owners[at]] = pieces[at]
    return _ranked(said[0], said[1], most), _ranked(said[1], said[0], most)


def _ranked(
    side: dict[tuple[str, str], dict[int, str]],
    other: dict[tuple[str, str], dict[int, str]],
    most: int,
) -> list[Topic]:
    def distinctiveness(phrase: tuple[str, str]) -> float:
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
