"""Rows for the encoder from what was written for it: sentences, short verdicts and a lexicon."""

import re

import numpy as np
import pandas as pd

from classifier.encoder.outputs import TOPICS
from classifier.tasks import EVEN
from training import verdicts, written_reviews
from training.corpora import Corpora
from training.encoder import negations
from training.encoder.targets import TOPIC_COLUMNS

_STANCES = {"neutral": "no opinion", "lukewarm": "lukewarm", "mixed": "mixed"}
_SMOOTHING = 0.02
_JOINS = 1_200  # Of each kind.
_TALK_REPEATS = 2
_LEXICON_FROM = 1.8  # On VADER's scale of 4. Weaker words take their side from the sentence.
# The ways in which one sentence gets typed. Each row is seen in each, and twice in the first.
_TYPINGS = (
    lambda text: text,
    lambda text: re.sub("[，,] ?", " ", text).replace("'", "").rstrip("。.") or text,
    lambda text: text if not text[-1].isalnum() else text + ("." if text.isascii() else "。"),
    lambda text: text if not text[-1].isalnum() else text + ("!" if text.isascii() else "！"),
)


def _sentences() -> pd.DataFrame:
    rows = written_reviews.fitting_rows()
    for side in "complaints", "praise":
        named = rows[side].str.get_dummies(";").reindex(columns=list(TOPICS), fill_value=0)
        rows = rows.join(named.add_prefix(f"{side} "))
    return rows.assign(stance=rows.label.map(_STANCES).fillna("polar"))


def _is_group_talk(rows: pd.DataFrame) -> "pd.Series[bool]":
    """The rows whose feeling does not tell their act. Few others teach that."""
    return rows.source.str.endswith("_group_talk")


def _joined(rows: pd.DataFrame, first: str, second: str, seed: int) -> pd.DataFrame:
    """Two sentences of one language as one review, which raises the topics of both."""
    found = []
    for language, gap in ("zh_", "，"), ("en_", ". "):
        own = rows[
            rows.source.str.startswith(language) & rows.act.ne("order") & ~_is_group_talk(rows)
        ]
        a, b = (
            own[own.label == label]
            .sample(_JOINS // 2, replace=True, random_state=seed + turn)
            .reset_index(drop=True)
            for turn, label in enumerate((first, second))
        )
        both = b.assign(text=a.text.str.rstrip("。.") + gap + b.text)
        both[TOPIC_COLUMNS] = np.maximum(a[TOPIC_COLUMNS], b[TOPIC_COLUMNS])
        found.append(both)
    return pd.concat(found)


def _short_verdicts(corpora: Corpora) -> pd.DataFrame:
    words = corpora.table("lexicons/en_vader").rename(columns={"term": "text"})
    words = words[words.score.abs() >= _LEXICON_FROM]
    listed = verdicts.rows()
    rows = pd.concat([listed, listed, listed, words.assign(target=(words.score > 0) * 1.0)])
    sides = [rows.target > EVEN, rows.target < EVEN]
    rows["stance"] = np.select(sides, ["polar", "polar"], "lukewarm")
    rows["act"] = np.select(sides, ["praise|talk", "complaint|talk"], "talk")
    return rows.assign(source="verdicts")


def rows(corpora: Corpora) -> pd.DataFrame:
    """Each row as often as it is to be seen."""
    sentences = _sentences()
    typed = [sentences.assign(text=sentences.text.map(typing)) for typing in _TYPINGS]
    pairs = [(a, b) for b in ("negative", "positive") for a in ("neutral", b)]
    joined = [_joined(sentences, a, b, 2 * seed) for seed, (a, b) in enumerate(pairs)]
    talk = [own[_is_group_talk(own)] for own in typed * _TALK_REPEATS]
    parts = [*typed, typed[0], *talk, *joined, _short_verdicts(corpora), negations.rows()]
    found = pd.concat(parts, ignore_index=True)
    found["lean"] = found.target.clip(_SMOOTHING, 1 - _SMOOTHING)
    weights = {"lean weight": 1.0, "stance weight": 1.2, "act weight": 2.0, "topic weight": 1.0}
    return found.assign(**weights)
