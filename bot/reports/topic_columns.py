"""Finds each review's topics, as two columns."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from bot.answers.verdicts import as_taught
from bot.reports.labeller import Batch
from bot.reports.result_columns import SAMPLED, TOPIC_FIELDS, row_by_row
from bot.tables.added import Columns
from classifier import SENTIMENT, UNKNOWN
from classifier.topics import Topics, find_topics, named

if TYPE_CHECKING:
    from bot.answers.corrections import Corrections


@dataclass(frozen=True)
class Found:
    """The topics of those rows of a batch that were read for them."""

    rows: NDArray[np.intp]
    topics: Topics


def cells_of(topics: Topics) -> list[tuple[str, str]]:
    """Each text's value for each of `TOPIC_FIELDS`."""
    rows = zip(topics.complaints, topics.praise, strict=True)
    return [(";".join(named(faults)), ";".join(named(merits))) for faults, merits in rows]


class TopicReader:
    """An annotator. With a `share` under 1, it reads a random sample of the reviews."""

    def __init__(
        self, fast: bool, share: float = 1, corrections: Corrections | None = None
    ) -> None:
        self._corrections = corrections
        self._fast, self._share, self._random = fast, share, np.random.default_rng(0)
        self.headings = [*TOPIC_FIELDS, *[SAMPLED] * (share < 1)]

    def __call__(self, batch: Batch, /) -> list[Columns]:
        """The cells for a batch."""
        return self.columns(batch, self.find(batch))

    def of_texts(self, texts: Sequence[str]) -> Topics:
        """The topics of any texts, by the same model."""
        meant = [as_taught(SENTIMENT, text, self._corrections) for text in texts]
        return find_topics(meant, fast=self._fast)

    def find(self, batch: Batch) -> Found:
        """Read a batch's reviews. One that has no verdict has no topics."""
        chosen = np.zeros(len(batch.rows), bool)
        if SENTIMENT.name in batch.by_task:
            rows, results = batch.by_task[SENTIMENT.name]
            chosen[rows] = results.verdicts != UNKNOWN
        rows = np.flatnonzero(chosen & (self._random.random(chosen.size) < self._share))
        return Found(rows, self.of_texts([batch.texts[row] for row in rows.tolist()]))

    def columns(self, batch: Batch, found: Found) -> list[Columns]:
        """The cells for what was found in a batch."""
        width, pairs = (
            len(self.headings),
            zip(found.rows.tolist(), cells_of(found.topics), strict=True),
        )
        cells = {row: [(*own, True)[:width]] for row, own in pairs}
        return [row_by_row(len(batch.rows), cells, ("", "", False)[:width])]
