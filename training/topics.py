"""Distils the encoder's topics into the linear model of what a clause is about."""

import numpy as np
import pandas as pd
from scipy.special import expit

from classifier import archive
from classifier.clause_topics import RARE, STEP
from classifier.encoder.outputs import TOPICS
from classifier.engines import middles
from training import fragments, written_reviews
from training.corpora import SOCIAL, Corpora
from training.lists import sections
from training.sentiment import design_in_cells
from training.teacher import Teacher

_CLAUSES = 2_500  # From each source.
_SPREAD = 1.0
_SMALLEST_WEIGHT = 0.06  # Dropping those below leaves a file a tenth of the size.
_CUE_WEIGHT = 2.0


def written_rows() -> pd.DataFrame:
    """The written sentences and the cue words, with a column for each topic."""
    sentences = written_reviews.fitting_rows().query("label != 'neutral'")
    sentences = sentences.assign(topics=sentences.complaints + ";" + sentences.praise, weight=1.0)
    cues = pd.DataFrame(sections("topics", phrases=True).items(), columns=["topics", "text"])
    rows = pd.concat(
        [sentences, cues.explode("text").assign(weight=_CUE_WEIGHT)], ignore_index=True
    )
    named = rows.topics.str.get_dummies(";").reindex(columns=list(TOPICS), fill_value=0)
    return rows[["text", "weight"]].join(named)


def _taught_rows(corpora: Corpora, teacher: Teacher) -> pd.DataFrame:
    reviews = corpora.fitting_reviews()
    texts = fragments.clauses(reviews[~reviews.source.isin(SOCIAL)], 2, 80, _CLAUSES)
    answers = teacher.read(texts)
    chances = (expit(answers.complaints) + expit(answers.praise)).clip(max=1)
    return pd.DataFrame(chances, columns=TOPICS).assign(text=texts, weight=1.0).dropna()


def fit(rows: pd.DataFrame) -> bytes:
    """The model's file, for rows with `text`, `weight` and each topic's chance."""
    design, weights = design_in_cells(rows.text.tolist()), rows.weight.to_numpy()
    spread, offsets = np.full(design.keys.size, _SPREAD), np.full(len(rows), RARE)
    table = np.zeros((len(TOPICS), middles.CELLS))
    for own, topic in zip(table, TOPICS, strict=True):
        own[design.keys] = design.solve(rows[topic].to_numpy(float), weights, spread, offsets)
    table[np.abs(table) < _SMALLEST_WEIGHT] = 0
    return archive.pack({}, {"topics": (table / STEP).round().clip(-127, 127).astype(np.int8)})


def train(corpora: Corpora, teacher: Teacher) -> bytes:
    """The shipped model's file."""
    return fit(pd.concat([written_rows(), _taught_rows(corpora, teacher)]))
