"""Trains the linear part of the shipped review model.

A first model is fitted to the labelled reviews. It and the encoder then give soft labels to
clauses and words, and the shipped one is fitted to all of these and to two lexicons. Its tables
for `neutral` and `mixed` are distilled from the encoder.
"""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy.special import expit, softmax

from classifier.encoder.second_opinion import middle_odds
from classifier.encoder.shared import SHIPPED
from classifier.engines import middles
from classifier.engines.combined import Combined
from classifier.engines.linear import Linear
from classifier.engines.regression import Design, temperature
from classifier.examples import Examples
from classifier.reading import Features
from classifier.reviews.reader import Reviews
from classifier.tasks import EVEN, SENTIMENT
from classifier.verdicts import MIXED, NEUTRAL
from training import fragments, verdicts, written_reviews
from training.corpora import SOCIAL, Corpora
from training.teacher import Teacher
from training.weights import row_weights

_SMALLEST_WEIGHT = 0.075  # It leaves under 2**20 keys, which halves their index.
_LEXICON_SCALE = 1.2  # Log-odds for a step of a lexicon's scale.
_LEXICON_TAUGHT = 0.5  # The factor for the encoder's score, where a lexicon gives only a side.
_MIDDLE_ROWS = 3_000  # From each source.
_MIDDLE_SPREAD = 0.25  # Best on dev_three_way.


@dataclass(frozen=True)
class Recipe:
    """The weight of each kind of row, beside 1 for a Chinese review. Chosen on the dev sets."""

    social: float = 0.3
    written: float = 2.0
    verdicts: float = 4.0
    chinese_fragments: float = 0.1
    latin_fragments: float = 1.5
    english_lexicon: float = 2.0
    chinese_lexicon: float = 0.5
    chinese_blend: tuple[float, float] = (0.5, 0.7)
    """Factors for the first model's score and the encoder's, in a fragment's soft label."""
    latin_blend: tuple[float, float] = (0.3, 1.0)


def fit(rows: pd.DataFrame) -> Linear:
    """A model of rows that have `text`, `target` and `weight`."""
    examples = Examples.of(rows.text.tolist(), rows.target, rows.weight)
    return Linear.fit(SENTIMENT, examples, calibrate=False)


def _written(recipe: Recipe) -> pd.DataFrame:
    sentences = written_reviews.fitting_rows().query("source != 'other_languages'")
    short = verdicts.rows().assign(weight=recipe.verdicts)
    short["label"] = np.where(short.target == EVEN, "lukewarm", "")
    return pd.concat([sentences.assign(weight=recipe.written), short], ignore_index=True)


def _lexicons(corpora: Corpora, teacher: Teacher, recipe: Recipe) -> pd.DataFrame:
    """Opinion words that reviews use too seldom to teach."""
    english = corpora.table("lexicons/en_vader").assign(weight=recipe.english_lexicon)
    # Its numbers and short codes mean other things in a review, and its weak words nothing.
    english = english[english.term.str.fullmatch("[a-z]{4,}") & (english.score.abs() >= 1)]
    chinese = corpora.table("lexicons/zh_ntusd").assign(weight=recipe.chinese_lexicon)
    taught = _LEXICON_TAUGHT * teacher.read(chinese.term.tolist()).lean
    words = pd.concat([english.assign(taught=0.0), chinese.assign(taught=taught)]).dropna()
    return words.assign(text=words.term, target=expit(_LEXICON_SCALE * words.score + words.taught))


def lean_model(corpora: Corpora, teacher: Teacher, recipe: Recipe) -> Linear:
    """The weights of the lean, calibrated on the sources that are kept out."""
    reviews = corpora.fitting_reviews()
    reviews["weight"] = row_weights(reviews) * np.where(
        reviews.source.isin(SOCIAL), recipe.social, 1
    )
    parts = [reviews, _written(recipe)]
    first = fit(pd.concat(parts))

    language = reviews.source.str[:2]
    chinese = fragments.chinese(reviews[language.isin(["zh", "yu"])])
    latin = fragments.latin(reviews[language == "en"], teacher.folder)
    for texts, weight, (own, taught) in (
        (chinese, recipe.chinese_fragments, recipe.chinese_blend),
        (latin, recipe.latin_fragments, recipe.latin_blend),
    ):
        scores = own * first.predict(texts).scores + taught * teacher.read(texts).lean
        soft = pd.DataFrame({"text": texts, "target": expit(scores), "weight": weight})
        parts.append(soft.dropna())
    model = fit(pd.concat([*parts, _lexicons(corpora, teacher, recipe)]))

    unseen = corpora.kept_out().query("target != @EVEN")
    scores, weights = model.predict(unseen.text).scores, row_weights(unseen).to_numpy()
    return model.pruned(_SMALLEST_WEIGHT, temperature(scores, unseen.target.to_numpy(), weights))


class _InCells(Reviews):
    def features(self) -> Features:
        return middles.in_cells(super().features())


def design_in_cells(texts: list[str]) -> Design:
    """The texts' features, with a column for each cell that they use."""
    return Design.of(replace(SENTIMENT, read=_InCells), Examples.of(texts, EVEN))


def middle_table(
    model: Linear, corpora: Corpora, teacher: Teacher, recipe: Recipe
) -> middles.Table:
    """Fit each middle verdict's shift, on the texts whose score is weak enough to look it up."""
    chatter = corpora.apart(corpora.table("chatter/train")).assign(source="chatter")
    rows = pd.concat([corpora.fitting_reviews(), chatter]).sample(frac=1, random_state=0)
    rows = rows[np.abs(model.predict(rows.text).scores) < middles.LOOKED_UP_UNDER]
    rows = rows.groupby("source").head(_MIDDLE_ROWS)[["text"]].assign(weight=1.0)
    said = teacher.read(rows.text.tolist())
    odds = np.pad(middle_odds(said, np.abs(said.lean, dtype=float)), ((0, 0), (0, 1)))
    rows[[NEUTRAL, MIXED]] = softmax(odds, axis=1)[:, :2]
    written = _written(recipe)
    written[NEUTRAL] = written.label.isin(["neutral", "lukewarm"]) * 1.0
    written[MIXED] = (written.label == MIXED) * 1.0
    rows = pd.concat([rows.dropna(), written])

    design = design_in_cells(rows.text.tolist())
    offsets = SENTIMENT.middle_level - np.abs(model.predict(rows.text).scores)
    spread, weights = np.full(design.keys.size, _MIDDLE_SPREAD), rows.weight.to_numpy()
    table = np.zeros((len(SENTIMENT.middles), middles.CELLS), np.float32)
    for own, verdict in zip(table, SENTIMENT.middles, strict=True):
        own[design.keys] = design.solve(rows[verdict].to_numpy(), weights, spread, offsets)
    return table


def train(corpora: Corpora, teacher: Teacher, recipe: Recipe = Recipe()) -> Combined:
    """The shipped review model."""
    model = lean_model(corpora, teacher, recipe)
    table = middle_table(model, corpora, teacher, recipe)
    return Combined(SENTIMENT, model.weights, model.support, middle_table=table, encoder=SHIPPED)
