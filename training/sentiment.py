"""Trains the shipped sentiment model, and the head of the `deep` extra.

A first model is fitted to the labelled reviews. It and two pretrained models then give soft
labels to clauses and dictionary words, and the shipped model is fitted to all of these.
"""

import re
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from classifier import deep
from classifier.engines.linear import Linear
from classifier.engines.regression import temperature
from classifier.examples import Examples
from classifier.tasks import SENTIMENT
from training import dictionary, verdicts
from training.corpora import Corpora
from training.teacher import Teacher

_CLAUSE_BREAK = re.compile(r"[，。！？；,.!?;~～…\n]+|(?<=[\u4e00-\u9fff])\s+(?=[\u4e00-\u9fff])")
_FILM_SOURCES = ("en_sst2_train", "en_rt_polarity")
_HEAD_ROWS = 2_500  # Per source.
_SMALLEST_WEIGHT = 0.03


@dataclass(frozen=True)
class Recipe:
    """The weight of each kind of row, beside 1 for a Chinese review."""

    english: float = 1.5
    neutral: float = 0.5
    evenness: float = 0.1
    """0 weighs sources by size, 1 weighs them equally."""
    chinese_fragments: float = 0.1
    english_fragments: float = 1.0
    verdicts: float = 4.0
    chinese_blend: tuple[float, float] = (0.7, 0.5)
    """Factors for the first model's score and the teacher's, in a fragment's soft label."""
    english_blend: tuple[float, float] = (0.3, 0.5)


def row_weights(rows: pd.DataFrame, recipe: Recipe) -> "pd.Series[float]":
    """Balance the classes within each source, or the model learns that films are good."""
    counts = pd.crosstab(rows.source, rows.target).reindex(columns=[0, 0.5, 1], fill_value=0)
    size = np.sqrt(counts[0] * counts[1])
    factors = counts.clip(lower=1).rdiv(size, axis=0)
    factors[0.5] = recipe.neutral * factors[0.5].clip(upper=1)
    factors = factors.mul((size / 3000) ** -recipe.evenness, axis=0)
    factors[factors.index.str.startswith("en")] *= recipe.english
    return pd.Series(
        factors.stack().loc[list(zip(rows.source, rows.target, strict=True))].to_numpy(), rows.index
    )


def _fit(rows: pd.DataFrame) -> Linear:
    examples = Examples.of(rows.text.tolist(), rows.target, rows.weight)
    return Linear.fit(SENTIMENT, examples, calibrate=False)


def _clauses(rows: pd.DataFrame, shortest: int, longest: int, per_source: int) -> pd.DataFrame:
    clauses = rows.assign(text=rows.text.map(_CLAUSE_BREAK.split)).explode("text")
    clauses["text"] = clauses.text.str.strip()
    clauses = clauses[clauses.text.str.len().between(shortest, longest)]
    clauses = clauses.sample(frac=1, random_state=0).drop_duplicates("text")
    return clauses.groupby("source").head(per_source)[["text", "source"]]


def _chinese_fragments(rows: pd.DataFrame) -> pd.DataFrame:
    words = dictionary.entries()
    common = words.tag.isin(["v", "vn", "n", "d", "b"]) & (words.frequency >= 60)
    telling = words.tag.isin(["a", "ad", "an", "i", "l", "z"]) & (words.frequency >= 8)
    words = words[(common | telling) & (words.word.str.len() > 1)]
    return pd.concat(
        [_clauses(rows, 2, 20, 9_000), pd.DataFrame({"text": words.word, "source": ""})]
    )


def _english_fragments(rows: pd.DataFrame, vocabulary: list[str]) -> pd.DataFrame:
    random, phrases = np.random.default_rng(0), []
    for text, source in zip(rows.text, rows.source, strict=True):
        words = text.split()
        for _ in range(6 if source in _FILM_SOURCES else 1):
            size = int(random.integers(2, 7))
            start = random.integers(max(1, len(words) - size + 1))
            phrases.append((" ".join(words[start : start + size]), source))
    words = sorted({*vocabulary, *re.findall("[a-z]{3,}", " ".join(rows.text).lower())})
    return pd.concat(
        [
            _clauses(rows, 3, 120, 20_000),
            pd.DataFrame({"text": words, "source": ""}),
            pd.DataFrame(phrases, columns=["text", "source"]),
        ]
    ).drop_duplicates("text")


def train(
    corpora: Corpora, teacher: Teacher, recipe: Recipe | None = None, without: Collection[str] = ()
) -> tuple[Linear, deep.Head]:
    """Fit the model and the head. `without` names sources to leave out of every step."""
    recipe = recipe or Recipe()
    rows = corpora.reviews("train")
    left_out = set(rows.text[rows.source.isin(without)])  # Sources share some texts.
    english = rows.source.str.startswith("en")
    chinese_bits = _chinese_fragments(rows[~english])
    english_bits = _english_fragments(rows[english], teacher.english_words())
    polar = (
        rows[rows.target != 0.5].sample(frac=1, random_state=0).groupby("source").head(_HEAD_ROWS)
    )
    polar = polar[~polar.text.isin(left_out)]
    rows, polar, chinese_bits, english_bits = (
        table[~table.source.isin(without)] for table in (rows, polar, chinese_bits, english_bits)
    )
    rows = rows[~rows.text.isin(left_out)]
    rows["weight"] = row_weights(rows, recipe)
    short = verdicts.rows().assign(weight=recipe.verdicts)

    # A tenth of each source's sample is held out, to calibrate and to blend on.
    held, polar = polar.iloc[::10], polar.drop(polar.index[::10])
    first = _fit(pd.concat([rows.drop(held.index), short]))
    head = LogisticRegression(C=0.05, max_iter=300)
    head.fit(
        teacher.embeddings(polar.text.tolist()),
        polar.target,
        sample_weight=row_weights(polar, Recipe(english=1, evenness=0)),
    )

    fragments = []
    for bits, weight, (own, taught), ask in (
        (
            chinese_bits,
            recipe.chinese_fragments,
            recipe.chinese_blend,
            lambda texts: head.decision_function(teacher.embeddings(texts)),
        ),
        (english_bits, recipe.english_fragments, recipe.english_blend, teacher.english_scores),
    ):
        if weight:
            texts = bits.text.tolist()
            scores = own * first.predict(texts).scores + taught * ask(texts)
            fragments.append(bits.assign(target=expit(scores), weight=weight))

    trial = _fit(pd.concat([rows.drop(held.index), short, *fragments]))
    scores = trial.predict(held.text).scores
    weights = row_weights(held, Recipe(english=1, evenness=0)).to_numpy()
    factor = temperature(scores, held.target.to_numpy(), weights)
    model = _fit(pd.concat([rows, short, *fragments])).pruned(_SMALLEST_WEIGHT, factor)
    return model, _blend(head, teacher, held.assign(score=scores * factor, weight=weights))


def _blend(head: LogisticRegression, teacher: Teacher, held: pd.DataFrame) -> deep.Head:
    """Fit how the head's score joins the linear one, on held-out rows that it would be asked."""
    held = held[held.score.abs() < deep.DOUBT]
    held = held.assign(own=head.decision_function(teacher.embeddings(held.text.tolist())))
    chinese = held.text.map(deep.is_chinese)
    blend = [
        LogisticRegression(fit_intercept=False)
        .fit(part[["score", "own"]], part.target, sample_weight=part.weight)
        .coef_[0]
        for part in (held[chinese], held[~chinese])
    ]
    return deep.Head(
        head.coef_[0].astype(np.float32),
        float(head.intercept_[0]),
        np.array(blend, np.float32),
        teacher.embeddings([deep.SIGNATURE_TEXT])[0],
    )
